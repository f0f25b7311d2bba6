"""Read one line of words, and print their first letters as one word in capitals."""

from string import ascii_lowercase

from sudoku_golf import Hole


def initials(line):
    return "".join(word[0] for word in line.split()).upper()


def random_line(rng):
    lengths = [rng.randint(1, 8) for _ in range(rng.randint(1, 6))]
    words = ["".join(rng.choices(ascii_lowercase, k=length)) for length in lengths]
    return (" ".join(words) + "\n",)


hole = Hole(
    reference=initials,
    examples=[("portable network graphics\n",), ("a\n",)],
    generate=random_line,
    form="stdin",
)
