"""Errors, whole-file writes and safe text: what every other folder stands on."""
