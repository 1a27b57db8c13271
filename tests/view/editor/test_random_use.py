import random

import pygame


def monkey(window, screen, rng, steps):
    keys = [*b"pwcsrbfvgt 0123+-[]", pygame.K_DELETE, pygame.K_RETURN, pygame.K_LEFT, pygame.K_TAB]
    keys += [pygame.K_PAGEDOWN, pygame.K_HOME]
    texts = ["0", "-3", "1e-9", "9999", "1e30", "x", "40", "2.5", "0.3", "120"]

    def point():
        handles = [(view.to_screen(h.at)) for view, own in views() for h in own]
        box = rng.choice([screen.plan.box, screen.plan.box, screen.side_view.box])
        anywhere = box.x + box.w * rng.uniform(-0.1, 1.1), box.y + box.h * rng.uniform(-0.1, 1.1)
        return rng.choice(handles) if handles and rng.random() < 0.4 else anywhere

    def views():
        return (screen.plan, screen.pointer.handles), (
            screen.side_view.chart,
            screen.side_view.handles,
        )

    def click_a_control():
        leaving = ("Back", "New", "Full screen (F11)", "Marbles")
        control = rng.choice([c for c in window.controls() if c.label not in leaving])
        window.click(control.box.centre)
        if control.kind == "entry":
            window.type(rng.choice(texts))

    actions = [
        click_a_control,
        click_a_control,
        lambda: window.drag(point(), point(), rng.choice([1, 1, 1, 3])),
        lambda: window.click(point()),
        lambda: window.press(rng.choice(keys)),
        lambda: window.press(rng.choice(b"zzydacvfr"), pygame.KMOD_LCTRL),
        lambda: window.wheel(rng.randint(-5, 5), point()),
    ]
    for _ in range(steps):
        rng.choice(actions)()
        while window.screen is not screen:
            window.press(pygame.K_ESCAPE)


def test_random_use_never_crashes_and_can_all_be_undone(edit, course):
    window, screen = edit(course, (480, 300), painted=True)
    before = screen.document.now.text
    monkey(window, screen, random.Random(1), 40)
    assert screen.document.can_undo
    while screen.document.can_undo:
        screen.document.undo()
    assert screen.document.now.text == before
