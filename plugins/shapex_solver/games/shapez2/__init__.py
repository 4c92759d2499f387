"""The strategy for the machines of shapez 2."""
