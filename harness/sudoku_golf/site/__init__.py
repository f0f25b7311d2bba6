"""The contest as static web pages, on which the bench's own judge runs in Pyodide.

1. parts.py builds what every site shares, with npm, and caches it.
2. hole_files.py finds the files that a hole needs, and trial.py tries Python holes in Pyodide.
3. pages.py fills in templates/, and folder.py writes or serves the result.

web/ has the page's script. in_pyodide/ has the Python that runs in its two workers.
"""

from .folder import require_site_folder, server_for, write_site
from .pages import Site, build_site
from .parts import shared_parts
