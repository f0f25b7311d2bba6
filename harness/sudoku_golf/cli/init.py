from pathlib import Path

import click

from ..contest.backups import clear_drafts_in
from ..contest.folder import Contest
from ..contest.settings import SETTINGS
from ..core.files import display_path
from ..starter import FOLDERS, missing_files, pinned_source
from .terminal import print_err, print_out


@click.command("init")
@click.option(
    "--github",
    is_flag=True,
    help="Add workflows that review pull requests and keep the scoreboard.",
)
@click.option(
    "--install-from",
    "given",
    metavar="URL@COMMIT",
    help="Where to install the bench from.  [default: where this copy came from, if that is git]",
)
@click.option("--no-sudoku", is_flag=True, help="Leave out the built-in holes, draw and solve.")
def command(github: bool, given: str | None, no_sudoku: bool) -> None:
    """Start a contest here. It overwrites nothing."""
    contest, source = Contest(Path.cwd()), pinned_source(given)
    files = missing_files(contest, github, source, sudoku=not no_sudoku)
    clear_drafts_in(contest, [contest.root / name for name in FOLDERS])
    contest.write(files)
    for path in sorted(files):
        print_out(f"Wrote {display_path(path)}")
    if not files:
        print_err("Nothing is missing here.")
    if not source and contest.root / "README.md" in files:
        print_err("This copy does not know its own git URL. Put that in README.md.")
    if github and source and not source.startswith("git+https:"):
        print_err("GitHub can install only from a public https URL. Put one in the two workflows.")
    if github and _is_below_repository(contest.root):
        print_err("GitHub runs only the workflows in a repository's top folder, which this is not.")
    if github:
        print_err(
            "On GitHub, the review of a first-time contributor's pull request waits for your "
            "approval, which you give on that pull request."
        )
    if no_sudoku and Contest(contest.root).settings.built_in_holes:
        print_err(
            f"{SETTINGS} exists already, and is left alone. "
            "Set built_in_holes = false in it, above any [table]."
        )
    if github and Contest(contest.root).settings.submit_writes_scoreboard:
        print_err(f"Set submit_writes_scoreboard = false in {SETTINGS}, or pull requests conflict.")


def _is_below_repository(folder: Path) -> bool:
    return not (folder / ".git").exists() and any((up / ".git").exists() for up in folder.parents)
