"""The base class of errors that are caused by the user's input."""


class HeadlongError(Exception):
    """Its message names the cause, and is shown to the user without a traceback."""
