"""The errors that reach a user as one line."""

from collections.abc import Iterable
from difflib import get_close_matches

INTERRUPTED, PIPE_CLOSED = 130, 141  # exit statuses, as a shell reports SIGINT and SIGPIPE


class GolfError(Exception):
    """The call was wrong, or its input cannot be read."""


class Refusal(GolfError):
    """The call was understood, and the contest's rules say no."""


def nearest(word: object, valid: Iterable[str]) -> str:
    """Return advice to end a message about an unknown word, after a semicolon.

    It says "did you mean 'this'?" only for a near miss, and lists the choices if they are few.
    """
    by_folded = {choice.casefold(): choice for choice in valid}
    choices = ", ".join(by_folded.values()) if len(by_folded) < 13 else ""
    if close := get_close_matches(str(word)[:100].casefold(), by_folded, 1, cutoff=0.7):
        question = f"did you mean {by_folded[close[0]]!r}?"
        return f"{question} The choices are {choices}." if choices else question
    return f"the choices are {choices}." if choices else "check the spelling."
