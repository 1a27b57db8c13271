"""Whether a crowd of phones slows the window, and whether a long show grows.

    python -m tools.benchmark_show            both
    python -m tools.benchmark_show phones     300 phones join on loopback and follow a race
    python -m tools.benchmark_show memory     200 races in the window

The same race is played at 1280×720 and 60 frames a second: with no phones, with the phones, and
with the phones, a flood and stalled connections. The phones are a process on this machine, so they
take processor time that real ones would not.
"""

import asyncio
import json
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit

import aiohttp
import psutil

from tools.benchmark_window import frame_rates
from tools.scratch import scratch_environment

SIZE, FRAME = (1280, 720), 1 / 60
PHONES, FLOODERS, STALLED = 300, 4, 100
TRACK, SECONDS_WATCHED = "lottery", 30
RACES, GUESTS, LONG_SHOW_TRACKS = 200, 12, ("classic", "funnel", "speedway", "pegs")
_PAGE_FILES = ("", "page.css", "page.js", "display.ttf", "marbles.webp")


async def _phone(url: str, number: int, joined: list[float], views: list[int]) -> None:
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser:
        for name in _PAGE_FILES:
            await (await browser.get(url + name)).read()
        async with browser.ws_connect(f"{url}live") as live:
            marbles = (await live.receive_json())["form"]["marbles"]
            marble = marbles[number % len(marbles)]["name"]
            await live.send_json({"do": "join", "name": f"guest {number}", "marble": marble})
            is_in = False
            async for message in live:
                me = message.json().get("me")
                if me and not is_in:
                    is_in = True
                    joined.append(time.perf_counter())
                views[number] += bool(me and "racing" in me["line"])


async def _flood(url: str) -> None:
    """Send as fast as possible, and come back whenever the server hangs up."""
    async with aiohttp.ClientSession(cookies={"whirly": "flood"}) as browser:
        while True:
            with suppress(aiohttp.ClientError, ConnectionError):
                async with browser.ws_connect(f"{url}live") as live:
                    for _ in range(100):
                        await live.send_str("{}")


async def _crowd(url: str, is_hostile: bool) -> None:
    """It prints the seconds that joining took and, when the server stops, what each phone saw."""
    joined, views, started = [], [0] * PHONES, time.perf_counter()
    phones = asyncio.gather(*(_phone(url, number, joined, views) for number in range(PHONES)))
    while len(joined) < PHONES and not phones.done():
        await asyncio.sleep(0.01)
    print(json.dumps([len(joined), max(joined) - started]), flush=True)
    with ExitStack() as stack:
        address = urlsplit(url)
        for _ in range(STALLED * is_hostile):
            stack.enter_context(socket.create_connection((address.hostname, address.port)))
        for _ in range(FLOODERS * is_hostile):
            stack.callback(asyncio.create_task(_flood(url)).cancel)
        await phones
    print(json.dumps(views), flush=True)


def _watch(crowd: str) -> Iterator[tuple[str, str]]:
    import pygame

    from whirly.audience.doors import Ways
    from whirly.audience.running_show import RunningShow
    from whirly.events.show import new_show
    from whirly.track.load import load_track
    from whirly.view.audience.show_screen import ShowScreen, Staging
    from whirly.view.kit import App

    ways = Ways(phones=crowd != "no phones", host="127.0.0.1", port=0)
    running = RunningShow(new_show([load_track(TRACK)], seed=1), ways, wait=3600)
    clock, frames, cost, others = pygame.time.Clock(), [], [], None
    with closing(App(SIZE)) as app:
        app.push(screen := ShowScreen(running, Staging()))
        if running.doors.phones:
            command = [sys.executable, "-m", __spec__.name, running.doors.phones.url, crowd]
            others = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        for number in range(0 if others else PHONES):
            running.guests.join(f"chat:{number}", f"guest {number}")
        while len(running.guests.entries) < PHONES and not (others and others.poll()):
            app.frame(clock.tick(60) / 1000)
        if others:
            count, seconds = json.loads(others.stdout.readline())
            yield f"{crowd}, joining", f"{count} phones in {seconds:.1f} s"
        running.seconds_left = 0
        clock.tick()
        while app.top is screen:
            app.frame(FRAME)
        yield f"{crowd}, opening the race", f"{clock.tick()} ms"
        for _ in range(SECONDS_WATCHED * 60):
            worked = time.process_time()
            frames.append(clock.tick(60) / 1000)
            app.frame(FRAME)
            cost.append(time.process_time() - worked)
    slow = 1000 * statistics.quantiles(cost, n=100)[-1]
    yield f"{crowd}, by the clock", frame_rates(frames)
    usual = 1000 * statistics.mean(cost)
    yield f"{crowd}, processor time", f"{usual:.1f} ms a frame; 99% within {slow:.1f} ms"
    if others:
        views = json.loads(others.communicate()[0])
        yield f"{crowd}, race updates", f"{min(views)} to {max(views)} on each phone"


def crowd_figures() -> Iterator[tuple[str, str]]:
    for crowd in ("no phones", "phones", "phones and a flood"):
        yield from _watch(crowd)


def long_show_figures() -> Iterator[tuple[str, str]]:
    """Each race is drawn for a few frames and then skipped, and so is its podium."""
    import pygame

    from tests.view.driver import Driver
    from whirly.audience.doors import Ways
    from whirly.audience.running_show import RunningShow
    from whirly.events.show import new_show
    from whirly.track.load import load_track
    from whirly.view.audience.show_screen import ShowScreen, Staging

    show = new_show([load_track(name) for name in LONG_SHOW_TRACKS], seed=1)
    running = RunningShow(show, Ways(phones=True, host="127.0.0.1", port=0))
    finish_race, saving, megabytes = running.finish_race, [], []

    def timed(result):
        started = time.thread_time()
        finish_race(result)
        saving.append(1000 * (time.thread_time() - started))

    running.finish_race = timed
    for number in range(GUESTS):
        running.guests.join(f"chat:{number}", f"guest {number}")
    with closing((window := Driver(ShowScreen(running, Staging()), SIZE)).app):
        for race in range(1, RACES + 1):
            window.press(pygame.K_RETURN)
            window.step(5)
            window.press(pygame.K_END)
            window.until(lambda race=race: show.races == race)
            window.step(2)
            megabytes.append(psutil.Process().memory_info().rss / 1e6)
    for first in range(0, RACES, fifth := RACES // 5):
        memory, time_taken = (statistics.median(f[first:][:fifth]) for f in (megabytes, saving))
        figure = f"{memory:.0f} MB; {time_taken:.1f} ms to score and save a race"
        yield f"races {first + 1} to {first + fifth}", figure


def main(arguments: list[str]) -> None:
    if arguments and arguments[0].startswith("http://127.0.0.1:"):
        asyncio.run(_crowd(arguments[0], "flood" in arguments[1]))
        return
    with scratch_environment(use_display=True):
        from whirly.racing.drivers import batch_driver

        batch_driver()  # or the first race after an update would run beside the compiler
        for name, figures in (("phones", crowd_figures), ("memory", long_show_figures)):
            for measure, value in figures() if arguments in ([], [name]) else ():
                print(f"{measure}: {value}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
