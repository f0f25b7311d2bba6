"""The part of the bench that runs wherever Python does."""
