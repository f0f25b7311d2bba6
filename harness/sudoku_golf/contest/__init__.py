"""A contest on disk: its settings, holes, notes, submissions, reviews, standings and page."""
