from analyzer.stats.league import topics
from analyzer.stats.league.records import records_broken
from analyzer.store import Filters
from tests.support import FRIDAY, add

SKIPPED = """players: Iga, Tola
sectors: Wreck Bay, Laboratory, System Shell, Mines
Iga: conquer Wreck Bay
Tola: move T4
end: Iga 15, Tola 14
"""


def result(day, ola, marek, more=""):
    return f"players: Ola, Marek\ndate: 2026-03-{day:02}\n{more}\nend: Ola {ola}, Marek {marek}\n\n"


def test_the_records_that_need_turns(store):
    friday, _ = add(store, f"{FRIDAY}\n\n{SKIPPED}")
    records = topics.about_records(store, Filters("played")).result.records
    found = {one.key: (one.value, one.players) for one in records if one.games == [friday]}
    # Ola takes the bay on turn 7 of 28, and sabotages Marek and Zosia three times each.
    assert found["longest_wreck_bay_hold"] == (7, ["Ola"])
    assert found["most_sabotaged"] == (3, ["Marek", "Zosia"])
    assert found["fastest_win"] == (10, ["Ola"]), "a log that skips to the end is not a fast win"
    (comeback,) = store.query(f"SELECT comeback FROM games WHERE game_id = '{friday}'")["comeback"]
    assert found["greatest_comeback"] == (comeback.as_py(), ["Ola"])


def test_a_hold_ends_when_the_bay_is_lost_and_starts_afresh(store):
    turns = ["Iga: conquer Wreck Bay", "Tola: move T4", *["Iga: move T1", "Tola: move T3"] * 2]
    turns += ["Iga: move T2", "Tola: conquer Wreck Bay", "Iga: conquer Wreck Bay", "Tola: move T4"]
    head = SKIPPED[: SKIPPED.index("Iga: ")]
    add(store, head + "\n".join([*turns, "Iga: move T1", "Tola: move T3", "end: Iga 15, Tola 3"]))
    records = topics.about_records(store, Filters("played")).result.records
    (hold,) = [one for one in records if one.key == "longest_wreck_bay_hold"]
    assert (hold.value, hold.players) == (3, ["Iga"])


def test_a_stored_game_says_which_records_it_broke(store):
    def broken(text):
        ids = add(store, text)
        found = records_broken(store, ids)
        return [[(one.key, one.previous, one.value) for one in found.get(id_, [])] for id_ in ids]

    assert broken(result(1, 16, 10) + result(2, 9, 15)) == [[], []], "there was none to break"
    assert broken(result(3, 16, 10)) == [[]], "to equal is not to break"
    assert broken(result(4, 15, 14) + result(5, 12, 17)) == [
        [("longest_streak", 1, 2)],
        [("highest_score", 16, 17)],
    ]
    assert broken(result(6, 40, 1, "origin: example")) == [[]]
    assert broken(result(7, 40, 1, "ended: early")) == [[]]
    (game,) = add(store, result(8, 15, 2))
    assert [one.text for one in records_broken(store, [game])[game]] == [
        "New record for Ola. Biggest winning margin: 13 influence. The old one was 6 influence."
    ]


def test_an_old_game_that_cuts_a_streak_short_breaks_no_record(store):
    add(store, "".join(result(day, 15, 10) for day in (1, 2, 4, 5)))
    assert records_broken(store, add(store, result(3, 12, 15) + result(6, 15, 10))) == {}


def test_segments_with_no_played_game_are_not_read_and_no_record_is_missed(store):
    add(store, result(1, 40, 1, "origin: example"))
    add(store, result(2, 16, 10) + result(3, 30, 1, "origin: example"))
    (game,) = add(store, result(4, 12, 17))
    assert [(one.previous, one.value) for one in records_broken(store, [game])[game]] == [(16, 17)]
    with store.snapshot() as snapshot:
        snapshot.keep_to("played")
        assert snapshot.rows("SELECT max(score) FROM seats") == [(30,)]
