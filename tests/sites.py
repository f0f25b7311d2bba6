"""Builds sites, serves them, and plays on their pages as a visitor does."""

import shutil
import threading
from contextlib import contextmanager
from urllib.parse import quote

import pytest

from sudoku_golf.site import server_for
from support import golf

needs_npm = pytest.mark.skipif(not shutil.which("npm"), reason="needs npm")


def build(root, folder, *options, cache):
    return golf("site", folder, *options, cwd=root, env={"XDG_CACHE_HOME": str(cache)})


@contextmanager
def served(folder):
    """Yield the site's address, which is below the server's root."""
    with server_for(folder.parent, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{quote(folder.name)}/"
        finally:
            server.shutdown()


class Visit:
    """One hole's page, found by the roles and names that the manual promises."""

    def __init__(self, page, site, hole, query=""):
        self.page, self.errors = page, []
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.goto(f"{site}play/{quote(hole)}.html{query}")
        self.editor = page.get_by_role("textbox", name="Entry")
        self.author = page.get_by_role("textbox", name="Author")
        self.status = page.get_by_role("status")

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def wait(self):
        self.page.wait_for_selector("#stop[disabled]")
        return self.status.inner_text()

    def check(self, source=None):
        if source is not None:
            self.editor.fill(source)
        self.press("Check")
        return self.wait()

    def report(self):
        """The last report, without the page's own remarks."""
        return "\n\n".join(self.status.locator("h3, pre").all_text_contents()).strip()

    def ticket(self, author="Ann Lee (@ann)"):
        self.author.fill(author)
        with self.page.expect_download() as download:
            self.press("Download ticket")
        return download.value.path().read_bytes()
