"""What other moves would have brought, found by letting bots play on.

`moves.py` compares the moves of one position, and `review.py` a whole game's.
"""
