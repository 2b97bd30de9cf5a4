"""Who is asking, and what they may do. Start at `access.py`, whose rules every route states."""
