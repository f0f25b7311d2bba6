"""Review a pull request: what it changes, whether that may be merged, and why in Markdown."""

from .findings import Review, review
from .summary import summary

__all__ = ["Review", "review", "summary"]
