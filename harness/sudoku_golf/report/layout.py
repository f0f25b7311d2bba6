"""A verdict as people read it, and as JSON."""

import os
import shlex
import subprocess
import textwrap
from itertools import zip_longest

from ..base.text import plural, visible, visible_lines, width
from ..contest.folder import hole_of
from ..model.hole import Result
from ..model.verdict import Fault, Raised, Verdict
from .diagnosis import diagnose, first_difference

_PANE = 37  # as wide as a drawing, so that two fit in 80 columns
_MOST_LINES = 22


def as_json(verdict: Verdict) -> dict[str, object]:
    fault = verdict.fault
    message = None
    if fault:
        what, *hints = diagnose(fault)
        message = f"{what}. {' '.join(hints)}" if hints else what
    return {
        "entry": verdict.entry.path,
        "hole": verdict.run.hole.name,
        "verdict": verdict.status,
        "bytes": verdict.entry.score,
        "chars": verdict.entry.chars,
        "cases": len(verdict.run.cases),
        "seed": verdict.run.seed,
        "sandbox": verdict.sandbox,
        "message": message,
        "input": fault and fault.board,
        "expected": fault and fault.expected,
        "actual": fault and fault.actual,
    }


def report(verdict: Verdict) -> str:
    """One line for a pass or a broken rule. Otherwise, all that it takes to mend the entry."""
    entry, fault = verdict.entry, verdict.fault
    heading = f"{verdict.status}  {visible(entry.path)}"
    if fault is None:
        return f"{heading}  {plural(entry.score or 0, 'byte')}"
    what, *hints = diagnose(fault)
    if fault.status == "invalid":
        return f"{heading}: {what}"
    paragraphs = [
        [line for hint in hints for line in textwrap.wrap(hint, 80)],
        _source_line(entry.text or "", fault.raised) if fault.raised else [],
        _input(fault),
        _results(fault),
        _printed(fault.printed),
        [f"Replay: {replay_command(verdict)}"],
    ]
    return "\n\n".join([f"{heading}: {what}", *("\n".join(lines) for lines in paragraphs if lines)])


def replay_command(verdict: Verdict) -> str:
    path, run = verdict.entry.path, verdict.run
    words = ["sudoku-golf", "check", f"./{path}" if path.startswith("-") else path]
    if run.hole.name != hole_of(path).name:
        words += ["--hole", run.hole.name]
    if run.count is not None:
        words += ["--cases", str(run.count)]
    words += ["--seed", str(run.seed)]
    return visible(subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))


def _source_line(text: str, raised: Raised) -> list[str]:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if not 1 <= raised.line <= len(lines):
        return []
    line = lines[raised.line - 1]
    column = len(line.encode()[: max(0, raised.offset)].decode(errors="ignore"))
    # A golfed line is long, so show only the part around the fault.
    before = ("…" if column > 35 else "") + visible(line[max(0, column - 35) : column])
    after = visible(line[column : column + 35]) + ("…" if len(line) > column + 35 else "")
    margin = f"line {raised.line}: "
    return [margin + before + after, " " * width(margin + before) + "^"]


def _input(fault: Fault) -> list[str]:
    if fault.board is None:
        return []
    clues = plural(81 - fault.board.count(0), "clue")
    return [f"Input ({clues}):", f"[{','.join(map(str, fault.board))}]"]


def _results(fault: Fault) -> list[str]:
    if fault.expected is None or fault.actual is None:
        return []
    if fault.wrong_type:
        return [f"Returned: {_clip(visible(str(fault.actual)), 160)}"]
    return _side_by_side(_as_text(fault.expected), _as_text(fault.actual))


def _as_text(result: Result) -> str:
    if isinstance(result, str):
        return result
    rows = (result[start : start + 9] for start in range(0, len(result), 9))
    return "\n".join(" ".join(map(str, row)) for row in rows)


def _side_by_side(expected: str, actual: str) -> list[str]:
    _, marked, column = first_difference(expected, actual)
    left, right = visible_lines(expected), visible_lines(actual)
    if actual.endswith("\n"):
        right[-2:] = [right[-2] + "␊"]
    pane = min(_PANE, max(len("expected"), *map(len, left)))
    lines = [f"    {'expected':{pane}}  actual"]
    for number, (wanted, got) in enumerate(zip_longest(left, right[:_MOST_LINES], fillvalue="")):
        sign = ">" if number == marked else " "
        lines.append(f"{sign}{number + 1:2} {wanted:{pane}}  {_clip(got, 2 * _PANE)}".rstrip())
        if number == marked:
            lines.append("    " + f"{'^':>{column + 1}}".ljust(pane + 2) + f"{'^':>{column + 1}}")
    if len(right) > _MOST_LINES:
        lines.append(f"    {'':{pane}}  … and {plural(len(right) - _MOST_LINES, 'more line')}")
    return lines


def _printed(printed: str) -> list[str]:
    if not printed:
        return []
    lines = printed.replace("\r\n", "\n").removesuffix("\n").split("\n")
    shown = [f"    {_clip(visible(line), 160)}" for line in lines[:_MOST_LINES]]
    return ["It printed:", *shown, *["    …"] * (len(lines) > _MOST_LINES)]


def _clip(line: str, length: int) -> str:
    return line if len(line) <= length else line[: length - 1] + "…"
