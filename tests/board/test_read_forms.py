"""Each way of writing a board gives that board, and each kind of damage is named."""

import json
import re

import numpy as np
import pytest

from sudoku_board import BoardError, parse, parse_all, render

PUZZLE = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
# Blank in its first, fifth and last rows and in its first and last columns.
SPARSE = "000000000010200030004050600020300040000000000005060700030400050006070800000000000"
COUNTING = "123456789456789123789123456234567891567891234891234567345678912678912345912345678"
EMPTY = "0" * 81


def cells(digits):
    return [int(digit) for digit in digits]


def nested(digits):
    return [cells(row) for row in rows(digits)]


def rows(digits, between="", blank="0", form="{}"):
    """Nine lines, each put into `form` with its index, its number and its letter."""
    marks = [blank if digit == "0" else digit for digit in digits]
    return [
        form.format(between.join(marks[9 * i : 9 * i + 9]), index=i, number=i + 1, letter=letter)
        for i, letter in enumerate("ABCDEFGHI")
    ]


def boxed(digits, form, blank="."):
    """Nine lines, in which each dot of `form` stands for a cell."""
    return [form.replace(".", "{}").format(*row) for row in rows(digits, blank=blank)]


def banded(lines, rule):
    return [*lines[:3], rule, *lines[3:6], rule, *lines[6:]]


def framed(lines, rule):
    return [rule, *banded(lines, rule), rule]


def text(*parts):
    return "\n".join(part if isinstance(part, str) else text(*part) for part in parts)


def markdown(lines):
    return [lines[0], "|" + ":-:|" * (lines[0].count("|") - 1), *lines[1:]]


def played(digits, version, note):
    """An OpenSudoku export in which the player has written a 9 in every other blank."""
    data = "".join(
        f"{9 * (cell % 2)}|{note}|1|" if digit == "0" else f"{digit}|{note}|0|"
        for cell, digit in enumerate(digits)
    )
    return f'<opensudoku><game state="0" data="version: {version}&#10;{data}"/></opensudoku>'


def minus_one(digits):
    return [[cell or -1 for cell in row] for row in nested(digits)]


def digits_in(source):
    return ["".join(map(str, board)) for board in parse_all(source)]


FORMS = {
    "line": lambda p: p,
    "line with a rating": lambda p: f"{p.replace('0', '.')}  7.2 (hard)",
    "line after a name": lambda p: f"Puzzle 12 [easy]: {p}",
    "line after a number": lambda p: f"#12: {p}",
    "line after a hash": lambda p: f"0000183b305c {p}  1.2",
    "line with a comment": lambda p: f"{p}# from page 3",
    "line in a link": lambda p: f"https://example.org/play?board={p}&level=2",
    "line of spaced cells": lambda p: " ".join(p),
    "line of comma-separated cells": lambda p: ",".join(p) + ",",
    "line of nine groups": lambda p: " ".join(rows(p)),
    "line of rows between slashes": lambda p: "/".join(rows(p, blank=".")),
    "line of rows between semicolons": lambda p: ";".join(rows(p, ",")),
    "rows": lambda p: text(rows(p)),
    "rows of stars": lambda p: text(rows(p, " ", "*")),
    "rows of underscores": lambda p: text(rows(p, "", "_")),
    "rows of x": lambda p: text(rows(p, blank="x")),
    "rows of X between rules": lambda p: text(banded(boxed(p, "...|...|...", "X"), "---|---|---")),
    "line with x": lambda p: p.replace("0", "x", 5).replace("0", "X") + "  easy",
    "sheet with x": lambda p: text(rows(p, ",", "x")),
    "JSON with x": lambda p: json.dumps([list(row) for row in rows(p, blank="x")]),
    "table with x": lambda p: f"id,solution,puzzle\n1,{SOLVED},{p.replace('0', 'x')}",
    "rows with -1": lambda p: text(banded(rows(p, " ", "-1"), "-" * 9)),
    "sheet with -1": lambda p: text(rows(p, ";", "-1")),
    "line with -1": lambda p: ",".join(rows(p, ",", "-1")),
    "JSON with -1": lambda p: json.dumps({"puzzle": minus_one(p)}),
    "NumPy printed with -1": lambda p: str(np.array(minus_one(p), float)),
    "rows with spaces for blanks": lambda p: text(rows(p, blank=" ")),
    "rows with spaces between rules": lambda p: text(banded(rows(p, blank=" "), "-" * 11)),
    "rows in groups": lambda p: text(banded(boxed(p, "... ... ..."), "")),
    "rows spaced double": lambda p: "\n\n".join(rows(p, " ")),
    "rows with labels": lambda p: text(rows(p, " ", form="Row {number}: {}")),
    "rows with comments": lambda p: text(rows(p, form="{}  # row {number}")),
    "rows quoted in a mail": lambda p: text(rows(p, " ", ".", "> {}")),
    "rows in a code fence": lambda p: text("```text", rows(p, " "), "```"),
    "rows with coordinates": lambda p: text(
        "    1 2 3   4 5 6   7 8 9",
        framed(
            [f"{c} {r}" for c, r in zip("ABCDEFGHI", boxed(p, "| . . . " * 3 + "|"), strict=True)],
            "  +-------+-------+-------+",
        ),
    ),
    "three rows to a line": lambda p: text(p[:27], p[27:54], p[54:]),
    "dashes beside longer rules": lambda p: text(banded(boxed(p, "...|...|...", "-"), "-" * 11)),
    "dashes beside equal rules": lambda p: text(banded(rows(p, blank="-"), "-" * 9)),
    "dashes in a frame": lambda p: text(framed(boxed(p, "|...|...|...|", "-"), "|---|---|---|")),
    "dots beside nine dashes": lambda p: text(banded(boxed(p, "...|...|..."), "---|---|---")),
    "spaces in boxes": lambda p: text(
        framed(boxed(p, "| . . . | . . . | . . . |", " "), "+-------+-------+-------+")
    ),
    "spaces in boxes with no frame": lambda p: text(
        banded([row.rstrip() for row in boxed(p, ". . . | . . . | . . .", " ")], "------+------")
    ),
    "Markdown": lambda p: text(markdown(rows(p, " | ", ".", "| {} |"))),
    "Markdown with an empty header": lambda p: text(
        markdown(["|   " * 9 + "|", *rows(p, " | ", " ", "| {} |")])
    ),
    "Markdown with labels": lambda p: text(
        markdown(["| |1|2|3|4|5|6|7|8|9|", *rows(p, "|", " ", "|{letter}|{}|")])
    ),
    "sheet with commas": lambda p: text(rows(p, ",", "")),
    "sheet with tabs": lambda p: text(rows(p, "\t", "")),
    "sheet with a sep line": lambda p: text("sep=;", rows(p, ";", "")),
    "sheet in quotes": lambda p: text(rows(p, '","', "", '"{}"')),
    "sheet of floats": lambda p: re.sub(r"(\d)", r"\1.0", text(rows(p, ",", ""))),
    "sheet with decimal commas": lambda p: re.sub(r"(\d)", r"\1,0", text(rows(p, ";"))),
    "sheet with a title": lambda p: text("Week 3,2024-01-15,,,,,,,", rows(p, ",", "")),
    "sheet with named columns": lambda p: text("c1,c2,c3,c4,c5,c6,c7,c8,c9", rows(p, ",", "")),
    "sheet with margins": lambda p: text("," * 11, rows(p, ",", form=",{},,"), "," * 11),
    "sheet with named labels": lambda p: text(
        "row,1,2,3,4,5,6,7,8,9", rows(p, ",", "NA", "{number},{}")
    ),
    "pandas with a header": lambda p: text("0,1,2,3,4,5,6,7,8", rows(p, ",", "")),
    "pandas with an index": lambda p: text(",0,1,2,3,4,5,6,7,8", rows(p, ",", "", "{index},{}")),
    "pandas printed": lambda p: text(" ".join(" 012345678"), rows(p, " ", "NaN", "{index}  {}")),
    "NumPy saved": lambda p: text(" ".join(f"{n:.18e}" for n in row) for row in nested(p)),
    "NumPy printed": lambda p: str(np.array(nested(p))),
    "NumPy printed flat": lambda p: str(np.array(cells(p), float)),
    "NumPy repr": lambda p: repr(np.array(nested(p), np.int8)),
    "NumPy reshaped": lambda p: f"import numpy as np\na = np.array({cells(p)}).reshape((9, 9))",
    "NumPy scalars": lambda p: repr(list(np.array(cells(p)))),
    "Python with a type": lambda p: f"board: list[list[int]] = {nested(p)}\nprint(board[0][1])",
    "Python tuples": lambda p: repr(tuple(map(tuple, nested(p)))),
    "Python with None": lambda p: repr([digit or None for digit in cells(p)]),
    "Python with comments": lambda p: text("[", rows(p, ", ", form="[{}],  # [1, 2's"), "]"),
    "Python rows, printed": lambda p: text(map(str, nested(p))),
    "Python strings of rows": lambda p: repr(rows(p, blank=".")),
    "Python strings with spaces": lambda p: repr(rows(p, blank=" ")),
    "Python string on many lines": lambda p: 'grid = """' + text(rows(p)) + '"""',
    "Python strings side by side": lambda p: text("grid = (", rows(p, form='  "{}"'), ")"),
    "Java": lambda p: text("int[][] b = new int[9][9] {", rows(p, ",", form="{{{}}},"), "};"),
    "Java in a class": lambda p: text(
        "class Main {\n  /* 1, 2,\n 3 */ static char[][] board = {",
        rows(p, "','", ".", "    new char[] {{'{}'}}, // {number}"),
        "  };\n  void run() { for (int i = 0; i < 9; i++) show(board[i]); }\n}",
    ),
    "Java strings added up": lambda p: text("String s =", rows(p, form='"{}" +'))[:-2] + ";",
    "C": lambda p: f"int b[81] = {{ /* by rows */ {', '.join(p)} }};",
    "JavaScript": lambda p: f"const a = {{grid: {nested(p)}}};".replace("0", "undefined"),
    "JSON with other keys": lambda p: json.dumps(
        {"id": 123456789, "solution": nested(SOLVED), "puzzle": nested(p), "times": [1] * 30}
    ),
    "JSON beside long numbers": lambda p: json.dumps({"id": 1234567, "data": p, "score": 1 / 7}),
    "code that indexes by x": lambda p: f"int b[] = {{{','.join(p)}}}; f() {{ {'b[x]++; ' * 9}}}",
    "JSON indented": lambda p: json.dumps({"data": {"value": nested(p), "size": [9, 9]}}, indent=2),
    "JSON of strings": lambda p: json.dumps({"solution": SOLVED, "mission": p, "on": "2024-01-15"}),
    "JSON with a string of lines": lambda p: json.dumps({"grid": text(rows(p, " "))}),
    "sdk": lambda p: text("#B 27/08/2009", "[Puzzle]", rows(p, blank="."), "[State]", rows(SOLVED)),
    "OpenSudoku": lambda p: (
        f'<?xml version="1.0" encoding="UTF-16"?>\n<opensudoku><!-- <game data="{SOLVED}"/> -->\n'
        f'<name>123456789</name><game\n data="{p}"/></opensudoku>'
    ),
    "OpenSudoku played, version 1": lambda p: played(p, 1, "1,5,").replace("1,5,|0", "-|0"),
    "OpenSudoku played, version 2": lambda p: played(p, 2, "36|"),
    "OpenSudoku played, version 3": lambda p: played(p, 3, "511"),
    "OpenSudoku played, with a raw newline": lambda p: played(p, 3, "0").replace("&#10;", "\n"),
    "table": lambda p: f"id,solution,puzzle\n1,{SOLVED},{p}",
    "table in quotes": lambda p: f'"note";"Quiz";"state"\n"two;\nlines";"{p}";"{PUZZLE}"',
    "table of lists": lambda p: f'id,grid\n1,"{nested(p)}"',
    "table in Markdown": lambda p: f"| solution | puzzle |\n|---|---|\n| {SOLVED} | `{p}` |",
    **{
        f"{style} drawing {how}": lambda p, style=style, change=change: change(render(p, style))
        for style in ("double", "heavy", "ascii")
        for how, change in {
            "as it is": str,
            "indented": lambda drawing: re.sub("(?m)^", "\t  ", drawing),
            "with single spaces": lambda drawing: re.sub(" +", " ", drawing),
            "on one line": lambda drawing: " ".join(drawing.split()),
            "with no-break spaces": lambda drawing: drawing.replace(" ", "\xa0"),
            "in colour": lambda drawing: re.sub(r"(\d)", "\x1b[1;32m\\1\x1b[0m", drawing),
        }.items()
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_gives_its_board(form):
    for digits in (PUZZLE, SOLVED, SPARSE, COUNTING, EMPTY):
        assert digits_in(FORMS[form](digits)) == [digits]


@pytest.mark.parametrize("form", FORMS)
def test_a_form_can_be_repeated(form):
    boards = [PUZZLE, SPARSE, SOLVED]
    assert digits_in("\n\n".join(map(FORMS[form], boards))) == boards


TITLES = [
    "Grid 01",
    "Sudoku #123456789",
    "Daily puzzle 2024-01-15 10:30:00, rated 3.5 (24 givens)",
    "2024-01-15",
    "2024-1-15",
    "15.01.2024",
    "1/2/2024",
    "20240115",
    "2024年1月15日",
    "12",
    "3.",
    "=== 4 ===",
    "9x9",
    "16x16",
    "xxxxx",
    "1".center(9),
    " " * 9,
    "Puzzle 1, easy",
    "Peter's puzzle [hard, 2024]",
    "[Easy]",
    "-" * 30 + "Puzzle-1" + "-" * 30,
    "-" * 80,
    "-" * 9,
    "id 123e4567-e89b-12d3-a456-426614174000",
    f"# {SOLVED}",
]


@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_skipped(title):
    for form in ("line", "rows", "sheet with commas", "double drawing as it is", "NumPy printed"):
        body = FORMS[form](PUZZLE)
        assert digits_in(text(title, body, "", title, body)) == [PUZZLE, PUZZLE]


MANY = {
    "grids with nothing between": text(rows(PUZZLE), rows(SPARSE)),
    "ruled grids with nothing between": text(banded(rows(p), "-" * 11) for p in (PUZZLE, SPARSE)),
    "drawings with nothing between": text(render(PUZZLE), render(SPARSE)),
    "drawings on one line": " ".join(text(render(PUZZLE), render(SPARSE)).split()),
    "sheets with an empty row between": text(rows(PUZZLE, ",", ""), "," * 8, rows(SPARSE, ",", "")),
    "lines with counts and solutions": f"{PUZZLE}:1:{SOLVED}\n{SPARSE}:847",
    "lines with the solution first": f"{SOLVED},{PUZZLE}\n{SOLVED},{SPARSE}",
    "JSON lines": text(json.dumps({"grid": nested(p)}) for p in (PUZZLE, SPARSE)),
    "a list of boards": json.dumps([nested(PUZZLE), cells(SPARSE)]),
    "a list of strings": json.dumps({"solutions": [SOLVED] * 2, "puzzles": [PUZZLE, SPARSE]}),
    "an object of boards": json.dumps({"easy": PUZZLE, "hard": SPARSE}),
    "a table with empty rows and a footer": f"puzzle,n\n{PUZZLE},1\n,\n\n{SPARSE},2\nThe end",
    "a table with a total": f"level,n,puzzle\n#1,1,{PUZZLE}\n#2,2,{SPARSE}\nTotal,3,",
    "two tables": f"puzzle,solution\n{PUZZLE},{SOLVED}\nsolution,puzzle\n{SOLVED},{SPARSE}",
    "different forms": text(rows(PUZZLE), SPARSE),
}


@pytest.mark.parametrize("form", MANY)
def test_many_boards_come_in_order(form):
    assert digits_in(MANY[form]) == [PUZZLE, SPARSE]


@pytest.mark.parametrize("empty_rows", [1, 2, 9, 20, 200])
@pytest.mark.parametrize("digits", [PUZZLE, COUNTING, PUZZLE[:72] + "0" * 9])
def test_empty_rows_and_columns_after_a_sheet_are_not_cells(digits, empty_rows):
    sheet = text(rows(digits, ",", "", "{},,"), ["," * 10] * empty_rows)
    assert digits_in(sheet) == [digits]


def test_spaces_after_a_row_with_spaces_for_blanks_are_not_cells():
    digits = PUZZLE[:9] + "004000000" + "0" * 9 + PUZZLE[27:]
    assert digits_in(text("12".ljust(20), rows(digits, blank=" ", form="{}  "))) == [digits]


def test_a_row_with_one_space_is_no_title_where_its_grid_needs_it():
    digits = SOLVED[:23] + "0" + SOLVED[24:]
    assert digits_in(text(rows(digits, blank=" ") * 2)) == [digits, digits]


def test_81_dashes_are_an_empty_board_alone_or_among_other_dashes():
    assert digits_in("-" * 81) == [EMPTY]
    assert digits_in(text(PUZZLE.replace("0", "-"), "-" * 81)) == [PUZZLE, EMPTY]


def changed(lines, index, line):
    return text(*lines[:index], line, lines[index + 1 :])


DAMAGED = {
    "80 cells": (PUZZLE[:80], "line 1: found 80 cells"),
    "82 cells": (PUZZLE + "0", "line 1: found 82 cells"),
    "80 cells and a rating": (PUZZLE[:80] + " 5", "line 1: found 80 cells"),
    "80 cells and a comma": (",".join(PUZZLE[:80]) + ",", "line 1: found 80 cells"),
    "82 spaced cells": (" ".join(PUZZLE + "1"), "line 1: found 82 cells"),
    "half a line": (PUZZLE[:30], "line 1: found 30 cells"),
    "a letter": (PUZZLE[:40] + "x" + PUZZLE[41:], "line 1: cell 41 is 'x'"),
    "? for every blank": (text(rows(PUZZLE, blank="?")), r"line 1: cell 3 is '\?'"),
    "an x among zeros": (changed(rows(PUZZLE), 3, "8xxx6xxx3"), "line 4: cell 2 is 'x', which is"),
    "a space among zeros": (changed(rows(PUZZLE), 3, "8   6   3"), "line 4: cell 2 is ' ', which"),
    "-1 beside 0": (str([[-1] * 9, *nested(PUZZLE)[1:]]), "line 1: cell 1 is '-1', which is a"),
    "-2 for every blank": (text(rows(PUZZLE, " ", "-2")), "line 1: cell 3 is '-2'"),
    "a line with x cut short": (f"{PUZZLE.replace('0', 'x')}\n53xx7", "line 2: found 5 cells"),
    "spaces trimmed from every row": (
        text(row.rstrip() for row in rows(PUZZLE, blank=" ")),
        "line 1: found 5 characters, but a row with spaces for blanks has 9",
    ),
    "spaces trimmed from one row": (
        changed(rows(PUZZLE, blank=" "), 2, "  8"),
        "line 3: found 3 characters, but a row with spaces for blanks has 9",
    ),
    "a spaced row cut to nine characters": (
        changed(rows(SOLVED, " "), 8, "3 4 5 2 8"),
        "line 9: this row has 9 characters, but the others have 17",
    ),
    "a played game of 80 cells": (played(PUZZLE[1:], 3, "0"), "line 1: this game has 80 cells"),
    "a played game with a bad cell": (played("1q", 3, "0"), r"line 1: cell 2 is 'q\|0\|0\|'"),
    "a played game of a later version": (played(PUZZLE, 4, "0|0"), "line 1: .* version '4'"),
    "a short puzzle beside its solution": (f"{PUZZLE[1:]}:1:{SOLVED}", "line 1: found 80 cells"),
    "a solution that lost its puzzle": (f"{PUZZLE},{SOLVED}\n,{SOLVED}", "line 2: found a sol"),
    "a record cut short": (f"easy,{PUZZLE}\neasy,530070000600", "line 2: found 12 cells"),
    "a last line cut short": (f"{PUZZLE}\n53007", "line 2: found 5 cells"),
    "a table cut short": (f"puzzle,n\n{PUZZLE},1\n53007", "line 3: found 5 cells"),
    "two puzzles on a line": (f"{PUZZLE},{SPARSE}", "line 1: found several puzzles"),
    "81 dashes under a line": (f"{PUZZLE}\n{'-' * 81}", "line 2: this could be a rule"),
    "a short row": (changed(rows(PUZZLE), 4, "40080300"), "line 5: found 8 cells"),
    "a long row": (changed(rows(PUZZLE), 4, "4008030011"), "line 5: this row has 10 cells"),
    "a 10": (changed(rows(PUZZLE, " "), 2, "0 9 8 0 0 0 10 0"), "line 3: cell 7 is '10'"),
    "a negative": (changed(rows(PUZZLE, " "), 2, "-1 9 8 0 0 0 6 0"), "line 3: cell 1 is '-1'"),
    "a fraction": (changed(rows(PUZZLE, ","), 0, "5,3.5,,,7,,,,"), "line 1: cell 2 is '3.5'"),
    "a word": (changed(rows(PUZZLE, ","), 0, "5,3,no,0,7,0,0,0,0"), "line 1: cell 3 is 'no'"),
    "an extra comma": (
        changed(rows(PUZZLE, ",", ""), 0, "5,3,,,,7,,,,"),
        "line 1: this row has 10",
    ),
    "8 columns": (text(row[:8] for row in rows(PUZZLE)), "line 1: found 8 cells"),
    "10 columns": (text(rows(PUZZLE, form="{}0")), "line 1: found 10 cells"),
    "8 rows": (text(rows(PUZZLE)[:8]), "line 1: the grid from here to line 8 has 8 rows"),
    "10 rows": (text(rows(PUZZLE), "000000000"), "line 1: the grid from here to line 10 has 10"),
    "8 rows, then 10": (
        text(rows(PUZZLE)[:8], "", rows(PUZZLE), "000000000"),
        "line 1: the grid from here to line 8 has 8 rows",
    ),
    "8 rows under column numbers": (
        text("1,2,3,4,5,6,7,8,9", rows(PUZZLE, ",")[:8]),
        "line 2: the grid from here to line 9 has 8 rows",
    ),
    "8 rows under a rule": (text("-" * 9, rows(PUZZLE)[:8]), "line 2: the grid .* has 8 rows"),
    "a drawing without a row": (
        changed(render(PUZZLE).split("\n"), 5, ""),
        "line 2: the grid from here to line 18 has 8 rows",
    ),
    "10 rows, one of them blank": (
        text(rows(SPARSE, ",", "")[1:8], rows(PUZZLE, ",", "")[:3]),
        "line 1: .* has 10 rows",
    ),
    "8 rows under an empty header": (
        text(markdown(["|   " * 9 + "|", *rows(PUZZLE, " | ", " ", "| {} |")[:8]])),
        "line 3: .* has 8 rows",
    ),
    "a drawn row cut short": (
        changed(rows(PUZZLE, " | ", " ", "| {} |"), 8, "|   |   | 5 |"),
        "line 9: this row has 4 bars, but the others have 10",
    ),
    "a spreadsheet error": (
        changed(rows(PUZZLE, ";", ""), 1, "#DIV/0!;;;1;9;5;;;"),
        "line 2: cell 1 is '#DIV/0!'",
    ),
    "blank rows or margins": (text("," * 8, rows(SPARSE, ",", "")), "line 1: .* write blanks as 0"),
    "blank columns or margins": (text(rows(SPARSE, ",", "", "{},")), "line 1: .* blanks as 0"),
    "a list of 80": (str(cells(PUZZLE[:80])), "line 1: found 80 cells"),
    "a list of 8 rows": (str(nested(PUZZLE)[:8]), "line 1: this list has 8 rows"),
    "a list of ragged rows": (
        text("[[1, 2, 3, 4, 5, 6, 7, 8],", "[1, 2, 3, 4, 5, 6, 7, 8, 9, 1]]"),
        "line 1: found 8 cells",
    ),
    "a list with a negative": (str([-1, *cells(PUZZLE[1:])]), "line 1: cell 1 is '-1'"),
    "a list with a truth value": (str([True, *cells(PUZZLE[1:])]), "line 1: cell 1 is 'True'"),
    "a list with a cell between rows": (str([*nested(PUZZLE), 5]), "line 1: .* outside its rows"),
    "a list that never ends": (str(nested(PUZZLE))[:-1], r"line 1: '\[' is never closed"),
    "a list closed by a brace": (str(cells(PUZZLE))[:-1] + "}", "line 1: '}' matches no"),
    "a short string in a list": (json.dumps([PUZZLE, "530070"]), "line 1: found 6 cells"),
    "a short puzzle key": (
        json.dumps({"solution": SOLVED, "puzzle": PUZZLE[1:]}),
        "line 1: found 80 cells",
    ),
    "an empty puzzle key": (
        json.dumps({"puzzle": None, "solution": SOLVED}),
        "line 1: 'puzzle' holds no board",
    ),
    "an empty puzzle column": (f"puzzle,solution\n,{SOLVED}", "line 2: the column 'puzzle' is"),
    "a word in the puzzle column": (f"n,puzzle\n1,lost\n2,{PUZZLE}", "line 2: cell 1 is 'l'"),
    "a solution in the puzzle column": (
        f"n,puzzle,solution\n1,{PUZZLE},{SOLVED}\n2,{SOLVED}",
        "line 3: found 2 fields, but expected 3",
    ),
    "a quote that never ends": (f'puzzle,n\n{PUZZLE},1\n{PUZZLE},"2', "line 3: a quoted field"),
    "a short game": (f'<opensudoku>\n<game data="{PUZZLE[1:]}"/>', "line 2: found 80 cells"),
    "broken XML": (f'<opensudoku>\n<game data="{PUZZLE}"></opensudoku>', "line 2: broken XML"),
    "an XML entity": ('<!DOCTYPE opensudoku [<!ENTITY a "1">]>', "line 1: XML entity"),
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_damage_is_named_with_its_line(damage):
    source, message = DAMAGED[damage]
    with pytest.raises(BoardError, match=f"^{message}"):
        digits_in(source)


@pytest.mark.parametrize("form", ["line", "rows", "double drawing as it is", "Python tuples"])
def test_damage_among_whole_boards_is_never_skipped_or_merged(form):
    whole = FORMS[form](PUZZLE)
    for source, _ in DAMAGED.values():
        found = []
        with pytest.raises(BoardError):
            found.extend(parse_all(text(whole, "", source, "", whole, "", whole)))
        assert set(found) <= {tuple(cells(PUZZLE))}


def test_parse_wants_exactly_one_board():
    assert parse(PUZZLE) == tuple(cells(PUZZLE))
    with pytest.raises(BoardError, match="line 2: expected one board, but found more"):
        parse(text(PUZZLE, SPARSE))
    with pytest.raises(BoardError, match="found no board"):
        parse("Nothing here\n")
