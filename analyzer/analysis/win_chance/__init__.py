"""Each player's chance of winning after every turn, and the turns that moved it.

Start at `chances.py`. `features.py` and `model.py` are the model, and `learning.py` picks a
store's: its own, its pack's (`by_pack.py`) or the shipped one.
"""
