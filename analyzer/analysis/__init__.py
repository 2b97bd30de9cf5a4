"""Why a game was won: `win_chance/`, `what_if/` and `experiments/`.

For one game, start at `win_chance/chances.py`.
"""
