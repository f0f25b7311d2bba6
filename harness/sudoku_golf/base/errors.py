"""The errors that reach a user as one line."""

from collections.abc import Iterable

INTERRUPTED, PIPE_CLOSED = 130, 141  # exit statuses, as a shell reports SIGINT and SIGPIPE


class GolfError(Exception):
    """The call was wrong, or its input cannot be read."""


class Refusal(GolfError):
    """The call was understood, and the contest's rules say no."""


def nearest(word: object, valid: Iterable[str]) -> str:
    """Return "did you mean 'this'?", to end a message about an unknown word."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in valid}
    [closest] = get_close_matches(str(word)[:100].casefold(), by_folded, 1, cutoff=0)
    choices = f" The choices are {', '.join(by_folded.values())}." if len(by_folded) < 13 else ""
    return f"did you mean {by_folded[closest]!r}?{choices}"
