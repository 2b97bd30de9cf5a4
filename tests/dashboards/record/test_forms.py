"""The set-up and the result form: the map that they start from, and the slips that they ask of."""

import re
from datetime import time

import pytest

from analyzer.game.log import RingSector
from analyzer.game.map import map_of
from analyzer.game.names import SPECIAL_SECTORS
from analyzer.game.pack import UsualMap
from analyzer.packs import stand_in
from analyzer.service.recording import drafts, groups
from tests.dashboards.record.recorder import PHONE
from tests.dashboards.record.test_record import MAP, PLAYERS, RESULT
from tests.support import FRIDAY, add

TWO_MORE = {"player2": "Jan", "player4": "Iga", "score2": "3", "score4": "5"}
FOUR = {field.replace("place", "holds"): "?" for field in MAP}
SIX = {f"holds {name}": "?" for name in SPECIAL_SECTORS}
FIVE_PLAYED = f"players: A, B, C, D, E\nsectors: {', '.join(SPECIAL_SECTORS)}\nwinner: A"


def asked(answer):
    return {"asked": re.findall(r'name="asked" value="(.*?)"', answer.text)}


@pytest.mark.parametrize(
    ("fields", "question"),
    [
        ({"score1": "114"}, "Marek has 114 influence, though a game ends at 15."),
        ({"midway1": "44"}, "Marek has 44 influence"),
        (
            FOUR | {"score1": "0", "holds Mines": "1", "holds Vortex": "1", "holds Wreck Bay": "1"},
            "Marek has 0 influence, yet holds Mines, Vortex and Wreck Bay",
        ),
        (SIX, "3 players use 4 special sectors, and this game has 6."),
        (FOUR | TWO_MORE, "5 players use 6 special sectors, and this game has 4."),
    ],
)
def test_a_likely_slip_is_asked_about_once(client, store, fields, question):
    answer = client.post("/record/result", data=RESULT | fields)
    assert question in answer.text and 'value="15"' in answer.text and store.is_empty
    assert client.post("/record/result", data=RESULT | fields | asked(answer)).status_code == 303
    assert store.games()[0] == 1


def test_a_yes_to_one_slip_is_no_yes_to_the_next(client, store):
    answer = client.post("/record/result", data=RESULT | {"score1": "114"})
    again = client.post("/record/result", data=RESULT | {"score1": "141"} | asked(answer))
    assert "141 influence" in again.text and store.is_empty


def test_five_players_are_asked_before_they_start_on_four_sectors(client, store):
    answer = client.post("/record", data=PLAYERS | MAP | TWO_MORE)
    assert "5 players use 6" in answer.text and drafts.in_progress(store) == []
    client.post("/record", data=PLAYERS | MAP | TWO_MORE | asked(answer))
    assert len(drafts.in_progress(store)) == 1


def test_a_result_takes_places_and_times_and_needs_no_scores(client, store):
    fields = {"rank0": "2", "rank3": "1", "time": "19:30", "minutes": "85"}
    assert client.post("/record/result", data=PLAYERS | fields).status_code == 303
    (game,) = store.stored_games()
    header = game.log.header
    assert (header.ranks, header.time, header.minutes) == ((2, 3, 1), time(19, 30), 85)


def test_each_number_of_players_starts_from_a_map_that_fits(store):
    add(store, FRIDAY.replace("Laboratory", "Fortress"))
    add(store, FIVE_PLAYED)
    last, by_count = groups.last_group(store, [], "")
    assert (len(last.players), len(last.sectors)) == (5, 6)
    four = {"Wreck Bay": "T1", "Fortress": "T2", "System Shell": "T4", "Mines": "T5"}
    assert dict(by_count[3].sectors) == four
    assert four.items() < dict(by_count[5].sectors).items()


def test_the_packs_usual_map_comes_first(store, monkeypatch):
    add(store, FRIDAY)
    ring = tuple(RingSector(name, "trade") for name in ("T1", "T2", "T3", "T4"))
    usual = UsualMap(ring, ("T1", "T1-T2", "T3", "T3-T4"), "box")
    monkeypatch.setattr(store.default_pack(), "maps", stand_in().maps | {3: usual})
    last, by_count = groups.last_group(store, [], "")
    assert (last.ring, tuple(one.place for one in last.sectors)) == (ring, usual.places)
    assert by_count[2].ring == ()


def test_a_packs_ring_cuts_no_remembered_sector_off(store, monkeypatch):
    add(store, FRIDAY)
    ring = tuple(RingSector(name, "trade") for name in ("T1", "T2", "T3", "T4"))
    maps = stand_in().maps | {3: UsualMap(ring, (), "box")}
    monkeypatch.setattr(store.default_pack(), "maps", maps)
    last, _ = groups.last_group(store, [], "")
    board = map_of(last.sectors, last.ring)
    assert all(board.distance(0, board.index[one.sector]) > 0 for one in last.sectors)


@pytest.mark.parametrize(("path", "prefix"), [("/record", "place"), ("/record/result", "holds")])
def test_the_map_follows_the_players_until_it_is_set_by_hand(new_page, app, serve, path, prefix):
    page = new_page(**PHONE)
    page.goto(serve(app) + path)

    def in_play():
        selects = page.locator(f"select[name^='{prefix} ']")
        return selects.evaluate_all("(all) => all.filter((one) => one.value).length")

    for seat, name in enumerate("ABCDE"):
        assert in_play() == 4
        page.locator(f"[name=player{seat}]").fill(name)
    assert in_play() == 6
    page.locator("[name=player4]").fill("")
    assert in_play() == 4
    page.locator(f"[name='{prefix} Mines']").select_option("")
    page.locator("[name=player4]").fill("E")
    assert in_play() == 3


def test_a_stored_result_says_which_record_it_broke(client, store):
    add(store, "players: Ola, Marek\nend: Ola 15, Marek 14")
    page = client.post("/record/result", data=RESULT | {"score1": "19"}, follow_redirects=True).text
    assert "New record for Marek. Highest score: 19 influence." in page
