"""The errors that reach a user as one line."""

INTERRUPTED, PIPE_CLOSED = 130, 141  # exit statuses, as a shell reports SIGINT and SIGPIPE


class GolfError(Exception):
    """The call was wrong, or its input cannot be read."""


class Refusal(GolfError):
    """The call was understood, and the contest's rules say no."""
