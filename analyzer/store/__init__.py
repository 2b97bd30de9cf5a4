"""Append-only Parquet under a manifest, the facts derived from it, and the one path to DuckDB.

Start at `store.py`. `segments/` is the files, `facts/` what is derived from the games, `query/` and
`sandbox/` the ways to ask, and `maintenance/` the repairs.
"""

from analyzer.store.batch import Batch, prepare
from analyzer.store.catalog import StoredGame
from analyzer.store.query.filters import Filters
from analyzer.store.query.snapshot import Snapshot
from analyzer.store.store import Store

__all__ = ["Batch", "Filters", "Snapshot", "Store", "StoredGame", "prepare"]
