import json
import shutil
from pathlib import Path

import pytest

from whirly.store import settings

SAMPLE = Path(__file__).parents[1] / "fixtures" / "format1" / "settings.json"


def test_format_1_opens_whole(user_home):
    shutil.copy(SAMPLE, user_home)
    assert settings.recall("muted", False) and settings.recall("thunderball", False)
    assert (settings.recall("marbles", 12), settings.recall("names", "")) == (30, "Zoë\nAnn*3")


def test_a_change_keeps_what_another_window_stored(user_home):
    settings.remember("muted", True)
    (user_home / "settings.json").write_text('{"format": 1, "muted": true, "marbles": 5}')
    settings.remember("muted", False)
    stored = json.loads((user_home / "settings.json").read_text())
    assert stored == {"format": 1, "muted": False, "marbles": 5}


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"[1]", b'{"format": 1, "marbles": "x"}'])
def test_damage_means_defaults(user_home, content):
    (user_home / "settings.json").write_bytes(content)
    assert settings.recall("marbles", 12) == 12


def test_a_newer_file_is_left_alone(user_home):
    newer = '{"format": 2, "marbles": 5}'
    (user_home / "settings.json").write_text(newer)
    assert settings.recall("marbles", 12) == 12
    settings.remember("marbles", 7)
    assert (user_home / "settings.json").read_text() == newer


def test_with_nowhere_to_write_a_setting_lasts_for_the_run(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("WHIRLY_HOME", str(tmp_path / "file"))
    settings.remember("muted", True)
    assert settings.recall("muted", False)
