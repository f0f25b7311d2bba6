"""What the pytest plugin does once a test has asked for the contest's entries."""

import os
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pytest

from ..contest.folder import Contest, find_contest, stray_notice
from ..contest.judging import judge, main_python
from ..contest.locate import EntryFile, entries_of
from ..contest.names import stem_of
from ..core.errors import GolfError
from ..core.judge.plan import CaseSet, Job, fresh_seed, make_case_set
from ..core.model.verdict import Verdict
from ..core.report.verdict import Style, report
from ..core.text import escape_ci_commands, text_table, visible


class Suite:
    def __init__(self, seed: int | None) -> None:
        self.seed = fresh_seed() if seed is None else seed
        self._strays: set[Path] = set()
        self._verdicts: dict[str, Verdict] = {}

    def entries(self, folder: Path) -> list[Any]:
        """Return the entries of the contest that holds the test, as pytest parameters."""
        contest = find_contest(folder)
        if not contest.is_started:
            pytest.fail(f"there is no golf/ folder at or above {folder}", pytrace=False)
        try:
            entries = entries_of(contest)
        except GolfError as error:
            raise pytest.Collector.CollectError(_safe(str(error))) from None
        self._strays.update(contest.strays())
        paths = [Path(os.path.abspath(it.path)).relative_to(contest.root) for it in entries]
        return [
            pytest.param(file, id=escape_ci_commands(path.as_posix()))
            for file, path in zip(entries, paths, strict=True)
        ]

    def heading(self) -> list[str]:
        strays = map(stray_notice, self._strays)
        return [f"seed: {self.seed}", *map(_safe, sorted(strays))]

    def for_test(self, file: EntryFile) -> SimpleNamespace:
        return SimpleNamespace(check=partial(self._check, file))

    def _check(self, file: EntryFile, *, only_edges: bool = False) -> None:
        try:
            case_set = _case_set(file.contest, file.hole, self.seed)
            if only_edges and not case_set.edges:
                pytest.skip("this hole has no examples")
            case_set = replace(case_set, cases=tuple(case_set.edges)) if only_edges else case_set
            job = Job(file.entry(case_set.hole), case_set, main_python(file.contest))
            verdict = judge(job, explain=True)
        except GolfError as error:  # It is the organiser's fault, and no entry should fail for it.
            pytest.exit(_safe(f"sudoku-golf: {error}"), returncode=2)
        if file.path not in self._verdicts or not verdict.passed:
            self._verdicts[file.path] = verdict
        if verdict.status == "sealed":
            pytest.skip("the entry is sealed")
        if not verdict.passed:
            pytest.fail(report(verdict, Style(file.hole)), pytrace=False)

    def table(self) -> str:
        rows = sorted(
            (visible(v.hole.name), v.entry.score, visible(stem_of(Path(path).name)), v.status)
            for path, v in self._verdicts.items()
        )
        cells = [(hole, name, score or "", status) for hole, score, name, status in rows]
        return (
            escape_ci_commands(text_table(["Hole", "Entry", ">Bytes", "Verdict"], cells))
            if rows
            else ""
        )


@lru_cache(4)
def _case_set(contest: Contest, hole: str, seed: int) -> CaseSet:
    return make_case_set(contest.hole(hole), seed)


def _safe(message: str) -> str:
    return escape_ci_commands(visible(message))
