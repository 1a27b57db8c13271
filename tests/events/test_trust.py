import hashlib

from tests.events.samples import FOUR, draw_plan, finished, new_draw, quick, rigged
from whirly.events import trust
from whirly.racing.field import make_field
from whirly.track.load import load_track, track_from_record, with_overrides
from whirly.track.model import track_record


def test_the_fingerprint_changes_with_all_that_decides_a_draw():
    plans = [
        draw_plan(),
        draw_plan([*FOUR, "Ann"]),
        draw_plan([*FOUR[1:], "Anne"]),
        draw_plan(winners=2),
        draw_plan(pick="last"),
        draw_plan(track=quick(time_limit=50)),
    ]
    assert len({plan.fingerprint for plan in plans}) == len(plans)


def test_the_order_of_a_list_changes_neither_the_fingerprint_nor_the_result():
    one, other = (finished(new_draw(names, winners=4), rigged()) for names in (FOUR, FOUR[::-1]))
    assert (one.fingerprint, one.winners) == (other.fingerprint, other.winners)


def test_a_track_has_the_same_fingerprint_after_a_trip_through_a_record():
    again = track_from_record(track_record(quick()))
    assert draw_plan(track=again).fingerprint == draw_plan().fingerprint


def test_the_seed_comes_from_the_phrase_as_the_docs_say_however_it_is_typed():
    seed = int(hashlib.sha256(b"AB-CD:purpleelephant").hexdigest(), 16) % 10**15
    for phrase in ("purple elephant", " Purple  ELEPHANT", "purpleelephant"):
        seeding = trust.settle_seeding("AB-CD", phrase=phrase, seed=None)
        assert (seeding.seed, seeding.chosen) == (seed, False)
    assert trust.phrase_seed("AB-CE", "purple elephant") != seed


def test_whatever_the_host_set_by_hand_is_marked():
    classic, field = load_track("classic"), make_field(2)
    assert trust.race_marks(classic, field, chosen=False, overridden=True) == ()
    assert trust.race_marks(classic, make_field(2, load="listed"), chosen=True) == (
        "Chosen seed",
        "Listed order",
    )
    assert trust.track_marks(with_overrides(classic, {"time_limit": 77})) == ("Changed track",)
    assert trust.track_marks(quick()) == ("Own track",)
    assert trust.track_marks(quick(), overridden=True) == ("Changed track",)
