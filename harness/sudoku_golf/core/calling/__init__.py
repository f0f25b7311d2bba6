"""Calls an entry. This runs in the entry's own interpreter."""
