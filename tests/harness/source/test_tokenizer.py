import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sudoku_golf.core.source import Span, spans, totals


def of_kind(kind: str, text: str) -> list[str]:
    return [span.text for span in spans(text) if span.kind == kind]


def test_totals_count_utf8_bytes_by_kind():
    assert totals("def f(é):\n return'╔'*12 # ╗") == {
        "literals": 7,
        "names": 3,
        "syntax": 13,
        "white space": 4,
        "comments": 5,
    }


def test_empty_source_has_no_spans_and_every_total():
    assert spans("") == []
    assert list(totals("").values()) == [0] * 5


def test_keywords_are_syntax_and_builtins_are_names():
    assert spans("not len") == [
        Span("not", "syntax"),
        Span(" ", "white space"),
        Span("len", "names"),
    ]


@pytest.mark.parametrize(
    ("text", "literals"),
    [
        ("1if a else 0for", ["1", "0"]),
        ("1else", ["1"]),
        ("0x1for 1_0.e-3j+.5", ["0x1f", "1_0.e-3j", ".5"]),
        ("a1", []),
        (r"'a\'#'+Rb'\\'", [r"'a\'#'", r"Rb'\\'"]),
        ("'''a\n'b'''+''", ["'''a\n'b'''", "''"]),
        ("b'\x01\x0c\x1c'", ["b'\x01\x0c\x1c'"]),
        ("if'{a}'", ["'{a}'"]),
        ("'never closed\na", ["'never closed"]),
        ("'''never closed\na", ["'''never closed\na"]),
    ],
)
def test_literals_end_where_python_ends_them(text, literals):
    assert of_kind("literals", text) == literals


@pytest.mark.parametrize(
    ("text", "literals", "names"),
    [
        ("f'║{a or\" \"}│'", "f'║\" \"│'", ["a"]),
        ("f'{a or' '}'", "f'' ''", ["a"]),
        ("f'{{a}}{b!r:^{c}}'+d", "f'{{a}}^'", ["b", "c", "d"]),
        ("f'{a[b:c]}{ {d:e} }'", "f''", ["a", "b", "c", "d", "e"]),
        ("f'{a:#x}'", "f'#x'", ["a"]),
        (r"f'\N{SPACE}\'{a}'", r"f'\N{SPACE}\''", ["a"]),
        ("f'''{f'{a}'}\n'''", "f'''f''\n'''", ["a"]),
    ],
)
def test_the_fields_of_an_f_string_are_code(text, literals, names):
    assert "".join(of_kind("literals", text)) == literals
    assert of_kind("names", text) == names


def test_a_continued_line_is_white_space():
    assert of_kind("white space", "a=\\\n 1") == ["\\\n "]


def test_deep_nesting_is_no_obstacle():
    assert totals("f'{" * 20_000)["syntax"] == 20_000


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.text() | st.text("frb'\"{}():!\\\n #0.e╔"))
def test_any_text_is_covered_exactly(text):
    assert "".join(span.text for span in spans(text)) == text
    assert sum(totals(text).values()) == len(text.encode())
