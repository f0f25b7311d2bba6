"""The test bench: holes, judge, scoreboard and the `sudoku-golf` command.

Programs use it through the command line and `check --json`. Its modules are internal.
"""

__version__ = "1.0.0"
