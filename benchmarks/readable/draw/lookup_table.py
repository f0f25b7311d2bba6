"""Work out each character of the 19 by 37 picture from its coordinates."""

import itertools

HEIGHT, WIDTH = 19, 37

# For each kind of line: left edge, filler, thin crossing, thick crossing, right edge.
GLYPHS = {
    "top": "╔═╤╦╗",
    "cells": "║ │║║",
    "thin": "╟─┼╫╢",
    "thick": "╠═╪╬╣",
    "bottom": "╚═╧╩╝",
}


def kind_of_line(y: int) -> str:
    if y == 0:
        return "top"
    if y == HEIGHT - 1:
        return "bottom"
    if y % 2 == 1:
        return "cells"
    return "thick" if y % 6 == 0 else "thin"


def kind_of_column(x: int) -> int:
    if x == 0:
        return 0
    if x == WIDTH - 1:
        return 4
    if x % 12 == 0:
        return 3
    if x % 4 == 0:
        return 2
    return 1


def f(puzzle: list[int]) -> str:
    canvas = []
    for y in range(HEIGHT):
        glyphs = GLYPHS[kind_of_line(y)]
        canvas.append([glyphs[kind_of_column(x)] for x in range(WIDTH)])

    for row, column in itertools.product(range(9), range(9)):
        digit = puzzle[9 * row + column]
        if digit != 0:
            canvas[2 * row + 1][4 * column + 2] = str(digit)

    return "\n".join("".join(characters) for characters in canvas)
