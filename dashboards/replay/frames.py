"""Each position of a game as named pieces of HTML, which the page's script only has to swap.

So the first page and every later step are drawn by the same code, and the browser knows no rule.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from flask import get_template_attribute
from markupsafe import Markup

from analyzer.game.actions import NOBODY
from analyzer.game.board import Board
from analyzer.game.events import InfluenceChanged
from analyzer.game.names import SYSTEM_FAILURE
from analyzer.game.pack import Pack
from analyzer.game.story.history import corrections, makeup
from analyzer.game.story.position import describe_sector
from analyzer.game.story.timeline import ShownPosition, Timeline
from analyzer.words import say, term
from dashboards.board.drawing import changing_parts
from dashboards.board.marks import marks
from dashboards.web.language import current_language


class Painter:
    """Draws the panels of one game's positions. Most steps change few, so it keeps the last."""

    def __init__(
        self, board: Board, corrected: Sequence[tuple[int, InfluenceChanged]] = ()
    ) -> None:
        self._corrected = corrected
        self._pack = board.pack
        self._has_shell = board.has_shell
        self._parts: dict[str, Markup] = {}
        self._values: dict[str, tuple[object, ...]] = {}

    def panels(self, position: ShownPosition, mover: int) -> dict[str, Markup]:
        """All that changes with the position, except on the map."""
        state, draw = position.state, self._draw
        goal = self._pack.values["winning_influence"]
        draw("banks", state.banks, self._has_shell)
        for number, sector in enumerate(state.sectors):
            draw(f"words-{number}", describe_sector(state, sector))
        for seat, player in enumerate(state.players):
            role = "won" if player.name in state.winners else "moving" if seat == mover else ""
            draw(f"score-{seat}", seat, player.name, player.influence, role)
            corrected = sum(
                one.change
                for step, one in self._corrected
                if one.seat == seat and step <= position.step
            )
            sources = makeup(player.sector_influence, player.tokens, corrected)
            draw(f"standing-{seat}", seat, player, sources, role, goal, self._has_shell)
            draw(f"owned-{seat}", _gained(player.cards))
        if position.cards is not None:
            self._draw_cards(position.cards, mover)
        return self._parts.copy()

    def replay_panels(self, position: ShownPosition, timeline: Timeline) -> dict[str, Markup]:
        state = position.state
        self._draw("place", state.round, *timeline.place_of(position.step), timeline.turns)
        mover = NOBODY if state.over else timeline.game.log.turns[state.turn].seat
        return self.panels(position, mover)

    def _draw_cards(self, cards: dict[str, Any], mover: int) -> None:
        for seat, own in enumerate(cards["players"]):
            purse = (cards["crypto"], cards["maneuvers"]) if seat == mover else None
            in_use = [own[pile] for pile in ("hand", "played", "reserve", "committed")]
            self._draw(f"hand-{seat}", *in_use, own["fortress_tokens"], purse)
            self._draw(f"piles-{seat}", own["deck"], own["discard"], own["ship_card"])
        markets = [(term(one["sector"]), one["cards"], one["deck"]) for one in cards["markets"]]
        markets.append((say("T market"), cards["piles"], None))
        language = current_language().code
        for number, (name, offers, deck) in enumerate(markets):
            offered = tuple([tuple(offer.items()) for offer in offers])
            self._parts[f"market-{number}"] = _market(name, offered, deck, self._pack, language)
        self._draw("supplies", cards["hunt_deck"], cards["fortress_tokens"], cards["removed"])

    def _draw(self, slot: str, *values: object) -> None:
        """The slot `hand-2` is drawn by the macro `hand`."""
        if self._values.get(slot) != values:
            macro = get_template_attribute("replay/parts.html", slot.partition("-")[0])
            self._values[slot], self._parts[slot] = values, macro(*values)


@lru_cache(maxsize=512)
def _market(
    name: str, offers: tuple[Any, ...], face_down: int | None, pack: Pack, _language: str
) -> Markup:
    """Kept between requests: markets seldom change, and took a third of a practice move's time."""
    macro = get_template_attribute("replay/parts.html", "market")
    return Markup(macro(name, [dict(offer) for offer in offers], face_down, pack))


def _gained(cards: dict[str, int]) -> dict[str, int]:
    """System Failures have a count of their own."""
    return {name: count for name, count in cards.items() if name != SYSTEM_FAILURE}


def scouted(position: ShownPosition) -> dict[str, list[int]]:
    """The difficulties of the Hunt tokens that the viewer has seen."""
    tokens = position.cards["hunt_tokens"] if position.cards else {}
    return {sector: [one for one in known if one] for sector, known in tokens.items()}


def film(timeline: Timeline, viewer: int) -> dict[str, Any]:
    """Every position. A frame gives, for each of `parts`, an index into `fragments`."""
    game, painter = timeline.game, Painter(timeline.game.board, corrections(timeline.game))
    layout = game.board.map
    fragments: dict[str, int] = {"": 0}
    parts: dict[str, Markup] = {}
    frames = []
    for position in timeline.positions(viewer):
        parts = changing_parts(layout, position.state, scouted(position))
        parts |= painter.replay_panels(position, timeline)
        frames.append([fragments.setdefault(html, len(fragments)) for html in parts.values()])
    drawn = [marks(layout, step.events) for step in game.steps() if step.turn]
    steps = [0, *[fragments.setdefault(html, len(fragments)) for html in drawn]]
    return {"parts": list(parts), "fragments": list(fragments), "frames": frames, "marks": steps}
