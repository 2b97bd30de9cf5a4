"""What viewers see of a recording. It is drawn once for each change, however many watch."""

import hashlib
import threading
from functools import lru_cache
from itertools import groupby
from typing import Final, NamedTuple

from flask import render_template
from markupsafe import Markup

from analyzer.analysis.win_chance.chances import win_chances
from analyzer.analysis.win_chance.learning import model_for
from analyzer.game.log import Log, Turn
from analyzer.game.replay import Replay, replay
from analyzer.game.state import state_of
from analyzer.game.story import tell
from analyzer.service.recording import drafts
from analyzer.service.recording.position import position_of
from analyzer.store import Store
from dashboards.web.language import current_language

TURNS_TOLD: Final = 100
_drawing = threading.Lock()


class Scene(NamedTuple):
    tag: str  # changes whenever the recording does
    players: tuple[str, ...]
    html: Markup


def scene_of(store: Store, draft_id: str) -> Scene:
    """Raises as `drafts.load` does."""
    saved = drafts.saved(store, draft_id)
    # Viewers who ask at the same moment wait for one drawing.
    with _drawing:
        return _draw(store, draft_id, saved, current_language().code)


@lru_cache(maxsize=32)
def _draw(store: Store, draft_id: str, saved: bytes | None, _language: str) -> Scene:
    draft = drafts.decoded(draft_id, saved)
    position = position_of(draft.log(), store.default_pack())
    game, model = position.game, model_for(store, "played")
    story = [(turn, list(lines)) for turn, lines in groupby(tell(game), lambda line: line.turn)]
    # Until the next player acts, the board still shows what the last one did.
    steps = position.steps(position.turn) or position.steps(position.turn - 1)
    html = render_template(
        "live/scene.html",
        header=draft.header,
        board=position.board,
        state=state_of(position.board),
        chances=win_chances(_with_turn_ended(game), model)[-1],
        model=model.about(),
        story=story[::-1][:TURNS_TOLD],
        last_events=steps[-1].events if steps else [],
        earlier_events=[event for step in steps[:-1] for event in step.events],
    )
    return Scene(hashlib.sha256(html.encode()).hexdigest()[:16], draft.header.players, Markup(html))


def _with_turn_ended(game: Replay) -> Replay:
    """The model judges positions between turns, so a turn under way counts as over."""
    header, turns = game.log.header, game.log.turns
    if not turns[-1].actions:
        return game
    following = Turn((turns[-1].seat + 1) % len(header.players), [])
    return replay(Log(header, [*turns, following]), game.pack, partial=True)
