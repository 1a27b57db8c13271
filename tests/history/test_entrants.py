import json

import pytest

import whirly
from whirly.cli.main import run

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


@pytest.mark.parametrize(
    ("name", "complaint"), [("Otter", r"may be 'Otter \(1\)' or"), ("Lnyx", "nobody on the list")]
)
def test_a_name_that_leaves_out_nobody_in_particular_is_refused(orders, name, complaint):
    with pytest.raises(whirly.WhirlyError, match=complaint):
        whirly.read_names(orders, **ANSWERS, without=name)


def test_a_draw_in_python_joins_spellings_and_leaves_people_out():
    result = whirly.draw("classic", names=["Otter", "otter", "Vole"], without=["VOLE"], seed=1)
    assert (result.entries, result.winners) == (2, ("Otter",))
