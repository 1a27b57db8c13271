"""The loader with a model shaped like a rule file. Tracks have tests of their own."""

import pickle
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field

from whirly.formats.faults import MAX_FAULTS, Fault, FaultsError
from whirly.formats.yaml.load import build, data_document, text_document
from whirly.formats.yaml.parse import parse


class Bonus(BaseModel):
    lamps: Literal["squared"] | tuple[Annotated[int, Field(ge=0)], ...] = "squared"
    cactus: int = Field(15, ge=0)


class Rules(BaseModel):
    format: int = Field(1, ge=1, le=1)
    title: str = ""
    steal: bool = False
    fewest: int = 2
    most: int = 6
    deck: dict[Literal["cactus", "lava_lamp"], list[int]] = Field(default_factory=dict)
    bonus: Bonus = Bonus()


def seats_fit(rules):
    if rules.fewest > rules.most:
        yield Fault(("fewest",), "is more than most", involves=(("most",),))


def read(text):
    return build(text_document(text, "r.yaml"), Rules, check=seats_fit)


def faults(text):
    with pytest.raises(FaultsError) as raised:
        read(text)
    return [str(fault) for fault in raised.value.faults]


def test_the_schema_decides_each_type():
    rules = read("title: No\nsteal: Yes\nmost: 010\ndeck:\n  Lava Lamp: [1, '2', 3.0]")
    assert (rules.title, rules.steal, rules.most) == ("No", True, 10)
    assert rules.deck == {"lava_lamp": [1, 2, 3]}


def test_a_union_takes_whichever_form_fits_and_has_one_fault_otherwise():
    assert read("bonus: {lamps: [1, 4]}").bonus.lamps == (1, 4)
    assert read("bonus: {lamps: Squared}").bonus.lamps == "squared"
    (fault,) = faults("bonus: {lamps: [1, x]}")
    assert fault.startswith("r.yaml:1:20: bonus.lamps.1: must be a number")
    (fault,) = faults("bonus: {lamps: [1, -1]}")
    assert fault.startswith("r.yaml:1:20: bonus.lamps.1: cannot be negative")
    (fault,) = faults("bonus: {lamps: square}")
    assert "did you mean squared?" in fault


def test_faults_between_fields_are_found_beside_the_others():
    found = faults("steal: maybe\nfewest: 9\nbonus:\n  cactus: -1\ndeck: {cactos: [1]}")
    assert [fault.split(": ")[0] for fault in found] == [
        "r.yaml:1:8", "r.yaml:2:9", "r.yaml:4:11", "r.yaml:5:8",
    ]  # fmt: skip


def test_no_fault_is_drawn_from_a_value_that_could_not_be_read():
    (fault,) = faults("fewest: 9\nmost: ten")
    assert "most: must be a number" in fault


def test_defaults_fill_in_what_a_file_leaves_out():
    rules = build(text_document("most: 4", "r.yaml"), Rules, defaults={"most": 5, "fewest": 3})
    assert (rules.fewest, rules.most) == (3, 4)


def test_an_override_reaches_into_a_mapping_that_the_file_leaves_out():
    rules = build(text_document("most: 4", "r.yaml"), Rules, overrides={"deck.cactus": "[1, 2]"})
    assert rules.deck == {"cactus": [1, 2]}


@pytest.mark.parametrize(
    ("text", "start", "cause"),
    [
        ("", "1:1", "empty"),
        ("# only this\n---\n", "1:1", "empty"),
        ("- 1", "1:1", "must be a block"),
        ("most: 3\n---\nmost: 4", "3:1", "second document"),
        ("most:3\nfewest: 2", "1:5", "colon and then a space"),
        ("title: x\ndeck: {cactus: [1, 2}", "2:16", "close the ["),
        ("title: 'open\nmost: 3", "1:8", "close the quotes"),
        ("most: 3\n  fewest: 2", "2:9", "indent"),
        ("most: !!python/object/apply:os.getcwd []", "1:7", "tag"),
        ("deck: &d {cactus: *d}", "1:19", "alias"),
        ("most: 2.5", "1:7", "whole number"),
        ("format: 2", "1:9", "newer"),
        ("deck:\n  cactus: [1]\n  Cactus: [2]", "3:3", "duplicate key, first given on line 2"),
        ("most: 3\rfewest: x", "2:9", "must be a number"),
        ("deck: " + "[" * 21 + "]" * 21, "1:26", "nesting"),
        ("deck: " + "[" * 300_000, "1:", "nesting"),
        ("- " * 300_000, "1:41", "nesting"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_give_place_and_cause(text, start, cause):
    (fault,) = faults(text)
    assert fault.startswith(f"r.yaml:{start}")
    assert cause in fault


@pytest.mark.parametrize("shape", ["[{}]", "{{<<: [{}]}}"])
def test_alias_bombs_are_refused_without_being_expanded(shape):
    lines = ["a0: &a0 {x: 1}"]
    lines += [f"a{i}: &a{i} " + shape.format(f"*a{i - 1}, " * 50) for i in range(1, 9)]
    (fault,) = faults("\n".join(lines))
    assert "with aliases expanded, the file is over the limit of 1 MB" in fault


def test_aliases_cannot_nest_past_the_limit():
    lines = ["a0: &a0 [1]", *(f"a{i}: &a{i} [*a{i - 1}]" for i in range(1, 30))]
    (fault,) = faults("\n".join(lines))
    assert fault.startswith("r.yaml:20:")
    assert "nesting" in fault


def test_data_that_holds_itself_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(FaultsError, match="nesting"):
        data_document({"deck": loop})


def test_the_list_of_faults_is_bounded_and_survives_a_process_boundary():
    with pytest.raises(FaultsError) as raised:
        read("\n".join(f"key{i}: 1" for i in range(5000)))
    assert len(raised.value.faults) == MAX_FAULTS
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_spans_point_into_the_text_as_typed():
    text = 'title: "é\\ud83d\\ude00"\r\ndeck:\r\n\tcactus:\r\n\t\t- 12\r\n\t\t-\t345 # five\r\n'
    root = parse(text, "r.yaml")
    node = root.find(("deck", "cactus", 1))
    assert text[node.start : node.end] == "345"
    assert root.find(("title",)).text == "é😀"
