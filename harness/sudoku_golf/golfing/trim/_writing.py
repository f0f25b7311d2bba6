"""Write a syntax tree as short source text that every supported Python can parse."""

import ast
import re
from contextlib import suppress
from typing import Any

from python_minifier.module_printer import ModulePrinter
from python_minifier.token_printer import TokenTypes

from ...core.source.scopes import names_in
from ...core.source.tokenizer import MAY_TOUCH_NUMBER, spans
from ._marks import replace_marks

_QUOTES = ("'", '"', "'''", '"""')
_NUMBER_THEN_KEYWORD = re.compile(rf"(?!0 or)\d+ ({'|'.join(MAY_TOUCH_NUMBER)})")


def write(tree: ast.Module) -> str:
    """Return the tree as text. Raise ValueError if Python 3.11 cannot express a string in it."""
    pieces = spans(replace_marks(_Printer(_QUOTES).text(tree), names_in(*ast.walk(tree))))
    texts = [piece.text for piece in pieces]
    for at, piece in enumerate(pieces):
        if piece.kind == "white space":
            needless = _NUMBER_THEN_KEYWORD.fullmatch("".join(texts[at - 1 : at + 2]))
            texts[at] = "" if needless else piece.text.replace("\t", " ")
    return "".join(texts)


class _Printer(ModulePrinter):
    """python-minifier's printer, changed to write strings with fewer escapes and valid in 3.11."""

    def __init__(self, quotes: tuple[str, ...]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.quotes = quotes

    def text(self: Any, node: ast.AST) -> str:
        self.visit(node)
        return str(self.code)

    def visit_Str(self: Any, node: Any) -> None:
        spellings = []
        for quote in self.quotes:
            with suppress(ValueError):
                spellings.append(self.literal(node, quote))
        if (text := min(spellings, key=len))[0].isalpha():
            self.printer.fstring(text)  # This adds a space between a keyword and the prefix.
        else:
            self.printer.append(text, TokenTypes.NonNumberLiteral)

    visit_Bytes = visit_JoinedStr = visit_Str

    def literal(self, node: Any, quote: str) -> str:
        if isinstance(node, ast.JoinedStr):
            prefix, body = "f", "".join(self.part(part, quote) for part in node.values)
        elif isinstance(node.value, bytes):
            prefix, body = "b", _escaped(node.value.decode("latin-1"), quote, "\x80-\xff")
        else:
            prefix, body = "", _escaped(node.value, quote)
        if self.quotes != _QUOTES and "\\" in body:
            raise ValueError("a backslash within a field")
        return prefix + quote + body + quote

    def part(self, node: Any, quote: str) -> str:
        """Write one part of an f-string: either literal text or a field."""
        if isinstance(node, ast.Constant):
            return re.sub("[{}]", r"\g<0>\g<0>", _escaped(str(node.value), quote))
        code = _Printer(tuple(q for q in self.quotes if quote not in q)).text(node.value)
        if quote in code or ("\n" in code and len(quote) == 1):
            raise ValueError("a field that would end its string")
        code = f"({code})" if isinstance(node.value, ast.NamedExpr) else code
        code += "!" + chr(node.conversion) if node.conversion > 0 else ""
        if node.format_spec:
            code += ":" + "".join(self.part(part, quote) for part in node.format_spec.values)
        return "{" + " " * code.startswith("{") + code + "}"


def _escaped(text: str, quote: str, must_escape: str = "\ud800-\udfff") -> str:
    """Add only the escapes that the text needs. A backslash that starts no escape is left alone."""
    text = re.sub(rf"\\(?=[\\\0\n\r'\"0-7abfnrtvxNuU{must_escape}]|\Z)", r"\\\\", text)
    text = re.sub(r"\0(?![0-7])", r"\\0", text)
    text = re.sub(rf"{quote[0]}(?={quote[1:]}|\Z)", r"\\\g<0>", text)
    must_escape += "\n" * (len(quote) == 1)
    return re.sub(rf"[\0\r{must_escape}]", lambda match: ascii(match[0])[1:-1], text)
