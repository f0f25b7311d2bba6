"""Cuts a source into statements, and lays them out with no comment or needless white space."""

import keyword
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from ..core.source import Span, spans

_BLANK = Span(" ", "white space")  # a gap that must stay
_MAY_TOUCH_NUMBER = ("and", "else", "for", "if", "in", "is", "not", "or")
_COMPOUND = {"if", "elif", "else", "for", "while", "def", "class", "with", "async"}
_COMPOUND |= {"try", "except", "finally", "match", "case"}

Option = dict[int, str]  # the text that one way of writing gives to some tokens, by their index
Choice = list[Option]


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


def without_white_space(text: str) -> str:
    """Return a valid source in its shortest layout. White space inside an f-string stays."""
    tokens, choices = lay_out(statements(text))
    texts = {at: token.text for at, token in enumerate(tokens)}
    for joined, on_lines in choices:
        # New lines are easier to read, so they win a tie.
        texts |= min(on_lines, joined, key=lambda option: len("".join(option.values())))
    return "".join(texts.values())


def statements(text: str) -> list[Statement]:
    """Return the statements of a valid source, in order."""
    found: list[Statement] = []
    widths: list[int] = []  # the indentation of each open block
    for indent, tokens in _lines(text):
        width = len(indent.rpartition("\f")[2].expandtabs())
        widths = [*(it for it in widths if it < width), width]
        found += _split(tokens, len(widths) - 1)
    return [statement for statement in found if statement.tokens]


def lay_out(program: list[Statement]) -> tuple[list[Span], list[Choice]]:
    """Return the tokens with each statement on its own line, and the choices to join lines."""
    tokens: list[Span] = []
    starts = []  # the index of the separator before each statement
    for statement in program:
        starts.append(len(tokens))
        tokens += [Span(_new_line(statement) if tokens else "", "white space"), *statement.tokens]
    return tokens, list(_separator_choices(program, starts))


def _new_line(statement: Statement) -> str:
    return "\n" + " " * statement.depth


def _separator_choices(program: list[Statement], starts: list[int]) -> Iterator[Choice]:
    """Yield each choice between semicolons and new lines, in that order."""
    kinds = [(statement.is_simple, statement.depth) for statement in program]
    for (is_simple, depth), run in groupby(range(len(program)), lambda at: kinds[at]):
        if not is_simple:
            continue
        first, *rest = run
        new_line, after = _new_line(program[first]), first + len(rest) + 1
        ends_block = after == len(program) or program[after].depth < depth
        is_whole_block = depth > 0 and program[first - 1].depth < depth and ends_block
        if is_whole_block:  # It may stand on its header's line.
            joined = {starts[first]: ""} | {starts[n]: ";" for n in rest}
            yield [joined, dict.fromkeys(joined, new_line)]
        else:
            yield from ([{starts[n]: ";"}, {starts[n]: new_line}] for n in rest)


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
            lines[-1][1].append(_BLANK)
        lines[-1][1].append(span)
        brackets += _bracket_change(span)
        gap, in_string = "", span.depth > 0
    return lines


def _bracket_change(token: Span) -> int:
    if token.kind != "syntax":
        return 0
    return int(token.text in ("(", "[", "{")) - int(token.text in (")", "]", "}"))


def _needs_blank(left: Span, right: Span) -> bool:
    """Return true if Python would read the two tokens differently with nothing between them."""
    if left.kind == "literals" and left.text[0] in ".0123456789":
        if right.text in _MAY_TOUCH_NUMBER:  # `0or` starts an octal number, and `0x1f` is one.
            return bool(re.fullmatch("(?i)0 or|0x.* [aef].*", f"{left.text} {right.text}"))
        return right.text == "." or keyword.iskeyword(right.text)
    if right.text[0] in "'\"" and left.text[-1] == right.text[0]:
        # An empty string and one more quote would open a triple quote.
        return len(left.text.lstrip("bfrtuBFRTU")) <= 2
    return bool(re.fullmatch(r"(\w|[^\0-\x7f]){2}", left.text[-1] + right.text[0]))


def _split(tokens: list[Span], depth: int) -> list[Statement]:
    """Split a logical line at its header's colon and at its semicolons."""
    found, brackets, lambdas = [Statement(depth)], 0, 0
    has_header = tokens[0].text in _COMPOUND
    for token, following in zip(tokens, [*tokens[1:], _BLANK], strict=True):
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
