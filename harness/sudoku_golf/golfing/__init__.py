"""The golfer's tools: bytes, watch and trim."""
