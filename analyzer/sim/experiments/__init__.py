"""Games played in arms that differ in one thing. `design.py` says what, and `trials.py` plays."""
