"""The errors that Whirly raises on purpose."""


class WhirlyError(Exception):
    """Something the user can put right. The message names the cause and, if it can, the cure."""


class WhirlyWarning(UserWarning):
    """Work goes on, but probably not as the user meant."""
