"""Lists the files that a Python needs in order to import its standard library."""

import os

from ...core.model.python import Python
from ..child.audit import PACKAGE_FOLDERS
from .libraries import libraries_beside, needed_libraries, usual_folders


def python_files(python: Python) -> tuple[list[str], tuple[str, ...]]:
    """Return the paths that it must be able to read, and the modules to link before confinement.

    Nix and its like keep each library in a folder of its own. The loader gives up on such a
    folder if it may not `stat` it, so there the extension modules are linked in advance.
    """
    folders = [it for it in python.path if it.endswith("/lib-dynload") and os.path.isdir(it)]
    modules = [f"{folder}/{name}" for folder in folders for name in os.listdir(folder)]
    usual = usual_folders(python.prefix)
    linked = needed_libraries([python.executable, *modules])
    is_scattered = any(os.path.dirname(os.path.realpath(path)) not in usual for path in linked)
    # A rule for the standard library's whole folder would allow site-packages.
    names = set(os.listdir(python.library)) - PACKAGE_FOLDERS
    library = [f"{python.library}/{name}" for name in names]
    readable = [*library, *folders, *libraries_beside(python.prefix), *linked]
    return readable, tuple(modules) if is_scattered else ()
