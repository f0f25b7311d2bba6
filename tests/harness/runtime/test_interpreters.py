"""Other machines' interpreters: their versions and settings, and a contest's own changes."""

import re

from sudoku_golf import Hole
from support import DOUBLE, ROOT, contest_with, golf, judged_in, needs, write

ONE = '{"rules": {"form": "stdin"}, "all": [{"output": "1 2"}]}'


def printed(source, language):
    return judged_in(
        Hole(lambda: "?", examples=[()], form="stdin"), source, language=language
    ).fault


@needs("php")
def test_php_reads_none_of_the_machines_ini_files_and_keeps_its_usual_extensions():
    fault = printed(
        "<?=basename(php_ini_loaded_file()),php_ini_scanned_files(),ini_get('memory_limit'),"
        "ctype_digit('1'),extension_loaded('xdebug'),strlen(str_repeat('x',2e8));",
        "php",
    )
    assert (fault.actual, fault.printed) == ("golf_preload.ini-11200000000", "")


@needs("javascript")
def test_node_starts_without_complaint():
    fault = printed("console.log(1)", "javascript")
    assert (fault.actual, fault.printed) == ("1\n", "")


@needs("javascript")
@needs("perl")
def test_the_manuals_settings_give_say_and_print(tmp_path):
    tables = re.findall(r"(?s)```toml\n(.*?)```", (ROOT / "docs/languages.md").read_text("utf-8"))
    listed = 'languages = ["perl", "javascript"]\n'
    files = {"holes/one.json": ONE, "holes/double.py": DOUBLE, "golf.toml": listed + tables[-1]}
    files |= {"golf/one/a.pl": 'say"1 2"', "golf/one/b.js": "print(1,2)"}
    contest_with(tmp_path, files | {"golf/double/c.js": "function f(n){print(n);return n+n}"})
    assert golf("scoreboard", cwd=tmp_path).returncode == 0
    write(tmp_path / "golf.toml", listed)
    assert golf("scoreboard", cwd=tmp_path).stdout.count("not ranked") == 3
    assert re.search(r"perl .* 5\.\d+\.\d+ ", golf("languages", cwd=tmp_path).stdout)


@needs("lua")
def test_another_version_of_lua_is_named_and_no_entry_is_blamed(tmp_path):
    other = '[language.lua]\ncommand = ["lua5.4", "-e", "_VERSION=\'Lua 5.5\'", "{file}"]'
    files = {"golf.toml": f'languages = ["lua"]\n{other}', "holes/one.json": ONE}
    contest_with(tmp_path, files | {"golf/one/a.lua": 'print"1 2"'})
    done = golf("check", cwd=tmp_path)
    assert (done.returncode, "need 5.4, and" in done.stderr, "is 5.5" in done.stderr) == (2, 1, 1)
    assert golf("languages", "--missing", cwd=tmp_path).stdout == "lua5.4\n"


@needs("perl")
def test_a_failed_proof_shows_all_of_the_interpreters_words(tmp_path):
    broken = """[language.perl]\nproof = 'die"first line\\nlast line\\n"'"""
    files = {"golf.toml": f'languages = ["perl"]\n{broken}', "holes/one.json": ONE}
    done = golf("check", cwd=contest_with(tmp_path, files | {"golf/one/a.pl": "1"}))
    assert (done.returncode, done.stderr.endswith("it said: first line last line\n")) == (2, True)
