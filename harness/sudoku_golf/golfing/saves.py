"""An entry's saves, as they happen."""

import os
from collections.abc import Iterator

from ..base.errors import GolfError
from ..contest.locate import load_named
from ..model.entry import Entry


def saves(path: str) -> Iterator[Entry]:
    """The entry as it is now, and again whenever its content has changed."""
    from watchfiles import watch

    last = load_named(path)
    yield last
    # The folder is watched, since many editors replace the file. The timeout catches a save that
    # raised no event, as on a network drive or while the last one was being judged.
    for _ in watch(
        os.path.dirname(os.path.realpath(path)),
        watch_filter=None,
        recursive=False,
        debounce=400,
        rust_timeout=500,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        try:
            entry = load_named(path)
        except GolfError:
            continue  # The editor has moved it aside, and will put it back.
        if entry.data and entry.data != last.data:
            yield (last := entry)
