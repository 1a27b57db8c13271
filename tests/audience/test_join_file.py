import os
import time
from contextlib import closing

import pytest

from whirly.audience.doors import Ways
from whirly.audience.guests import GuestList
from whirly.audience.join_file import FILE_LIMIT, JoinFile
from whirly.audience.running_show import RunningShow
from whirly.cli.checking import open_checked
from whirly.errors import WhirlyError
from whirly.events.show import new_show
from whirly.formats.names.identity import name_key
from whirly.history.opening import Unopened
from whirly.track.load import load_track


@pytest.fixture
def follow(tmp_path):
    path, guests, told = tmp_path / "join.txt", GuestList(), []
    file = JoinFile(path, guests, told.append)

    def write(content, mode="ab", **options):
        with path.open(mode) as opened:
            opened.write(content)
        file.read(**options)
        return [guest.name for guest in guests.guests]

    write.told, write.guests = told, guests
    return write


def test_a_half_written_line_waits_for_its_end(follow):
    assert follow(b"Otter\nZo\xc3") == ["Otter"]
    assert follow(b"\xab\r") == ["Otter", "Zoë"]
    assert follow(b"\n\nOTTER\nVo", is_closing=True) == ["Otter", "Zoë"]
    assert "no line break" in follow.told[-1]


def test_a_typed_file_needs_no_last_line_break(tmp_path):
    (path := tmp_path / "typed.txt").write_text("Otter\nVole")
    os.utime(path, (0, time.time() - 60))
    JoinFile(path, guests := GuestList(), pytest.fail).read()
    assert [guest.name for guest in guests.guests] == ["Otter", "Vole"]


def test_an_emptied_or_replaced_file_is_read_from_its_top(follow):
    follow(b"Otter\n")
    assert follow(b"", "wb") == ["Otter"]
    assert follow(b"Vole\n") == ["Otter", "Vole"]
    assert follow(b"Mole\nBadger\n", "wb") == ["Otter", "Vole", "Mole", "Badger"]


def test_a_removed_name_stays_out_as_the_file_grows(follow):
    follow(b"Otter\n")
    follow.guests.remove(follow.guests.guests[0].key)
    assert follow(b"Vole\n") == ["Vole"]


@pytest.mark.parametrize(
    ("first", "then"), [("utf-8-sig", "utf-8"), ("utf-16", "utf-16-le")], ids=str
)
def test_windows_files(follow, first, then):
    assert follow("Zoë\r\nOtter\r\n".encode(first)) == ["Zoë", "Otter"]
    assert follow("山上\r\nગીતા\r\n".encode(then)) == ["Zoë", "Otter", "山上", "ગીતા"]


@pytest.mark.parametrize(
    ("first", "second", "again"),
    [("utf-16", "utf-8", "utf-16-le"), ("utf-8", "utf-16-le", "utf-8")],
)
def test_two_encodings_are_named_and_garble_nobody(follow, monkeypatch, first, second, again):
    monkeypatch.setattr("whirly.audience.join_file._SETTLED", -1)
    follow("Otter\r\n".encode(first))
    for name, encoding in (("山上", second), ("Аня", second), ("Heron", again)):
        assert follow(f"{name}\n".encode(encoding)) == ["Otter"]
        assert "UTF-16" in follow.told.pop()
    assert follow("Otter\n山上\n".encode(), "wb") == ["Otter", "山上"]


def test_what_is_left_out_is_named(follow, tmp_path):
    assert follow("Zoë\nOtter\n".encode("cp1252")) == ["Otter"]
    assert "UTF-8" in follow.told[-1]
    assert follow(b"x" * FILE_LIMIT + b"\n") == ["Otter"]
    assert "limit" in follow.told[-1]
    with pytest.raises(WhirlyError, match="folder that exists"):
        JoinFile(tmp_path / "none" / "join.txt", GuestList(), print)


def test_no_address_is_shown_and_a_namesake_is_not_dropped_in_silence(follow):
    follow.told.clear()
    assert follow(b"otter@x.org\nVole <v@x.org>\nvole <V@x.org>\n") == ["otter", "Vole"]
    assert not follow.told
    assert follow(b"Vole <w@x.org>\n") == ["otter", "Vole"]
    assert "another address" in follow.told[0] and "@" not in follow.told[0]


def test_a_notice_gives_the_line_and_never_its_name(follow):
    follow(b"Rude\r\n")
    follow.guests.remove("file:" + name_key("Rude"), bar=True)
    follow.told.clear()
    for line in (b"Rude\r\n", b"Rude" * 11 + b"\r\n", b"Rude\xff\r\n", b"Rude"):
        assert follow(line, is_closing=True) == []
    starts = [notice.partition(" of join.txt")[0] for notice in follow.told]
    assert starts == ["Line 2", "Line 3", "Line 4", "The last line"]
    assert "Rude" not in "".join(follow.told)


def test_a_resumed_show_goes_on_from_the_line_that_it_had_reached(tmp_path):
    (path := tmp_path / "join.txt").write_text("Otter <o@x.org>\nVole\nMole")
    os.utime(path, (0, time.time() - 60))
    with closing(RunningShow(new_show([load_track("classic")]), Ways(file=path))) as running:
        for guest in running.guests.guests[1:]:
            running.guests.remove(guest.key)
    for more, names in (("", ["Otter"]), ("\nOtter <p@x.org>\nNewt\n", ["Otter", "Newt"])):
        path.write_text(path.read_text() + more)
        os.utime(path, (0, time.time() - 60))
        saved = open_checked(Unopened(running.path, ["show"]))
        with closing(RunningShow(saved.subject, Ways(file=path), saved=saved)) as running:
            assert [guest.name for guest in running.guests.guests] == names
    assert "another address" in running.doors.notices.pop()


@pytest.mark.parametrize(("typed", "kept"), [("Zo\ufffde", "Zoe"), ("otter<a@b.c>@x.org", "otter")])
def test_a_guest_s_name_reads_back_from_a_file_unchanged(follow, typed, kept):
    (guests := GuestList()).join("phone:1", typed)
    assert [guests.guests[0].name] == follow(f"{guests.guests[0].name}\n".encode()) == [kept]
