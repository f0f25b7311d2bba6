"""A verdict in words, and as JSON."""
