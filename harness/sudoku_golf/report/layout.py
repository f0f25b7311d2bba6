"""A verdict as people read it."""

import os
import shlex
import subprocess
import textwrap

from ..base.text import clip, escape_ci_commands, plural, visible, width
from ..model.case import Args
from ..model.entry import Entry, with_newlines
from ..model.fault import Fault, Raised
from ..model.hole import Hole
from ..model.values import literal
from ..model.verdict import Verdict
from .diagnosis import diagnose
from .difference import compared
from .panes import MOST_LINES, as_grids, side_by_side

FIXED = "only fixed examples, so a fresh seed proves nothing there"

_FEW_LINES = 3
_LONGEST_CALL = 10_000  # characters


def report(verdict: Verdict, implied_hole: str = "draw", *, brief: bool = False) -> str:
    """One line for a pass or a broken rule. Otherwise, all that it takes to mend the entry.

    `implied_hole` is the one that the entry is judged in without --hole.
    """
    entry, hole, fault = verdict.entry, verdict.hole, verdict.fault
    heading = f"{verdict.status}  {visible(entry.path)}"
    if verdict.python.option:
        heading += f" on Python {verdict.python.version}"
    if fault is None:
        return escape_ci_commands(f"{heading}  {plural(entry.score or 0, 'byte')}")
    what, *hints = diagnose(verdict)
    rows = _FEW_LINES if brief else MOST_LINES
    paragraphs = [[line for hint in hints for line in textwrap.wrap(hint, 80)]]
    if fault.status != "invalid":
        paragraphs += [
            _source_line(entry, fault.raised) if fault.raised else [],
            show_input(hole, fault.case.args) if fault.case else [],
            _results(fault, hole, rows),
            _printed(
                "Its standard error:" if hole.is_program else "It printed:", fault.printed, rows
            ),
            [f"This hole has {FIXED}."] if hole.is_fixed and not brief else [],
            [f"Replay: {_replay_command(verdict, implied_hole)}"],
        ]
    texts = ["\n".join(lines) for lines in paragraphs if lines]
    return escape_ci_commands("\n\n".join([f"{heading}: {what}", *texts]))


def show_input(hole: Hole, args: Args) -> list[str]:
    """A heading, and the input as Python to paste."""
    if hole.hooks.show_input:
        return hole.hooks.show_input(args)
    if hole.is_program and not args:
        return []
    if hole.form == "stdin":
        heading, code = "Standard input:", literal(args[0])
    elif hole.form == "argv":
        heading, code = "Arguments:", f"sys.argv[1:] = {literal(list(args))}"
    else:
        heading, code = "Call:", f"{hole.function}({', '.join(map(literal, args))})"
    if len(code) > _LONGEST_CALL:
        return [heading, clip(code, 400), "That is its start. `check --json` gives all of it."]
    return [heading, code]


def _replay_command(verdict: Verdict, implied_hole: str) -> str:
    path = verdict.entry.path
    words = ["sudoku-golf", "check", f"./{path}" if path.startswith("-") else path]
    if verdict.hole.name != implied_hole:
        words += ["--hole", verdict.hole.name]
    if verdict.python.option:
        words += ["--python", verdict.python.option]
    if verdict.count is not None:
        words += ["--cases", str(verdict.count)]
    words += ["--seed", str(verdict.seed)]
    return visible(subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))


def _source_line(entry: Entry, raised: Raised) -> list[str]:
    lines = with_newlines(entry.data.decode(entry.encoding, "replace")).lstrip("\ufeff").split("\n")
    if not 1 <= raised.line <= len(lines):
        return []
    line = lines[raised.line - 1]
    column = len(line.encode(errors="replace")[: max(0, raised.offset)].decode(errors="ignore"))
    # A golfed line is long, so show only the part around the fault.
    before = ("…" if column > 35 else "") + visible(line[max(0, column - 35) : column])
    after = visible(line[column : column + 35]) + ("…" if len(line) > column + 35 else "")
    margin = f"line {raised.line}: "
    variables = [f"where {visible(clip(raised.variables, 400))}"] if raised.variables else []
    return [margin + before + after, " " * width(margin + before) + "^", *variables]


def _results(fault: Fault, hole: Hole, rows: int) -> list[str]:
    if not fault.has_result:
        return []
    expected, actual = compared(fault, hole)
    returned = clip(visible(actual if fault.wrong_type else literal(actual)), 160)
    if fault.wrong_type and hole.hooks.returns:
        return [f"Returned: {returned}"]
    if show := hole.hooks.show_result:
        expected, actual = show(expected), show(actual)
    if not fault.wrong_type:
        are_texts = isinstance(expected, str) and isinstance(actual, str)
        if texts := (expected, actual) if are_texts else as_grids(expected, actual):
            return side_by_side(texts[0], texts[1], rows, mark=not hole.accept)
    return [f"Expected: {clip(literal(expected), 160)}", f"Returned: {returned}"]


def _printed(heading: str, printed: str, rows: int) -> list[str]:
    if not printed:
        return []
    lines = printed.replace("\r\n", "\n").removesuffix("\n").split("\n")
    shown = [f"    {clip(visible(line), 160)}" for line in lines[:rows]]
    return [heading, *shown, *["    …"] * (len(lines) > rows)]
