"""The scoreboard: verdicts become rows, rows become standings, and standings become files.

standings  who ranks where in each hole
points     the points, and who ranks where overall
tables     the columns and cells of every table, for all the formats
markdown   scoreboard.md
svg        scoreboard.svg
files      where those two go in a contest
html       the page that `--html` writes
markup     fills in the templates/ of those three, and escapes users' text
terminal   what the commands print, and the JSON
"""

from .files import require_no_foreign_page, scoreboard_files, stored
from .markdown import CHART, PAGE, RULES_PAGE
from .points import golfers
from .standings import Row, Standings, leading_rows, row_for, rows_for, standings
from .terminal import as_json, for_terminal, hole_for_terminal

__all__ = [
    "CHART",
    "PAGE",
    "RULES_PAGE",
    "Row",
    "Standings",
    "as_json",
    "for_terminal",
    "golfers",
    "hole_for_terminal",
    "leading_rows",
    "require_no_foreign_page",
    "row_for",
    "rows_for",
    "scoreboard_files",
    "standings",
    "stored",
]
