import pygame

from whirly.racing.timeline import STAGE


def test_a_test_race_starts_as_the_first_marble_reaches_the_open_stage(edit):
    window, screen = edit("cascade")
    screen.state.marbles = 2
    window.click("Stage 2")
    window.press(pygame.K_SPACE)
    trial = screen.commands.trial
    window.until(lambda: trial.time > 0)
    timeline = trial.race.timeline
    arrival = next(event.time for event in timeline.events if event.kind == "enter")
    window.until(lambda: trial.time > arrival - 0.5, seconds=2)
    assert 3 < trial.time < arrival
    assert (timeline.frames[-1, :, STAGE] >= 1).any()
    assert (screen.state.stage, screen.state.overview) == (1, False)


def test_it_says_so_when_no_marble_gets_that_far(edit, path):
    ramp = "stages: [{kind: ramp, width: 100, length: 200, slope: 0.2}]\n"
    cradle = "walls: [{points: [[-20, 95], [0, 75], [20, 95]]}]\ntime_limit: 3\n"
    floor = path.read_text().partition("launcher:")[0]
    path.write_text(f"{floor}launcher: {{radius: 130, speed: 0, angle: 90}}\n{ramp}{cradle}")
    window, screen = edit(path)
    screen.state.marbles = 1
    window.click("Stage 2")
    window.press(pygame.K_SPACE)
    window.until(lambda: not screen.commands.trial.is_running_up)
    assert screen.commands.trial.caption.startswith("No marble reached stage 2")
