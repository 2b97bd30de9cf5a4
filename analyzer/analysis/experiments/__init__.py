"""What experiments found. Start at `result.py`, the shape of a result.

`runs.py` runs and keeps them, and `findings.py` reads their trials.
"""
