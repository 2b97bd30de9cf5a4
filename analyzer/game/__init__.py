"""The rules of the game. Nothing here touches a file, a clock or a random number.

Start at `actions.py`, which declares the verbs, then `log.py` and `replay.py`. `rules/` is the
board that the table sees, `cards/` adds hands and costs, and `story/` tells what happened.
"""
