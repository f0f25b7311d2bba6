"""A contest on disk.

folder      `Contest`: where it is, and which holes and entries it has
settings    golf.toml
names       file names that every system can check out
notes       an entry's note and its author
sealing     the sealed file, and the organiser's keys
entry_file  reads an entry's file, and finds its contest and its hole
judging     sends entry files to the judge, on all cores
cache       remembers which entries have passed
backups     the lock, and the copies of whatever is replaced
git         what a revision holds, and how the working tree differs from it
"""

from .backups import (
    BACKUPS,
    backup_files,
    backup_home,
    locked,
    remove_temporary_files_in,
    require_no_key,
    rewrite,
    write_with_backup,
)
from .entry_file import (
    EntryFile,
    entries_of,
    home_of,
    implied_hole,
    locate,
    read_named,
    read_note,
    stored_file,
)
from .folder import ENTRIES, HOLES, Contest, find_contest, folder_of, stray_notice
from .git import Change, Repository
from .judging import (
    SCOREBOARD_SEED,
    contest_pythons,
    job_for,
    judge,
    judge_cached,
    judge_files,
    main_python,
    pythons_for,
)
from .names import (
    SEALED,
    VOID,
    as_utf8,
    folded,
    path_problem,
    plain_name,
    problem_on_windows,
    problem_with,
    short,
    stem_of,
)
from .notes import author_key, author_of, note_text, similar_authors, with_author
from .sealing import Label, Sealed, Void, new_key, read_private_key, read_sealed, seal
from .settings import SETTINGS, Settings, parse_settings, parse_time, show_time
