"""Change what only one player knew: every other viewpoint must come out byte for byte the same."""

from collections import Counter
from dataclasses import replace

import pytest

from analyzer.game.actions import NOBODY
from analyzer.game.log import Comment, Log, Turn
from analyzer.game.replay import replay
from analyzer.game.story import tell
from analyzer.game.story.timeline import Timeline
from analyzer.game.story.viewpoint import viewpoints
from dashboards.board.drawing import changing_parts
from dashboards.replay.frames import Painter, scouted
from tests.dashboards.replay.games import keep, simulated

SECRETS = ("draw", "reserve", "commit", "find")


def secrets_of(log):
    """The turn, the place in it and the owner of each action that only its owner sees."""
    for at, turn in enumerate(log.turns):
        for index, action in enumerate(turn.actions):
            if at and action.verb in SECRETS:
                yield at, index, turn.seat if action.player == NOBODY else action.player


def otherwise(game, at, index, *, cut):
    """The game with that secret changed, if the rules allow it. `cut` stops it right there."""
    action = game.log.turns[at].actions[index]
    if action.verb == "find":
        others = [action._replace(amount=amount) for amount in range(3, 10)]
    else:
        swaps = game.pack.starting_deck
        others = [action._replace(cards=(card, *action.cards[1:])) for card in swaps]
    for other in others:
        if other != action:
            twin = rewritten(game, at, index, other, cut=cut)
            if twin.ok:
                return twin
    return None


def rewritten(game, at, index, action, *, cut):
    turns = game.log.turns
    actions = [*turns[at].actions[:index], action, *([] if cut else turns[at].actions[index + 1 :])]
    changed = [*turns[:at], Turn(turns[at].seat, actions), *([] if cut else turns[at + 1 :])]
    return replay(Log(game.log.header, changed), game.pack, partial=cut)


def last_view(game, viewer):
    timeline = Timeline(game)
    position = timeline.position(timeline.last, viewer)
    board = changing_parts(game.board.map, position.state, scouted(position))
    return (
        position.to_json(),
        Painter(game.board).replay_panels(position, timeline),
        board,
        list(tell(game, viewer)),
    )


def test_each_kind_of_secret_shows_only_to_its_owner(app):
    game, tried = simulated(3, bots=("random",)), Counter()
    viewers = viewpoints(game.log.header.players)
    for at, index, owner in secrets_of(game.log):
        action = game.log.turns[at].actions[index]
        before = game.log.turns[at].actions[index - 1]
        # A token that is turned up for a monster's attack is no secret.
        if tried[action.verb] == 3 or (
            action.verb == "find" and before.verb not in ("scout", "survey")
        ):
            continue
        if twin := otherwise(game, at, index, cut=True):
            tried[action.verb] += 1
            real = rewritten(game, at, index, action, cut=True)
            with app.test_request_context():
                differ = {
                    word
                    for word, viewer in viewers.items()
                    if last_view(real, viewer) != last_view(twin, viewer)
                }
            assert differ == {"all", f"seat{owner}"}, action
    assert tried == dict.fromkeys(SECRETS, 3)


@pytest.fixture(scope="module")
def twins():
    """Two whole games that differ only in a late draw of one player."""
    for seed in range(1, 20):
        game = simulated(3, seed)
        for at, index, owner in list(secrets_of(game.log))[::-1][:6]:
            is_draw = game.log.turns[at].actions[index].verb == "draw"
            if is_draw and (twin := otherwise(game, at, index, cut=False)):
                return game, twin, at, owner
    raise AssertionError("No game had a draw that could have gone otherwise.")


def test_no_payload_of_a_viewpoint_holds_a_rivals_secret(client, store, twins):
    game, twin, turn, owner = twins
    ids = [keep(store, game), keep(store, twin)]
    rival = (owner + 1) % 3

    def bodies(path, view):
        answers = [client.get(f"{path.format(one)}view={view}") for one in ids]
        assert [answer.status_code for answer in answers] == [200, 200]
        return {
            answer.text.replace(one, "ID").replace(one[:8], "ID")
            for answer, one in zip(answers, ids, strict=True)
        }

    for path in (
        f"/games/{{}}?turn={turn}&",
        "/games/{}/frames?",
        "/games/{}/log.txt?",
        "/api/games/{}/story?",
        f"/api/games/{{}}/turns/{turn}?",
    ):
        assert len(bodies(path, f"seat{rival}")) == len(bodies(path, "table")) == 1, path
        assert len(bodies(path, "all")) == 2, path


def test_words_and_the_seed_that_could_give_a_hand_away_stay_out_of_a_viewpoint(client, store):
    game = simulated(2)
    turns = [*game.log.turns]
    turns[1] = replace(turns[1], comments=[Comment(1, "keeps the Afterburner back")])
    header = replace(game.log.header, notes=("keeps the Afterburner back",))
    game_id = keep(store, replay(Log(header, turns), game.pack))
    for path in ("/games/{}", "/games/{}/log.txt", "/api/games/{}/story"):
        assert "keeps the Afterburner" in client.get(path.format(game_id)).text
        hidden = client.get(path.format(game_id), query_string={"view": "seat1"}).text
        assert "keeps the Afterburner" not in hidden
        assert str(header.seed) not in hidden
