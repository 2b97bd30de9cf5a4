"""Users' own SQL, read-only and within limits.

Start at `running.py`, which hands the query to `child.py`. `rules.py` says what it may be made of.
"""
