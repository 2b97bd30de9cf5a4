"""Games played in arms that differ in one thing.

`kinds.py` lists what can differ, `design.py` checks one experiment, and `trials.py` plays it.
"""
