"""Exports of apps that log plays. `bgg.py` and `bgstats.py` both end in `plays.py`."""
