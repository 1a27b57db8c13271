"""The `whirly` program: its commands and its exit statuses."""

import os
import sys
import traceback
import warnings
from typing import Annotated, NoReturn

import typer

from whirly.cli import output
from whirly.cli.commands import NAMES, load_command
from whirly.cli.parsing import Command, Group
from whirly.errors import WhirlyError

DONE, BAD_INPUT, OUR_BUG, INTERRUPTED, PIPE_CLOSED = 0, 2, 70, 130, 141


def main() -> NoReturn:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # For the helper processes of a batch: import nothing from the user's folder, and if this
    # process is killed, tidy up after it in silence.
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    sys.stdout, sys.stderr = map(output.prepared, (sys.stdout, sys.stderr))
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: output.warn(str(message))
        try:
            status = _dispatch(arguments)
            sys.stdout.flush()
        except WhirlyError as error:
            output.note(f"error: {error}")
            return BAD_INPUT
        except KeyboardInterrupt:
            return INTERRUPTED
        except BrokenPipeError:
            _abandon_output()
            return PIPE_CLOSED
        except OSError as error:
            _abandon_output()
            where = f"{error.filename}: " if error.filename else ""
            output.note(f"error: {where}{error.strerror or error}")
            return BAD_INPUT
        except Exception:
            traceback.print_exc()
            output.note("This is a bug in Whirly. Please report it with the lines above.")
            return OUR_BUG
    return status


def _dispatch(arguments: list[str]) -> int:
    try:
        _program(arguments)(arguments, prog_name="whirly")
    except SystemExit as stop:
        # Typer and Rich answer a closed pipe with status 1, which here means "not fair".
        if isinstance(stop.__context__, BrokenPipeError):
            raise stop.__context__ from None
        return stop.code if isinstance(stop.code, int) else DONE
    return DONE


def _program(arguments: list[str]) -> typer.Typer:
    """Only the command asked for is imported, so that the window opens quickly."""
    program = typer.Typer(
        cls=Group,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    program.callback(invoke_without_command=True)(_menu)
    named = [name for name in NAMES if name in arguments[:1]]
    for name in named or (NAMES if arguments else ()):
        command = load_command(name)
        if isinstance(command, typer.Typer):
            for subcommand in command.registered_commands:
                subcommand.cls = Command
            program.add_typer(command, name=name, cls=Group)
        else:
            program.command(name, cls=Command)(command)
    return program


def _menu(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the versions in use.")] = False,
) -> None:
    """Marble races decided by physics. With no command, the window opens at its menu."""
    if version:
        _print_versions()
        raise typer.Exit
    if context.invoked_subcommand is None:
        from whirly.cli.menu import open_menu

        open_menu()


def _print_versions() -> None:
    from importlib.metadata import version

    from whirly.racing.build import engine

    details = "engine {version}, trial {trial}, pymunk {pymunk}, numpy {numpy}, {platform}"
    output.say(f"Whirly {version('whirly')} ({details.format(**engine())})")


def _abandon_output() -> None:
    """Python flushes its streams as it exits, and would fail on them a second time."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            output.discard(stream)
