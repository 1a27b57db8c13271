from whirly.history.opening import open_record


def stored_result(path):
    """The race, draw, season or game in a file, once it has been checked."""
    return open_record(path).subject
