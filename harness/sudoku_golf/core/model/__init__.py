"""Plain data: records with small queries over them. Nothing here reads a file or runs code.

entry    one source file that competes in a hole
hole     one golf problem, with its rules and its cases
language a language that entries are written in, and a Python that they run on
outcome  what an entry did with one input
verdict  what the judge decided about one entry
"""
