"""The Thunderball's comparison must be between two games that differ in nothing else."""

from collections import Counter
from functools import partial

import pytest
from scipy.stats import chisquare

from tests.games.tables import advance, new_session
from tests.track.samples import CONE
from whirly.games.derby.actions import Launch, Turn
from whirly.games.derby.chance import finish_by_lot, run_heat
from whirly.games.derby.events import ThunderballTaken
from whirly.games.derby.state import Heat
from whirly.games.session import Session
from whirly.lab.balance.derby import derby_metrics
from whirly.track.load import load_track


@pytest.mark.parametrize("seed", range(3))
def test_the_game_without_it_forks_at_the_first_thunderball_token(monkeypatch, seed):
    forks = []

    def play_out(session):
        forks.append((list(session.steps), advance(session)))
        return session.result()

    monkeypatch.setattr(Session, "play_out", play_out)
    played = advance(new_session("derby", seed=seed))
    figures = derby_metrics(played.game).observe(played).pairs["thunderball"]

    ((shared, basic),) = forks
    token = played.steps[len(shared)]
    assert token.action == Turn("thunderball")
    assert shared[-1].after.players == token.before.players
    assert set(basic.state.tokens) == {"standard"}
    one, other = ([s.action for s in g.steps if type(s.action) is Launch] for g in (played, basic))
    assert one[:4] == other[:4]
    trailing = next(e.seat for e in played.events if isinstance(e, ThunderballTaken)) + 1
    assert figures["trailing_gain"] == tuple(
        trailing in game.result().winners for game in (played, basic)
    )


def test_a_lot_gives_each_order_of_finishing_as_often_as_real_races_do():
    track, heat = load_track(CONE, overrides={"surface.rolling_resistance": 0.1}), Heat((2, 1, 1))
    for finish in (partial(run_heat, track), finish_by_lot):
        counts = Counter(finish(heat, seed).order for seed in range(240))
        assert len(counts) == 12
        assert chisquare(list(counts.values())).pvalue > 1e-4
