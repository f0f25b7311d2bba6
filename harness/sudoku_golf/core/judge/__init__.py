"""Decides whether an entry is right. It asks a runtime for outcomes, and starts no process itself.

1. plan.py makes a `CaseSet` for a hole and a seed, and splits it into batches.
2. verdicts.py has `judge`, which takes a `Job` through those batches.
3. batch.py runs one batch, and compare.py turns each outcome into a pass or a `Fault`.
4. shrink.py and draws.py look for a smaller failing input, for the report.

once.py runs a single input for `run`. values.py finds where two values differ.
portable.py checks that a hole can be played in another language.
cache.py stores passes, so that ranking one entry need not judge all the others again.
"""
