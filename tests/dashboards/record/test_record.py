"""The recorder's routes."""

import re

import pytest

from analyzer.service.recording import drafts, groups
from tests.support import FRIDAY, add

PLAYERS = {"player0": "Ola", "player1": "Marek", "player3": "Zosia"}
MAP = {
    "place Mines": "T5",
    "place Wreck Bay": "T1",
    "place System Shell": "T4",
    "place Vortex": "T2",
}
RESULT = PLAYERS | {"score0": "15", "score1": "9", "score3": "14"}


def start(client, **fields):
    return client.post("/record", data=PLAYERS | MAP | fields)


def tap(client, draft, *taps, revision=-1):
    return client.post(f"{draft}/taps", json={"taps": list(taps), "revision": revision})


def test_the_set_up_turns_the_table_to_whoever_starts(client, store):
    start(client, first="3", great_hunt="on")
    header = drafts.in_progress(store)[0].header
    assert (header.players, header.variant) == (("Zosia", "Ola", "Marek"), "great hunt")
    assert [one.sector for one in header.sectors] == [
        "Wreck Bay",
        "Vortex",
        "System Shell",
        "Mines",
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"player1": "OLA"}, "Two players are called OLA"),
        ({"player1": "", "player3": ""}, "2 to 5 players"),
        ({"player1": "x" * 101}, "100"),
        ({"place Vortex": "T1"}, "both lie at T1"),
        ({"date": "06/11/2026"}, "2026-11-06"),
        (dict.fromkeys(MAP, ""), "its place"),
    ],
)
def test_a_refused_set_up_keeps_what_was_typed(client, store, fields, cause):
    answer = start(client, **fields)
    assert answer.status_code == 422 and cause in answer.text and 'value="Ola"' in answer.text
    assert drafts.in_progress(store) == []


def test_the_last_group_is_remembered_from_a_stored_game(client, store):
    add(store, FRIDAY.replace("Laboratory", "Fortress"))
    for page in (client.get("/record").text, client.get("/record/result").text):
        assert 'name="player2" value="Zosia"' in page
    chosen = client.get("/record").text.partition('name="place Fortress"')[2].partition("</sel")[0]
    assert '<option value="T2" selected>' in chosen


def remembered_map(store):
    return dict(groups.last_group(store, [], "")[0].sectors)


def test_a_result_leaves_each_remembered_sector_in_its_place(client, store):
    draft = start(client).location
    tap(client, draft, {"id": "a", "do": "act", "text": "conquer T1"})
    client.post(f"{draft}/finish", data={"revision": 2})
    places = {field.removeprefix("place "): place for field, place in MAP.items()}
    client.post("/record/result", data=RESULT | {f"holds {name}": "?" for name in places})
    assert remembered_map(store) == places

    places["Fortress"] = places.pop("Wreck Bay")
    client.post("/record/result", data=RESULT | {f"holds {name}": "?" for name in places})
    assert remembered_map(store) == places


def test_a_bad_tap_holds_up_no_other(client):
    draft = start(client).location
    answer = tap(
        client,
        draft,
        {"id": "a", "do": "act", "text": "conker"},
        {"id": "b", "do": "score", "scores": [1.5]},
        {"id": "c", "do": "act", "text": "conquer T1"},
        revision=1,
    ).json
    assert (len(answer["notices"]), answer["typed"]) == (2, "conker")
    assert "<bdi>conquer T1</bdi>" in answer["html"]
    assert tap(client, draft, revision=answer["revision"]).json["html"] == ""


def test_taps_that_waited_say_so_if_another_phone_went_on(client):
    draft = start(client).location
    tap(client, draft, {"id": "a", "do": "next"}, revision=1)
    late = {"id": "b", "do": "act", "text": "conquer T1"}
    assert "changed elsewhere" in tap(client, draft, late, revision=1).json["notices"][0]
    assert tap(client, draft, late, revision=1).json["notices"] == []


def test_finishing_twice_stores_one_game(client, store):
    draft = start(client).location
    assert client.post(f"{draft}/finish", data={"revision": 1}).location == draft  # nothing yet
    tap(client, draft, {"id": "a", "do": "act", "text": "conquer T1"})
    ending = {"score": ["7", "7", ""], "winner": "1", "revision": 2}
    game = client.post(f"{draft}/finish", data=ending).location
    assert client.post(f"{draft}/finish", data=ending).location == game
    assert tap(client, draft).json == {"finished": game}
    (stored,) = store.stored_games()
    assert (stored.replay().result.scores, stored.log.header.winners) == ((7, 7, 0), (1,))


def test_final_scores_from_an_older_screen_are_asked_for_again(client, store):
    draft = start(client).location
    tap(client, draft, {"id": "a", "do": "act", "text": "conquer T1"})
    assert 'name="revision" value="2"' in client.get(draft).text
    tap(client, draft, {"id": "b", "do": "act", "text": "gain 3"})
    answer = client.post(f"{draft}/finish", data={"score": ["1", "0", "0"], "revision": 2})
    assert answer.location == f"{draft}#finish-again" and store.is_empty


def test_finishing_with_a_score_left_empty_is_not_taken_for_a_cut_log(client):
    draft = start(client).location
    tap(client, draft, {"id": "a", "do": "act", "text": "conquer T1"})
    ending = {"score": ["1", "", "0"], "revision": 2}
    page = client.post(f"{draft}/finish", data=ending, follow_redirects=True).text
    assert "The game is stored." in page and "cut short" not in page


def test_undo_is_idle_in_an_earlier_turn_until_that_is_edited(client):
    draft = start(client).location
    tap(client, draft, {"id": "a", "do": "act", "text": "move T1"}, {"id": "b", "do": "next"})
    assert "Take back" not in client.get(f"{draft}?turn=1").text
    tap(client, draft, {"id": "c", "do": "act", "text": "scout", "turn": 1})
    tap(client, draft, {"id": "d", "do": "act", "text": "move T2"})
    assert 'title="Take back scout"' in client.get(f"{draft}?turn=1").text


def test_a_suggested_name_with_a_comma_stays_one_card(client):
    draft = start(client).location
    html = tap(client, draft, {"id": "a", "do": "act", "text": 'buy "Rum, Aged"'}).json["html"]
    assert '<option value="&#34;Rum, Aged&#34;">' in html


def test_a_recording_is_its_starters_or_an_admins(club, store):
    draft, move = start(club["ola"]).location, {"id": "a", "do": "act", "text": "move T1"}
    for step in ("set-up", "finish", "discard"):
        assert club["marek"].post(f"{draft}/{step}").status_code == 403
    assert tap(club["marek"], draft, move).status_code == 403
    assert draft not in club["marek"].get("/record").text
    assert tap(club["admin"], draft, move).status_code == 200
    club["ola"].post(f"{draft}/discard")
    assert club["ola"].get(draft).status_code == 404


def test_a_result_notes_only_what_was_given(client, store):
    held = {"holds Wreck Bay": "3", "holds Mines": "-1", "holds Vortex": "?", "midway3": "4"}
    client.post("/record/result", data=RESULT | held)
    (game,) = store.stored_games()
    midway, end = (action.sheet for action in game.log.actions())
    assert (midway.scores, end.holds) == (((2, 4),), (("Mines", -1), ("Wreck Bay", 2)))
    assert game.replay().result.scores == (15, 9, 14)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"score1": ""}, "or choose the winner"),
        ({"score1": "nine"}, "whole number"),
        ({"score2": "3"}, "a score and no name"),
        ({"holds Mines": "2"}, "not among the players"),
    ],
)
def test_a_refused_result_keeps_what_was_typed(client, store, fields, cause):
    answer = client.post("/record/result", data=RESULT | fields)
    assert answer.status_code == 422 and cause in answer.text and 'value="15"' in answer.text
    assert store.is_empty


def test_the_result_form_shows_what_it_carries_over(client):
    folded = re.compile(r'<details class="card">\s*<summary>Date')
    assert folded.search(client.get("/record/result").text)
    client.post("/record/result", data=RESULT | {"great_hunt": "on"})
    assert not folded.search(client.get("/record/result").text)


def test_the_result_form_says_what_it_did_not_keep(client, store):
    assert (
        "year in full" in client.post("/record/result", data=RESULT | {"date": "0026-11-06"}).text
    )
    client.post("/record/result", data=RESULT)
    again = client.post("/record/result", data=RESULT | {"title": "Late"}, follow_redirects=True)
    assert ("were not kept" in again.text, store.games()[0]) == (True, 1)


def test_a_damaged_recording_is_named_and_does_not_just_vanish(client, store):
    name = f"drafts/{start(client).location.rpartition('/')[2]}.json"
    store.write_file(name, store.read_file(name)[:40])
    assert f"{name} is damaged" in client.get("/record").text
