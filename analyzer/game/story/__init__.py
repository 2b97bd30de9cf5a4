"""A game in plain words, told from the engine's events."""

from analyzer.game.story.lines import Line, tell

__all__ = ["Line", "tell"]
