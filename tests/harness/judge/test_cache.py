"""Remembered passes."""

import sys
from dataclasses import replace

import pytest

from sudoku_golf import Hole
from sudoku_golf.contest.folder import Contest
from sudoku_golf.contest.locate import entries_of, trials
from sudoku_golf.contest.scoreboard.files import SEED
from sudoku_golf.judge import deciding
from sudoku_golf.judge.cache import judge_cached
from sudoku_golf.model.entry import Entry
from sudoku_golf.model.python import OWN_PYTHON
from sudoku_golf.model.run import make_case_set
from sudoku_golf.model.verdict import Job, Verdict
from support import DOUBLE, TWICE, contest_with, golf, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the cache cannot be moved there")

HOLE = Hole(lambda n: 2 * n, examples=[(2,)])


@pytest.fixture
def held(monkeypatch):
    """The sources of the trials that are really held."""
    sources, judge = [], deciding.judge

    def spy(trial, **options):
        sources.append(trial.entry.text)
        return judge(trial, **options)

    monkeypatch.setattr(deciding, "judge", spy)
    return sources


def statuses(*sources, hole=HOLE, seed=1, python=OWN_PYTHON):
    asked = [Job(Entry.from_text(source), make_case_set(hole, seed), python) for source in sources]
    return [(verdict.entry.text, verdict.status) for verdict in judge_cached(asked)]


def test_only_passes_are_remembered_and_the_order_is_kept(held):
    statuses(TWICE, "def f(n):0", TWICE + "##")
    held.clear()
    sources = [TWICE, "def f(n):0", TWICE + "#", TWICE + "##"]
    assert statuses(*sources) == list(zip(sources, ["pass", "wrong", "pass", "pass"], strict=True))
    assert sorted(held) == ["def f(n):0", TWICE + "#"]


@pytest.mark.parametrize(
    "change",
    [
        {"hole": replace(HOLE, reference=lambda n: 3 * n)},
        {"hole": replace(HOLE, examples=[(3,)])},
        {"hole": replace(HOLE, seconds=4)},
        {"hole": replace(HOLE, accept=lambda *_: False)},
        {"seed": 2},
        {"python": OWN_PYTHON._replace(build=OWN_PYTHON.build + " again")},
    ],
    ids=["reference", "cases", "rules", "accept", "seed", "python"],
)
def test_whatever_could_change_the_verdict_is_judged_again(held, change):
    statuses(TWICE)
    statuses(TWICE, **change)
    assert held == [TWICE, TWICE]


def test_a_cache_that_cannot_be_written_costs_only_time(held, own_cache):
    write(own_cache / "sudoku-golf", "a file in the folder's place")
    assert statuses(TWICE) == statuses(TWICE) == [(TWICE, "pass")]
    assert len(held) == 2


def test_check_and_the_freshness_check_never_believe_the_cache(tmp_path, monkeypatch):
    contest = Contest(
        contest_with(tmp_path, {"holes/double.py": DOUBLE, "golf/double/a.py": "def f(n):0"})
    )
    monkeypatch.setattr(deciding, "judge", lambda trial, **_: Verdict.of(trial, "", None))
    assert next(judge_cached(trials(entries_of(contest), SEED))).passed  # a false memory
    commands = (["scoreboard"], ["check", f"--seed={SEED}"], ["scoreboard", "--check"])
    assert [golf(*words, cwd=tmp_path).returncode for words in commands] == [0, 1, 1]
