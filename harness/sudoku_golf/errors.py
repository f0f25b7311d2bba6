"""The errors that reach a user as one line."""


class GolfError(Exception):
    """The call was wrong, or its input cannot be read."""


class Refusal(GolfError):
    """The call was understood, and the contest's rules say no."""
