"""Search for the shortest packed form of a source. The caller checks each result with the judge.

1. `statements` cuts the source up, and `naming` finds its variables with `source.scopes`.
2. `drafts` writes the same program with other names, another layout and other quotes.
3. `search` walks among the drafts, with zlib's size as a quick estimate.
4. `tuning` finds the best deflate block for the best draft. `steps` and `block` know the format.
"""

from .search import candidates

__all__ = ["candidates"]
