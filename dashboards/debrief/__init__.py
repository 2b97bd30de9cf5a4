"""Debriefs: of one game on its replay, and of one player across games. See `routes.py`."""
