import pytest

from sudoku_golf.core.source import SOURCE_LIMIT, entry_from_text, read_entry


@pytest.mark.parametrize(
    ("data", "text", "score"),
    [
        (b"a", "a", 1),
        (b"a\n", "a", 1),
        (b"a\n\n", "a\n", 2),
        (b"a \n", "a ", 2),
        (b"\xef\xbb\xbfa\r\nb\r\n", "a\nb", 3),
        (b"\xef\xbb\xbf" * 2 + b"a", "\ufeffa", 4),
        (b"a\rb\r", "a\rb\r", 4),
        (b"a\r\r\nb", "a\r\nb", 4),
        ("#é═😀".encode(), "#é═😀", 10),
    ],
)
def test_only_what_editors_add_is_free(data, text, score):
    entry = read_entry(data)
    assert (entry.text, entry.score, entry.chars) == (text, score, len(text))


def test_the_source_limit_is_on_the_score():
    assert read_entry(b"\xef\xbb\xbf" + b"#" * SOURCE_LIMIT + b"\r\n").broken_rule is None
    assert "65,537 bytes" in read_entry(b"#" * (SOURCE_LIMIT + 1)).broken_rule


@pytest.mark.parametrize(
    ("data", "cause"),
    [("x".encode("utf-16"), "UTF-16"), (b"\n'\xe9'", "0xE9 on line 2"), (b"\xed\xa0\x80", "0xED")],
)
def test_a_file_that_is_not_utf8_has_no_score(data, cause):
    entry = read_entry(data)
    assert (entry.size, entry.chars) == (None, None)
    assert cause in entry.broken_rule


@pytest.mark.parametrize(
    "source",
    ["#coding:l1", "#!python\n# -*- coding: cp437 -*-", "\n\f#coding=u7", "#\r#coding:nonsense"],
)
def test_a_coding_line_for_another_encoding_is_refused(source):
    assert "coding line" in entry_from_text(source).broken_rule


@pytest.mark.parametrize(
    "source",
    ["#coding:u8", "#coding:UTF-8-unix", "x=1\n#coding:l1", "\n\n#coding:l1", "x='#coding:l1'"],
)
def test_what_python_reads_as_utf8_is_accepted(source):
    assert entry_from_text(source).broken_rule is None
