import json
import signal
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

import whirly
from tests.audience.phones import Phone, eventually
from whirly.audience.guests import GuestList
from whirly.cli.entries_console import obey
from whirly.history.listing import summaries
from whirly.store.folders import user_folder
from whirly.store.kept import journal_path


@pytest.fixture
def joined(tmp_path):
    (path := tmp_path / "join.txt").write_text("Otter\nVole\notter\n=Mole\n")
    return path


@contextmanager
def running(*arguments):
    command = [sys.executable, "-m", "whirly", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as program:

        def told(start):
            return next(line for line in program.stderr if line.startswith(start))

        try:
            yield program, told
        finally:
            program.kill()


def test_a_show_takes_its_tracks_in_turn_and_its_record_holds(cli, joined, tmp_path):
    options = "--join-file", joined, "--wait", 0, "--races", 3, "--seed", 5, "--json"
    ran = cli("show", "classic", "funnel", *options)
    record = json.loads(ran.out)
    assert (ran.status, record["kind"], record["finished"]) == (0, "show", True)
    assert [race["track"] for race in record["races"]] == ["Classic", "Coin funnel", "Classic"]
    again = whirly.race(
        "funnel", marbles=["Otter", "Vole", "=Mole"], seed=record["races"][1]["seed"]
    )
    assert [m.name for m in again.marbles] == [m["name"] for m in record["races"][1]["marbles"]]
    assert sum(each["points"] for each in record["standings"]) == 3 * (10 + 6 + 4)
    assert str(tmp_path) not in ran.out and "file:" not in ran.out
    (path := tmp_path / "show.json").write_text(ran.out)
    assert cli("verify", path).status == 0
    for change in (
        lambda r: r["standings"][2].update(points=99),
        lambda r: r["races"][1].update(taps=77),
        lambda r: r["races"][2].update(track_number=9),
        lambda r: r["races"][0]["entrants"].reverse(),
        lambda r: r["races"].pop(0),
        lambda r: r["races"].append(None),
    ):
        change(changed := json.loads(ran.out))
        path.write_text(json.dumps(changed))
        assert cli("verify", path).status == 1


def test_a_killed_show_resumes_with_its_races_its_address_and_its_guests(cli):
    options = "classic", "--phones", "--host", "127.0.0.1", "--wait", 0.3, "--seed", 5, "--json"
    with running("show", *options, "--port", 0) as (program, told):
        url = told("Join at").split()[-1]
        phone = Phone(url)
        phone.join("Otter")
        told("Race 2")
        assert "still running" in cli("show", "--resume", "--json").err
    (kept,) = summaries("shows")
    assert kept.races >= 2 and not kept.finished
    with journal_path(kept.path).open("ab") as journal:
        journal.write(b'{"round": 9, "tra')
    assert whirly.verify(kept.path)
    eventually(lambda: phone.view() is None)
    port = url.split("/")[2].split(":")[1]
    with closing(phone), running("show", *options, "--port", port, "--resume") as (program, told):
        assert told("Join at").split()[-1] == url
        phone.received.clear()
        phone.connect()
        assert phone.sees("me")["name"] == "Otter"
        told(f"Race {kept.races + 1}")
        program.send_signal(signal.SIGTERM)
        record = json.loads(program.communicate()[0])
    assert program.returncode == 128 + signal.SIGTERM
    assert [race["round"] for race in record["races"]] == [*range(1, len(record["races"]) + 1)]
    assert record["standings"][0]["wins"] == len(record["races"]) > kept.races
    assert "127.0.0.1" not in "".join(file.read_text() for file in kept.path.parent.iterdir())
    assert len(summaries("shows")) == 1 and whirly.verify(kept.path)


def test_a_resumed_show_is_the_show_that_was_not_stopped(cli, joined):
    def show(*more):
        return json.loads(cli("show", "classic", "ring", "--names", joined, "--json", *more).out)

    joined.write_text("Otter*2\nVole\n")
    show("--seed", 5, "--races", 1)
    assert show("--resume", "--races", 2) == show("--seed", 5, "--races", 2)


def test_a_draw_from_a_join_file_is_the_draw_from_that_list(cli, joined, tmp_path):
    (listed := tmp_path / "names.txt").write_text("Otter\nVole\n=Mole\n")
    ran = cli("draw", "classic", "--join-file", joined, "--phrase", "go", "--json")
    fingerprint = cli("draw", "classic", "--names", listed, "--fingerprint").out.strip()
    assert json.loads(ran.out)["fingerprint"] == fingerprint
    ran = cli("draw", "classic", "--join-file", joined, "--without", "vole", "Newt", "--json")
    assert json.loads(ran.out)["entries"] == 2


def test_a_draw_waits_for_a_last_name_that_has_no_line_break(cli, joined, monkeypatch):
    monkeypatch.setattr("whirly.audience.join_file._SETTLED", 0.5)
    clean = cli("draw", "classic", "--join-file", joined, "--fingerprint").out
    joined.write_text(joined.read_text().strip())
    assert cli("draw", "classic", "--join-file", joined, "--fingerprint").out == clean


def test_a_live_draw_s_fingerprint_keeps_its_entries_for_the_draw(cli, joined):
    live = "--phones", "--host", "127.0.0.1", "--port", 0, "--join-file", joined, "--wait", 0
    fingerprint = cli("draw", "classic", *live, "--fingerprint").out.strip()
    (kept,) = user_folder("exports").iterdir()
    ran = cli("draw", "classic", "--join-file", kept, "--phrase", "go", "--json")
    assert json.loads(ran.out)["fingerprint"] == fingerprint


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("show --headless", "nobody could join"),
        ("show --headless --port 1", "add --phones"),
        ("show --headless --chat otter", "twitch:CHANNEL"),
        ("show --headless --join-file x --wait nan", "--wait takes"),
        ("show --headless --resume", "no show is saved"),
        ("show --background sparkly", "takes a colour"),
        ("show classic --monitor 7", "no monitor 7"),
        ("draw --headless --join-file x", "nobody has entered"),
        ("derby --headless --phones", "needs the window"),
    ],
)
def test_refusals(cli, arguments, cause):
    ran = cli(*arguments.split())
    assert ran.status == 2 and cause in ran.err
    assert not summaries("shows")


def test_the_host_s_commands_in_a_terminal():
    guests = GuestList()
    guests.require_approval(True)
    for name in ("Sea Otter", "Vole", "Mole"):
        guests.join(f"chat:{name}", name)
    for line in ("approve sea otter\n", "Bar VOLE", "remove Mole", "close"):
        obey(line, guests)
    assert [entry.name for entry in guests.entries] == ["Sea Otter"]
    assert (len(guests.guests), [*guests.barred.values()], guests.is_open) == (1, ["Vole"], False)
    assert "Nobody is called" in obey("bar Newt", guests)
