"""Every file in golf/ against the reference. `pytest -k NAME` picks one; `--seed N` replays."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from sudoku_golf.contest.folder import Contest, load_entry
from sudoku_golf.judge.deciding import judge
from sudoku_golf.model.run import make_run
from sudoku_golf.report.layout import report
from sudoku_golf.sudoku import HOLES

CONTEST = Contest(Path(__file__).parent.parent)

pytestmark = pytest.mark.parametrize(
    ("hole", "path"),
    [
        pytest.param(hole, path, id=path.relative_to(CONTEST.root).as_posix())
        for hole in HOLES.values()
        for path in CONTEST.paths(hole)
    ],
)

whole_run = cache(make_run)


@pytest.fixture
def check(hole, path, request):
    def check(*, only_edges):
        run = whole_run(hole, request.config.getoption("seed"))
        if only_edges:
            run = replace(run, cases=tuple(case for case in run.cases if case.is_edge))
        verdict = judge(load_entry(path), run, explain=True)
        scored = (hole.name, path.stem, verdict.entry.score, verdict.status)
        request.node.user_properties.append(("scored", scored))
        if not verdict.passed:
            pytest.fail(report(verdict), pytrace=False)

    return check


def test_edge_cases(check):
    check(only_edges=True)


def test_random_cases(check):
    """The whole run, exactly as `sudoku-golf check` judges it."""
    check(only_edges=False)
