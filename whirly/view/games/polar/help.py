"""How to play, in words and pictures, with the rules and the colours in use."""

from collections.abc import Callable

from whirly.games.polar.state import SKATE, Bear, Rules
from whirly.view.games.polar.bear import Mood, bear_picture
from whirly.view.games.polar.die import resting_die
from whirly.view.games.polar.looks import face_looks
from whirly.view.games.shared.reader import Section
from whirly.view.kit import Box, Canvas, theme

# A die's face, or a bear.
_Piece = str | Bear


def how_to_play(rules: Rules) -> list[Section]:
    worth = "Every bear is worth 1 point" if rules.kids else "Each is worth its number"
    pair = " You may instead take two of that colour from the rink." * rules.skate_pair_from_middle
    back = "to the rink, even stolen ones" if rules.bust_to_middle else "to where they came from"
    risk = f"All the bears that you pulled this turn go back {back}."
    if rules.no_risk:
        risk = "In this no-risk game your bears are safe at once, so you lose nothing."
    match = (
        f" This is a match of {rules.games} games: each player starts one, and the scores add up."
    )
    first, middle, last = (rules.bears[n] for n in (0, len(rules.bears) // 2, -1))
    other = next(color for color in rules.colors if color != last.color)
    return [
        Section(
            "Collect bears",
            f"{worth}. The game ends when the last bear leaves the rink, and the most points win."
            f" On a tie, the most bears win.{match * rules.match}",
            _picture(rules, "calm", first, middle, last),
        ),
        Section(
            "Two colours: pull bears",
            "Roll the dice, then click the glowing bears. Two different colours let you take one"
            " bear of each from the rink, or just one.",
            _picture(rules, "eager", other, last.color, last),
        ),
        Section(
            "A double: steal",
            "The same colour twice lets you steal one or two bears of that colour from the other"
            " players.",
            _picture(rules, "startled", middle.color, middle.color, middle),
        ),
        Section(
            "The Free Skate",
            "It is any colour you like, even the same as the other die, which makes a steal."
            f"{pair} Two Free Skates: you keep what you have pulled, and start a new turn.",
            _picture(rules, "eager", SKATE, first.color, first),
        ),
        Section(
            "Stop, or roll again",
            "Once you take a colour it is closed: its bears fall asleep until your turn is over."
            " Stop, and your pulled bears join your pile. Or roll again for more.",
            _picture(rules, "asleep", *[b for b in rules.bears if b.color == last.color][:3]),
        ),
        Section(
            "Bust!",
            f"If a roll lets you take nothing, you bust and your turn is over. {risk} Bears in"
            " your pile are safe from a bust, but they can be stolen.",
            _picture(rules, "startled", first, last),
        ),
    ]


def _picture(rules: Rules, mood: Mood, *pieces: _Piece) -> Callable[[Canvas, Box], None]:
    looks = face_looks(rules.colors)

    def draw(canvas: Canvas, box: Box) -> None:
        canvas.rect(box, theme.ICE, 10)
        cells = box.place(46 * len(pieces), box.h).columns(len(pieces))
        for number, (piece, cell) in enumerate(zip(pieces, cells, strict=True)):
            if isinstance(piece, str):
                faces = (looks[piece], *(look for face, look in looks.items() if face != piece))
                image = resting_die(faces, 0.24 * number - 0.12, canvas.px(34))
            else:
                value = None if rules.kids else piece.value
                image = bear_picture(looks[piece.color], value, mood, canvas.px(box.h - 6))
            canvas.image(image, cell.centre)

    return draw
