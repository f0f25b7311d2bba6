"""Mechanical golfing: make a passing entry shorter, with the judge confirming each step."""

from importlib.util import find_spec

from ...base.errors import GolfError

if find_spec("python_minifier") is None:
    raise GolfError(
        "trim needs python-minifier, which is not installed; run "
        '`pip install "python-minifier<4"`, on an older Python if pip finds none for this one'
    )

from ._search import shorten

__all__ = ["shorten"]
