"""The card layer: hands, resources, markets and costs, on top of the board layer."""

from analyzer.game.cards.game import CardGame, new_game

__all__ = ["CardGame", "new_game"]
