import json
from dataclasses import replace

import pytest

import whirly
from tests.events.samples import draw_plan, finished
from whirly.cli.main import run
from whirly.events.draw import Draw
from whirly.events.records import event_record
from whirly.events.trust import Seeding
from whirly.racing.fast import lone_race

ORDERS = "Name,Email,Status\nOtter,a@x.org,Paid\nOtter,b@x.org,Paid\nHeron,h@x.org,Refunded\n"
ORDERS += "Lynx,l@x.org,Paid\nVole,v@x.org,Paid\nVole,v@x.org,Paid\nStoat,s@x.org,Paid\n"
ANSWERS = {"where": {"Status": "paid"}, "repeats": "once"}
pytestmark = pytest.mark.filterwarnings("ignore::whirly.WhirlyWarning")


@pytest.fixture
def orders(tmp_path):
    (path := tmp_path / "orders.csv").write_text(ORDERS)
    return path


def test_absentees_and_earlier_winners_are_left_out(orders, tmp_path, capsys):
    def drawn(*words):
        flags = ["--where", "Status=Paid", "--repeats", "once", "--json"]
        assert run(["draw", "--names", str(orders), *flags, *words, "classic"]) == 0
        printed = capsys.readouterr()
        assert "x.org" not in printed.out + printed.err
        return json.loads(printed.out)

    first = drawn("--without", "lynx", "Otter (2)")
    assert first["entries"] == 3
    (record := tmp_path / "first.json").write_text(json.dumps(first))
    assert drawn("--without-winners", str(record))["entries"] == 4
    left = whirly.read_names(orders, **ANSWERS, without_winners=record)
    assert {*left, *first["winners"]} == {"Otter (1)", "Otter (2)", "Lynx", "Vole", "Stoat"}
    assert len(left) == 4

    record.write_text(json.dumps(first | {"winners": ["Lynx"]}))
    with pytest.raises(whirly.WhirlyError, match="changed|damaged"):  # noqa: RUF043
        whirly.read_names(orders, **ANSWERS, without_winners=[record])


def test_a_winner_whom_a_release_recorded_with_an_address_is_left_out(tmp_path):
    lines = ["Otter <o@x.org>", "lynx@x.org"]
    plan = replace(draw_plan(lines, winners=2), engine_version=2)
    record = event_record(finished(Draw(plan, Seeding(1)), lone_race))
    record |= {"engine": {"version": 2}, "marks": ["Own track", "Changed track"]}
    (old := tmp_path / "old.json").write_text(json.dumps(record))
    (names := tmp_path / "names.txt").write_text("\n".join([*lines, "Vole <v@x.org>"]))
    assert whirly.read_names(names, without_winners=old) == ["Vole"]


@pytest.mark.parametrize(
    ("name", "complaint"), [("Otter", r"may be 'Otter \(1\)' or"), ("Lnyx", "nobody on the list")]
)
def test_a_name_that_leaves_out_nobody_in_particular_is_refused(orders, name, complaint):
    with pytest.raises(whirly.WhirlyError, match=complaint):
        whirly.read_names(orders, **ANSWERS, without=name)


def test_a_draw_in_python_joins_spellings_and_leaves_people_out():
    result = whirly.draw("classic", names=["Otter", "otter", "Vole"], without=["VOLE"], seed=1)
    assert (result.entries, result.winners) == (2, ("Otter",))


@pytest.mark.parametrize(
    ("then", "now", "is_sure"),
    [
        ("b,4A c,4A", "b,4A c,4A", True),
        ("b,4A c,4A", "a,4A b,4A c,4A", False),  # the winner, b, was Otter (1) and is Otter (2)
        ("b,4A c,4A d,4A", "c,4A d,4A", False),
        ("b,4A c,4B", "a,4A b,4A c,4B", False),
        ("b,4A c,4A", "b,4A c,4B", False),
        ("b,4A c,4B", "c,4B d,4C", True),
    ],
)
def test_a_winner_whose_namesakes_have_changed_is_asked_about(tmp_path, then, now, is_sure):
    def names(otters, **options):
        rows = [f"Otter,{each.replace(',', '@x.org,')}" for each in otters.split()]
        (path := tmp_path / "list.csv").write_text("\n".join(["Name,Email,Class", *rows]))
        return whirly.read_names(path, **options)

    entered = names(then)
    draws = (finished(Draw(draw_plan(entered), Seeding(seed)), lone_race) for seed in range(40))
    draw = next(each for each in draws if each.winners == entered[:1])
    (record := tmp_path / "won.json").write_text(json.dumps(event_record(draw)))
    if is_sure:
        assert names(now, without_winners=record) == [n for n in names(now) if n != entered[0]]
    else:
        with pytest.raises(whirly.WhirlyError, match="leave out the right one"):
            names(now, without_winners=record)
        *others, last = names(now)
        assert names(now, without_winners=record, without=last) == others
