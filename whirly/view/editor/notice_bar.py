"""The strip under the plan, which reads out one fault or warning at a time."""

from whirly.view.editor.markers import draw_marker
from whirly.view.editor.notices import Notices
from whirly.view.editor.state import EditorState
from whirly.view.kit import Box, Ui, theme

_LOCKED = "Mend the file in your text editor, or undo. "


def draw_notice_bar(ui: Ui, box: Box, state: EditorState, notices: Notices) -> None:
    notice = notices.chosen
    icon, rest = box.inset(8, 4).cut_left(22, 8)
    if notice is None:
        ui.circle(icon.centre, 9, theme.GOOD if notices.is_current else theme.EDGE)
        ui.icon("check", icon.centre, 12, theme.WHITE)
        verdict = "No faults or warnings" if notices.is_current else "Checking…"
        ui.text(verdict, rest, theme.SMALL, theme.INK_SOFT)
        return
    if (count := len(notices.listed)) > 1:
        pager, rest = rest.cut_right(58, 6)
        position, arrows = pager.place(58, 44).cut_top(18, 2)
        ui.text(f"{notices.index % count + 1} of {count}", position, theme.TAG, anchor="centre")
        back, on = arrows.columns(2, 4)
        notices.index -= ui.button(back, "Previous notice", "quiet", icon="left")
        notices.index += ui.button(on, "Next notice", "quiet", icon="right")
    draw_marker(ui, icon.centre, is_fault=notice.is_fault)
    text = _LOCKED * state.is_locked + notice.text
    height = len(ui.wrap(text, rest.w - 12, theme.SMALL)) * theme.SMALL.line
    if ui.touch(rest._replace(w=rest.w - 12), "Go to the notice").clicked:
        state.open_stage(min(notice.stage, state.last_stage))
        state.select(notice.key)
    with ui.scroll(rest, "Notice", max(height, rest.h)) as content:
        ink = theme.BAD if notice.is_fault else theme.INK
        ui.paragraph(text, content._replace(w=rest.w - 12), theme.SMALL, ink, "left")
