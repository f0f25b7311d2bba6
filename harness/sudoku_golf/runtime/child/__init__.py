"""Runs an entry inside the child process.

It is imported as a top-level package, so it cannot import the rest of the harness. Every command
starts it several times, so it also imports as little of the standard library as it can.
"""
