"""Shapez 1, four of whose machines are the stock ones. `game.py` is the way in."""
