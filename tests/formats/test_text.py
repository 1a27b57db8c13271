import os
import threading

import pytest

from whirly.errors import WhirlyError
from whirly.formats import text
from whirly.formats.text import read_text, read_text_file

WORDS = "name: Zoë’s café\r\nspeed: 3\r\n"
posix = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes and devices")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_each_encoding_reads_alike_and_writes_back_the_same_bytes(tmp_path, encoding):
    path = tmp_path / "a"
    path.write_bytes(WORDS.encode(encoding))
    file = read_text_file(path)
    assert file.text == WORDS
    assert file.encode(file.text) == path.read_bytes()


def test_an_accent_added_to_plain_ascii_is_written_as_utf8():
    assert text.decode(b"name: Zoe\nspeed: 3\n" * 9, "a").encode("Zoë") == "Zoë".encode()


def test_text_that_the_old_encoding_cannot_hold_is_written_as_utf8():
    assert text.decode("é".encode("cp1252"), "a").encode("é弾") == "é弾".encode()


@pytest.mark.parametrize(
    "content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(100), b"\xff\xfea", b"a: 1\n\x81\x8d"]
)
def test_binary_is_refused_with_a_position(tmp_path, content):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(WhirlyError, match=r"a:\d+:\d+: this is binary"):
        read_text(tmp_path / "a")


def test_the_size_limit_is_exact(tmp_path):
    path = tmp_path / "a"
    path.write_bytes(b"#" * 1_000_000)
    assert len(read_text(path)) == 1_000_000
    path.write_bytes(b"#" * 1_000_001)
    with pytest.raises(WhirlyError, match="limit of 1 MB"):
        read_text(path)


@pytest.mark.parametrize(
    ("name", "cause"), [("", "folder"), ("nothing", "no such file"), ("a\0b", "no file can")]
)
def test_what_is_not_a_file_is_named_as_such(tmp_path, name, cause):
    with pytest.raises(WhirlyError, match=cause):
        read_text(tmp_path / name)


@posix
def test_a_device_is_refused():
    with pytest.raises(WhirlyError, match="device"):
        read_text(os.devnull)


@posix
def test_a_pipe_is_read_to_its_end(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=pipe.write_bytes, args=(b"a: 1",))
    writer.start()
    assert read_text(pipe) == "a: 1"
    writer.join()


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-16-le", "utf-32-be"])
def test_a_byte_order_is_kept(encoding):
    content = f"\ufeff{WORDS}".encode(encoding)
    file = text.decode(content, "a")
    assert (file.text, file.encode(file.text)) == (WORDS, content)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_counts(encoding):
    words = "# plain\n" * 40_000 + "name: Zoë\n"
    assert text.decode(words.encode(encoding), "a").text == words


def test_a_plain_file_is_written_back_as_utf8():
    assert text.decode(b"a +AGE- b\n\x1a", "a").encode("é") == "é".encode()
