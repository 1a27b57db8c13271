"""Opening a stored result in the window. Nothing of it is shown until it has been checked."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from whirly.events.event import Event
from whirly.events.show import Show
from whirly.games.saves import SaveFile
from whirly.history.opening import Opened, Progress, Unopened
from whirly.racing.record import RaceRecord
from whirly.view import background
from whirly.view.kit import Screen
from whirly.view.kit.job_card import JobCard

T = TypeVar("T")


def record_screen(path: Path) -> Screen:
    """The record's own screen, or a card that leads to it once the record has been raced again."""
    unopened = Unopened(path)
    if unopened.noted is not None:
        return screen_of(unopened.open())
    card: Screen = JobCard(
        "Checking the record…",
        "It cannot be opened",
        in_background(unopened.open),
        lambda opened: card.app.push(screen_of(opened)),
    )
    return card


def in_background(check: Callable[[Progress], T]) -> background.Steps[T]:
    def work(report: background.Report) -> T:
        return check(lambda done, total: report(background.Progress(done / total)))

    return background.in_thread(work)


def screen_of(opened: Opened) -> Screen:
    subject = opened.subject
    if isinstance(subject, RaceRecord):
        from whirly.view.race.screen import record_screen

        return record_screen(subject)
    if isinstance(subject, Event):
        from whirly.view.events.lobby import kept_screen

        return kept_screen(opened)
    if isinstance(subject, Show):
        from whirly.view.audience.show_screen import kept_show_screen

        return kept_show_screen(opened)
    from whirly.view.games.shared.screen import GameScreen

    return GameScreen(subject, SaveFile(opened.path))
