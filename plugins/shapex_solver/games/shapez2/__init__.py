"""Shapez 2, with its pins, crystals and gravity. `game.py` is the way in."""
