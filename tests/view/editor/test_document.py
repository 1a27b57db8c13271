import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whirly.errors import WhirlyError
from whirly.formats.atomic import replacing
from whirly.track.catalog import find_track, list_tracks
from whirly.track.load import load_track, track_from_text, with_overrides
from whirly.view.editor.document import Document
from whirly.view.editor.edits import adding, deleting, setting
from whirly.view.editor.merge import merged


def hole(radius):
    return setting({("hole", "radius"): radius})


def change_on_disk(document, old, new):
    document.path.write_bytes(document.path.read_bytes().replace(old.encode(), new.encode()))
    return [document.watch(), document.watch()]


def test_saving_changes_one_line(path):
    before = path.read_bytes()
    document = Document(path)
    document.edit(hole(14.5))
    assert document.is_unsaved and path.read_bytes() == before
    assert document.save() and not document.is_unsaved
    assert path.read_bytes() == before.replace(b"radius: 13\n", b"radius: 14.5\n")


@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (b"", "cp1252", "\n"),
        (b"", "utf-8", "\r"),
    ],
)
def test_saving_keeps_the_encoding_and_the_line_ends(path, mark, encoding, line_end):
    text = f"# Café – 5 €\n{path.read_text()}"

    def encoded(text):
        return mark + text.replace("\n", line_end).encode(encoding)

    path.write_bytes(encoded(text))
    document = Document(path)
    document.edit(setting({("time_limit",): 60}))
    document.save()
    assert path.read_bytes() == encoded(text + "time_limit: 60\n")


TYPED = """\
Surface:   # the bowl
\tRadius: "150"
\tslope: 0,2
pegs:
\t- &post {at: [60, 0], radius: 3}
\t- <<: *post
\t\tat: [0, 60]
\t- *post
Launcher: {radius: 138, speed: 430, Speed-Jitter: 0.05}
marble:
# the end"""
RANGES = {
    "surface.slope": (0.1, 0.3), "surface.rolling_resistance": (0, 0.02), "hole.radius": (10, 15),
    "pegs.0.radius": (1, 5), "pegs.1.radius": (1, 5), "pegs.2.at.1": (-50, 50),
    "pegs.0.at.0": (30, 90), "launcher.speed_jitter": (0, 0.1), "launcher.angle": (-90, 90),
    "marble.mass": (1, 9), "thunderball.friction": (0, 1), "time_limit": (1, 600),
}  # fmt: skip


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.data())
def test_a_file_as_people_type_it_loads_to_exactly_the_intended_track(data):
    text, values = TYPED, {}
    for key in data.draw(st.lists(st.sampled_from(list(RANGES)), min_size=1, max_size=5)):
        values[key] = data.draw(st.floats(*RANGES[key]))
        text = setting({tuple(key.split(".")): values[key]})(text)
    assert track_from_text(text, "t") == with_overrides(track_from_text(TYPED, "t"), values)
    assert text.startswith('Surface:   # the bowl\n\tRadius: "150"\n') and "\n# the end" in text


def test_a_gesture_is_one_step_and_can_be_abandoned(path):
    document = Document(path)
    for radius in (14, 15, 12):
        document.edit(hole(radius), "drag")
    document.undo()
    assert document.now.track.hole.radius == 13 and not document.can_undo
    document.edit(hole(11), "another")
    document.abandon("another")
    assert not document.is_unsaved
    document.redo()
    assert document.now.track.hole.radius == 12


def test_adding_and_deleting_leaves_no_trace(path):
    document = Document(path)
    document.edit(adding(("walls",), {"points": [[40, 40], [50, 60]]}))
    document.edit(deleting(("walls", 0)))
    assert not document.is_unsaved


def test_an_invalid_edit_is_kept_and_explained(path):
    document = Document(path)
    document.edit(hole(-1))
    assert document.now.track is None and document.now.typed(("hole", "radius")) == "-1"
    assert [fault.key for fault in document.now.faults] == ["hole.radius"]
    document.edit(hole(12))
    assert document.now.track.hole.radius == 12


def test_a_shipped_track_is_saved_as_a_new_copy_each_time():
    shipped = find_track("speedway").read_bytes()
    for radius in (14, 15):
        document = Document(find_track("speedway"))
        document.edit(hole(12))
        document.save()
        document.edit(hole(radius))
        document.save()
    copies = {e.name: load_track(e.path).hole.radius for e in list_tracks() if not e.shipped}
    assert copies == {"speedway-copy": 14, "speedway-copy-2": 15}
    assert find_track("speedway").read_bytes() == shipped


def test_a_save_that_fails_midway_leaves_the_file_and_the_work(path, monkeypatch):
    def fill_the_disk(target, content):
        with replacing(target) as new:
            new.draft.write_bytes(content[:20])
            raise OSError(28, "No space left on device")

    monkeypatch.setattr("whirly.view.editor.document.write_file", fill_the_disk)
    before, document = path.read_bytes(), Document(path)
    document.edit(hole(14))
    with pytest.raises(WhirlyError, match="No space"):
        document.save()
    assert path.read_bytes() == before and document.is_unsaved
    assert list(path.parent.iterdir()) == [path]


def test_an_outside_change_is_taken_up_once_it_is_steady(path):
    document = Document(path)
    assert change_on_disk(document, "speed: 430", "speed: 400") == [False, True]
    assert document.now.track.launcher.speed == 400 and not document.is_unsaved


def test_an_outside_change_that_breaks_the_file_is_shown_until_it_is_mended(path):
    document = Document(path)
    change_on_disk(document, "speed: 430", "speed: [430")
    assert document.now.sketch is None and "not valid YAML" in document.now.faults[0].message
    change_on_disk(document, "speed: [430", "speed: 420")
    assert document.now.track.launcher.speed == 420


def test_saving_never_overwrites_a_change_that_was_not_seen(path):
    document = Document(path)
    document.edit(hole(14))
    path.write_text(path.read_text().replace("speed: 430", "speed: 400"))
    assert not document.save() and load_track(path).hole.radius == 13
    document.settle(document.combined())
    assert document.save()
    assert (load_track(path).hole.radius, load_track(path).launcher.speed) == (14, 400)


def test_undo_brings_back_work_that_lost_a_clash(path):
    document = Document(path)
    document.edit(hole(14))
    change_on_disk(document, "radius: 13\n", "radius: 12\n")
    assert document.combined() is None and document.now.track.hole.radius == 14
    document.settle(document.clash.text)
    assert document.now.track.hole.radius == 12 and not document.is_unsaved
    document.undo()
    assert document.now.track.hole.radius == 14 and document.is_unsaved


def test_a_deleted_file_counts_as_unsaved_and_is_written_again(path):
    before, document = path.read_bytes(), Document(path)
    path.unlink()
    document.watch(), document.watch()
    assert document.is_unsaved and "no such file" in document.trouble
    assert document.save() and path.read_bytes() == before


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("A\nb\nc\n", "a\nB\nc\n", "A\nB\nc\n"),
        ("A\nb\nc\n", "A\nb\n", "A\nb\n"),
        ("A\nb\nc\n", "b\nc\n", None),
        ("a\nb\nc\nd\n", "a\nb\nc\ne\n", None),
    ],
)
def test_changes_merge_unless_they_meet(mine, theirs, both):
    assert merged("a\nb\nc\n", mine, theirs) == both
