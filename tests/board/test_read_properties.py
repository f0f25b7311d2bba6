"""Any board reads back from what we write, and any input gives boards or a BoardError."""

import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from sudoku_board import BoardError, parse_all, render

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)

full_boards = st.binary(min_size=81, max_size=81).map(lambda data: tuple(n % 10 for n in data))
sparse_boards = st.dictionaries(st.integers(0, 80), st.integers(1, 9), max_size=12).map(
    lambda givens: tuple(givens.get(cell, 0) for cell in range(81))
)
boards = full_boards | sparse_boards


def rows(board):
    return [board[start : start + 9] for start in range(0, 81, 9)]


def grid(board, between, blank):
    return "\n".join(between.join(str(cell or blank) for cell in row) for row in rows(board))


writers = st.sampled_from(
    [
        render,
        lambda board: render(board, "heavy"),
        lambda board: " ".join(render(board, "ascii").split()),
        lambda board: grid(board, "", ".").replace("\n", ""),
        lambda board: grid(board, "", "-"),
        lambda board: grid(board, " ", "0"),
        lambda board: grid(board, "", "x"),
        lambda board: grid(board, "", " "),
        lambda board: grid(board, ",", ""),
        lambda board: grid(board, "\t", ""),
        lambda board: str(list(board)),
        lambda board: json.dumps({"grid": rows(board)}),
    ]
)
minus_one = st.just(lambda board: grid(board, ",", "-1"))
SCRAPS = [
    *"[]{}(),;:|\"'#=-.0 \t\n\n\\x║\x1b\ud800",
    *["/*", "*/", "//", "10", "None", "puzzle", "solution", "[State]\n", "<opensudoku>", "<game "],
    *["1" * 81, "0" * 40, "123456789\n", ",,,,,,,,\n", "---------\n", "puzzle,solution\n"],
]
junk = st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join)


def boards_or_message(source):
    try:
        found = list(parse_all(source))
    except BoardError as error:
        message = str(error)
    else:
        assert all(len(board) == 81 and set(board) <= set(range(10)) for board in found)
        return found
    assert re.match(r"line \d+: ", message)
    assert message.isprintable()
    return message


@seeded
@given(st.lists(st.tuples(boards, writers | minus_one), min_size=1, max_size=3))
def test_boards_in_any_mix_of_forms_read_back(written):
    source = "\n\n".join(write(board) for board, write in written)
    assert list(parse_all(source)) == [board for board, _ in written]


@seeded
@given(full_boards, writers, st.sampled_from(["10", "-1", "q", "1.5"]), st.integers(0, 80))
def test_one_bad_cell_is_refused_between_whole_boards(board, write, bad, cell):
    marked = [value % 9 for value in board]
    marked[cell] = 9
    whole = write(marked)
    assert isinstance(boards_or_message(f"{whole}\n\n{whole.replace('9', bad)}\n\n{whole}"), str)


@seeded
@given(boards, writers, junk, st.integers(0, 700), st.integers(0, 20))
def test_a_spoiled_board_raises_nothing_but_board_error(board, write, scraps, start, length):
    source = write(board)
    start %= len(source)
    boards_or_message(source[:start] + scraps + source[start + length :])


@seeded
@given(junk | st.text() | st.binary())
def test_junk_raises_nothing_but_board_error(source):
    boards_or_message(source)
