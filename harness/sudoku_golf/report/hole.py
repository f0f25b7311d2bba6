"""A hole as a golfer wants it: its statement, its rules and an example."""

from ..base.text import clip, text_table, visible, visible_lines
from ..model.hole import Hole
from ..model.run import CaseSet
from ..model.values import literal
from ..runtime.python.child.rules import signature
from .layout import FIXED, show_input
from .panes import MOST_LINES

_FORMS = {
    "def": "a top-level `{signature}`",
    "callable": "`{function}` is bound to anything callable",
    "stdin": "a whole program, which reads standard input and prints its result",
    "argv": "a whole program, which reads sys.argv[1:] and prints its result",
}
_COMPARISONS = {
    "exact": "the same types and values, all the way down",
    "json": "equal as JSON: a tuple is a list, and True, 1 and 1.0 are alike",
    "lines": "text, less white space at the end of each line and of the whole",
    "accept": "the hole has many right answers, and decides for itself",
}
_SOURCES = {
    "utf-8": "a byte-order mark, the \\r of \\r\\n and a final newline are free",
    "bytes": "any file that Python runs, counted exactly as it is stored",
}


def describe_hole(run: CaseSet) -> str:
    hole, case = run.hole, run.cases[run.hole.hooks.example]
    names = {"function": hole.function, "signature": signature(hole.function, run.arity)}
    rules = [
        ("form", hole.form, _FORMS[hole.form].format(**names)),
        *[("function", hole.function, "the name that is called")] * (not hole.is_program),
        ("compare", hole.comparison, _COMPARISONS[hole.comparison]),
        ("source", hole.source, _SOURCES[hole.source]),
        (
            "seconds",
            f"{hole.seconds:g}",
            f"of CPU for {'each case' if hole.is_program else 'a run'}",
        ),
        ("cases", len(run.cases), FIXED if hole.is_fixed else "most of them new on each seed"),
    ]
    statement = [visible(line) for line in hole.statement.strip().splitlines()]
    paragraphs = [
        [f"The {visible(hole.name)} hole"],
        statement,
        [text_table(["Rule", "Value", "Meaning"], rules)],
        show_input(hole, case.args),
        ["Result:", *_result(hole, case.expected())],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def _result(hole: Hole, result: object) -> list[str]:
    result = hole.hooks.show_result(result) if hole.hooks.show_result else result
    if not (isinstance(result, str) and ("\n" in result or hole.is_program)):
        return [clip(literal(result), 4000)]
    lines = visible_lines(result.removesuffix("\n"))
    return [clip(line, 160) for line in lines[:MOST_LINES]] + ["…"] * (len(lines) > MOST_LINES)
