"""The standings, and each way of showing them."""
