"""Mechanical golfing: make a passing entry shorter, with the judge confirming each step."""

from ._search import shorten

__all__ = ["shorten"]
