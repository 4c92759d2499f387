"""The two built-in games."""
