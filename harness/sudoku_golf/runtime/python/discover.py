"""Find the other interpreters on this machine."""

import re
import subprocess
from functools import cache

from ...base.errors import GolfError
from ...model.python import OWN_PYTHON, SUPPORTED, Python

# What OWN_PYTHON holds, from another interpreter.
_DESCRIBE = """import json, os, sys
real = os.name == 'nt' and getattr(sys, '_base_executable', '') or os.path.realpath(sys.executable)
library = os.path.dirname(os.__file__)
print(json.dumps([real, sys.version_info[:2], sys.version, sys.base_prefix, library, sys.path]))
"""


def require_python(wanted: str) -> Python:
    """The interpreter that --python names."""
    if python := find_python(wanted):
        return python
    if _is_version(wanted):
        raise GolfError(f"Python {wanted} is not installed here; name its executable instead")
    raise GolfError(f"{wanted} is no Python that runs; give a version such as 3.12, or its path")


@cache
def find_python(wanted: str) -> Python | None:
    """By version or by executable. One that does not run, like an idle pyenv shim, is not found."""
    if wanted == OWN_PYTHON.version:
        return OWN_PYTHON._replace(option=wanted)
    executable = _discover(wanted) if _is_version(wanted) else wanted
    return _describe(executable, wanted) if executable else None


def _is_version(wanted: str) -> bool:
    return re.fullmatch(r"\d\.\d+(\.\d+)?", wanted) is not None


def _discover(version: str) -> str | None:
    import logging

    from python_discovery import get_interpreter

    logging.getLogger("python_discovery").setLevel(logging.CRITICAL)
    found = get_interpreter(f"cpython{version}")
    return found.system_executable if found else None


def _describe(executable: str, option: str) -> Python | None:
    import json

    try:
        answer = subprocess.run(
            [executable, "-I", "-S", "-c", _DESCRIBE],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=30,
        )
        real, (major, minor), build, prefix, library, path = json.loads(answer.stdout)
    except (OSError, ValueError, TypeError, subprocess.TimeoutExpired):
        return None
    if (major, minor) < (3, 11):
        raise GolfError(
            f"{option} is Python {major}.{minor}; the judge needs {SUPPORTED[0]} or later"
        )
    return Python(real, f"{major}.{minor}", build, prefix, library, tuple(path), option)
