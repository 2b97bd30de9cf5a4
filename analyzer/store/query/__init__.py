"""Asking a store: `snapshot.py` is the one path to DuckDB.

`views.py` is what a query sees, and `filters.py` says which games are meant.
"""
