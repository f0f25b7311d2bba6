"""Input that is given to the wrong function gets an error that names the right one."""

import io
from pathlib import Path

import pytest

from sudoku_board import (
    BoardError,
    conflicts,
    needs_guess,
    parse,
    parse_all,
    render,
    solutions,
    solve,
    svg,
)
from support import EXAMPLE


def svg_givens(cells):
    return svg(EXAMPLE, givens=cells)


TAKE_CELLS = [render, svg, svg_givens, solve, solutions, conflicts, needs_guess]
ROWS = [EXAMPLE[start : start + 9] for start in range(0, 81, 9)]
LINES = {
    "line endings": [f"{row}\n" for row in ROWS],
    "Windows line endings": [f"{row}\r\n" for row in ROWS],
    "spaces": [" ".join(row) for row in ROWS],
    "commas": [",".join(row) for row in ROWS],
    "tabs": ["\t".join(row) for row in ROWS],
    "bars": [f"{row[:3]}|{row[3:6]}|{row[6:]}" for row in ROWS],
    "spaces for blanks": [row.replace("0", " ") for row in ROWS],
    "underscores for blanks": [row.replace("0", "_") for row in ROWS],
    "a title": ["Grid 01", *ROWS],
    "rules": [*ROWS[:3], "-----", *ROWS[3:6], "-----", *ROWS[6:]],
    "a drawing": render(EXAMPLE).split("\n"),
}


@pytest.mark.parametrize("function", TAKE_CELLS)
@pytest.mark.parametrize("form", LINES)
def test_text_in_place_of_cells_names_parse_and_parse_reads_it(function, form):
    lines = LINES[form]
    text = "\n".join(lines)
    for cells in (lines, iter(lines), text, text.encode()):
        with pytest.raises(BoardError, match="use parse") as refused:
            function(cells)
        assert str(refused.value).count("parse") == 1
    assert parse(text) == parse(EXAMPLE)


def test_nine_plain_lines_in_one_string_name_parse():
    with pytest.raises(BoardError, match="but got 89; use parse"):
        render("\n".join(ROWS))


@pytest.mark.parametrize("cells", [EXAMPLE[1:] + "\n", ROWS[1:], ["q"] * 81, [0] * 80, [], None])
def test_a_mistake_that_parse_would_not_mend_does_not_name_it(cells):
    with pytest.raises(BoardError) as refused:
        render(cells)
    assert "parse" not in str(refused.value)


@pytest.mark.parametrize("function", [parse, parse_all, *TAKE_CELLS])
def test_a_path_or_an_open_file_names_read(function):
    text_file, binary_file = io.StringIO(EXAMPLE), io.BytesIO(EXAMPLE.encode())
    for file in (Path("puzzle.txt"), text_file, binary_file):
        with pytest.raises(BoardError, match=f"but got {type(file).__name__}; use read"):
            function(file)
    assert text_file.tell() == binary_file.tell() == 0


@pytest.mark.parametrize("function", [parse, parse_all])
def test_a_list_of_lines_in_place_of_text_says_to_join_them(function):
    with pytest.raises(BoardError, match="but got list; join the lines"):
        function(ROWS)
