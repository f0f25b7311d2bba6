import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sudoku_board import Board, BoardError, conflicts, solutions, solve
from sudoku_board._board import to_board
from sudoku_board._solving import ENGINES, search

EMPTY = (0,) * 81
PUZZLE = "850002400720000009004000000000107002305000900040000000000080070017000000000036040"
SOLUTION = to_board(
    "859612437723854169164379528986147352375268914241593786432981675617425893598736241"
)
SPARSE_WITH_MANY = (
    ".....6....59.....82....8....45........3........6..3.54...325..6.................."
)
SPARSE_WITH_NONE = (
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
)

each_engine = pytest.mark.parametrize("engine", ENGINES)


def changed(board: Board, values: dict[int, int]) -> Board:
    return tuple(values.get(cell, value) for cell, value in enumerate(board))


def solves(board: Board, puzzle: Board) -> bool:
    keeps_givens = all(clue in (0, digit) for clue, digit in zip(puzzle, board, strict=True))
    return keeps_givens and 0 not in board and not conflicts(board)


def disguised(puzzle: Board, rng: Random) -> Board:
    """The same puzzle with its digits, rows and columns shuffled, and perhaps transposed."""
    rows, columns = (
        [3 * third + line for third in rng.sample(range(3), 3) for line in rng.sample(range(3), 3)]
        for _ in range(2)
    )
    labels = [0, *rng.sample(range(1, 10), 9)]
    down, across = rng.sample([1, 9], 2)
    return tuple(labels[puzzle[down * row + across * column]] for row in rows for column in columns)


@pytest.fixture
def guesses(monkeypatch):
    """Every guess that the search lines up, as a measure of its work."""
    made = []
    guess = search.Guess

    def record(*fields):
        made.append(fields)
        assert len(made) < 20_000, "the search is lost"
        return guess(*fields)

    monkeypatch.setattr(search, "Guess", record)
    return made


@each_engine
def test_a_proper_puzzle_has_its_one_solution(engine):
    assert solve(PUZZLE, engine) == SOLUTION
    assert list(solutions(PUZZLE, engine=engine)) == [SOLUTION]


@each_engine
def test_a_solution_is_a_tuple_of_plain_ints(engine):
    solution = solve(PUZZLE, engine)
    assert type(solution) is tuple
    assert set(map(type, solution)) == {int}


@each_engine
def test_a_solved_board_is_its_own_solution(engine):
    assert list(solutions(SOLUTION, engine=engine)) == [SOLUTION]


@each_engine
@pytest.mark.parametrize(
    "puzzle",
    [
        pytest.param(changed(EMPTY, {0: 5, 8: 5}), id="row"),
        pytest.param(changed(EMPTY, {8: 5, 80: 5}), id="column"),
        pytest.param(changed(EMPTY, {30: 5, 50: 5}), id="box"),
        pytest.param(changed(SOLUTION, {80: 2}), id="full board"),
        pytest.param((1,) * 81, id="one digit everywhere"),
    ],
)
def test_givens_that_clash_have_no_solution(engine, puzzle):
    assert solve(puzzle, engine) is None


@each_engine
def test_a_wrong_given_that_clashes_with_nothing_has_no_solution(engine):
    puzzle = changed(to_board(PUZZLE), {2: 1})
    assert not conflicts(puzzle)
    assert solve(puzzle, engine) is None


@each_engine
def test_two_digits_that_can_swap_give_two_solutions(engine):
    grid = to_board(
        "123456789456789123789123456214365897365897214897214365531642978642978531978531642"
    )
    corners = [0, 1, 27, 28]
    swapped = changed(grid, {0: 2, 1: 1, 27: 1, 28: 2})
    found = solutions(changed(grid, dict.fromkeys(corners, 0)), engine=engine)
    assert sorted(found) == [grid, swapped]


@each_engine
@pytest.mark.parametrize("limit", [0, 1, 50])
def test_the_empty_board_gives_as_many_different_solutions_as_asked(engine, limit):
    found = list(solutions(EMPTY, limit, engine))
    assert len(found) == len(set(found)) == limit
    assert all(solves(board, EMPTY) for board in found)


@each_engine
@pytest.mark.parametrize("limit", [None, 10**30])
def test_solutions_are_found_only_as_they_are_asked_for(engine, limit):
    assert solves(next(solutions(EMPTY, limit, engine)), EMPTY)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(seed=st.integers(0, 2**32), blanks=st.integers(0, 48), mistakes=st.integers(0, 1))
def test_the_engines_find_the_same_solutions(seed, blanks, mistakes):
    rng = Random(seed)
    cells = rng.sample(range(81), blanks)
    values = dict.fromkeys(cells, 0) | {cell: rng.randint(1, 9) for cell in cells[:mistakes]}
    puzzle = changed(disguised(SOLUTION, rng), values)
    found = sorted(solutions(puzzle))
    assert found == sorted(solutions(puzzle, engine="sat"))
    assert len(set(found)) == len(found)
    assert all(solves(board, puzzle) for board in found)


@each_engine
def test_the_sparse_boards_are_settled(engine):
    assert solves(solve(SPARSE_WITH_MANY, engine), to_board(SPARSE_WITH_MANY))
    assert solve(SPARSE_WITH_NONE, engine) is None


@pytest.mark.parametrize(
    ("puzzle", "solvable"), [(SPARSE_WITH_MANY, True), (SPARSE_WITH_NONE, False)]
)
def test_a_sparse_board_takes_few_guesses_in_any_disguise(puzzle, solvable, guesses):
    rng = Random(1)
    for _ in range(300):
        guesses.clear()
        assert (solve(disguised(to_board(puzzle), rng)) is not None) == solvable
        assert len(guesses) < 500


def test_the_search_guesses_only_when_singles_run_out(guesses):
    easy = changed(SOLUTION, dict.fromkeys(range(0, 81, 4), 0))
    assert not search.needs_guess(easy)
    assert list(solutions(easy)) == [SOLUTION]
    assert not guesses

    assert search.needs_guess(to_board(PUZZLE))
    assert solve(PUZZLE) == SOLUTION
    assert guesses


@each_engine
def test_interleaved_searches_do_not_disturb_each_other(engine):
    puzzles = [EMPTY, SPARSE_WITH_MANY, EMPTY]
    alone = [list(solutions(puzzle, 20, engine)) for puzzle in puzzles]
    in_turns = zip(*[solutions(puzzle, 20, engine) for puzzle in puzzles], strict=True)
    assert list(in_turns) == list(zip(*alone, strict=True))


@each_engine
def test_threads_do_not_disturb_each_other(engine):
    def first_solutions(puzzle):
        return list(islice(solutions(puzzle, engine=engine), 60))

    puzzles = [disguised(to_board(SPARSE_WITH_MANY), Random(seed)) for seed in range(12)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(first_solutions, puzzles))
    assert together == list(map(first_solutions, puzzles))


@each_engine
def test_the_cells_are_read_at_the_call_and_left_unchanged(engine):
    cells = list(to_board(PUZZLE))
    assert solve(cells, engine) == SOLUTION
    assert tuple(cells) == to_board(PUZZLE)
    found = solutions(cells, engine=engine)
    cells.clear()
    assert list(found) == [SOLUTION]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"cells": [0] * 80}, "81 cells, but got 80"),
        ({"cells": changed(EMPTY, {9: 10})}, "row 2, column 1"),
        ({"engine": "magic"}, "no engine 'magic'; choose from search, sat"),
        ({"engine": ["sat"]}, "no engine"),
        ({"limit": -1}, "the limit is -1"),
        ({"limit": 2.0}, "the limit is 2.0"),
        ({"limit": "sat"}, "the limit is 'sat'"),
        ({"limit": True}, "the limit is True"),
    ],
)
def test_a_bad_argument_is_refused_at_the_call(arguments, message):
    with pytest.raises(BoardError, match=message):
        solutions(**{"cells": EMPTY} | arguments)


def test_without_python_sat_the_sat_engine_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pysat.solvers", None)
    with pytest.raises(BoardError, match="pip install python-sat"):
        solutions(PUZZLE, engine="sat")
    assert solve(PUZZLE) == SOLUTION


def test_only_the_sat_engine_imports_python_sat():
    program = f"""
import sys, sudoku_board
for engine in ("search", "sat"):
    sudoku_board.solve({PUZZLE!r}, engine)
    print("pysat" in sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.split() == ["False", "True"]
