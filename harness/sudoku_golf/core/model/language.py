"""A language that entries are written in. runtime/other/languages.py declares the built-in ones."""

from typing import NamedTuple


class Language(NamedTuple):
    name: str
    extension: str
    command: tuple[str, ...] = ()  # "{file}" is the entry, and a case's arguments follow
    aliases: tuple[str, ...] = ()  # other names under which its interpreter may be installed
    package: str = ""  # Debian's name for it
    # Patterns of the files and folders that it must be able to read, besides shared libraries.
    # "{prefix}" is the folder above the interpreter's own, and "{program}" is its name.
    reads: tuple[str, ...] = ("{prefix}/lib/{program}*", "{prefix}/share/{program}*")
    environment: tuple[tuple[str, str], ...] = ()
    proof: str = ""  # a program that prints "ok", to show that it works inside the sandbox
    chance: str = "rand|shuf|time"  # a regular expression for the signs of chance in a source
    driver: str = ""  # the file in runtime/other/ that calls a function, if there is one
    reserved_memory: int = 0  # bytes of data that it reserves at its start, and does not use
    largest_int: int = 10**4000  # that crosses to a function and back exactly

    @property
    def is_python(self) -> bool:
        return not self.command


PYTHON = Language("python", ".py")
