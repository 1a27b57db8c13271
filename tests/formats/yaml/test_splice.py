import copy
import json
import re
from contextlib import suppress

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from whirly.errors import WhirlyError
from whirly.formats.yaml.splice import (
    append_items,
    delete_items,
    delete_keys,
    delete_value,
    exchange_items,
    insert_item,
    set_value,
    set_values,
)
from whirly.formats.yaml.splice.emit import Spread

PEG = {"at": [1.0, 2.5], "radius": 4}


@pytest.mark.parametrize(
    ("before", "key", "value", "after"),
    [
        ("a:   1   # one\nb: 2\n", "a", 1.5, "a:   1.5   # one\nb: 2\n"),
        ("a: 1.50\n", "a", 1.5, "a: 1.50\n"),
        ("a: '2'\n", "a", 3.0, "a: 3\n"),
        ("a: 0,2\n", "a", 0.2, "a: 0,2\n"),
        ("a:  # blank\n", "a", 1, "a: 1  # blank\n"),
        ("a: 1", "b.c", 2, "a: 1\nb:\n  c: 2"),
        ("a:\r\n    b: 1\r\n", "c.d", 2, "a:\r\n    b: 1\r\nc:\r\n    d: 2\r\n"),
        ("a:\n\tb: 1\nz: 0\n", "a.c", 2, "a:\n\tb: 1\n\tc: 2\nz: 0\n"),
        ("A:\n  Speed-Jitter: 1\n", "a.speed_jitter", 0, "A:\n  Speed-Jitter: 0\n"),
        ("a:\n  b: 1\n  # c: 2\n# end\n", "d", 3, "a:\n  b: 1\n  # c: 2\nd: 3\n# end\n"),
        ("n: é🎱 # é\nb: {c: 1}\n", "b.d", 2, "n: é🎱 # é\nb: {c: 1, d: 2}\n"),
        ("p:\n- 1 # x\n- 2 # y\n", "p", [1, 3], "p:\n- 1 # x\n- 3 # y\n"),
        ("a: &r 4\nb: *r\n", "a", 5, "a: &r 5\nb: 4\n"),
        ("a: &m {x: 1}\nb: *m\n", "b.x", 2, "a: &m {x: 1}\nb: {x: 2}\n"),
        ("a: &m {x: 1}\nb:\n  <<: *m\n", "b.x", 2, "a: &m {x: 1}\nb:\n  <<: *m\n  x: 2\n"),
        ("p:\n\t- x: 1\n\t\ty: 2\n", "p.0.z", 3, "p:\n\t- x: 1\n\t\ty: 2\n\t\tz: 3\n"),
        ("a: [&r 4]\nb: *r\n", "a", 5, "a: 5\nb: 4\n"),
        ("a: 1\r\nb: 2\n", "c", 3, "a: 1\r\nb: 2\nc: 3\n"),
        ("n: x\n", "n", "No: #1", 'n: "No: #1"\n'),
        ("n: |\n  x\nb: 1\n", "n", "y", "n: y\nb: 1\n"),
        ("a: 1\n", "a", 1e-7, "a: 1.0e-07\n"),
    ],
)
def test_set_changes_only_the_value(before, key, value, after):
    assert set_value(before, key, value) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a: 1\n", "a: 1\npegs:\n  - {at: [1, 2.5], radius: 4}\n"),
        ("pegs: [] # none\na: 1\n", "pegs: # none\n  - {at: [1, 2.5], radius: 4}\na: 1\n"),
        ("pegs:\n- at: [0, 0] # x\n", "pegs:\n- at: [0, 0] # x\n- at: [1, 2.5]\n  radius: 4\n"),
        ("pegs: [\n  1, # x\n]\n", "pegs: [\n  1, # x\n  {at: [1, 2.5], radius: 4},\n]\n"),
    ],
)
def test_a_new_item_is_written_like_its_neighbours(before, after):
    assert insert_item(before, "pegs", PEG) == after


@pytest.mark.parametrize(
    ("before", "key", "after"),
    [
        ("p:\n  # left\n  - 1 # one\n  - 2 # two\n", "p.0", "p:\n  # left\n  - 2 # two\n"),
        ("p: # pegs\n  - 1\nb: 2\n", "p.0", "p: [] # pegs\nb: 2\n"),
        ("s:\n  a: 1 # why\n  b: 2\n", "s.a", "s:\n  # why\n  b: 2\n"),
        ("p: [1, 2, 3]\n", "p.1", "p: [1, 3]\n"),
        ("p: [1, 2, 3]\n", "p.2", "p: [1, 2]\n"),
        ("p:\n- &x {a: 1}\n- *x\n", "p.0", "p:\n- {a: 1}\n"),
        ("a: 1\n", "b.c", "a: 1\n"),
    ],
)
def test_delete_keeps_the_comments_around(before, key, after):
    assert delete_value(before, key) == after


def test_a_key_can_be_placed_after_its_neighbour():
    assert set_value("a: 1\nc: 3\n", "b", 2, after="a") == "a: 1\nb: 2\nc: 3\n"


def test_json_stays_json():
    text = insert_item(json.dumps({"name": "x", "hole": {"radius": 1}}, indent=2), "pegs", PEG)
    text = delete_value(set_value(text, "name", "y"), "hole.radius")
    assert json.loads(text) == {"name": "y", "hole": {}, "pegs": [PEG]}


@pytest.mark.parametrize(("text", "key"), [("p: [1]\n", "p.3"), ("a: 1\n", "p.0.r"), ("[", "a")])
def test_an_impossible_edit_is_refused(text, key):
    with pytest.raises(WhirlyError):
        set_value(text, key, 1)


NAMES = st.sampled_from(["a", "b", "c", "long_key"])
SCALARS = st.integers(-9, 9) | st.sampled_from([0.25, 1e-9, "word", "two words", "é: #", "x\ny"])
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=6,
)


@st.composite
def documents(draw):
    """Text in any style, with anchors where values are shared, and comments where they can go."""
    data = draw(st.dictionaries(NAMES, VALUES, min_size=1))
    if draw(st.booleans()):
        shared = [part for path, part in containers(data) if path]
        data["again"] = [draw(st.sampled_from(shared or [0])), 1]
    style = {
        "default_flow_style": draw(st.sampled_from([True, False, False, None])),
        "indent": draw(st.sampled_from([2, 4])),
        "width": draw(st.sampled_from([12, 80])),
        "explicit_start": draw(st.booleans()),
    }
    text = yaml.safe_dump(data, sort_keys=False, allow_unicode=True, **style)
    for number in range(draw(st.integers(0, 4))):
        at = draw(st.sampled_from([found.start() for found in re.finditer("\n", text)]))
        comment = draw(st.sampled_from([f"  # beside {number}", f"\n# own line {number}"]))
        commented = text[:at] + comment + text[at:]
        with suppress(yaml.YAMLError):
            text = commented if yaml.safe_load(commented) == data else text
    text = text.rstrip("\n") if draw(st.booleans()) else text
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


def containers(data, path=()):
    if isinstance(data, dict | list):
        yield path, data
        for name, part in data.items() if isinstance(data, dict) else enumerate(data):
            yield from containers(part, (*path, name))


def edit_both(draw, text, data):
    """Make one edit to the data in place, and return the text with the same edit."""
    path, container = draw(st.sampled_from(list(containers(data))))
    names = list(container) if isinstance(container, dict) else list(range(len(container)))
    action = draw(st.sampled_from(["add", "set", "delete"] if names else ["add"]))
    value = draw(VALUES)
    if action == "add" and isinstance(container, list):
        index = draw(st.integers(0, len(container)))
        container.insert(index, copy.deepcopy(value))
        return insert_item(text, ".".join(map(str, path)), value, index)
    name = draw(NAMES if action == "add" else st.sampled_from(names))
    key = ".".join(map(str, (*path, name)))
    if action == "delete":
        del container[name]
        return delete_value(text, key)
    container[name] = copy.deepcopy(value)
    return set_value(text, key, value)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(documents(), st.data())
def test_edited_text_loads_to_the_edited_data(text, choices):
    data = json.loads(json.dumps(yaml.safe_load(text)))
    comments, is_crlf = re.findall(r"# own line \d", text), "\r\n" in text
    for _ in range(3):
        text = edit_both(choices.draw, text, data)
        assert yaml.safe_load(text) == data
        assert re.findall(r"# own line \d", text) == comments
        assert not is_crlf or "\n" not in text.replace("\r\n", "")


LISTS = [
    "p:\n  - {a: 1, b: [1, 2]}  # x\n  # y\n  - a: 2\n    b: [3, 4]\n  - {a: 3}\nz: 0",
    "p:\r\n- {a: 1, b: [1, 2]}\r\n- {a: 2, b: [3, 4]}\r\n- {a: 3}",
    "p: [{a: 1, b: [1, 2]}, {a: 2, b: [3, 4]}, {a: 3}]\n",
    "p: [\n  {a: 1, b: [1, 2]}, # x\n  {a: 2, b: [3, 4]},\n  {a: 3} # y\n]\n",
    "p:\n  - &m {a: &n 1, b: [1, 2]}\n  - *m\n  - {a: *n}\n",
]


@pytest.mark.parametrize("text", LISTS)
def test_edits_made_together_give_what_they_give_one_by_one(text):
    values = {
        "p.1.b": [7, 8.5],
        "p.0.a": 10,
        "p.2.c": "new",
        "p.2.a": -1,
        "p.1.c": 1,
        "p.1.d": 2,
        "y": 3,
    }
    singly = text
    for key, value in values.items():
        singly = set_value(singly, key, value)
    assert yaml.safe_load(set_values(text, values)) == yaml.safe_load(singly)
    keys, singly = ["p.0.a", "p.1.a", "p.2.a"], text
    for key in keys:
        singly = delete_value(singly, key)
    assert yaml.safe_load(delete_keys(text, keys)) == yaml.safe_load(singly)
    items, singly = [{"a": 4}, {"a": 5}, {"a": 6}], text
    for item in items:
        singly = insert_item(singly, "p", item)
    assert append_items(text, "p", items) == singly
    assert delete_items(text, "p", [0, 2]) == delete_value(delete_value(text, "p.2"), "p.0")
    assert yaml.safe_load(delete_items(text, "p", range(3)))["p"] == []


@pytest.mark.parametrize("text", LISTS)
@pytest.mark.parametrize("index", [0, 1])
def test_exchanged_items_lose_no_comment(text, index):
    items, after = yaml.safe_load(text)["p"], exchange_items(text, "p", index)
    items[index], items[index + 1] = items[index + 1], items[index]
    assert yaml.safe_load(after)["p"] == items
    assert sorted(re.findall("# .", after)) == sorted(re.findall("# .", text))


def test_a_spread_item_has_a_key_on_each_line():
    after = insert_item("a: 1\n", "p", Spread(k="x", s={"r": 2}))
    assert after == "a: 1\np:\n  - k: x\n    s:\n      r: 2\n"
