"""Runs Python entries."""
