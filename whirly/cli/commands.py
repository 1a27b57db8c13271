"""The table of commands. Each is imported only when it is asked for."""

from collections.abc import Callable

# In the order that help lists them.
NAMES = (
    "race", "draw", "season", "show", "check", "fairness", "compare", "tune", "edit", "fit",
    "export", "derby", "polar", "balance", "replay", "verify",
)  # fmt: skip


def load_command(name: str) -> Callable[..., object]:
    """A function, or a Typer of subcommands."""
    match name:
        case "race":
            from whirly.cli import race

            return race.command
        case "draw":
            from whirly.cli import draw

            return draw.command
        case "season":
            from whirly.cli import season

            return season.command
        case "show":
            from whirly.cli import show

            return show.command
        case "check":
            from whirly.cli import check

            return check.command
        case "fairness":
            from whirly.cli import fairness

            return fairness.command
        case "compare":
            from whirly.cli import compare

            return compare.command
        case "tune":
            from whirly.cli import tune

            return tune.command
        case "edit":
            from whirly.cli import edit

            return edit.command
        case "fit":
            from whirly.cli import fit

            return fit.command
        case "export":
            from whirly.cli import export

            return export.command
        case "derby":
            from whirly.cli import derby

            return derby.command
        case "polar":
            from whirly.cli import polar

            return polar.command
        case "balance":
            from whirly.cli import balance

            return balance.command
        case "replay":
            from whirly.cli import replay

            return replay.command
        case "verify":
            from whirly.cli import verify

            return verify.command
    raise KeyError(name)
