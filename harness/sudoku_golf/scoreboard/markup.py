"""Turns users' text into HTML that runs nothing and loads nothing."""

import re
from html import escape

from markdown_it import MarkdownIt

from ..contest.notes import note_text
from ..core.text import clip, visible_name

_LONGEST_NOTE = 50_000  # characters
_MARKDOWN = MarkdownIt("js-default", {"html": False, "maxNesting": 20}).disable("image")


def line(text: str) -> str:
    """Return the text on one line."""
    return escape(visible_name(text))


def lines(text: str) -> str:
    """Return the text with its line ends, for an element that keeps them."""
    return escape(_visible_lines(text))


def note(data: bytes) -> str:
    """Render a note's Markdown. Raw HTML stays text, and an image becomes a link."""
    tokens = _MARKDOWN.parse(_visible_lines(clip(note_text(data), _LONGEST_NOTE)))
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = "h4"  # below the page's own
        for link in (child for child in token.children or [] if child.type == "link_open"):
            # A relative link would lead nowhere, since the page is a file on its own.
            is_web = re.match(r"(?i)https?://", str(link.attrs["href"]))
            link.attrs = link.attrs | {"rel": "nofollow noreferrer"} if is_web else {}
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _visible_lines(text: str) -> str:
    return visible_name(re.sub(r"\r\n?", "\n", text), keep="\n\t")
