"""Plain data: an entry, a hole, a run of cases, a verdict."""
