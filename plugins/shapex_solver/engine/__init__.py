"""The searches that serve any machines. Nothing here knows a game, or a machine by its name.

`search.py` is the way in. docs/architecture.md has a picture, and a glossary of the terms.
"""
