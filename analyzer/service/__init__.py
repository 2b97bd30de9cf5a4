"""The paths that the command, the dashboard and the Python API share.

`intake.py` is the way in for games and `exporting.py` the way out. `recording/` takes taps at the
table, and `simulation.py` lets bots fill a store.
"""
