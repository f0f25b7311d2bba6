"""A contest on disk, and what people do with it.

folder       `Contest`: where it is, and which holes and entries it has
settings     golf.toml, with `languages` for its part on those
holes/       loads a hole from its file
notes        an entry's note and its author
names        file names that every system can check out
locate       finds the contest and the hole that an entry's file belongs to
judging      sends entry files to the judge, on all cores
admission    the rules for getting into the contest, which `submit` and review/ both apply
sealing      the sealed file; `keys` has the organiser's keys, and `reveal` opens the files
backups      the lock, and the copies of whatever is replaced
scoreboard/  the standings, and the ways to show them
starter/     the files that `init` writes
"""
