"""Parquet exports, with one row a game.

`reader.py` leaves the unpacking to `child.py`, a process that may be killed. `writer.py` writes.
"""
