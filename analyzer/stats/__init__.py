"""Questions about stored games. Start at `topics.py`, which has one call for each page.

`questions/` counts in DuckDB, `estimators/` says how sure that is, and `reports/` puts it in words.
"""
