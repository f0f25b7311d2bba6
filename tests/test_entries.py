"""Every entry against its hole. `-k LOGIN` picks a golfer's, and `--golf-seed N` replays a run.

These tests are parametrized. `pytest_generate_tests` in sudoku_golf/pytest_plugin.py runs each test
that takes `golf_entry` once for every entry under golf/. `pytest --collect-only` lists them.
"""


def test_edge_cases(golf_entry):
    golf_entry.check(only_edges=True)


def test_random_cases(golf_entry):
    """The whole run, exactly as `sudoku-golf check` judges it."""
    golf_entry.check()
