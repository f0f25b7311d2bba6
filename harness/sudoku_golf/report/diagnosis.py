"""Say in words what is wrong: where the results first differ, and which common slip it is."""

import re
from copy import deepcopy
from typing import Any

from ..base.text import clip, name_char, plural, visible
from ..model.fault import Fault
from ..model.hole import Hole
from ..model.values import first_difference, literal, trimmed_lines
from ..model.verdict import Verdict

_DEPENDENCE = {
    "earlier calls": "It depends on earlier calls: this {input} passes as the first call, but "
    "fails as call {call}. Look for a global, a default argument or an iterator that {f} changes, "
    "or for a use of chance.",
    "being first": "It fails as a process's first call, and passes later: "
    "{f} needs something that an earlier call leaves behind.",
    "hash seed": "It passes under other hash seeds, so it depends on the order of a set, "
    "on hash(), or on chance.",
}
_CONFINED = (
    "An entry may use only its own source and the standard library: "
    "no other package, file, program or network (rule 6)."
)
_EXCEPTION_HINTS = {
    "SystemExit": "An entry must not call exit(): {f} has to return its result.",
    "RecursionError": "Does the recursion reach its base case?",
    "ModuleNotFoundError": _CONFINED,
    "PermissionError": _CONFINED,
}
_NO_MORE_INPUT = {
    "stdin": "It read past the end of its standard input.",
    "argv": "There is no input() to read: the input is in sys.argv.",
}


def diagnose(verdict: Verdict) -> list[str]:
    """The fault in sentences, each safe for a terminal: what happened, then any hints."""
    hole, fault = verdict.hole, verdict.fault
    assert fault
    what = fault.reason
    if fault.raised and hole.is_program:
        what += f", and {fault.raised.summary}"
    if fault.raised and fault.raised.text not in ("", "None"):
        what += f": {fault.raised.text}"
    hints = [
        _pasted_sign(verdict),
        (hole.hooks.hint and hole.hooks.hint(fault)) or _slip(fault, hole),
        _difference(fault, hole) if fault.has_result and not fault.wrong_type else None,
    ]
    if fault.exit_status and not fault.raised:
        status = fault.exit_status
        hints.append(
            f"Its exit status was {status}." if status > 0 else f"It crashed with signal {-status}."
        )
    if fault.depends_on:
        words = {"input": hole.hooks.input_noun, "f": hole.function, "call": (fault.call or 0) + 1}
        hints.append(_DEPENDENCE[fault.depends_on].format(**words))
    return [visible(sentence) for sentence in (what, *hints) if sentence]


def compared(fault: Fault, hole: Hole) -> tuple[Any, Any]:
    """The expected and the actual result, less what the comparison ignores."""
    if hole.comparison == "lines" and isinstance(fault.actual, str):
        return trimmed_lines(fault.expected), trimmed_lines(fault.actual)
    return fault.expected, fault.actual


def parting(expected: str, actual: str) -> tuple[int, int, int]:
    """Where two texts first differ: the index, line and column, each from 0."""
    index = 0
    while index < len(expected) and expected[index] == actual[index : index + 1]:
        index += 1
    same = expected[:index]
    return index, same.count("\n"), len(same.rpartition("\n")[2])


def _difference(fault: Fault, hole: Hole) -> str | None:
    if hole.accept:
        return _refusal(fault, hole)
    expected, actual = compared(fault, hole)
    if hole.hooks.difference:
        return hole.hooks.difference(expected, actual)
    if (difference := first_difference(expected, actual)) is None:
        return None
    path, wanted, got = difference
    place = ["result" + "".join(f"[{_brief(key)}]" for key in path)] if path else []
    if type(wanted) is type(got) is str:
        index, line, column = parting(wanted, got)
        place.append(f"line {line + 1}, column {column + 1}")
        wanted, got = (
            name_char(text[index]) if index < len(text) else "the end of the text"
            for text in (wanted, got)
        )
        contrast = f"expected {wanted}, got {got}"
    else:
        contrast = _contrast(wanted, got)
    where = f" at {', '.join(place)}" if place else ""
    return f"First difference{where}: {contrast}."


def _refusal(fault: Fault, hole: Hole) -> str:
    assert hole.accept
    assert fault.case
    sentence = "This hole has many right answers, and does not accept that one."
    try:
        hole.accept(fault.case.args, deepcopy(fault.expected), deepcopy(fault.actual))
    except Exception as error:
        return f"{sentence} {error}."
    return sentence


def _contrast(wanted: Any, got: Any) -> str:
    kind = type(wanted)
    if kind is not type(got):
        return f"expected {_with_type(wanted)}, got {_with_type(got)}"
    if kind in (list, tuple):
        return f"expected {plural(len(wanted), 'item')}, got {len(got):,}"
    if kind in (dict, set, frozenset):
        noun = "key" if kind is dict else "member"
        ours, theirs = ({literal(key) for key in side} for side in (wanted, got))
        if missing := ours - theirs:
            return f"the {noun} {clip(min(missing), 60)} is missing"
        if extra := theirs - ours:
            return f"the {noun} {clip(min(extra), 60)} does not belong"
    return f"expected {_brief(wanted)}, got {_brief(got)}"


def _with_type(value: Any) -> str:
    return "None" if value is None else f"the {type(value).__name__} {_brief(value)}"


def _brief(value: Any) -> str:
    return clip(literal(value), 60)


def _pasted_sign(verdict: Verdict) -> str | None:
    """Terminals and pages show a control character as a sign, which is another character."""
    sign = re.search("[␀-␟␡]", verdict.entry.text or "")
    if not sign or (verdict.fault and sign[0] in literal(verdict.fault.expected)):
        return None
    code = 0x7F if sign[0] == "␡" else ord(sign[0]) - 0x2400
    return (
        f"The source holds {sign[0]}, which is only a picture of a control character. "
        f"Write \\x{code:02x}, or copy from `sudoku-golf bytes FILE --escaped`."
    )


def _slip(fault: Fault, hole: Hole) -> str | None:
    f = hole.function
    if fault.raised and fault.raised.name == "EOFError":
        return _NO_MORE_INPUT.get(hole.form, f"There is no input() to read: {f} gets arguments.")
    if fault.raised:
        return _EXCEPTION_HINTS.get(fault.raised.name, "").format(f=f)
    if fault.status == "timeout":
        slow = "slow work" if hole.is_program else "work that grows with every call"
        return f"Look for an endless loop, a sleep, or {slow}."
    if not fault.has_result:
        return None
    if hole.is_program and not fault.actual:
        return "It printed nothing. This hole wants a whole program, which prints its result."
    if fault.wrong_type == "NoneType" or (fault.actual is None and fault.expected is not None):
        return _no_result(fault, f)
    if isinstance(fault.expected, str):
        return _text_slip(fault, hole)
    is_lazy = fault.wrong_type in ("generator", "map", "zip", "filter", "range")
    return "Collect its items in a list: [*...]." if is_lazy else None


def _no_result(fault: Fault, f: str) -> str:
    as_printed = fault.expected if isinstance(fault.expected, str) else literal(fault.expected)
    printed_it = as_printed[:100] in fault.printed
    if fault.printed and (printed_it or not fault.has_return):
        return "It printed the result instead of returning it: use return, not print."
    if fault.has_return:
        return f"For this input {f} reaches no return, or returns None: follow each of its paths."
    return f"{f} needs a return statement."


def _text_slip(fault: Fault, hole: Hole) -> str | None:
    name = fault.wrong_type or type(fault.actual).__name__
    if name in ("list of str", "tuple", "generator", "map") or (
        name == "list" and "\n" in fault.expected
    ):
        return "If that is a list of lines, join them into one string: '\\n'.join(lines)."
    if name == "bytes":
        return "Decode the bytes into a str."
    if name != "str" or hole.comparison not in ("exact", "json"):
        return None
    actual = fault.actual
    repairs = (
        (actual.rstrip("\n"), "It has a final newline."),
        (actual.replace("\r\n", "\n"), "Its lines end in \\r\\n; join them with \\n alone."),
        (
            "\n".join(line.rstrip(" ") for line in actual.split("\n")),
            "It has spaces at the ends of lines.",
        ),
    )
    return next((hint for repaired, hint in repairs if repaired == fault.expected), None)
