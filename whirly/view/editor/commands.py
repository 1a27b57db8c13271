"""What the editor's buttons and keys do, where that takes more than one of its parts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.track.model import Track
from whirly.view.background import in_process
from whirly.view.editor import prompts, selection, stage_list
from whirly.view.editor.document import Document
from whirly.view.editor.drawings import Drawing, read_drawing
from whirly.view.editor.edits import Edit
from whirly.view.editor.panels import Panels
from whirly.view.editor.parts.part import Tool
from whirly.view.editor.plan_picture import PlanPicture
from whirly.view.editor.plan_view import PlanView
from whirly.view.editor.pointer import Pointer
from whirly.view.editor.proposals import Import, Mirror, Proposal, Repeat, Turn
from whirly.view.editor.stages import STAGE_EDITORS
from whirly.view.editor.state import EditorState
from whirly.view.editor.trial import Trial
from whirly.view.kit import Dialog, Screen
from whirly.view.kit.choosers import FileChooser
from whirly.view.kit.job_card import JobCard


class Commands:
    """`reopen` makes another editor, to take the place of `screen`."""

    def __init__(
        self, screen: Screen, state: EditorState, reopen: Callable[[Document], Screen]
    ) -> None:
        self.state = state
        self.plan = PlanView(state)
        self.pointer = Pointer(self.plan)
        self.picture = PlanPicture(self.plan)
        self.panels = Panels()
        self.trial: Trial | None = None
        self._screen, self._reopen = screen, reopen
        self._proposal: Proposal | None = None
        self._clipping: list[selection.NewPart] = []
        self._left_stage_for_trial = False

    @property
    def proposal(self) -> Proposal | None:
        if self._proposal and not self._proposal.is_open:
            self._proposal = None
        return self._proposal

    def choose_tool(self, tool: Tool | None) -> None:
        self.stop_trial()
        self.pointer.choose(tool)
        self.state.overview &= tool is None

    def show_stage(self, index: int) -> None:
        """A test race goes on there."""
        self.pointer.choose(None)
        self._left_stage_for_trial = False
        self.state.open_stage(index % (1 + self.state.last_stage))

    def show_course(self) -> None:
        self.pointer.choose(None)
        self._left_stage_for_trial = False
        self.state.overview = bool(self.state.last_stage)

    def save(self) -> None:
        prompts.save(self._screen.app, self.state.document)

    def select_all(self) -> None:
        self.state.overview = False
        self.state.select_parts(self.state.outlines.parts)

    def copy(self) -> None:
        self._clipping = selection.clipping(self.state) or self._clipping

    def paste(self) -> None:
        """In the same places, on whichever stage is open."""
        self.choose_tool(None)
        self.state.overview = False
        selection.add(self.state, self._clipping)

    def mirror(self) -> None:
        if selection.held(self.state):
            self._propose(Mirror(self.state))

    def turn(self) -> None:
        if selection.held(self.state):
            self._propose(Turn(self.state))

    def repeat(self) -> None:
        if selection.held(self.state):
            self._propose(Repeat(self.state))

    def ask_for_stage(self) -> None:
        def add(kind: str) -> None:
            self.choose_tool(None)
            stage_list.add(self.state, kind)

        about = [editor.about for editor in STAGE_EDITORS.values()]
        message = "\n".join(["It goes at the end of the course, joined on by a chute.", "", *about])
        answers = {editor.title: partial(add, kind) for kind, editor in STAGE_EDITORS.items()}
        self._screen.app.push(Dialog("Add a stage", message, {**answers, "Cancel": None}))

    def ask_for_drawing(self) -> None:
        self._screen.app.push(FileChooser("Walls from a drawing", (".svg",), self.import_drawing))

    def import_drawing(self, path: Path) -> None:
        def propose(drawing: Drawing) -> None:
            self._propose(Import(self.state, drawing))

        work = partial(read_drawing, path)
        card = JobCard("Reading the drawing…", "Nothing was imported", in_process(work), propose)
        self._screen.app.push(card)

    def fit(self, *paths: Path) -> None:
        from whirly.view.editor.fit_cards import FitCard

        def apply(edit: Edit) -> None:
            self.state.edit(edit)
            self.show_stage(0)

        if track := self._sound_track("fitting"):
            self._screen.app.push(FitCard(track, apply, *paths))

    def shape(self) -> None:
        from whirly.view.editor.shape_card import ShapeCard, shape_plan

        if track := self._sound_track("shaping"):
            self.stop_trial()
            self._screen.app.push(ShapeCard(shape_plan(track, self.state.field), self.state.edit))

    def export(self) -> None:
        from whirly.view.editor.export_card import ask_to_export

        if track := self._sound_track("exporting"):
            ask_to_export(self._screen.app, self.state.document, track)

    def open(self, path: Path | None = None) -> None:
        """Another track, or a new one, in place of this."""
        screen, document = self._screen, Document(path)
        screen.ask_to_leave(lambda: screen.app.replace(screen, self._reopen(document)))

    def take_dropped(self, path: Path) -> None:
        from whirly.view.editor.fit_cards import PATH_SUFFIXES

        suffix = path.suffix.lower()
        if suffix == ".svg":
            self.import_drawing(path)
        elif suffix in PATH_SUFFIXES:
            self.fit(path)
        elif suffix in (".yaml", ".yml"):
            self.open(path)
        else:
            raise WhirlyError(
                f"the editor cannot use {path.name}; drop an .svg drawing for its walls, "
                "a .csv of a marble's path to fit to, or a .yaml track"
            )

    def toggle_trial(self) -> None:
        if self.trial:
            self.stop_trial()
        else:
            self.start_trial(thunderball=self.state.thunderball)

    def start_trial(self, *, thunderball: bool) -> None:
        """From a later stage the plan stays on it. From the start it shows the whole course."""
        state = self.state
        if track := self._sound_track("racing"):
            self.choose_tool(None)
            field = replace(state.field, thunderball=thunderball)
            stage = 0 if state.overview else state.stage
            self.trial = Trial(track, field, self.picture.speedway, stage)
            if state.last_stage and not (stage or state.overview):
                state.overview = True
                self._left_stage_for_trial = True

    def stop_trial(self) -> None:
        self.state.overview &= not self._left_stage_for_trial
        self.trial, self._left_stage_for_trial = None, False

    def update(self, dt: float) -> None:
        """Any change to the track ends a test race."""
        if self.trial and self.trial.race.track is not self.state.now.track:
            self.stop_trial()
        if self.trial:
            self.trial.update(dt)

    def _propose(self, proposal: Proposal) -> None:
        self.choose_tool(None)
        self.state.overview = False
        self._proposal = proposal
        proposal.show()

    def _sound_track(self, doing: str) -> Track | None:
        if self.state.now.track is None:
            self._screen.app.toast(f"Mend the track's faults before {doing} it")
        return self.state.now.track
