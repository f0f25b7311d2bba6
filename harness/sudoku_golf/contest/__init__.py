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
