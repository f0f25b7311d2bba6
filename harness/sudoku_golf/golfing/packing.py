"""Runs pack's search, and confirms its result with the judge."""

from collections.abc import Sequence

from ..contest import judge
from ..core.errors import GolfError
from ..core.judge import Job
from ..core.model import Entry, LoadedHole, Python
from ..core.source import inner_source, quick_pack, read_entry, source_to_pack

SECONDS = 5.0
_LEAST_PACKABLE = 70  # bytes. The wrapper alone has 63.


def why_not_packable(hole: LoadedHole) -> str | None:
    rules = hole.rules
    if rules.source != "bytes":
        return f'its rule source = "{rules.source}" allows no raw bytes; packing needs "bytes"'
    if rules.form == "def":
        return 'its rule form = "def" allows no def inside a string; packing needs another form'
    return None


def require_packable(hole: LoadedHole) -> None:
    if problem := why_not_packable(hole):
        raise GolfError(f"entries of the {hole.name} hole cannot be packed: {problem}")


def packed(job: Job, pythons: Sequence[Python], seconds: float = SECONDS) -> Entry:
    """Return the shortest packed form of a passing entry, or the entry if none is shorter.

    It passes the job on each of the Pythons on which the entry does.
    """
    from .pack import candidates  # `check` needs only `quick_size`, and not the search.

    def passes(entry: Entry, python: Python) -> bool:
        return judge(job._replace(entry=entry, python=python)).passed

    entry, rules = job.entry, job.case_set.hole.rules
    if entry.score < _LEAST_PACKABLE:
        return entry
    function = None if rules.is_program else rules.function
    for data in candidates(source_to_pack(entry), function, seconds):
        candidate = read_entry(data, entry.path, rules.source)
        if candidate.score >= entry.score:
            break
        failures = (python for python in pythons if not passes(candidate, python))
        if not any(python == job.python or passes(entry, python) for python in failures):
            return candidate
    return entry


def quick_size(entry: Entry, hole: LoadedHole) -> int | None:
    """Return the size that packing gives with no search, if that is allowed and shorter."""
    is_plain = entry.language.is_python and entry.text and not entry.broken_rule
    if not is_plain or entry.score < _LEAST_PACKABLE or why_not_packable(hole):
        return None
    if inner_source(entry) is not None:
        return None
    size = len(quick_pack(source_to_pack(entry).encode(errors="replace")))
    return size if size < entry.score else None
