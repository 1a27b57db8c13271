from types import SimpleNamespace

from tests.lab.waiting import wait_until
from whirly.cli import progress


def test_away_from_a_terminal_progress_is_a_few_plain_lines_with_time_left(capsys, monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(progress, "time", clock)
    with progress.ProgressBar(1000, "games", done=400) as bar:
        for _ in range(600):
            clock.now += 1
            bar.advance()
    out, err = capsys.readouterr()
    assert out == ""
    assert err.splitlines()[0] == "[########............] 40%  402 of 1,000 games, 9:58 left"
    assert 10 < len(err.splitlines()) < 25


def test_a_race_that_never_ends_still_shows_life(monkeypatch):
    lines = []
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(progress, "time", clock)
    monkeypatch.setattr(progress.output, "note", lines.append)
    with progress.ProgressBar(50) as bar:
        bar.expect(80)
        clock.now = 2
        wait_until(lambda: lines)
    assert lines == ["[....................] 0%  0 of about 80 races, 0:02 so far"]
