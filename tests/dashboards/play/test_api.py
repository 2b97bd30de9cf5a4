import json
import time

import pytest

from analyzer.game.story.timeline import Timeline
from analyzer.service.play import sessions
from analyzer.service.play.playing import Practice
from analyzer.store import Filters, prepare
from dashboards import create_app
from dashboards.web.context import site_of
from dashboards.web.refusals import TryLater
from tests.dashboards.replay.games import RESULT, simulated
from tests.support import FRIDAY, add

OLA, MAREK, BOT = {"name": "Ola"}, {"name": "Marek"}, {"bot": "hunter"}
LIKED = ("I am", "Play", "Conquer", "Attack", "Commit", "Buy", "Put", "Scout", "Fly")


def start(client, *players, **more):
    reply = client.post("/api/play", json={"players": players or [OLA, BOT], "seed": 1, **more})
    assert reply.status_code == 201, reply.json
    return reply.json


def send(client, now, choice, query=""):
    return client.post(f"/api/play/{now['id']}{query}", json={"choice": choice})


def choose(client, now, label, query=""):
    choice = next(one for one in now["choices"] if one["label"].startswith(label))
    return send(client, now, choice["id"], query).json


def keen(client, now, query=""):
    labels = [one["label"] for one in now["choices"]]
    liked = [word for word in LIKED if any(label.startswith(word) for label in labels)]
    return choose(client, now, (liked or labels[::-1])[0], query)


def idle_to_the_end(client, now):
    while not now["over"]:
        now = send(client, now, now["choices"][-1]["id"]).json
    return now


@pytest.fixture
def full_log(store):
    game = simulated(2)
    batch = prepare([(game, "")])
    store.add(batch)
    return batch.ids[0], game


def test_a_finished_game_is_stored_as_practice_and_counts_nowhere_else(client, store):
    end = idle_to_the_end(client, start(client))
    assert end["choices"] == [] and end["state"]["winners"] == ["Hunter bot"]
    stored = store.game(end["game"])
    header = stored.log.header
    assert (header.origin, header.detail, header.bots) == ("practice", "full", ("person", "hunter"))
    assert stored.replay().problems == []
    assert store.games(Filters(origin="played"))[0] == 0
    assert client.get("/api/stats/seats").json["games"] == 0
    assert client.get(f"/api/play/{end['id']}").json == end
    assert b"Ola" not in store.read_file(f"play/{end['id']}.json")
    assert send(client, end, "1-0").status_code == 409


def test_a_seed_settles_the_game_and_a_restart_keeps_it(client, store):
    one, other = (choose(client, start(client), "End the turn") for _ in range(2))
    assert one["state"] == other["state"] != start(client, seed=2)["state"]
    assert create_app(store.path).test_client().get(f"/api/play/{one['id']}").json == one


def test_a_bot_is_named_in_the_language_that_it_was_seated_in(client):
    seats = {"players": [OLA, {"bot": "easy"}, {"bot": "easy"}], "seed": 1}
    now = client.post("/api/play?lang=pl", json=seats).json
    assert [one["name"] for one in now["state"]["players"]] == ["Ola", "Łatwy bot", "Łatwy bot 2"]
    assert (now["question"], now["choices"][-1]["label"]) == ("Ola: twoja tura.", "Zakończ turę")
    assert idle_to_the_end(client, now)["game"]


def test_all_plain_cards_play_in_one_choice_and_one_undo_takes_them_back(client):
    first = start(client)
    now = choose(client, first, "Play all resource cards")
    assert now["state"]["cards"]["players"][0]["hand"] == []
    assert f"{now['state']['cards']['crypto']} crypto" in first["choices"][0]["note"]
    back = send(client, now, now["undo"]).json
    assert back["state"] == first["state"] and back["undo"] is None


def test_undoing_the_end_of_a_turn_brings_no_new_hand(client):
    ended = choose(client, start(client), "End the turn")
    again = choose(client, send(client, ended, ended["undo"]).json, "Play")
    hands = [
        sorted(one["state"]["cards"]["players"][0]["hand"])
        for one in (ended, choose(client, again, "End the turn"))
    ]
    assert hands[0] == hands[1]


@pytest.mark.parametrize("bad", ["repeated", "2-99", "done", 0, None, ["2-0"]])
def test_a_choice_that_is_not_open_changes_nothing(client, bad):
    first = start(client)
    now = choose(client, first, "Play")
    refused = send(client, now, first["choices"][0]["id"] if bad == "repeated" else bad)
    assert refused.status_code == 409
    position = refused.json
    assert position.pop("error")["code"] == "not-a-choice"
    assert position == now == client.get(f"/api/play/{now['id']}").json


def test_of_two_requests_at_once_only_one_counts(client, store):
    now = start(client)
    late = sessions.load(store, now["id"])
    moved = choose(client, now, "Play")
    assert not sessions.save(store, late)
    assert client.get(f"/api/play/{now['id']}").json == moved


@pytest.mark.parametrize("players", [(OLA, {"bot": "fighter"}), (OLA, MAREK, {"bot": "fighter"})])
def test_no_reply_holds_a_rivals_hidden_card(client, store, players, monkeypatch):
    """Whatever the rivals really hold, the reply is the same: so it cannot tell."""
    from analyzer.sim.chance import Dice, imagine

    now, seen = start(client, *players), set()
    address = f"/api/play/{now['id']}?screen=1"
    opened = Practice.__init__

    def dealt_afresh(practice, *arguments):
        opened(practice, *arguments)
        practice.table.game = imagine(practice.table.game, practice.viewer, Dice(7))

    for move in range(90):
        if now["over"]:
            break
        viewer = None if now["question"].startswith("Pass the device") else now["player"]
        seen.add(viewer)
        for one in now["state"]["cards"]["players"]:
            hidden = one["hand"] + one["deck"] + one["reserve"] + one["committed"]
            assert set(hidden) <= {"?"} or one["name"] == viewer
        told = " ".join([*now["story"], *[beat["caption"] for beat in now.get("beats", [])]])
        for name in {one["name"] for one in now["state"]["players"]} - {viewer}:
            for words in (" draws ", " commits ", " puts "):
                for rest in told.split(name + words)[1:]:
                    assert "card" in rest.partition(".")[0] or rest.startswith("nothing"), rest
        if move % 5 == 0:
            real = client.get(address).json
            with monkeypatch.context() as patch:
                patch.setattr(Practice, "__init__", dealt_afresh)
                assert client.get(address).json == real
        now = keen(client, now, "?screen=1")
    assert seen == ({"Ola"} if len(players) == 2 else {"Ola", "Marek", None})


def test_a_fight_is_put_to_the_defender_behind_a_pass_of_the_device(client):
    now = start(client, OLA, MAREK)
    while not any(one["label"].startswith("Attack") for one in now["choices"]):
        now = keen(client, now)
    attacker = now["player"]
    now = choose(client, now, "Attack")
    if now["player"] == attacker:
        now = choose(client, now, "Commit no more")
    defender = now["player"]
    assert defender != attacker and len(now["choices"]) == 1
    assert client.post(f"/api/play/{now['id']}/hint").json["error"]["code"] == "nothing-to-choose"
    now = choose(client, now, f"I am {defender}")
    assert now["question"] == f"{defender}, {attacker} attacks you. Commit cards to defend."


def test_a_full_log_goes_on_from_its_own_position_and_is_stored_whole(client, store, full_log):
    game_id, game = full_log
    turn = game.log.turn_count - 3
    now = start(client, OLA, MAREK, **{"from": {"game": game_id, "turn": turn}})
    there = Timeline(game).position(Timeline(game).step_of(turn), turn % 2).cards
    now = choose(client, now, "I am")
    assert now["invented"] == []
    assert now["state"]["cards"]["players"][turn % 2]["hand"] == there["players"][turn % 2]["hand"]
    seats = [OLA, BOT] if game.result.winners == (1,) else [BOT, OLA]
    end = idle_to_the_end(
        client, start(client, *seats, **{"from": {"game": game_id, "turn": turn}})
    )
    assert store.game(end["game"]).log.turns[: turn + 1] == game.log.turns[: turn + 1]


def test_a_table_log_is_dealt_says_so_and_is_not_stored(client, store):
    (game_id,) = add(store, FRIDAY)
    now = start(client, OLA, BOT, BOT, **{"from": {"game": game_id, "turn": 9}})
    noted = store.game(game_id).replay().state(9).to_json()
    assert now["state"]["players"] == noted["players"]
    assert "dealt at random" in now["invented"][0]
    assert "game" not in idle_to_the_end(client, now) and store.size().games == 1


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "bad-body"),
        ({"players": [OLA]}, "player-count"),
        ({"players": [BOT, BOT]}, "no-person"),
        ({"players": [OLA, {}]}, "no-name"),
        ({"players": [OLA, {"name": "ola"}]}, None),
        ({"players": [OLA, {"bot": "own:Bot"}]}, "unknown-bot"),
        ({"players": [OLA, BOT], "seed": "x"}, "bad-body"),
        ({"players": [OLA, BOT], "pack": "none"}, None),
        ({"players": [OLA, BOT], "sectors": ["Moon"]}, "unknown-sector"),
        ({"players": [OLA, BOT], "from": {"game": "FRIDAY", "turn": 1}}, "player-count"),
        ({"players": [OLA, BOT, BOT], "from": {"game": "FRIDAY", "turn": 99}}, "no-such-turn"),
        ({"players": [OLA, BOT, BOT], "from": {"game": "RESULT", "turn": 0}}, "no-replay"),
    ],
)
def test_a_wish_that_cannot_be_met_is_refused(client, store, body, code):
    text = json.dumps(body)
    for name, log in (("FRIDAY", FRIDAY), ("RESULT", RESULT)):
        text = text.replace(name, add(store, log)[0]) if name in text else text
    reply = client.post("/api/play", data=text)
    assert 400 <= reply.status_code < 500 and code in (None, reply.json["error"]["code"])
    assert store.list_files("play") == []


def test_open_games_are_bounded_and_expire(client, store, monkeypatch):
    monkeypatch.setattr(sessions, "MOST_EACH", 2)
    begun = choose(client, start(client), "Play")
    untouched = [start(client) for _ in range(3)]
    assert len(store.list_files("play")) == 3
    choose(client, untouched[-1], "Play")
    refused = client.post("/api/play", json={"players": [OLA, BOT]})
    assert refused.json["error"]["code"] == "too-many-practice-games"
    later = time.time() + 31 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.get(f"/api/play/{begun['id']}").status_code == 404
    start(client)
    assert len(store.list_files("play")) == 1


def test_only_the_bots_wait_for_the_queue_and_a_full_one_loses_nothing(app, client, monkeypatch):
    def busy(user):
        raise TryLater("busy", "Busy.", 1)

    now = start(client)
    with monkeypatch.context() as patch:
        patch.setattr(site_of(app).turns, "take", busy)
        now = choose(client, now, "Play")
        assert choose(client, now, "End the turn")["error"]["code"] == "busy"
    assert choose(client, now, "End the turn")["state"]["turn"] == 3


def test_a_game_is_its_owners_alone(hosted, bearer):
    client = hosted(auth=True).test_client()
    now = client.post("/api/play", json={"players": [OLA, BOT]}, headers=bearer.ola).json
    for address in (f"/api/play/{now['id']}", f"/play/{now['id']}"):
        statuses = [
            client.get(address, headers=who).status_code for who in ({}, bearer.marek, bearer.ola)
        ]
        assert statuses == [401, 403, 200]
