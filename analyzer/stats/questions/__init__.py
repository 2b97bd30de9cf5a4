"""One module for each topic. Each takes a `Scope`, counts in SQL, and gives a typed result.

`sectors.py` answers the question of Wreck Bay.
"""
