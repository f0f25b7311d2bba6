"""Say in words what is wrong."""

from ..base.text import visible
from ..model.verdict import Verdict
from .difference import describe_difference
from .hints import common_slip, pasted_sign

_DEPENDENCE = {
    "earlier calls": "It depends on earlier calls: this {input} passes as the first call, but "
    "fails as call {call}. Look for a global, a default argument or an iterator that {f} changes, "
    "or for a use of chance.",
    "being first": "It fails as a process's first call, and passes later: "
    "{f} needs something that an earlier call leaves behind.",
    "hash seed": "It passes under other hash seeds, so it depends on the order of a set, "
    "on hash(), or on chance.",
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
        pasted_sign(verdict),
        (hole.hooks.hint and hole.hooks.hint(fault)) or common_slip(fault, hole),
        describe_difference(fault, hole) if fault.has_result and not fault.wrong_type else None,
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
