from hypothesis import given
from hypothesis import strategies as st

from sudoku_golf.core.frames import Frame, FrameReader

PRINTED_LIMIT = 4096
MARKER = bytes(range(100, 116))
NOISE = st.binary(max_size=40) | st.just(MARKER[:-1])


@given(st.lists(st.tuples(st.binary(max_size=40), NOISE)), NOISE, st.integers(1, 99))
def test_frames_survive_any_printing_and_any_chunking(sent, after, size):
    stream = b"".join(
        noise + MARKER + b"r" + len(payload).to_bytes(4) + bytes(8) + payload
        for payload, noise in sent
    )
    stream += after
    reader = FrameReader(MARKER, 1000, PRINTED_LIMIT)
    frames = [f for at in range(0, len(stream), size) for f in reader.feed(stream[at : at + size])]
    assert frames == [Frame(b"r", payload, noise) for payload, noise in sent]
    assert reader.leftover() == after


def test_only_the_start_of_a_flood_is_kept():
    reader = FrameReader(MARKER, 1000, PRINTED_LIMIT)
    for _ in range(100):
        assert not list(reader.feed(b"x" * 10_000))
    assert reader.leftover() == b"x" * PRINTED_LIMIT
