import errno
import os
from pathlib import Path

import pytest

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.formats.atomic import replacing, write_file


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("old")
    with pytest.raises(WhirlyError, match="No space"), replacing(path) as new:
        new.draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_a_link_and_its_files_mode_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_file(link, "new\r\n")
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new\r\n", 0o640)


def test_a_file_held_open_on_windows_is_left_and_the_result_goes_beside_it(tmp_path, monkeypatch):
    def held_open(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    path = tmp_path / "a.csv"
    path.write_text("old")
    monkeypatch.setattr(Path, "replace", held_open)
    with pytest.warns(WhirlyWarning, match=r"open in another program.*a-2\.csv"):
        assert write_file(path, "new") == tmp_path / "a-2.csv"
    with pytest.warns(WhirlyWarning, match=r"a-3\.csv"), replacing(path) as new:
        new.draft.write_text("newer")
    assert new.path == tmp_path / "a-3.csv"
    kept = {each.name: each.read_text() for each in tmp_path.iterdir()}
    assert kept == {"a.csv": "old", "a-2.csv": "new", "a-3.csv": "newer"}
