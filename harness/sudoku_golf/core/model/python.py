"""An interpreter that entries run on."""

import os
import sys
from typing import NamedTuple

SUPPORTED = ("3.11", "3.12", "3.13", "3.14", "3.15")


class Python(NamedTuple):
    executable: str
    version: str  # such as "3.11"
    build: str  # its sys.version
    prefix: str
    library: str  # the standard library's folder
    path: tuple[str, ...]  # its sys.path
    option: str | None = None  # the value of --python that chooses it, if one is needed


# In a virtual environment of copies, the base executable may be another version. On Windows it is
# the only real one: the environment's own just starts it.
OWN_PYTHON = Python(
    getattr(sys, "_base_executable", "") if os.name == "nt" else os.path.realpath(sys.executable),
    "{}.{}".format(*sys.version_info),
    sys.version,
    sys.base_prefix,
    os.path.dirname(os.__file__),
    tuple(sys.path),
)
