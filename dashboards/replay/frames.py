"""Each position of a game as named pieces of HTML, which the page's script only has to swap.

So the first page and every later step are drawn by the same code, and the browser knows no rule.
"""

from collections import Counter
from typing import Any

from flask import get_template_attribute
from markupsafe import Markup

from analyzer.game.actions import NOBODY
from analyzer.game.names import SYSTEM_FAILURE
from analyzer.game.story.position import describe_sector
from analyzer.game.story.timeline import Position, Timeline
from dashboards.board.drawing import changing_parts
from dashboards.board.marks import marks


class Painter:
    """Draws the parts of one game's positions. Most steps change few, so it remembers them."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._board = timeline.game.board
        self._goal = timeline.game.pack.values["winning_influence"]
        self._drawn: dict[str, Markup] = {}

    def panels(self, position: Position) -> dict[str, Markup]:
        """All that changes with the position, except on the map."""
        state, cards, timeline, draw = position.state, position.cards, self._timeline, self._draw
        mover = NOBODY if state.over else timeline.game.log.turns[state.turn].seat
        parts = {
            "place": draw("place", state.round, *timeline.place_of(position.step), timeline.turns),
            "banks": draw("banks", state.banks, self._board.has_shell),
        }
        for number, sector in enumerate(state.sectors):
            parts[f"words-{number}"] = Markup.escape(describe_sector(state, sector))
        for seat, player in enumerate(state.players):
            role = "won" if player.name in state.winners else "moving" if seat == mover else ""
            parts[f"score-{seat}"] = draw("score", seat, player.name, player.influence, role)
            parts[f"standing-{seat}"] = draw("standing", seat, player, role, self._goal)
            parts[f"owned-{seat}"] = draw("owned", _gained(player.cards))
            if cards is not None:
                own = cards["players"][seat]
                purse = (cards["crypto"], cards["maneuvers"]) if seat == mover else None
                piles = [Counter(own[pile]) for pile in ("deck", "discard")]
                in_use = [own[pile] for pile in ("hand", "played", "reserve", "committed")]
                parts[f"hand-{seat}"] = draw("hand", *in_use, own["fortress_tokens"], purse)
                parts[f"piles-{seat}"] = draw("piles", *piles, own["ship_card"])
        if cards is not None:
            parts["piles"] = draw("t_market", cards["piles"])
            for number, market in enumerate(cards["markets"]):
                parts[f"market-{number}"] = draw("market", market)
            supplies = [cards[key] for key in ("hunt_deck", "fortress_tokens", "removed")]
            parts["supplies"] = draw("supplies", *supplies)
        return parts

    def _draw(self, macro: str, *values: object) -> Markup:
        key = repr((macro, values))
        if key not in self._drawn:
            self._drawn[key] = get_template_attribute("replay/parts.html", macro)(*values)
        return self._drawn[key]


def _gained(cards: dict[str, int]) -> dict[str, int]:
    """System Failures have a count of their own."""
    return {name: count for name, count in cards.items() if name != SYSTEM_FAILURE}


def scouted(position: Position) -> dict[str, list[int]]:
    """The difficulties of the Hunt tokens that the viewer has seen."""
    tokens = position.cards["hunt_tokens"] if position.cards else {}
    return {sector: [one for one in known if one] for sector, known in tokens.items()}


def film(timeline: Timeline, viewer: int) -> dict[str, Any]:
    """Every position. A frame gives, for each of `parts`, an index into `fragments`."""
    game, painter = timeline.game, Painter(timeline)
    layout = game.board.map
    fragments: dict[str, int] = {"": 0}
    parts: dict[str, Markup] = {}
    frames = []
    for position in timeline.positions(viewer):
        parts = changing_parts(layout, position.state, scouted(position)) | painter.panels(position)
        frames.append([fragments.setdefault(html, len(fragments)) for html in parts.values()])
    drawn = [marks(layout, step.events) for step in game.steps() if step.turn]
    steps = [0, *[fragments.setdefault(html, len(fragments)) for html in drawn]]
    return {"parts": list(parts), "fragments": list(fragments), "frames": frames, "marks": steps}
