"""Working the editor by places on the track."""

from contextlib import contextmanager

import pygame
import pytest

CTRL = pygame.KMOD_LCTRL


def near(value, within=1):
    return pytest.approx(value, abs=within)


def click(window, screen, point):
    window.click(screen.plan.to_screen(point))


def drag(window, screen, start, end):
    window.drag(screen.plan.to_screen(start), screen.plan.to_screen(end))


def handle(view, name):
    return next(handle for handle in view.handles if handle.name.startswith(name))


def set_box(window, label, text, key=pygame.K_RETURN):
    window.click(label)
    window.type(text) if text else window.press(pygame.K_BACKSPACE)
    window.press(key)


@contextmanager
def shift():
    pygame.key.set_mods(pygame.KMOD_LSHIFT)
    try:
        yield
    finally:
        pygame.key.set_mods(0)


def labels_of_every_tab_and_part(window, screen, stages):
    state, labels = screen.state, set()
    for stage in range(stages):
        state.open_stage(stage)
        window.step()
        for tab in [label for label in window.labels if label.endswith(" keys")]:
            window.click(tab)
            labels |= set(window.labels)
        for part in state.outlines.parts:
            state.select(part)
            window.step()
            assert state.stage == stage
            labels |= set(window.labels)
    return labels
