"""Cut a source into statements, and drop its comments and needless white space."""

import keyword
import re
from dataclasses import dataclass, field

from ..core.source.tokenizer import MAY_TOUCH_NUMBER, Span, spans

BLANK = Span(" ", "white space")  # a gap that must stay, and may be a space or a tab

_COMPOUND = {"if", "elif", "else", "for", "while", "def", "class", "with", "async"}
_COMPOUND |= {"try", "except", "finally", "match", "case"}


@dataclass
class Statement:
    """A simple statement, a decorator, or a compound statement's header with its colon."""

    depth: int
    tokens: list[Span] = field(default_factory=list)
    is_header: bool = False

    @property
    def text(self) -> str:
        return "".join(token.text for token in self.tokens)

    @property
    def is_simple(self) -> bool:
        return not self.is_header and self.tokens[0].text != "@"


def statements(text: str) -> list[Statement]:
    """Return the statements of a valid source, in order."""
    found: list[Statement] = []
    widths: list[int] = []  # the indentation of each open block
    for indent, tokens in _lines(text):
        width = len(indent.rpartition("\f")[2].expandtabs())
        widths = [*(it for it in widths if it < width), width]
        found += _split(tokens, len(widths) - 1)
    return [statement for statement in found if statement.tokens]


def _lines(text: str) -> list[tuple[str, list[Span]]]:
    """Return each logical line's indentation and tokens."""
    lines: list[tuple[str, list[Span]]] = []
    gap, brackets, in_string = "\n", 0, False
    for span in spans(text):
        if span.kind in ("white space", "comments") and not in_string:
            gap += span.text.replace("\\\n", " ") if span.kind == "white space" else ""
            continue
        if "\n" in gap and not brackets:
            lines.append((gap.rpartition("\n")[2], []))
        elif gap and _needs_blank(lines[-1][1][-1], span):
            lines[-1][1].append(BLANK)
        lines[-1][1].append(span)
        brackets += _bracket_change(span)
        gap, in_string = "", span.depth > 0
    return lines


def _bracket_change(token: Span) -> int:
    if token.kind != "syntax":
        return 0
    return int(token.text in ("(", "[", "{")) - int(token.text in (")", "]", "}"))


def _needs_blank(left: Span, right: Span) -> bool:
    if left.text.isdecimal() and right.text in MAY_TOUCH_NUMBER:
        return (left.text, right.text) == ("0", "or")
    if left.kind == "literals" and left.text[0] in ".0123456789":
        return right.text == "." or keyword.iskeyword(right.text)
    return bool(re.fullmatch(r"""(\w|[^\0-\x7f]){2}|''|"\"""", left.text[-1] + right.text[0]))


def _split(tokens: list[Span], depth: int) -> list[Statement]:
    """Split a logical line at its header's colon and at its semicolons."""
    found, brackets, lambdas = [Statement(depth)], 0, 0
    has_header = tokens[0].text in _COMPOUND
    for token, following in zip(tokens, [*tokens[1:], BLANK], strict=True):
        brackets += _bracket_change(token)
        text = token.text if token.kind == "syntax" and not brackets and not token.depth else ""
        is_colon = text == ":" and following.text != "="
        if text != ";":
            found[-1].tokens.append(token)
        if is_colon and has_header and not lambdas:
            found[-1].is_header, has_header, depth = True, False, depth + 1
        if text == ";" or found[-1].is_header:
            found.append(Statement(depth))
        lambdas += int(text == "lambda") - int(is_colon and lambdas > 0)
    return found
