"""Turns entry files into jobs for the judge, and runs those on all cores."""

from collections import Counter
from collections.abc import Generator, Sequence
from functools import partial

from ..core.judge.plan import CaseSet, Job, make_case_set
from ..core.judge.verdicts import judge
from ..core.model.python import OWN_PYTHON, SUPPORTED, Python
from ..core.model.verdict import Verdict
from ..runtime.pythons import find_python
from ..runtime.scheduler import Pool, cores
from .folder import Contest
from .locate import EntryFile

# The scoreboard's seed never changes, so that the same entries always give the same page.
SCOREBOARD_SEED = 81


def job_for(file: EntryFile, seed: int, count: int | None = None) -> Job:
    case_set = make_case_set(file.contest.hole(file.hole), seed, count)
    return Job(file.entry(case_set.hole), case_set, main_python(file.contest))


def judge_files(
    files: Sequence[EntryFile],
    seed: int,
    *,
    count: int | None = None,
    pythons: Sequence[Python] = (),
    explain: bool = False,
    use_cache: bool = False,
    built: CaseSet | None = None,
) -> Generator[Verdict, None, None]:
    """Yield a verdict for each file and each of `pythons`, in order.

    A hole is loaded for its first file and dropped after its last, so memory stays flat. `built`
    is one hole's case set for this seed, if the caller has made it already.
    """
    if use_cache:
        from .cache import cached_pass, judge_cached

    left = Counter((file.contest, file.hole) for file in files)
    case_sets = {key: built for key in left if built and key[1] == built.hole.name}
    is_alone = len(files) == 1 and len(pythons) <= 1
    # One more than there are cores fills the gaps in which a child waits for the judge.
    with Pool[Verdict](cores() + 1) as pool:
        for file in files:
            key = file.contest, file.hole
            if key not in case_sets:
                case_sets[key] = make_case_set(file.contest.hole(file.hole), seed, count)
            left[key] -= 1
            case_set = case_sets[key] if left[key] else case_sets.pop(key)
            for python in pythons_for(file, pythons):
                job = Job(file.entry(case_set.hole), case_set, python)
                work = partial(judge_cached if use_cache else judge, job, explain=explain)
                if known := use_cache and cached_pass(job):
                    pool.add(known)
                elif is_alone:
                    pool.add(work())  # Its own batches then use all the cores.
                else:
                    pool.start(partial(work, stop=pool.stop))
            yield from pool.results()
        yield from pool.results(wait=True)


def pythons_for(file: EntryFile, pythons: Sequence[Python]) -> Sequence[Python]:
    """Return one Python for each time that the file is judged. Other languages are judged once."""
    return pythons if pythons and file.language.is_python else [main_python(file.contest)]


def main_python(contest: Contest) -> Python:
    """Return the running Python, unless the contest leaves it out and another is installed."""
    versions = contest.settings.pythons
    if versions is SUPPORTED or OWN_PYTHON.version in versions:
        return OWN_PYTHON
    found = next(filter(None, map(find_python, sorted(versions))), OWN_PYTHON)
    return found._replace(option=None)


def contest_pythons(contest: Contest) -> tuple[list[Python], list[str]]:
    """Return the Pythons that an entry must pass on, main one first, and the missing versions."""
    main = main_python(contest)
    versions = sorted(set(contest.settings.pythons) - {main.version})
    others = {version: find_python(version) for version in versions}
    missing = [version for version, python in others.items() if python is None]
    return [main, *filter(None, others.values())], missing
