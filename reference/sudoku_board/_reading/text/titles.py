"""Tell a title or a rule, which is skipped, from a damaged puzzle, which never is."""

import re

from .fields import DELIMITERS, MARK, PADDING, count, fault, split, tokens, value

_DATE_OR_TIME = re.compile(
    r"""(?<![0-9._*-])(
        (19|20)\d\d ([-./]) [01]?\d \3 [0-3]?\d
      | [0-3]?\d ([-./]) [0-3]?\d \4 (19|20)?\d\d
      | (19|20)\d\d [01]\d [0-3]\d
      | T? \d\d?:\d\d (:\d\d (\.\d+)?)? (Z|[-+]\d\d:?\d\d)?
    )(?![0-9._*-])""",
    re.VERBOSE,
)
_NUMBERING = re.compile(r"[-=*\s(\[]*+(0{0,2}[1-9]\d{0,5}(\.\d\d?|[ /]\d{1,3})?)?[-=*\s)\].:]*")
# Neither a spreadsheet's #N/A nor the number in '#12 <puzzle>' starts a comment.
_COMMENT = re.compile(rf"\s*+(//|#(?!N/A|[A-Z/0]+[!?][,;\t]|\d{{1,7}}[\s,;:].*{MARK}{{40}}))")
_COLUMN_NAME = re.compile(r"\b([A-Za-z]_?\d\d?){1,2}\b")
_COLUMN_NUMBERS = [[str(first + n) for n in range(size)] for first in (0, 1) for size in (9, 81)]
_LETTER = re.compile(r"[^\W\d_]")
# A ? counts as a cell here, so that a puzzle with ? for a blank is refused and not skipped.
_CELL_LIKE = re.compile(r"[0-9._*xX?-]")
_WORD = re.compile(r"[^\W\d_xX]{2}|[^\W\d\0-\x7f]")
_SOLID = re.compile(r"[\d.]")
_LONG_RUN = re.compile(f"{MARK}{{20,}}")


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def is_rule(line: str) -> bool:
    """Whether the line is only decoration. A line of dots is not: it is a run of blanks."""
    if any(map(str.isalnum, line)):
        return False
    return line.count(".") < 5 or "--" in line or "==" in line


def is_date(line: str) -> bool:
    return bool(_DATE_OR_TIME.fullmatch(line.strip(PADDING + DELIMITERS)))


def is_title(line: str, inside_grid: bool = False) -> bool:
    """Whether a line that is no row and no board may be skipped without losing a puzzle."""
    fields = split(line)
    if fields in _COLUMN_NUMBERS or (fields[1:] in _COLUMN_NUMBERS and _WORD.match(fields[0])):
        return True
    text = _COLUMN_NAME.sub("a", _DATE_OR_TIME.sub("", line))
    if holds_many_cells(text) or _is_spoiled_row(fields, inside_grid):
        return False
    if _LETTER.search(text):
        return bool(_WORD.search(text)) or len(_CELL_LIKE.findall(text)) < 7
    text = text.rstrip(PADDING + DELIMITERS).lstrip(PADDING)
    return is_rule(text) or bool(_NUMBERING.fullmatch(text))


def _is_spoiled_row(fields: list[str], inside_grid: bool) -> bool:
    """Whether the fields are a row in which a letter or a word has taken the place of a cell."""
    strays = [field for field in fields if value(field) is None]
    digits = sum(map(str.isdigit, fields))
    if len(fields) < 9 or not strays:
        return False
    if len(strays) == 1 and len(strays[0]) == 1 and strays[0].isalpha():
        return True
    return digits > 0 and (inside_grid or digits + fields.count(".") >= 3 * len(strays))


def holds_many_cells(text: str) -> bool:
    """Whether the text has more cells than the dates and numbers of a title would explain."""
    if any(len(_SOLID.findall(run)) >= 3 for run in _LONG_RUN.findall(text)):
        return True
    return sum(len(token) for token in tokens(text) if is_mostly_cells(token)) >= 40


def is_mostly_cells(token: str) -> bool:
    """True of '8', '-' and '85..x24..', but not of a word, a rule or '-----Title-----'."""
    solid = len(_SOLID.findall(token))
    if len(token) > 1 and solid < (5 if _WORD.search(token) else 1):
        return False
    return len(_CELL_LIKE.findall(token)) >= 0.85 * len(token)


def is_trimmed_row(line: str) -> bool:
    """Whether the line could be a row with spaces for blanks that has lost some of them."""
    return len(line) < 9 and " " in line and not line.strip(" 123456789")


def damage(line: str) -> str:
    """Why a line that is not a title is not a row or a board either."""
    if is_trimmed_row(line):
        size = count(len(line), "character")
        return f"found {size}, but a row with spaces for blanks has 9; write blanks as 0"
    fields = split(line)
    longest = max(fields, key=len, default="")
    if len(longest) >= 20 and value(longest) is None:
        return fault(longest)
    if len(fields) < 9 and "" not in fields and len("".join(fields)) not in (9, 81):
        return fault("".join(fields) if len(longest) >= 3 else fields)
    return fault(fields)
