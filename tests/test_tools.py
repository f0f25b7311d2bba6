import subprocess
import sys

from sudoku_golf.model.entry import Entry
from support import ROOT, verdict_of


def test_the_index_search_finds_a_passing_entry_of_the_records_size():
    found = subprocess.check_output([sys.executable, ROOT / "tools/search_index.py"])
    assert Entry.from_bytes(found).score == 155
    assert verdict_of(found).passed
