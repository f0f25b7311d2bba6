"""The tokens of a literal, in the syntax that Python, Java, C, JavaScript and JSON share."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .. import limits
from .fields import refusal, show
from .source import Source

# A bracket starts a literal unless it only holds a size or a remark: `[9]`, `(hard, 2024)`.
OPENING = re.compile(
    r"""[\[{](?![^\[\]{}"',:]{0,16}[\]}])"""
    r"""|\((?=\s*(?:$|[("'\#]|//|[0-9],\s*[0-9],|None,|(?:[0-9],\s*)None))"""
)

_STRING = r""" "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.)*+' """
_WORD = r"""(?:[^\s,;:=\[\]{}()"'\#/+\\]|(?<=e)\+)++"""
_TOKEN = re.compile(
    rf"""
      (?P<row>     \[ [0-9] (?:,?\ [0-9]|,[0-9]){{8}} \] )
    | (?P<comment> \#.* | //.* | /\*.*?\*/ | \\. )
    | (?P<long_comment> /\* )
    | (?P<open>    (?:(?:new\ +)?[A-Za-z][\w.<>!]*+ (?:(?:\[[0-9,]*\])+\ *)?)? [\[{{(] )
    | (?P<close>   [\]}})] )
    | (?P<key>     {_STRING} | {_WORD} ) \ *+ [:=]
    | (?P<string>  {_STRING} )
    | (?P<word>    {_WORD} )
    """,
    re.VERBOSE,
)
_CLOSERS = {"[": "]", "{": "}", "(": ")"}


class Token(NamedTuple):
    kind: str  # open, close, key, string, word, or row for nine plain digits in brackets
    text: str
    line: int


def scan(first_line: str, source: Source) -> Iterator[Token]:
    """The tokens from this line to the end of the line on which every bracket has closed."""
    brackets: list[Token] = []
    for token in _tokens(first_line, source, brackets):
        if token.kind == "open":
            brackets.append(token)
            if len(brackets) > limits.NESTING:
                raise refusal(token.line, f"nested more than {limits.NESTING} deep")
        elif token.kind == "close":
            if not brackets and token.text == ")":
                continue  # It ends a call that began on a line above the literal.
            if not brackets or _CLOSERS[brackets.pop().text[-1]] != token.text:
                raise refusal(token.line, f"{show(token.text)} matches no opening bracket")
        yield token
    if brackets:
        raise refusal(brackets[-1].line, f"{show(brackets[-1].text[-1])} is never closed")


def _tokens(first_line: str, source: Source, brackets: list[Token]) -> Iterator[Token]:
    line: str | None = first_line
    while line is not None:
        for match in _TOKEN.finditer(line):
            kind = match.lastgroup or ""
            if kind == "long_comment":
                line = _after_comment(source)
                break
            if kind != "comment":
                yield Token(kind, match[kind], source.number)
        else:
            line = next(source.lines, None) if brackets else None


def _after_comment(source: Source) -> str:
    start = source.number
    for line in source.lines:
        if "*/" in line:
            return line.partition("*/")[2]
    raise refusal(start, "this comment is never closed")
