import json

import pytest
from pydantic import BaseModel

from whirly.errors import WhirlyError
from whirly.formats.json_files import read_record, validate_record

RECORD = {"kind": "race", "format": 1, "seed": 7, "names": ["Zoë"]}


class Race(BaseModel):
    seed: int
    names: tuple[str, ...]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_is_read_as_any_shell_wrote_it(tmp_path, encoding):
    path = tmp_path / "r.json"
    path.write_text(json.dumps(RECORD, ensure_ascii=False), encoding=encoding)
    assert validate_record(read_record(path, ["race"]), Race, "r") == Race(seed=7, names=("Zoë",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ('{"kind": "race",\n "form', r"r.json:2:2: not valid JSON"),
        ("[1]", "not a Whirly record"),
        ('{"kind": "tune", "format": 1}', "kind 'tune'; name a race or derby record"),
        ('{"kind": "race", "format": 2}', "newer"),
        ('{"kind": "race", "format": true}', "format"),
        ('{"kind": "race", "kind": "race"}', "twice"),
        ('{"seed": NaN}', "finite"),
        ('{"seed": 1e999}', "finite"),
        ('{"seed": ' + "9" * 9000 + "}", "finite"),
        ("[" * 22 + "]" * 22, "nested"),
        ("[" * 200_000, "nested"),
    ],
    ids=lambda value: value[:20],
)
def test_damage_is_named(tmp_path, text, cause):
    (tmp_path / "r.json").write_text(text)
    with pytest.raises(WhirlyError, match=cause):
        read_record(tmp_path / "r.json", ["race", "derby"])


def test_types_are_exact_and_every_fault_is_listed():
    with pytest.raises(WhirlyError, match=r"(?s)r is damaged: seed: .*names: is missing"):
        validate_record({"seed": "7"}, Race, "r")
