"""A solver object that tracks what each region still lacks."""

from __future__ import annotations

import sys


class UnsolvableError(Exception):
    """The clues contradict each other."""


class Solver:
    def __init__(self, clues: list[int]) -> None:
        self.cells = clues.copy()
        self.missing = [set(range(1, 10)) for _ in range(27)]
        self.guesses = 0
        for position, digit in enumerate(clues):
            if digit > 0:
                self.place(position, digit)

    @staticmethod
    def regions_of(position: int) -> tuple[int, int, int]:
        row = position // 9
        column = position % 9
        return row, 9 + column, 18 + 3 * (row // 3) + column // 3

    def candidates(self, position: int) -> set[int]:
        row, column, box = self.regions_of(position)
        return self.missing[row] & self.missing[column] & self.missing[box]

    def place(self, position: int, digit: int) -> None:
        self.cells[position] = digit
        for region in self.regions_of(position):
            self.missing[region].remove(digit)

    def erase(self, position: int) -> None:
        for region in self.regions_of(position):
            self.missing[region].add(self.cells[position])
        self.cells[position] = 0

    def solve(self) -> bool:
        open_positions = [position for position in range(81) if not self.cells[position]]
        if not open_positions:
            return True
        position = min(open_positions, key=lambda p: len(self.candidates(p)))
        for digit in self.candidates(position):
            self.guesses += 1
            self.place(position, digit)
            if self.solve():
                return True
            self.erase(position)
        return False


def f(clues: list[int]) -> list[int]:
    solver = Solver(clues)
    if not solver.solve():
        raise UnsolvableError
    return solver.cells


def main() -> None:
    clues = [int(character) for character in sys.argv[1]]
    print("".join(map(str, f(clues))))


if __name__ == "__main__":
    main()
