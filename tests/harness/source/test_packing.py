"""The packed form: writing it, and reading it without running it."""

import ast
import warnings
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sudoku_golf.core.errors import GolfError
from sudoku_golf.core.source import UNPACKED_LIMIT, quick_pack, stream_literal, unpack, wrap

AWKWARD = st.lists(st.sampled_from([*b"\\\\''\"\"\n\r\0 07nxN#\x0c\x1a\x85\xff"])).map(bytes)
ANY_BYTES = AWKWARD | st.binary(max_size=300)


def deflated(source, level=9, window=-15):
    compressor = zlib.compressobj(level, zlib.DEFLATED, window)
    return compressor.compress(source) + compressor.flush()


def what_python_runs(packed):
    seen = []
    with warnings.catch_warnings(action="ignore"):
        exec(packed, {"exec": seen.append})
    return seen[0]


@settings(max_examples=600)
@given(ANY_BYTES)
def test_python_reads_a_literal_back_as_its_bytes(stream):
    with warnings.catch_warnings(action="ignore"):
        [statement] = ast.parse(b"#coding:L1\n" + stream_literal(stream)).body
    assert statement.value.value.encode("latin-1") == stream


@settings(max_examples=400)
@given(ANY_BYTES, st.sampled_from([0, 9]))
def test_packing_and_unpacking_any_source_gives_it_back(source, level):
    """At level 0 the stream holds the source's own bytes, however awkward they are."""
    packed = wrap(deflated(source, level))
    assert unpack(packed) == what_python_runs(packed) == source


@pytest.mark.parametrize("size", [600, 16_383, 16_385, 60_000])
def test_a_long_source_may_repeat_from_far_back(size):
    half = b"".join(b"%d," % (n * n * 7919 % 10007) for n in range(size))[: size // 2]
    source = (half * 3)[:size]
    assert what_python_runs(quick_pack(source)) == source


SOURCE = b"p=lambda g:g[::-1]"
RAW, WHOLE = (stream_literal(deflated(SOURCE, window=window)) for window in (-15, 15))


@pytest.mark.parametrize(
    ("wrapper", "literal", "before"),
    [
        (b'import zlib\nexec(zlib.decompress(bytes(%s,"L1"),~9))', RAW, b""),
        (b"import zlib;exec(zlib.decompress(%s.encode('l1')))\n", WHOLE, b""),
        (b"from zlib import*\r\nexec(decompress(bytes(map(ord,%s)),-15))", RAW, b""),
        (b"import zlib,re\nexec(zlib.decompress(bytes(%s,'latin-1'),-9))", RAW, b"import re\n"),
        (
            b"import re,zlib as z\nexec(z.decompress(bytes(%s,'L1')).decode())",
            WHOLE,
            b"import re\n",
        ),
        (b"exec(__import__('zlib').decompress(%s))", repr(zlib.compress(SOURCE)).encode(), b""),
    ],
)
def test_the_usual_wrappers_are_read(wrapper, literal, before):
    assert unpack(b"#coding:L1\n" + wrapper % literal) == before + SOURCE


@pytest.mark.parametrize("data", [SOURCE, b"", b"exec(zlib.decompress(open('x').read()))"])
def test_other_files_are_not_packed(data):
    assert unpack(data) is None


def test_the_limit_and_damage_are_named():
    assert len(unpack(wrap(deflated(b"#" * UNPACKED_LIMIT)))) == UNPACKED_LIMIT
    with pytest.raises(GolfError, match="more than 1 MiB"):
        unpack(wrap(deflated(b"#" * (UNPACKED_LIMIT + 1))))
    with pytest.raises(GolfError, match="cut short"):
        unpack(quick_pack(SOURCE).replace(RAW, stream_literal(deflated(SOURCE)[:-3])))


def test_a_wrapper_with_no_coding_line_is_utf8():
    packed = quick_pack(SOURCE * 9).decode("latin-1").removeprefix("#coding:L1\n").encode()
    assert (packed.isascii(), unpack(packed), what_python_runs(packed)) == (
        False,
        *[SOURCE * 9] * 2,
    )


@pytest.mark.parametrize(
    ("head", "module", "source"),
    [
        (b"import zlib as z\n", b"z.", b"p=z.crc32"),
        (b"from zlib import*\n", b"", b"p=crc32"),
        (b"import re,zlib\n", b"zlib.", b"p=zlib.crc32"),
    ],
)
def test_the_wrappers_import_stays_if_the_source_needs_it(head, module, source):
    call = b"exec(%sdecompress(%r))" % (module, zlib.compress(source))
    assert unpack(head + call) == head + source


def test_a_source_that_imports_zlib_itself_comes_back_as_it_is():
    assert unpack(quick_pack(source := b"import zlib\np=zlib.crc32")) == source
