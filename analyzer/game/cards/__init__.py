"""The card layer: hands, resources, markets and costs, on top of the board layer.

Start at `legality.py`, which pairs each legal action with its rule. `effects.py` has the words that
cards are written in, and `clauses.py` and `resolving.py` carry them out.
"""

from analyzer.game.cards.game import CardGame, new_game

__all__ = ["CardGame", "new_game"]
