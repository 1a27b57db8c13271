"""How to play, with the numbers of the rules in use."""

from whirly.games.derby.rulebook import Rulebook
from whirly.words import plural


def how_to_play(rules: Rulebook, *, advanced: bool) -> list[tuple[str, str]]:
    lamps = ", ".join(str(rules.bonus_for_lamps(count)) for count in range(1, 5))
    sections = [
        (
            "Win trophies by racing marbles",
            f"There are {plural(rules.races, 'race')}, each with {plural(rules.prizes, 'prize')}."
            " The player whose trophy cards and bonuses add up to the most wins.",
        ),
        (
            "1. Reload, if you wish",
            f"You start with {plural(rules.marbles, 'marble')} in your paddock and"
            f" {plural(rules.reloads, 'reload')}. A reload brings all your marbles back from the"
            " box, so it is worth most when your paddock is empty, and then you must use one."
            " With no marbles and no reloads, you sit out.",
        ),
        (
            "2. Enter marbles in secret",
            "Enter at least one. More marbles mean more chances now, and fewer for later races."
            " If others are watching, type the number: it does not show.",
        ),
        (
            "3. Race, and pick prizes",
            "The first marbles out of the hole each pick a prize, in order, so you may win several."
            " The last marble goes back to its paddock. The others go to the box.",
        ),
        (
            "Bonuses at the end",
            f"The most cacti: {rules.cactus_bonus}, for everyone tied. Lava lamps: {lamps} for one"
            f" to four of them. Every set of a donut, a cheese and a jelly: {rules.food_bonus}."
            " The bars above your cards show how near you are. Tied leaders race one marble each.",
        ),
    ]
    return [*sections, _thunderball(rules), _SLIPS] if advanced else [*sections, _SLIPS]


def _thunderball(rules: Rulebook) -> tuple[str, str]:
    cards = ", ".join(str(rules.cards_for_stopping(count)) for count in range(1, 7))
    return (
        "The Thunderball",
        f"The race tokens hide {plural(rules.thunderball_tokens, 'Thunderball token')}, from race"
        f" {rules.standard_tokens_first + 1} on. When one turns up, the player"
        " with the fewest card points takes the Thunderball, and may enter it once, with at least"
        " one marble. It plugs the hole and stops every marble behind it. For one to six marbles"
        f" stopped, its owner draws {cards} cards. Nobody gets a marble back from that race.",
    )


_SLIPS = (
    "Slips and saving",
    "U takes back your last choice until something new is shown. Point at anything on the table"
    " to see what it is. The game is saved after every move, so you can leave at any time.",
)
