"""The play page's HTML, made of the replay's parts, and the bots' turns one action at a time."""

from collections import defaultdict
from functools import partial
from typing import Final

from flask import get_template_attribute, render_template

from analyzer.analysis.play_on.options import Option, amounts, is_plain
from analyzer.game.actions import HIDDEN_VERBS, NOBODY
from analyzer.game.cards import CardGame
from analyzer.game.cards.effect_words import effect_words
from analyzer.game.cards.fights import strength
from analyzer.game.cards.pending import COMMIT, TURN
from analyzer.game.replay import Step
from analyzer.game.state import State, state_of
from analyzer.game.story import Line
from analyzer.game.story.lines import lines_of
from analyzer.game.story.narrator import Narrator
from analyzer.game.story.timeline import ShownPosition
from analyzer.service.play.playing import Practice
from dashboards.board import board_svg
from dashboards.board.drawing import changing_parts
from dashboards.board.marks import marks
from dashboards.play.replies import Beat, Reply
from dashboards.replay.frames import Painter, scouted

_GROUPS: Final = {
    **dict.fromkeys(("play", "commit", "discard", "receive"), "hand"),
    **dict.fromkeys(("done", "ready", "decline"), "end"),
    **dict.fromkeys(("reserve", "refresh"), "more"),
    **dict.fromkeys(("move", "push"), "flights"),
    "buy": "market",
}


def render_screen(
    practice: Practice, reply: Reply, position: ShownPosition, story: list[Line]
) -> str:
    game, viewer = practice.table.game, practice.viewer
    groups: dict[str, dict[str, Option]] = defaultdict(dict)
    for key, option in practice.choices.items():
        groups[_group(option, game.pending.kind == TURN)][key] = option
    public = [line for line in story if line.kind != "hidden"]
    last = practice.table.steps[public[-1].step - 1].events if public else []
    choosing = practice.asked == viewer != NOBODY
    return render_template(
        "play/screen.html",
        practice=practice,
        reply=reply,
        header=practice.table.header,
        rules=game.book.cards,
        position=position,
        parts=Painter(game.board).panels(position, NOBODY if reply.over else game.board.seat),
        board=board_svg(game.board.map, position.state, last, scouted=scouted(position)),
        groups=groups,
        does=partial(_card_does, game),
        hand=game.crews[viewer].hand if choosing else [],
        has_the_turn=choosing and viewer == game.board.seat,
        strength=strength(game, viewer) if choosing and game.pending.kind == COMMIT else None,
        story=story,
        caption=public[-1:],
    )


def _card_does(game: CardGame, name: str) -> str:
    rule, card = game.book.cards[name], game.board.pack.card(name)
    if is_plain(game, name) and rule.strength == rule.maneuvers:
        return amounts(rule.crypto, rule.maneuvers)
    return effect_words(card.effect if card else "")


def _group(option: Option, in_turn: bool) -> str:
    if len(option.actions) != 1:
        return "first"
    (action,) = option.actions
    if action.verb == "scrap" and in_turn and not action.amount:
        return "more"
    return _GROUPS.get(action.verb, "deeds")


class Onlooker:
    """Watches what the table sees of the bots' turns, so that the page can show it at a pace."""

    def __init__(self, practice: Practice) -> None:
        self._practice = practice
        self._seen: list[tuple[Step, State]] = []
        practice.table.watch = self._watch

    def _watch(self, step: Step) -> None:
        table, verb = self._practice.table, step.action.verb
        if (verb not in HIDDEN_VERBS or verb == "challenge") and not table.is_person(step.seat):
            self._seen.append((step, state_of(table.game.board)))

    def beats(self, position: ShownPosition) -> list[Beat]:
        table = self._practice.table
        players, layout = table.header.players, table.game.board.map
        narrator, beats = Narrator(players), []
        caption = get_template_attribute("replay/lines.html", "caption")
        score = get_template_attribute("replay/parts.html", "score")
        shown: dict[str, str] = {}
        for step, state in self._seen:
            parts = changing_parts(layout, state, scouted(position))
            for seat, one in enumerate(state.players):
                role = "moving" if seat == step.seat else ""
                parts[f"score-{seat}"] = score(seat, one.name, one.influence, role)
            changed = {slot: str(html) for slot, html in parts.items() if shown.get(slot) != html}
            shown |= changed
            words = caption(lines_of(step, self._practice.viewer, narrator), players)
            beats.append(Beat(str(words), str(marks(layout, step.events)), changed))
        return beats
