"""The program that an entry runs in.

It starts as a package of its own, so it imports nothing from the rest of the harness. It starts
several times for every command, so it imports as little as it can from the standard library too.
"""
