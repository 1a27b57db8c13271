import pygame

from tests.view.editor.gestures import CTRL
from whirly.view.kit import Canvas


def share_of_window(screen):
    return screen.plan.box.w * screen.plan.box.h / (960 * 600)


def test_panels_fold_away_one_by_one_or_all_at_once_and_stay_so(edit, path):
    window, screen = edit(path)
    shares, scale = [share_of_window(screen)], screen.plan.camera.scale
    for name in "figures", "settings", "notices":
        window.click(f"Hide {name}")
        shares.append(share_of_window(screen))
    assert shares == sorted(set(shares)) and shares[-1] > 0.7
    assert screen.plan.camera.scale > 1.15 * scale and "Parts keys" not in window.labels

    window, screen = edit(path)
    assert share_of_window(screen) == shares[-1]
    window.press(pygame.K_F2)
    assert share_of_window(screen) == shares[0]


def test_folded_settings_come_out_while_a_change_needs_them(edit, path):
    window, _ = edit(path)
    window.press(pygame.K_F2)
    window.press(pygame.K_a, CTRL)
    window.press(pygame.K_r, CTRL)
    window.click("Done")
    assert "Parts keys" not in window.labels


def test_a_long_note_on_a_key_is_shown_whole(edit, path, monkeypatch):
    window, _ = edit(path)
    written, text = [], Canvas.text
    monkeypatch.setattr(Canvas, "text", lambda *a, **k: written.append(a[1]) or text(*a, **k))
    window.move(window.find("Ring").centre)
    window.settle()
    assert "its launcher needs no other key." in " ".join(written)
