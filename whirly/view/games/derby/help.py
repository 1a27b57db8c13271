"""How to play, in words and pictures, with the numbers of the rules in use."""

from collections.abc import Callable, Sequence

from whirly.games.derby.cards import FOODS, Icon
from whirly.games.derby.rulebook import Rulebook
from whirly.view.games.derby.cards import ASPECT, draw_card
from whirly.view.games.derby.pieces import Face, draw_thunderball, draw_token
from whirly.view.games.shared.reader import Section
from whirly.view.kit import Box, Canvas, Look, theme
from whirly.words import ordinal, plural

_Picture = Callable[[Canvas, Box], None]


def how_to_play(rules: Rulebook, looks: Sequence[Look], *, advanced: bool) -> list[Section]:
    sections = [*_a_race(rules, looks), *_bonuses(rules)]
    return [*sections, _thunderball(rules), _SLIPS] if advanced else [*sections, _SLIPS]


def _a_race(rules: Rulebook, looks: Sequence[Look]) -> list[Section]:
    return [
        Section(
            "Win trophies by racing marbles",
            f"There are {plural(rules.races, 'race')}, each with {plural(rules.prizes, 'prize')}."
            " The player whose trophy cards and bonuses add up to the most wins. Tied leaders race"
            " one marble each.",
            _tokens("standard", "red light", "red light"),
        ),
        Section(
            "1. Reload, if you wish",
            f"You start with {plural(rules.marbles, 'marble')} in your paddock and"
            f" {plural(rules.reloads, 'reload')}. A reload brings all your marbles back from the"
            " box. With an empty paddock you must use one; with none left, you sit out.",
            _tokens("reload", "spent"),
        ),
        Section(
            "2. Enter marbles in secret",
            "Enter at least one. More marbles mean more chances now, and fewer for later races."
            " If others are watching, type the number: it does not show.",
            lambda canvas, box: _draw_entry(canvas, box, looks[0]),
        ),
        Section(
            "3. Race, and pick prizes",
            "The first marbles to finish each pick a prize, in order, so you may win several."
            " The last marble goes back to its paddock. The others go to the box.",
            lambda canvas, box: _draw_places(canvas, box, looks),
        ),
    ]


def _bonuses(rules: Rulebook) -> list[Section]:
    lamps = ", ".join(str(rules.bonus_for_lamps(count)) for count in range(1, 5))
    return [
        Section(
            "Bonuses: cacti and lava lamps",
            f"The most cacti earn {rules.cactus_bonus} at the end, for everyone tied. One to four"
            f" lava lamps earn {lamps}. The bars above your cards show how near you are.",
            _cards(rules, "cactus", "lava_lamp"),
        ),
        Section(
            "Bonus: a set of foods",
            f"Every set of a donut, a cheese and a jelly earns {rules.food_bonus} at the end. A"
            " gold cup earns no bonus, just its number.",
            _cards(rules, *FOODS),
        ),
    ]


def _thunderball(rules: Rulebook) -> Section:
    cards = ", ".join(str(rules.cards_for_stopping(count)) for count in range(1, 7))
    return Section(
        "The Thunderball",
        f"The race tokens hide {plural(rules.thunderball_tokens, 'Thunderball token')}, from race"
        f" {rules.standard_tokens_first + 1} on. When one turns up, the player"
        " with the fewest card points takes the Thunderball, and may enter it once, with at least"
        " one marble. It plugs the hole and stops every marble behind it. For one to six marbles"
        f" stopped, its owner draws {cards} cards. Nobody gets a marble back from that race.",
        _draw_thunderball,
    )


def _cells(canvas: Canvas, box: Box, count: int) -> list[Box]:
    """Lay a patch of felt, and divide it among `count` pieces."""
    canvas.rect(box, theme.FELT, 10)
    return box.place(45 * count, box.h).columns(count)


def _tokens(*faces: Face) -> _Picture:
    def draw(canvas: Canvas, box: Box) -> None:
        for face, cell in zip(faces, _cells(canvas, box, len(faces)), strict=True):
            draw_token(canvas, cell.centre, 38, (face, face), 0)

    return draw


def _cards(rules: Rulebook, *icons: Icon) -> _Picture:
    samples = {card.icon: card for card in rules.deck.cards}
    cards = [samples[icon] for icon in icons if icon in samples]

    def draw(canvas: Canvas, box: Box) -> None:
        for card, cell in zip(cards, _cells(canvas, box, len(cards)), strict=True):
            draw_card(canvas, card, cell.place(37, 37 * ASPECT))

    return draw


def _draw_entry(canvas: Canvas, box: Box, look: Look) -> None:
    *marbles, secret = _cells(canvas, box, 3)
    for cell in marbles:
        canvas.badge(look, cell.centre, 16)
    canvas.text("?", secret, theme.TITLE, theme.PAPER, "centre")


def _draw_places(canvas: Canvas, box: Box, looks: Sequence[Look]) -> None:
    for place, (medal, cell) in enumerate(zip(theme.MEDALS, _cells(canvas, box, 3), strict=True)):
        x, y = cell.centre
        canvas.circle((x, y - 7), 16, medal)
        canvas.badge(looks[place % len(looks)], (x, y - 7), 13)
        canvas.text(ordinal(place + 1), (x, y + 19), theme.TAG, theme.PAPER, "centre")


def _draw_thunderball(canvas: Canvas, box: Box) -> None:
    token, ball = _cells(canvas, box, 2)
    draw_token(canvas, token.centre, 38, ("thunderball", "thunderball"), 0)
    draw_thunderball(canvas, ball.centre, 19)


def _draw_undo(canvas: Canvas, box: Box) -> None:
    arrow, key = _cells(canvas, box, 2)
    canvas.icon("undo", arrow.centre, 30, theme.PAPER)
    canvas.keycap("U", key.centre, "centre")


_SLIPS = Section(
    "Slips and saving",
    "U takes back your last choice until something new is shown. Point at anything on the table"
    " to see what it is. The game is saved after every move, so you can leave at any time.",
    _draw_undo,
)
