"""Every entry against its hole. `pytest -k NAME` picks one, and `--golf-seed N` replays a run."""


def test_edge_cases(golf_entry):
    golf_entry.check(only_edges=True)


def test_random_cases(golf_entry):
    """The whole run, exactly as `sudoku-golf check` judges it."""
    golf_entry.check()
