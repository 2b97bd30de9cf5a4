"""What experiments found. Start at `result.py`, the shape of a result.

`runs.py` runs and keeps them, `findings.py` reads their trials, `verdicts.py` and `labels.py` put
a result into words, and `leading.py` picks the one that a sector's page shows.
"""
