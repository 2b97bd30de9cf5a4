"""Bots and chance: all that the engine leaves out.

Start at `play.py` for one game. `lineup.py` says who plays, and `batches.py` shares out many games.
"""
