"""What the pytest plugin does once a test has asked for the contest's entries."""

import os
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pytest

from ..base.errors import GolfError
from ..base.text import escape_ci_commands, text_table, visible
from ..contest.folder import Contest, find_contest, stray_notice
from ..contest.locate import Placed, entries_of, main_python
from ..judge.deciding import judge
from ..model.run import CaseSet, fresh_seed, make_case_set
from ..model.verdict import Job, Verdict
from ..report.layout import report


class Suite:
    def __init__(self, seed: int | None) -> None:
        self.seed = fresh_seed() if seed is None else seed
        self._strays: set[Path] = set()
        self._verdicts: dict[str, Verdict] = {}

    def entries(self, folder: Path) -> list[Any]:
        """As parameters, from the contest at or above the test's own folder."""
        contest = find_contest(folder)
        if contest is None:
            pytest.fail(f"there is no golf/ folder at or above {folder}", pytrace=False)
        try:
            entries = entries_of(contest)
        except GolfError as error:
            raise pytest.Collector.CollectError(_safe(str(error))) from None
        self._strays.update(contest.strays())
        paths = [Path(os.path.abspath(it.entry.path)).relative_to(contest.root) for it in entries]
        return [
            pytest.param(placed, id=escape_ci_commands(path.as_posix()))
            for placed, path in zip(entries, paths, strict=True)
        ]

    def heading(self) -> list[str]:
        strays = map(stray_notice, self._strays)
        return [f"seed: {self.seed}", *map(_safe, sorted(strays))]

    def for_test(self, placed: Placed) -> SimpleNamespace:
        return SimpleNamespace(check=partial(self._check, placed))

    def _check(self, placed: Placed, *, only_edges: bool = False) -> None:
        entry, contest, hole = placed
        try:
            run, python = _run(contest, hole, self.seed), main_python(contest)
            if only_edges and not run.edges:
                pytest.skip("this hole has no examples")
            run = replace(run, cases=tuple(run.edges)) if only_edges else run
            verdict = judge(Job(entry.under(run.hole.source), run, python), explain=True)
        except GolfError as error:  # It is the organiser's fault, and no entry should fail for it.
            pytest.exit(_safe(f"sudoku-golf: {error}"), returncode=2)
        if entry.path not in self._verdicts or not verdict.passed:
            self._verdicts[entry.path] = verdict
        if not verdict.passed:
            pytest.fail(report(verdict, hole), pytrace=False)

    def table(self) -> str:
        rows = sorted(
            (visible(v.hole.name), v.entry.score or 0, visible(Path(path).stem), v.status)
            for path, v in self._verdicts.items()
        )
        cells = [(hole, name, score or "", status) for hole, score, name, status in rows]
        return (
            escape_ci_commands(text_table(["Hole", "Entry", ">Bytes", "Verdict"], cells))
            if rows
            else ""
        )


@lru_cache(4)
def _run(contest: Contest, hole: str, seed: int) -> CaseSet:
    return make_case_set(contest.hole(hole), seed)


def _safe(message: str) -> str:
    return escape_ci_commands(visible(message))
