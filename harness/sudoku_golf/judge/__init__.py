"""Attempts, verdicts, and the narrowing of a fault."""
