"""Shorten a passing entry automatically. The judge checks every result.

1. `_text` inlines `eval` and `exec`, and parses the entry.
2. `_marks` gives each variable a unique mark, so that code can move safely.
3. `_table` lists the rewrites. `_patterns`, `_rewrites` and `_strings` implement them, as edits
   to a `_program.Program`.
4. `_steps` applies the edits that make the program smaller, and `_writing` turns it into text.
5. `_search` sends that text to the judge, and undoes the edits that fail.
"""

from importlib.util import find_spec

from ...core.errors import GolfError

if find_spec("python_minifier") is None:
    raise GolfError(
        "trim needs python-minifier, which is not installed; run "
        '`pip install "python-minifier<4"`, on an older Python if pip finds none for this one'
    )

from ._search import shorten

__all__ = ["shorten"]
