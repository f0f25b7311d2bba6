import os
from contextlib import suppress

import pytest

with suppress(ModuleNotFoundError):  # The entries' tests run without the `test` extra.
    from hypothesis import settings

    settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
    settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--seed", dest="golf_seed", type=int, help="the same as --golf-seed")


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    """No test sees the passes that the user's commands, or another test's, have remembered."""
    cache = tmp_path_factory.getbasetemp() / "caches" / os.urandom(8).hex()
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    return cache
