"""The command line: the only code that prints or exits. Each command is a module here."""

import io
import os
import sys
from importlib import import_module

import click

from .. import __version__
from ..errors import GolfError, Refusal
from ..text import visible

_COMMANDS = ("check", "submit", "scoreboard", "draw", "solve", "watch", "bytes", "trim")
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


class _Commands(click.Group):
    """Imports a command only when it is called, so that each starts fast."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> None:
        """Turn whatever stops a command into one line and an exit status."""
        from sudoku_board import BoardError

        try:
            try:
                super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            _drop_output()
            ctx.exit(_PIPE_CLOSED)
        except (GolfError, BoardError, OSError) as error:
            click.echo(f"sudoku-golf: {visible(str(error))}", err=True)
            _drop_output()
            ctx.exit(1 if isinstance(error, Refusal) else 2)


def _drop_output() -> None:
    """If standard output is broken, keep Python from complaining of it as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="sudoku-golf", message="%(prog)s %(version)s")
def cli() -> None:
    """Judge and rank code-golf entries that draw a Sudoku board; draw and solve puzzles."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli(prog_name="sudoku-golf")
