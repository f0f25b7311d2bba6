"""The entries' seed, and the byte-count table that ends a run."""

import pytest
from hypothesis import settings
from tabulate import tabulate

from sudoku_golf.base.text import visible
from sudoku_golf.model.run import fresh_seed

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--seed", type=int, default=fresh_seed(), help="replay the entries' cases")


def pytest_report_header(config):
    return f"seed: {config.getoption('seed')}"


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter, config):
    yield  # pytest's own summary comes first
    results = {}
    for outcome in ("passed", "failed"):
        for test in terminalreporter.stats.get(outcome, []):
            if scored := dict(test.user_properties).get("scored"):
                hole, name, score, status = scored
                results[hole, score or 0, visible(name)] = status
    if results:
        rows = [
            (hole, name, score or "", status)
            for (hole, score, name), status in sorted(results.items())
        ]
        terminalreporter.section(f"bytes (seed {config.getoption('seed')})")
        terminalreporter.line(tabulate(rows, ["Hole", "Entry", "Bytes", "Verdict"]))
