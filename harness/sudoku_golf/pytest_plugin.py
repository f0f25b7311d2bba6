"""The pytest plugin: a test that takes `golf_entry` runs once for every entry of every hole.

pytest loads this in every project, so it imports the bench only when a test asks for the fixture.
"""

from collections.abc import Generator
from typing import Any

import pytest

_SUITE = pytest.StashKey[Any]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("sudoku-golf")
    group.addoption("--golf-seed", type=int, metavar="N", help="replay the golf entries' cases")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "golf_entry" in metafunc.fixturenames:
        from .cli.suite import Suite

        config = metafunc.config
        if _SUITE not in config.stash:
            config.stash[_SUITE] = Suite(config.getoption("golf_seed"))
        entries = config.stash[_SUITE].entries(metafunc.definition.path.parent)
        metafunc.parametrize("golf_entry", entries, indirect=True)


@pytest.fixture
def golf_entry(request: pytest.FixtureRequest) -> Any:
    """One entry of the contest. Its check() fails the test with the judge's report."""
    return request.config.stash[_SUITE].for_test(request.param)


def pytest_report_collectionfinish(config: pytest.Config) -> list[str]:
    return config.stash[_SUITE].heading() if _SUITE in config.stash else []


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> Generator[None]:
    yield  # pytest's own summary comes first
    if _SUITE in config.stash and (table := config.stash[_SUITE].table()):
        terminalreporter.section(f"bytes (seed {config.stash[_SUITE].seed})")
        terminalreporter.line(table)
