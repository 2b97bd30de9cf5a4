"""Append-only Parquet under a manifest, the facts derived from it, and the one path to DuckDB."""

from analyzer.store.batch import Batch, prepare
from analyzer.store.catalog import StoredGame
from analyzer.store.filters import Filters
from analyzer.store.snapshot import Snapshot
from analyzer.store.store import Store

__all__ = ["Batch", "Filters", "Snapshot", "Store", "StoredGame", "prepare"]
