"""The search for few buildings in shapez 1. `search.py` is the way in, and has the overview."""
