"""The errors that Whirly raises on purpose."""


class WhirlyError(Exception):
    """Something the user can put right. The message names the cause and, if it can, the cure."""


class WhirlyWarning(UserWarning):
    """Work goes on, but probably not as the user meant."""


class EscapeError(RuntimeError):
    """A bug in Whirly's physics. It stops whatever was running, so no such race is ever counted."""
