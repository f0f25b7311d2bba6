from xml.etree import ElementTree

import pytest

from sudoku_board import BoardError, solve, svg
from support import EXAMPLE

CLUES = {cell: digit for cell, digit in enumerate(EXAMPLE) if digit != "0"}
SOLUTION = solve(EXAMPLE)
SVG = "{http://www.w3.org/2000/svg}"


def by_cell(picture, tag):
    """The elements that have a place, by the ninth of the picture that they stand in."""
    root = ElementTree.fromstring(picture)
    assert root.tag == f"{SVG}svg"
    step = int(root.get("width")) / 9

    def ninth(element, axis):
        return int((int(element.get(axis)) + int(element.get("width", 0)) / 2) / step)

    placed = [each for each in root.iter(SVG + tag) if each.get("x")]
    return {9 * ninth(each, "y") + ninth(each, "x"): each for each in placed}


def test_each_digit_stands_in_its_cell_and_a_blank_is_empty():
    assert {cell: text.text for cell, text in by_cell(svg(EXAMPLE), "text").items()} == CLUES
    assert not by_cell(svg(EXAMPLE), "rect")


def test_the_clues_stand_out_even_in_black_and_white():
    picture = svg(SOLUTION, givens=EXAMPLE)
    texts = by_cell(picture, "text")
    assert tuple(int(texts[cell].text) for cell in range(81)) == SOLUTION
    assert {cell for cell in texts if texts[cell].get("font-weight") == "bold"} == set(CLUES)
    assert set(by_cell(picture, "rect")) == set(CLUES)


def test_it_takes_the_cells_that_render_takes():
    assert svg([int(digit) or -1 for digit in EXAMPLE]) == svg(EXAMPLE)
    with pytest.raises(BoardError, match="81 cells, but got 80"):
        svg(SOLUTION, EXAMPLE[1:])


def test_givens_of_another_board_are_refused():
    with pytest.raises(BoardError, match="have 9 at row 1, column 3, but the board has a blank"):
        svg(EXAMPLE, givens=SOLUTION)
    with pytest.raises(BoardError, match="have 1 at row 1, column 1, but the board has 8"):
        svg(SOLUTION, givens="1" + EXAMPLE[1:])


def test_it_is_a_string_that_a_notebook_shows_as_a_picture():
    picture = svg(EXAMPLE)
    assert isinstance(picture, str)
    assert picture._repr_svg_() == picture
