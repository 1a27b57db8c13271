"""What Whirly Derby's cards and bonuses add to a win, and what the Thunderball does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace

from whirly.formats.records import Record
from whirly.games.derby import events as saw
from whirly.games.derby.actions import Action, Turn
from whirly.games.derby.cards import Card, Icon, kind_name
from whirly.games.derby.chance import finish_by_lot
from whirly.games.derby.game import Derby, DerbyResult
from whirly.games.derby.scoring import bonuses, scores
from whirly.games.derby.state import State
from whirly.games.records import AnySession
from whirly.games.session import Session
from whirly.lab.balance.figures import Change, Pair, Rate
from whirly.lab.balance.metrics import (
    Estimates,
    Measure,
    Metrics,
    Observation,
    Topic,
    kind_topic,
    win_share,
)
from whirly.lab.report.blocks import Answer
from whirly.lab.wording import percent

_BONUSES = {"cactus": "Most cacti", "lava_lamp": "Lava lamps", "food": "Food sets"}


def _judge_thunderball(figures: Estimates, seats: int) -> Answer:
    """It is too strong if coming last pays: if the trailing player beats a fair share with it."""
    chance, gain = figures["trailing_wins_with"], figures["trailing_gain"]
    share = f"a fair share of {percent(1 / seats)}"
    if chance is None or gain is None or not chance.excludes(1 / seats):
        reason = f"The trailing player's chance with it cannot be told from {share}."
        return Answer("The Thunderball may or may not be too strong.", "unsure", [reason])
    effect = "raises" if gain.low > 0 else "lowers" if gain.high < 0 else "has no clear effect on"
    side = "above" if chance.low > 1 / seats else "below"
    reason = f"It {effect} the trailing player's chance, which ends up {side} {share}."
    if side == "above":
        return Answer("The Thunderball is too strong.", "bad", [reason])
    return Answer("The Thunderball is not too strong.", "good", [reason])


_WINNING_SCORE = Topic(
    "winning_score",
    "What makes a winning score",
    "The winner's mean points from cards and from each bonus.",
    (
        Measure("cards", "Card points"),
        *(Measure(key, label) for key, label in _BONUSES.items()),
        Measure("total", "Total"),
    ),
    drawn=("cards", *_BONUSES),
    axis="points",
)
_DECISIVE = Topic(
    "bonus_decides",
    "How often a bonus decides the game",
    "Games in which another player would have had more points, had that bonus not been counted.",
    tuple(Measure(key, label, Rate, ".1%") for key, label in _BONUSES.items()),
    drawn=tuple(_BONUSES),
    axis="share of games",
)
_THUNDERBALL = Topic(
    "thunderball",
    "The Thunderball",
    "The trailing player is the one whom the first Thunderball token rewards. From that moment"
    " each game is played twice, with the Thunderball and with none, on the same seeds.",
    (
        Measure("uses", "Uses per game", spec=".2f"),
        Measure("stopped_per_use", "Marbles stopped per use", spec=".2f"),
        Measure("cards_per_use", "Cards drawn per use", spec=".2f"),
        Measure("points_per_use", "Card points per use"),
        Measure("points_per_use_with_bonuses", "Points per use, with bonuses"),
        Measure("trailing_wins_with", "Trailing player wins, with it", Rate, ".1%"),
        Measure("trailing_wins_without", "Trailing player wins, without", Rate, ".1%"),
        Measure("trailing_gain", "Trailing player’s gain", Change, "+.1%", bounds=(-1, 1)),
    ),
    drawn=("trailing_wins_with", "trailing_wins_without"),
    axis="chance of winning",
    judge=_judge_thunderball,
)


def _card_topics(game: Derby) -> tuple[Topic, ...]:
    icons = dict.fromkeys(card.icon for card in game.rules.deck.cards)
    kinds = {_kind(icon): kind_name(icon).capitalize() for icon in icons}
    return (
        kind_topic(
            "card_picked_first",
            "Cards that are picked first",
            "Of the prizes of each kind, the share that the race's winner chose.",
            kinds,
            "share of prizes",
        ),
        kind_topic(
            "card_worth",
            "What a card is worth",
            "The points that its holder's final score would lose without that one card.",
            kinds,
            "points, with bonuses",
            ".1f",
        ),
        kind_topic(
            "card_with_winner",
            "Cards that end with the winner",
            "Of the cards of each kind that players hold at the end, the winner's share.",
            kinds,
            "share of cards held",
        ),
    )


def derby_metrics(game: Derby) -> Metrics:
    topics = (_WINNING_SCORE, _DECISIVE, *_card_topics(game), *[_THUNDERBALL] * game.advanced)
    return Metrics(tuple(topic._replace(on_bonuses=True) for topic in topics), _observe)


class QuickDerby(Derby):
    """Physics runs only the Thunderball's races. The others are as well decided by lot."""

    def chance(self, state: State, seed: int) -> Action:
        if state.phase == "race" and state.seed is not None and state.heat.thunderball is None:
            return finish_by_lot(state.heat, state.seed)
        return super().chance(state, seed)

    def options(self) -> Record:
        return super().options() | {"quick": True}


def _observe(session: AnySession) -> Observation:
    final: State = session.state
    result = session.result()
    winner = result.winners[0] - 1
    parts = tuple(
        {"cards": player.points, **asdict(bonus)}
        for player, bonus in zip(final.players, bonuses(final.rules, final.players), strict=True)
    )
    winning = {**parts[winner], "total": result.scores[winner]}
    decisive = {}
    for key in _BONUSES:
        without = [score - own[key] for score, own in zip(result.scores, parts, strict=True)]
        decisive[key] = (float(max(without) > without[winner]), 1.0)
    pairs = {
        _WINNING_SCORE.key: {key: (points, 1.0) for key, points in winning.items()},
        _DECISIVE.key: decisive,
        **_cards(final, result),
    }
    if final.advanced:
        pairs[_THUNDERBALL.key] = _uses(final, session.events) | _trailing_chances(session)
    return Observation(pairs, parts)


def _uses(final: State, events: Sequence[saw.Event]) -> dict[str, Pair]:
    uses = sum(heat.thunderball is not None for heat in final.heats)
    draws = [event for event in events if isinstance(event, saw.CardsDrawn)]
    totals = {
        "stopped_per_use": sum(len(e.stopped) for e in events if isinstance(e, saw.Finished)),
        "cards_per_use": sum(len(draw.cards) for draw in draws),
        "points_per_use": sum(card.points for draw in draws for card in draw.cards),
        "points_per_use_with_bonuses": sum(_worth(final, d.seat, d.cards) for d in draws),
    }
    return {"uses": (uses, 1)} | {key: (total, uses) for key, total in totals.items()}


def _cards(final: State, result: DerbyResult) -> dict[str, dict[str, Pair]]:
    dealt = Counter(card.icon for race in result.races for card in race.prizes)
    first = Counter(race.picks[0].card.icon for race in result.races if race.picks)
    held = Counter(card.icon for player in final.players for card in player.cards)
    winners = Counter(card.icon for card in final.players[result.winners[0] - 1].cards)
    worth = Counter[Icon | None]()
    for seat, player in enumerate(final.players):
        for card in player.cards:
            worth[card.icon] += _worth(final, seat, (card,)) if card.icon else card.points
    shares = {
        "card_picked_first": (first, dealt),
        "card_worth": (worth, held),
        "card_with_winner": (winners, held),
    }
    icons = {card.icon for card in final.rules.deck.cards}
    return {
        key: {_kind(icon): (amount[icon], count[icon]) for icon in icons}
        for key, (amount, count) in shares.items()
    }


def _kind(icon: Icon | None) -> str:
    """As a rule file's deck calls it."""
    return icon or "plain"


def _worth(final: State, seat: int, cards: Sequence[Card]) -> int:
    """How much lower the owner's final score would be without these cards."""
    others = Counter(final.players[seat].cards) - Counter(cards)
    poorer = final.with_player(seat, cards=tuple(others.elements()))
    with_them, without = (scores(state.rules, state.players)[seat] for state in (final, poorer))
    return with_them - without


def _trailing_chances(session: AnySession) -> dict[str, Pair]:
    trailing = next((e.seat for e in session.events if isinstance(e, saw.ThunderballTaken)), None)
    if trailing is None:
        return {}
    assert isinstance(session.game, Derby)
    basic = Session(replace(session.game, advanced=False), session.seats, session.seed)
    for step in session.steps:
        if step.action == Turn("thunderball"):
            break
        basic.play(step.action)
    with_it, without = win_share(session.result(), trailing), win_share(basic.play_out(), trailing)
    return {
        "trailing_wins_with": (with_it, 1),
        "trailing_wins_without": (without, 1),
        "trailing_gain": (with_it, without),
    }
