"""Print the input in capitals."""

from sudoku_golf import Hole

hole = Hole(str.upper, examples=[("é\n",), ("ab\n",)], form="stdin", compare="lines", seconds=2.5)
