"""The store's files: immutable segments of Parquet, and the manifest that lists them.

Start at `layout.py` for what lies where, and at `folder.py` for how a change is committed.
"""
