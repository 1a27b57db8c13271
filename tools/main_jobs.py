"""Do Whirly's main jobs as a host would, through its command line and window, and check each.

    python tools/main_jobs.py FOLDER [JOB...]

FOLDER holds a program from tools/build_program.py. A copy of it runs with no Python on the path.
tools/wine.py runs the same jobs for Windows. Needs Xvfb and xdotool. The window's pictures and the
video are left in dist/jobs, to be looked at.
"""

import asyncio
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path

import aiohttp
import av
import psutil
from PIL import Image, ImageChops, ImageGrab

from tools.pin_races import PINNED, pin_path
from whirly.cli.commands import NAMES as COMMANDS

CHECKOUT = Path(__file__).resolve().parents[1]
KEPT = CHECKOUT / "dist" / "jobs"
NAMES = ["Zoë", "李明", "Łucja", "Otter"]
BATCH = "fairness classic --marbles 4 --seed 1 --json"
PATIENCE = 600  # seconds; a first batch from source waits for the compiler


class Whirly:
    """`command` starts the Whirly under test."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command

    @contextmanager
    def started(self, arguments: str, stdout: int = subprocess.PIPE) -> Iterator[subprocess.Popen]:
        pipes = {"stdin": subprocess.PIPE, "stdout": stdout, "stderr": subprocess.PIPE}
        with subprocess.Popen([*self._command, *arguments.split()], **pipes) as process:
            try:
                yield process
            finally:
                process.kill()

    def __call__(self, arguments: str, status: int = 0) -> str:
        """What it printed: its results, or with a `status` its complaint too."""
        with self.started(arguments) as process:
            out, err = ended(process, status)
        return out + err if status else out


def ended(process: subprocess.Popen, status: int = 0) -> tuple[str, str]:
    out, err = ((stream or b"").decode() for stream in process.communicate(timeout=PATIENCE))
    assert process.returncode == status, f"status {process.returncode}\n{out}{err}"
    assert "Traceback" not in err and "plain one" not in err, err
    return out, err


def wait_until(condition: Callable[[], object], process: subprocess.Popen) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert process.poll() is None, f"it ended early: {ended(process)}"
        assert time.monotonic() < deadline, "it took too long"
        time.sleep(0.05)


def here(arguments: str) -> str:
    return Whirly([sys.executable, "-m", "whirly"])(arguments)


def results(printed: str, digits: int = 17) -> dict:
    record = json.loads(printed, parse_float=lambda text: f"{float(text):.{digits}g}")
    return {key: value for key, value in record.items() if key != "engine"}


def race(whirly: Whirly) -> None:
    """Names outside the code page come through a pipe, and the race is the one that runs here."""
    arguments = "race pinball --names names.txt --seed 1"
    printed = whirly(f"{arguments} --headless")
    assert all(name in printed for name in NAMES), printed
    assert results(whirly(f"{arguments} --json")) == results(here(f"{arguments} --json"))


def closed_pipe(whirly: Whirly) -> None:
    reader, writer = os.pipe()
    os.close(reader)
    for arguments in ("check classic", "race classic --marbles 2 --json", "--help"):
        with whirly.started(arguments, stdout=writer) as process:
            assert ended(process, 141) == ("", "")
    os.close(writer)


def batch(whirly: Whirly) -> None:
    """scipy's intervals differ in their last digits from one system to another."""
    arguments = f"{BATCH} --races 200"
    found = whirly(f"{arguments} --workers 2 --report report.html")
    assert results(found, digits=10) == results(here(f"{arguments} --workers 1"), digits=10)
    assert "<svg" in Path("report.html").read_text(encoding="utf-8")


def resume(whirly: Whirly) -> None:
    """A second batch is kept off the journal, and a killed one goes on to the same table."""
    arguments = f"{BATCH} --races 2000 --csv table.csv --workers 2"
    journal = Path("table.csv.journal")
    with whirly.started(arguments) as first:
        wait_until(lambda: journal.exists() and journal.read_bytes().count(b"\n") > 20, first)
        first.send_signal(signal.SIGSTOP)  # or it might finish before its rival has started
        assert "another batch is still writing" in whirly(f"{arguments} --resume", status=2)
        first.kill()
        first.communicate(timeout=60)  # the pipes close only when its workers have gone too
    assert journal.read_bytes().count(b"\n") < 2000, "it was not cut short"
    whirly(f"{arguments} --resume")
    here(f"{BATCH} --races 2000 --csv whole.csv --workers 1")
    assert Path("table.csv").read_bytes() == Path("whole.csv").read_bytes()


def draw(whirly: Whirly) -> None:
    """A draw holds here and there, a forged one fails, and another build's is not accused."""
    record = json.loads(whirly("draw --names names.txt --phrase éléphant --json"))
    Path("draw.json").write_text(json.dumps(record))
    assert "holds" in whirly("verify draw.json") and "holds" in here("verify draw.json")
    Path("forged.json").write_text(json.dumps(record | {"seed": record["seed"] + 1}))
    assert "was changed" in whirly("verify forged.json", status=1)
    record["engine"]["trial"] = "0" * 16
    Path("other.json").write_text(json.dumps(record))
    assert "cannot be checked here" in whirly("verify other.json", status=3)


def pinned(whirly: Whirly) -> None:
    for name in PINNED:
        assert "holds" in whirly(f"verify {Path(shutil.copy(pin_path(name), '.')).name}")


def window(whirly: Whirly) -> str:
    """The menu opens, Enter starts a race, and End leads to its result, which is kept."""
    began = time.monotonic()
    with whirly.started("") as process:
        wait_until(lambda: _screen().resize((64, 36), Image.NEAREST).getcolors(40) is None, process)
        seconds, work = time.monotonic() - began, sum(psutil.Process(process.pid).cpu_times()[:2])
        _press("Shift_L", then_wait=3)
        (menu := _screen()).save(KEPT / "menu.png")
        _press("Return", then_wait=5)
        _press("Return", then_wait=20)
        (racing := _screen()).save(KEPT / "race.png")
        time.sleep(2)
        assert ImageChops.difference(menu, racing).getbbox(), "the menu did not answer"
        assert ImageChops.difference(racing, _screen()).getbbox(), "the race does not move"
        _press("End", then_wait=0)
        wait_until(lambda: any(Path("home", "races").glob("[!.]*.json")), process)
        os.set_blocking(process.stderr.fileno(), False)  # Wine's desktop may keep the pipe open
        assert b"Traceback" not in (err := process.stderr.read() or b""), err.decode()
    return f"the menu opened in {seconds:.1f} s, and {work:.1f} s of processor time"


def video(whirly: Whirly) -> None:
    quick = "--set time_limit=3 --size 640x360"
    whirly(f"race classic --names names.txt --seed 1 {quick} --video race.mp4")
    with av.open(shutil.copy("race.mp4", KEPT)) as file:
        assert [stream.codec_context.name for stream in file.streams] == ["h264", "aac"]
        assert len({frame.to_ndarray().tobytes() for frame in file.decode(video=0)}) > 60


def phones(whirly: Whirly) -> None:
    """A guest loads the page and joins, and the draw waits for them."""
    serving = "--phones --host 127.0.0.1 --port 0"
    arguments = f"draw classic --names one.txt --winners 2 {serving} --wait 1 --json"
    Path("one.txt").write_text("Otter\n")
    with whirly.started(arguments) as process:
        line = process.stderr.readline().decode()
        assert line.startswith("Join at "), line
        asyncio.run(asyncio.wait_for(_join(line.split()[-1], "李明"), PATIENCE))
        winners = json.loads(ended(process)[0])["winners"]
    assert set(winners) == {"Otter", "李明"}


def the_rest(whirly: Whirly) -> None:
    """Every command and library is there: a built program holds only what was found for it."""
    assert set(COMMANDS) <= set(whirly("--help").split())
    Path("old.txt").write_bytes("Zoë\nRenée\nFrançois\n".encode("cp1252"))
    assert "--encoding" in whirly("race --names old.txt --json", status=2)
    for arguments in (
        "--version",
        "race classic --marbles 3 --odds odds.csv --set time_limit=2",
        "export classic --out bowl.stl --out bowl.svg",
        "fit classic --slope 27/137 --time 14.5 --laps 12.5",
        "tune classic --marbles 2 --vary hole.radius=12:15 --goal duration=1:99 --trials 3 "
        "--races 10 --workers 1",
        "derby --headless --players bot:casual,bot:random",
        "polar --headless --players bot:expert,bot:random",
    ):
        whirly(arguments)


JOBS = (race, closed_pipe, batch, resume, draw, pinned, window, video, phones, the_rest)


async def _join(url: str, name: str) -> None:
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser:
        for file, kind in (("", "text/html"), ("page.js", "text/javascript")):
            async with browser.get(url + file) as answer:
                assert (answer.status, answer.content_type) == (200, kind)
        async with browser.ws_connect(f"{url}live") as live:
            while not (form := (await live.receive_json()).get("form")):
                pass
            await live.send_json({"do": "join", "name": name, "marble": form["marbles"][0]["name"]})
            while "me" not in await live.receive_json():
                pass


def _screen() -> Image.Image:
    return ImageGrab.grab(xdisplay=os.environ["DISPLAY"])


def _press(key: str, then_wait: float) -> None:
    """With no window manager, a window gets the keys only when it is given the focus."""
    focus = "search", "--onlyvisible", "--name", "^Whirly", "windowfocus"
    subprocess.run(["xdotool", *focus, "sleep", "0.2"], capture_output=True, check=False)
    subprocess.run(["xdotool", "key", key], check=True)
    time.sleep(then_wait)


@contextmanager
def virtual_display() -> Iterator[None]:
    command = "Xvfb -displayfd 1 -screen 0 1600x900x24 -nolisten tcp -noreset"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command.split(), text=True, **pipes) as server:
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
        try:
            yield
        finally:
            server.terminate()


@contextmanager
def moved(program: Path) -> Iterator[Path]:
    """A copy of a built program, in a folder with a space and an accent in its name."""
    with tempfile.TemporaryDirectory(prefix="café ") as folder:
        copy = shutil.copytree(program.parent, Path(folder, "copy"), symlinks=True)
        shipped = set(copy.glob("*/compiled/*"))
        yield copy / program.name
        assert set(copy.glob("*/compiled/*")) == shipped, "it compiled its driver again"


def run_jobs(command: Sequence[str], chosen: Sequence[str]) -> int:
    """Run the `chosen` jobs, or all of them, and return how many failed."""
    jobs = {job.__name__: job for job in JOBS}
    if unknown := set(chosen) - set(jobs):
        sys.exit(f"there is no job {unknown.pop()}; there are {', '.join(jobs)}")
    KEPT.mkdir(parents=True, exist_ok=True)
    os.environ.update(WHIRLY_HOME="home", SDL_AUDIODRIVER="dummy")
    failures = 0
    for name in chosen or jobs:
        with tempfile.TemporaryDirectory(prefix="jobs é ") as folder, chdir(folder):
            Path("names.txt").write_text("\n".join(NAMES), encoding="utf-8")
            began = time.monotonic()
            try:
                note = jobs[name](Whirly(command)) or ""
            except Exception:
                failures += 1
                print(f"FAILED {name}\n{traceback.format_exc()}", flush=True)
            else:
                print(f"ok {name:12} {time.monotonic() - began:4.0f} s  {note}", flush=True)
    return failures


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with virtual_display(), moved(Path(sys.argv[1], "whirly")) as program:
        return run_jobs(["env", "PATH=/nowhere", str(program)], sys.argv[2:])


if __name__ == "__main__":
    sys.exit(main())
