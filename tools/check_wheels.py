"""Check that installing Whirly with every extra compiles nothing, on any platform. Needs uv.

python tools/check_wheels.py
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
)
PYTHONS = ("3.11", "3.12", "3.13", "3.14")


def resolve(platform: str, python: str, *options: str) -> set[str]:
    command = ["uv", "pip", "compile", "pyproject.toml", "--all-extras", "--group", "dev"]
    command += ["--python", sys.executable, "--python-platform", platform]
    command += ["--python-version", python, "--quiet", "--no-header", "--no-annotate", *options]
    ran = subprocess.run(command, cwd=CHECKOUT, stdout=subprocess.PIPE, text=True, check=True)
    return set(ran.stdout.splitlines())


def main() -> None:
    failed = False
    for target in product(PLATFORMS, PYTHONS):
        from_source = resolve(*target) - resolve(*target, "--only-binary", ":all:")
        print(*target, f"no wheel among {sorted(from_source)}" if from_source else "ok", flush=True)
        failed |= bool(from_source)
    sys.exit(failed)


if __name__ == "__main__":
    main()
