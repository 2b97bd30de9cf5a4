"""The rules with their sources, and an owner's own pack.

Start at `routes.py`. `box_routes.py` is the editor, and `preview.py` shows what a save changes.
"""
