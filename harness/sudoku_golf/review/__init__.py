"""Reviews a pull request.

1. proposal.py sorts the files that git lists as changed into entries, notes and others.
2. fair_play.py checks ownership, deadlines, sealing and names, and leaks.py looks for the plain
   source of a sealed entry.
3. findings.py judges the changed entries, and impact.py those that a changed hole affects.
4. summary.py writes the result as Markdown.
"""

from .findings import Review, review
from .summary import summary
