"""The bar along the top: the file's name, its history, and what is done with the whole track."""

from whirly.view.editor.commands import Commands
from whirly.view.kit import CORNER_WIDTH, Box, Screen, Ui, corner_buttons, theme


def draw_top_bar(ui: Ui, bar: Box, screen: Screen, commands: Commands) -> None:
    document = commands.state.document
    corner_buttons(ui, screen, bar)
    back, bar = bar._replace(w=bar.w - CORNER_WIDTH - 12).cut_left(80, 12)
    race, bar = bar.cut_right(112, 6)
    save, bar = bar.cut_right(128 if document.is_shipped else 82, 12)
    if ui.button(back, "Back", "dark", icon="left"):
        Screen.back(screen)
    for label, width, action, tip in (
        ("Export", 66, commands.export, "A model to print, or a template to cut from"),
        ("Shape", 62, commands.shape, "Search for pegs, a profile and a pour that are fairer"),
        ("Fit", 42, commands.fit, "Match a real bowl, from a film or a stopwatch"),
        ("New", 52, commands.open, "Start a track from nothing"),
    ):
        box, bar = bar.cut_right(width, 4)
        if ui.button(box, label, "dark"):
            action()
        if box.contains(ui.mouse):
            ui.tip = tip, box
    history, title = bar.cut_right(8)[1].cut_right(2 * 34 + 4, 8)
    undo, redo = history.columns(2, 4)
    _draw_title(ui, title, document.path.name, "Unsaved" * document.is_unsaved)
    if ui.button(undo, "Undo", "dark", icon="undo", enabled=document.can_undo):
        document.undo()
    if ui.button(redo, "Redo", "dark", icon="redo", enabled=document.can_redo):
        document.redo()
    if ui.button(save, "Save a copy" if document.is_shipped else "Save", icon="save"):
        commands.save()
    label, icon = ("Stop", "square") if commands.trial else ("Test race", "play")
    if ui.button(race, label, "primary", icon=icon):
        commands.toggle_trial()


def _draw_title(ui: Ui, box: Box, name: str, remark: str) -> None:
    if remark:
        under, box = box.inset(0, -2).cut_bottom(16)
        ui.text(remark, under, theme.TAG, theme.GOLD)
    style = theme.HEADING if ui.measure(name, theme.HEADING) <= box.w else theme.LABEL
    ui.text(name, box, style, theme.PAPER, shadow=True)
