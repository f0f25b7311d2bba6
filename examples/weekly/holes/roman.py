"""Write a number from 1 to 3999 in Roman numerals."""

from sudoku_golf import Hole

SHAPES = ["", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac"]


def roman(n):
    places = zip(f"{n:04}", ["M??", "CDM", "XLC", "IVX"], strict=True)
    return "".join(SHAPES[int(d)].translate(str.maketrans("abc", signs)) for d, signs in places)


hole = Hole(
    reference=roman,
    examples=[(1,), (4,), (3999,)],
    generate=lambda rng: (rng.randint(1, 3999),),
)
