"""Install Whirly as a stranger would, and run it away from the checkout. Needs uv.

    python tools/check_install.py wheel|git

The environment is new, read-only, and in a folder with a space and an accent in its name, and the
locale is not UTF-8. `git` installs the last commit from a local git URL.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
BATCH = "fairness classic --marbles 3 --races 20 --seed 1 --workers 2 --json"
COMMANDS = (
    "race --headless --names names.txt",
    "race pegs --screenshot race.png --at 3",
    "fairness ring --races 20 --workers 1 --report fairness.html",
    "derby --headless --advanced --players bot:expert,bot:casual",
    "polar --headless --players bot:expert,bot:random",
)


class Installation:
    def __init__(self, folder: Path, requirement: str) -> None:
        self.folder, self.environment = folder, folder / "env"
        self.programs = self.environment / ("Scripts" if os.name == "nt" else "bin")
        _uv("venv", "--python", sys.executable, self.environment)
        # Copies, so that making them read-only leaves uv's cache alone.
        _uv("pip", "install", "--python", self.environment, "--link-mode", "copy", requirement)

    def set_writable(self, *, writable: bool) -> None:
        for folder, _, _ in os.walk(self.environment):
            Path(folder).chmod(0o755 if writable else 0o555)

    def whirly(self, arguments: str) -> subprocess.CompletedProcess[bytes]:
        settings = {"WHIRLY_HOME": str(self.folder / "home"), "LC_ALL": "C", "PYTHONUTF8": "0"}
        ran = subprocess.run(
            [self.programs / "whirly", *arguments.split()],
            cwd=self.folder,
            env={**os.environ, **settings, "PYTHONCOERCECLOCALE": "0"},
            capture_output=True,
            check=False,
        )
        if ran.returncode:
            sys.exit(f"whirly {arguments}: status {ran.returncode}\n{ran.stderr.decode('latin-1')}")
        print(f"ok: whirly {arguments}", flush=True)
        return ran


def check(installed: Installation) -> None:
    (installed.folder / "names.txt").write_text("Zoë\n李明*2\n", encoding="utf-8")
    installed.set_writable(writable=False)
    try:
        for command in COMMANDS:
            installed.whirly(command)
        compiled = installed.whirly(BATCH)
    finally:
        installed.set_writable(writable=True)
    if b"plain" in compiled.stderr:
        sys.exit(f"the compiled driver did not run: {compiled.stderr.decode('latin-1')}")

    _uv("pip", "uninstall", "--python", installed.environment, "numba")
    plain = installed.whirly(BATCH)
    if b"plain" not in plain.stderr or json.loads(plain.stdout) != json.loads(compiled.stdout):
        sys.exit("without numba, a batch must warn and give the same result")


def _uv(*arguments: str | Path) -> None:
    subprocess.run(["uv", "--quiet", *arguments], check=True)


def main() -> None:
    if sys.argv[1:] not in (["wheel"], ["git"]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(prefix="whirly café ") as name:
        folder, requirement = Path(name), f"git+{CHECKOUT.as_uri()}"
        if sys.argv[1] == "wheel":
            _uv("build", CHECKOUT, "--out-dir", folder)
            requirement = str(next(folder.glob("*.whl")))
        check(Installation(folder, requirement))


if __name__ == "__main__":
    main()
