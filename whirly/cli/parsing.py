"""What every command does beyond Typer's own parsing and help."""

from collections.abc import Iterator
from typing import Any

from typer.core import TyperCommand, TyperGroup, TyperOption

from whirly.cli import output


class Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_switches(super().get_params(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        args = _with_repeated_flags(args)
        typed = list(args)
        rest = super().parse_args(ctx, args)
        given: dict[str, list[str]] = {}
        for option, value in self._values(typed):
            if not option.multiple:
                given.setdefault(option.opts[0], []).append(value)
        for flag, values in given.items():
            if len(set(values)) > 1:
                output.warn(f"{flag} is given more than once; the last, {values[-1]!r}, is used")
        return rest

    def _values(self, arguments: list[str]) -> Iterator[tuple[TyperOption, str]]:
        """Typer's parser keeps only an option's last value."""
        options = [each for each in self.params if isinstance(each, TyperOption)]
        valued = {flag: each for each in options if not each.is_flag for flag in each.opts}
        words = iter(arguments)
        for word in iter(lambda: next(words, "--"), "--"):
            flag, joined, value = word.partition("=")
            if flag in valued:
                yield valued[flag], value if joined else next(words)


class Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_switches(super().get_params(ctx))


def _with_repeated_flags(words: list[str]) -> list[str]:
    """Typer takes one value after a flag, so `--without A B` becomes `--without A --without B`."""
    spread: list[str] = []
    for word in words:
        flag = spread[-2] if len(spread) > 1 else ""
        if not word.startswith("-") and _is_further_value(flag, word):
            spread.append(flag)
        spread.append(word)
    return spread


def _is_further_value(flag: str, word: str) -> bool:
    """A track may follow the values, and is told from them by its look."""
    if flag == "--without":
        from whirly.track.catalog import list_tracks

        return not word.endswith((".yaml", ".yml")) and word not in [t.name for t in list_tracks()]
    return "=" in word if flag == "--where" else flag == "--without-winners" and ".json" in word


def _with_bare_switches(parameters: list[Any]) -> list[Any]:
    """Or help shows `--headless <bool>`, as if a value had to follow."""
    for parameter in parameters:
        if isinstance(parameter, TyperOption) and parameter.is_flag:
            parameter.metavar = ""
    return parameters
