"""Watching a game while it is recorded, by a link that needs no sign-in.

Start at `routes.py`. `scene.py` draws what viewers see, and `keys.py` lets a link open its replay.
"""
