"""The commands that draw and solve puzzles."""
