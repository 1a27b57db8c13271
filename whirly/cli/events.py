"""What `whirly draw`, `season` and `replay` share: running an event, filming it and printing it."""

import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.cells import cell_len, set_cell_size

from whirly.cli import output
from whirly.cli.cost import state_build, state_cost
from whirly.cli.join_options import announce
from whirly.cli.progress import ProgressBar
from whirly.cli.repeat import command_line
from whirly.cli.show_options import Size, frames_bar
from whirly.errors import WhirlyError
from whirly.events import wording
from whirly.events.draw import Draw, DrawPlan, expected_rounds
from whirly.events.heat import racer_for
from whirly.events.kept import keep
from whirly.events.records import AnyEvent, event_record
from whirly.events.season import Season, SeasonPlan
from whirly.events.show import Show
from whirly.events.standings import Standing
from whirly.formats.names.entries import Entry
from whirly.history.opening import Opened
from whirly.racing.fast import fast_race
from whirly.store.kept import KeptFile
from whirly.words import plural

if TYPE_CHECKING:
    from whirly.audience.doors import Ways

# A long season's save takes longer than a race, so saving gets about a tenth of the time.
_RACING_PER_SAVING = 10

PhraseOption = Annotated[
    str | None,
    typer.Option(
        "--phrase", metavar="TEXT", help="From the audience, once they have seen the fingerprint."
    ),
]
FingerprintOption = Annotated[
    bool, typer.Option("--fingerprint", help="Print the fingerprint, and race nothing.")
]


def run_draw(draw: Draw) -> Path | None:
    """Returns where it is kept."""
    heats = sum(len(each.sizes) for each in expected_rounds(draw.plan))
    if heats > 1:
        output.note(f"Fingerprint {draw.fingerprint}. {wording.shape_words(draw.plan)}")
    _state_cost(draw)
    with ProgressBar(heats, "heats") as bar:
        for _ in draw.run(racer_for(draw.marbles_dealt)):
            bar.advance()
    return _keep(draw, KeptFile())


def run_season(season: Season, path: Path | None) -> Path | None:
    """Saves as it goes, to `path` if it has been saved before. Returns where it is kept."""
    file, due = KeptFile(path), 0.0
    _state_cost(season)
    try:
        with ProgressBar(season.plan.races, done=len(season.raced)) as bar:
            for _ in season.run(racer_for(season.marbles_dealt)):
                if (began := time.process_time()) >= due and not season.is_over:
                    saved, now = _keep(season, file), time.process_time()
                    due = now + _RACING_PER_SAVING * (now - began) if saved else math.inf
                bar.advance()
    except KeyboardInterrupt:
        if season.raced and due < math.inf and _keep(season, file):
            output.note("The races so far are saved. To go on, add --resume.")
        raise
    return _keep(season, file) if due < math.inf else None


def open_lobby(
    plan: DrawPlan | SeasonPlan,
    phrase: str | None,
    seed: int | None,
    size: Size | None,
    *,
    streaming: bool,
) -> None:
    from whirly.view.events.lobby import Lobby
    from whirly.view.kit import show

    show(Lobby(plan, phrase=phrase or "", seed=seed, streaming=streaming), size)


def open_draw(
    plan_for: Callable[[Sequence[Entry]], DrawPlan],
    listed: Sequence[Entry],
    ways: "Ways",
    phrase: str | None,
    seed: int | None,
    size: Size | None,
    *,
    streaming: bool,
) -> None:
    """If the audience has `ways` to join, the window opens on their entries."""
    if not ways:
        open_lobby(plan_for(listed), phrase, seed, size, streaming=streaming)
        return
    from whirly.audience.doors import draw_doors
    from whirly.view.audience.entries_screen import DrawEntries
    from whirly.view.events.lobby import Lobby
    from whirly.view.kit import require_display, show

    def lobby(entries: Sequence[Entry]) -> Lobby:
        return Lobby(plan_for(entries), phrase=phrase or "", seed=seed, streaming=streaming)

    require_display()
    with draw_doors(ways, listed) as doors:
        announce(doors)
        show(DrawEntries(doors, lobby), size)


def open_kept(opened: Opened, size: Size | None, *, streaming: bool) -> None:
    from whirly.view.events.lobby import kept_screen
    from whirly.view.kit import show

    show(kept_screen(opened, from_start=True, streaming=streaming), size)


def film(event: AnyEvent, path: Path, size: Size | None, *marks: str) -> None:
    from whirly.view.events.video import event_video
    from whirly.view.race.video.export import export_parts

    written = export_parts(event_video(event, *marks), path, size=size, progress=frames_bar)
    output.note(f"Wrote {written}")


def report(event: AnyEvent, kept: Path | None, *, as_json: bool) -> None:
    if lots := wording.lot_words(event.raced):
        output.warn(lots)
    if as_json:
        output.print_json(event_record(event))
        return
    print_event(event)
    if kept:
        output.note(f"\nCheck it with: {command_line(['whirly', 'verify', kept])}")


def print_event(event: AnyEvent) -> None:
    output.say("\n".join(wording.term_lines(event)) + "\n")
    if isinstance(event, Draw):
        output.say("Winner:" if len(event.winners) == 1 else "Winners:")
        for number, name in enumerate(event.winners, 1):
            output.say(f"{number:5}  {name}")
        return
    table = event.standings()
    _print_table(table, "Rounds" if event.plan.knockout else "Points")
    if event.is_over:
        output.say(f"\nThe champion is {table[0].name}.")
    else:
        output.say(f"\nSo it stands after {len(event.raced)} of {event.plan.races} races.")


def print_show(show: Show) -> None:
    output.say(f"{show.title or 'Show'}: {plural(show.races, 'race')}.")
    output.say(wording.seed_words(show.seeding))
    if show.shown_marks:
        output.say(f"Marked: {', '.join(show.shown_marks)}")
    if show.races:
        output.say()
        _print_table(show.standings(), "Points")


def _print_table(table: list[Standing], unit: str) -> None:
    width = max(4, *(cell_len(standing.name) for standing in table))
    output.say(f"Place  {'Name':{width}}  {unit}  Wins")
    for each in table:
        name = set_cell_size(each.name, width)
        output.say(f"{each.place:5}  {name}  {each.points:6}  {each.wins:4}")


def _state_cost(event: AnyEvent) -> None:
    if event.waiting:
        if racer_for(event.marbles_dealt) is fast_race:
            state_build()
        work = [(heat.track, heat.field, 1) for heat in event.waiting]
        state_cost(work, workers=1, on_interrupt="stops it")


def _keep(event: AnyEvent, file: KeptFile) -> Path | None:
    """A full disk must not cost the result."""
    try:
        return keep(event, file)
    except WhirlyError as error:
        output.warn(f"this {event.kind} is not being kept: {error}")
        return None
