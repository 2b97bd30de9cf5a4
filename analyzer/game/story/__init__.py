"""A game in plain words, told from the engine's events.

Start at `lines.tell`. `clauses` has the words for each event, and `narrator` makes sentences of
them. `summary` and `history` look back on a whole game, and `timeline` finds a place in one.
"""

from analyzer.game.story.lines import Line, tell

__all__ = ["Line", "tell"]
