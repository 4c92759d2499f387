"""The `shapex` command line."""
