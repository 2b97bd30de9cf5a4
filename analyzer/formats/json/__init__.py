"""Logs as JSON and JSON Lines.

`log_data.py` is the shape, `reader.py` cuts a file into games, and `checks.py` judges each.
"""
