from itertools import combinations
from random import Random

import pytest

from sudoku_board import conflicts
from sudoku_golf.model.run import make_run
from sudoku_golf.sudoku import DRAW
from sudoku_golf.sudoku.covering import covering_boards
from support import EXAMPLE, run_for


def covers_every_pair(boards):
    columns = list(zip(*boards, strict=True))
    pairs = {(x, y) for x in range(10) for y in range(10)}
    return all(set(zip(a, b, strict=True)) == pairs for a, b in combinations(columns, 2))


@pytest.mark.parametrize("seed", range(3))
def test_every_pair_of_cells_meets_every_pair_of_values(seed):
    boards = covering_boards(Random(seed))
    assert len(boards) == 231
    assert covers_every_pair(boards)
    assert not covers_every_pair(boards[:-11])


def test_even_the_smallest_run_covers_every_pair():
    assert covers_every_pair([case.board for case in make_run(DRAW, 5, count=1).cases])


def test_another_seed_reaches_new_triples():
    first, second = ({board[:3] for board in covering_boards(Random(seed))} for seed in (1, 2))
    assert len(second - first) > 50


def test_a_run_holds_the_edge_cases():
    boards = [case.board for case in run_for().cases if case.is_edge]
    assert tuple(map(int, EXAMPLE)) in boards
    assert {(value,) * 81 for value in range(10)} <= set(boards)
    assert len({board.index(max(board)) for board in boards if board.count(0) == 80}) == 81
    assert len({board.index(0) for board in boards if board.count(0) == 1}) == 81
    assert {not conflicts(b) for b in boards if 0 not in b and len(set(b)) == 9} == {True, False}


def test_a_run_holds_a_thousand_random_boards_of_every_density():
    boards = [case.board for case in run_for().cases if not case.is_edge][231:]
    assert len(boards) >= 1000
    assert {board.count(0) for board in boards} == set(range(82))


def test_the_seed_alone_decides_the_cases_and_the_hash_seeds():
    assert make_run(DRAW, 1).batches == run_for(seed=1).batches != run_for(seed=2).batches
    assert len({batch.hash_seed for batch in run_for().batches}) == 20


def test_more_cases_get_more_time_and_fewer_get_no_less():
    assert (len(make_run(DRAW, 1, 3000).cases), make_run(DRAW, 1, 3000).time_limit) == (3000, 10)
    assert make_run(DRAW, 1, 1).time_limit == 5
