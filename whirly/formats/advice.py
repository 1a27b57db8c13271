"""Errors whose cure is one thing in a terminal and another in the window."""

from whirly.errors import WhirlyError


class AdviceError(WhirlyError):
    """As text it gives the advice for a command; `in_window` gives that for the window."""

    def __init__(self, cause: str, command: str = "", window: str = "") -> None:
        super().__init__("; ".join(filter(None, (cause, command))))
        self.in_window = "; ".join(filter(None, (cause, window)))
