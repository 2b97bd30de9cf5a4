from datetime import time

import pytest

from analyzer.formats import read_text
from analyzer.game.identity import game_id
from tests.support import add, play, read

THREE = "players: Iga, Radek, Tola\n"


def errors(text):
    (reading,) = read_text(text)
    return [(one.code, one.message) for one in reading.problems if one.severity == "error"]


@pytest.mark.parametrize(
    ("line", "ranks"),
    [
        ("places: Iga 2, Radek 3, Tola 1", (2, 3, 1)),
        ("places: Tola, Iga, Radek", (2, 3, 1)),
        ("ranking: Tola > Iga > Radek", (2, 3, 1)),
        ("Miejsca: 1. Tola, 2. Iga, 3. Radek", (2, 3, 1)),
        ("places: Tola 1st; Iga 2nd; Radek 3rd.", (2, 3, 1)),
        ("places: 2, 3, 1", (2, 3, 1)),
        ("places: Tola, Iga", (2, 3, 1)),
        ("places: Tola, Iga = Radek", (2, 2, 1)),
        ("places: Iga 1, Radek 1, Tola 2", (1, 1, 3)),
        ("places: Iga 1, Radek 1, Tola 3\nwinner: Radek", (2, 1, 3)),
        ("places: Iga, Radek, Tola\nend: Iga 15, Radek 9, Tola 9", (1, 2, 3)),
        ("places: Iga, Radek, Tola\nscore: Iga 15", (1, 2, 3)),
        ("end: Iga 9, Radek 15, Tola 9", (2, 1, 2)),
        ("winner: Tola\nend: Iga 9, Radek 3", (2, 2, 1)),
    ],
)
def test_places_are_read(line, ranks):
    result = play(THREE + line).result
    assert result.ranks == ranks
    assert result.winners == tuple(seat for seat, rank in enumerate(ranks) if rank == 1)


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("places: Iga 1, Tola 3", "bad-places", "place of Radek"),
        ("places: Iga 2, Radek 3, Tola 2", "bad-places", "someone must have 1"),
        ("places: Iga 1, Radek 2, Tola 11", "bad-places", "from 1 to 3"),
        ("places: Iga, Radek, Iga", "bad-places", "Iga has two places"),
        ("places: Iga, Radek 2", "bad-places", "Write the places like"),
        ("places: 1, 2", "bad-places", "Write the places like"),
        ("places: Iga 1, Radke 2", "unknown-player", "Did you mean Radek?"),
        ("places: Iga, Radek\nwinner: Tola", "bad-places", "Tola is named as a winner"),
        ("sectors: Mines\nplaces: Iga\nIga: pass", "bad-places", "is for a result"),
        ("time: 25:00", "bad-time", "like 19:30"),
        ("time: 90 min", "bad-time", "duration"),
        ("time: 19", "bad-time", "like 19:30"),
        ("duration: 1.5", "bad-duration", "90 min"),
        ("duration: 0", "bad-duration", "90 min"),
        ("duration: 30 h", "bad-duration", "up to a day"),
        ("duration: ages", "bad-duration", "90 min"),
    ],
)
def test_what_cannot_be_right_is_refused(line, code, said):
    ((found, message),) = errors(THREE + line)
    assert found == code and said in message


@pytest.mark.parametrize(
    "typed", ["90", "90.0", "90 min", "1:30", "01:30:00", "1h30", "1 h 30 m", "1,5 godz.", "~90'"]
)
def test_a_duration_is_read(typed):
    assert read(f"{THREE}duration: {typed}").header.minutes == 90


@pytest.mark.parametrize(
    ("line", "began"),
    [
        ("time: 19:30", time(19, 30)),
        ("godzina: 19.30", time(19, 30)),
        ("time: 7:30 PM", time(19, 30)),
        ("time: 12 am", time(0, 0)),
        ("time: 19:30:59", time(19, 30)),
        ("date: 2026-03-06 19:30", time(19, 30)),
        ("time: 0:00\ndate: 2026-03-06T19:30:00Z", time(0, 0)),
        ("date: 2026-03-06 00:00:00", None),
    ],
)
def test_a_time_of_day_is_read(line, began):
    assert read(THREE + line).header.time == began


SCORED = "end: Iga 15, Radek 9, Tola 7\n"


@pytest.mark.parametrize(
    ("plain", "more"),
    [
        (SCORED, "time: 19:30\nduration: 90"),
        (SCORED, "places: Iga, Radek, Tola"),
        (SCORED + "winner: Iga\n", "places: Iga, Radek, Tola"),
        ("winner: Iga\n", "places: Iga, Radek = Tola"),
    ],
)
def test_what_adds_nothing_to_the_result_leaves_the_id_alone(plain, more):
    assert game_id(read(THREE + plain + more)) == game_id(read(THREE + plain))


def test_places_tell_games_apart_and_the_order_of_listing_does_not():
    def id_of(players, places):
        return game_id(read(f"players: {players}\norder: unknown\n{places}"))

    one = id_of("Iga, ?1, ?2, Tola", "places: Iga, ?1, Tola, ?2")
    assert one == id_of("Tola, ?1, Iga, ?2", "places: Iga, ?2, Tola, ?1")
    assert one != id_of("Iga, ?1, ?2, Tola", "places: Iga, Tola, ?1, ?2")
    assert id_of("Iga, Ola", "places: Ola, Iga") == id_of("Iga, Ola", "winner: Ola")


def test_a_title_or_a_player_may_look_like_these_keys():
    log = read("Time: for a rematch\nplayers: Czas, Ola\nsectors: Mines\nCzas: pass\nOla: pass")
    assert (log.header.title, log.header.time, log.turn_count) == ("Time: for a rematch", None, 2)


def test_places_and_a_duration_under_the_end_are_that_games():
    first, second = read_text(f"{THREE}end\nplaces: Tola, Iga\nczas: 80\n{THREE}winner: Iga\n")
    assert (first.log.header.ranks, first.log.header.minutes) == ((2, 3, 1), 80)
    assert (second.log.header.ranks, second.log.header.minutes) == ((), None)


def test_they_reach_the_facts(store):
    add(store, f"{THREE}places: Tola, Iga, Radek\ntime: 9:05\nduration: 1h 20m")
    assert store.query("SELECT ranks, time, minutes, winners FROM games").to_pylist() == [
        {"ranks": [2, 3, 1], "time": "09:05", "minutes": 80, "winners": ["Tola"]}
    ]
    assert store.query("SELECT rank FROM seats ORDER BY seat")["rank"].to_pylist() == [2, 3, 1]
