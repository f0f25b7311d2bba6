"""The program that runs in an entry's process. Like core/calling/, it imports very little."""
