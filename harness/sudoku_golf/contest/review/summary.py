"""Writes a review as Markdown, for the summary of a GitHub job."""

import re

from ...base.text import fenced, listed, markdown, text_table
from ...report.verdict import Style, report
from ..folder import HOLES
from ..holes.discover import JSON_LINES
from ..holes.from_folder import ANSWERS, INPUT, STATEMENT
from ..names import short
from .findings import Finding, Review

_HEADINGS = ("Entry", "Author", "Verdict", ">Bytes", ">Change", ">Rank to be")
_MOST_FILES = 50
_DATA = (".json", JSON_LINES, INPUT, *ANSWERS, f"/{STATEMENT}")


def summary(review: Review) -> str:
    if review.problems:
        blocks = ["## Not ready to merge", _bullets(review.problems)]
    else:
        blocks = ["## Ready to merge" if review.findings else "## No entry is changed"]
    if review.undo_scoreboard:
        blocks += [
            "To take the scoreboard out, run this in the contest's folder, then commit and push:",
            fenced("\n".join(review.undo_scoreboard), "sh"),
        ]
    if review.findings:
        findings = sorted(review.findings, key=lambda finding: finding.edit.path)
        blocks.append(text_table(_HEADINGS, map(_cells, findings), "pipe"))
    verdicts = [finding.verdict for finding in review.findings if finding.verdict]
    blocks += [fenced(report(v, Style(v.hole.name)), "text") for v in verdicts if not v.passed]
    if verdicts:
        versions = [python.version for python in review.pythons]
        missing = listed(review.missing_pythons)
        missing = missing and f" Not installed: {missing}."
        blocks.append(f"Judged on Python {listed(versions)}, seed {review.seed}.{missing}")
    if any(finding.verdict and not finding.edit.now.author for finding in review.findings):
        blocks.append(
            "An entry with no author earns no points, and anyone may change it. "
            "To claim one, put `Author: YOUR-LOGIN` in NAME.md beside NAME.py."
        )
    for path in review.strays[:_MOST_FILES]:
        blocks.append(
            f"**Not judged:** {markdown(path)} belongs to no hole. Is its folder misspelt?"
        )
    if files := review.other_files:
        more = [f"and {len(files) - _MOST_FILES:,} more"] if files[_MOST_FILES:] else []
        blocks += ["### Other files that came along", _bullets(files[:_MOST_FILES] + more)]
    if any(path.startswith(f"{HOLES}/") and not path.lower().endswith(_DATA) for path in files):
        blocks.append(
            "**A hole's code runs unconfined**, for everyone who judges this contest, "
            "and it could have changed this review. Read it before you merge."
        )
    return "\n\n".join(blocks)


def _bullets(items: list[str]) -> str:
    """Return a Markdown list, escaped so that a name like "# x" or "1. x" stays plain text."""
    escaped = (re.sub(r"^(\d*)([-+#.)])", r"\1\\\2", markdown(item).lstrip()) for item in items)
    return "\n".join(f"- {item}" for item in escaped)


def _cells(finding: Finding) -> list[object]:
    edit, verdict, old_score, rank = finding
    author = edit.now.author or edit.existing.author
    names: list[object] = [markdown(edit.path), markdown(short(author))]
    if verdict is None:
        return [*names, "removed" if edit.now.source is None else "note only", "", "", ""]
    score = verdict.entry.size
    change = "new" if old_score is None else "" if score is None else f"{score - old_score:+}"
    return [*names, verdict.status, "" if score is None else score, change, rank or ""]
