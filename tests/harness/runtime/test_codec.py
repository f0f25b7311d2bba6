import collections
import contextlib
import enum

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudoku_golf.core.calling import DEPTH_LIMIT, NotPlain, OverLimit, decode, encode
from sudoku_golf.core.judge import first_difference
from sudoku_golf.core.source import literal

ROOMY = 10**6
SCALARS = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(0, 255)
    | st.floats()
    | st.text(st.characters() | st.just("\ud800"))
    | st.binary()
)
KEYS = st.recursive(SCALARS, lambda keys: st.tuples(keys, keys) | st.frozensets(keys), max_leaves=3)
PLAIN = st.recursive(
    SCALARS | st.sets(KEYS),
    lambda items: st.lists(items) | st.lists(items).map(tuple) | st.dictionaries(KEYS, items),
    max_leaves=12,
)


@given(PLAIN)
def test_plain_data_crosses_with_its_types(value):
    assert first_difference(value, decode(encode(value, ROOMY))) is None


@given(PLAIN)
def test_a_literal_reads_back_as_the_value(value):
    assert first_difference(value, eval(literal(value))) is None


@given(
    st.binary(max_size=40) | st.lists(st.sampled_from([*b"ltezdLTsbifnyx\0\0\0\0\1\2"])).map(bytes)
)
def test_garbage_is_refused_or_is_plain_data(data):
    with contextlib.suppress(ValueError):
        value = decode(data)
        assert first_difference(value, decode(encode(value, ROOMY))) is None


@given(PLAIN, st.data())
def test_a_damaged_value_raises_nothing_but_value_error(value, data):
    encoded = bytearray(encode(value, ROOMY))
    at = data.draw(st.integers(0, len(encoded) - 1))
    for cut in (encoded[:at], encoded + b"n"):
        with pytest.raises(ValueError, match=r"cut short|left over"):
            decode(bytes(cut))
    encoded[at] = data.draw(st.integers(0, 255))
    with contextlib.suppress(ValueError):
        decode(bytes(encoded))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"l\xff\xff\xff\xff", "cut short"),
        (b"l\0\0\0\1" * 5000 + b"n\0\0\0\0", "too deep"),
        (b"e\0\0\0\1l\0\0\0\0", "cannot be hashed"),
        (b"f\0\0\0\1x", "unknown tag"),
    ],
)
def test_a_forged_value_is_refused(data, words):
    with pytest.raises(ValueError, match=words):
        decode(data)


def nested(depth):
    value = "x"
    for _ in range(depth):
        value = [value]
    return value


def test_the_depth_limit():
    assert decode(encode(nested(DEPTH_LIMIT), ROOMY)) == nested(DEPTH_LIMIT)
    with pytest.raises(NotPlain, match="levels deep"):
        encode(nested(DEPTH_LIMIT + 1), ROOMY)


@pytest.mark.parametrize("make", [lambda n: "x" * n, bytes, lambda n: [7] * n])
def test_the_size_limit(make):
    assert decode(encode(make(100), 100)) == make(100)
    with pytest.raises(OverLimit):
        encode(make(101), 100)


def test_a_value_that_doubles_at_each_level_is_cut_off():
    value = []
    for _ in range(150):
        value = [value, value]
    with pytest.raises(OverLimit):
        encode(value, 1000)


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize(
    "value",
    [
        collections.Counter("a"),
        collections.namedtuple("P", "x")(1),
        [1, enum.IntEnum("E", "a").a],
        {type("S", (str,), {})("k"): 1},
        bytearray(1),
        range(3),
        1j,
    ],
    ids=repr,
)
def test_what_only_looks_plain_is_refused(value, as_json):
    with pytest.raises(NotPlain, match="a value of type"):
        encode(value, ROOMY, as_json)


def test_as_json_writes_alike_what_json_holds_alike():
    assert encode(([True, 2.0], (3, 300.0, 0.5), {1: None}), ROOMY, True) == encode(
        [[1, 2], [3, 300, 0.5], {"1": None}], ROOMY
    )
