from types import SimpleNamespace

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
    assert err.splitlines()[0] == "[########............] 40%  404 of 1,000 games, 9:56 left"
    assert 10 < len(err.splitlines()) < 25
