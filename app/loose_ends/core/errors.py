"""The one exception that is shown to a person instead of a traceback."""


class InputError(Exception):
    """Something a user supplied cannot be used. The message names the cause and, where it can, the fix."""
