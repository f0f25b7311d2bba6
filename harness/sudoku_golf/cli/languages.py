import click

from ..contest.folder import find_contest
from ..contest.judging import main_python
from ..core.text import text_table, visible
from ..runtime.other.interpreters import search
from .terminal import print_out


@click.command("languages")
@click.option("--missing", is_flag=True, help="Print only the Debian packages to install.")
def command(missing: bool) -> None:
    """List the contest's languages, and their interpreters."""
    contest = find_contest()
    found = {
        language: main_python(contest).executable if language.is_python else search(language)
        for language in contest.settings.languages
    }
    if missing:
        for language, path in found.items():
            if language.package and not path:
                print_out(language.package)
        return
    rows = [
        (
            language.name,
            language.extension,
            "functions, programs" if language.is_python or language.driver else "programs",
            visible(path or f"missing: install {language.package or language.command[0]}"),
        )
        for language, path in found.items()
    ]
    print_out(text_table(["Language", "Files", "Holes", "Interpreter"], rows))
