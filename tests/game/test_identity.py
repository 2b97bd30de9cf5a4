import pytest

from analyzer.game.identity import game_id
from analyzer.game.names import CARD_ALIASES
from tests.support import FRIDAY, read

# Ids are in people's links and stores. If this one changes, so have all of theirs.
FRIDAY_ID = "2bd08c1d3bad0520"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ola", "OLA"),
        ("Void Eel", "vóid  eel"),
        ("Wreck Bay", "Zatoka Wraków"),
        ("Friday night", "Another title"),
        ("# straight into a mine", ""),
        ("2026-11-06", "6.11.2026"),
        ("move T5, T4", "go to T5; move T4"),
        ("sectors: Wreck Bay,", "sectors: Wreck Bay at T1,"),
        ("; fortify\n", "; fortify 1\n"),
        ("game:", "tags: club\nplace: home\norigin: played\ngame:"),
    ],
)
def test_spelling_and_notes_do_not_change_the_id(old, new):
    assert old in FRIDAY
    assert game_id(read(FRIDAY.replace(old, new))) == FRIDAY_ID


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Smuggler", "Cutter"),
        ("Zosia", "Zofia"),
        ("2026-11-06", "2026-11-07"),
        ("Zosia 12", "Zosia 11"),
        ("sectors: Wreck Bay,", "sectors: Wreck Bay at T6-T1,"),
        ("game:", "ref: second\ngame:"),
        ("game:", "origin: example\ngame:"),
        ("game:", "variant: great hunt\ngame:"),
    ],
)
def test_what_was_recorded_changes_the_id(old, new):
    assert game_id(read(FRIDAY.replace(old, new))) != FRIDAY_ID


def test_with_no_turn_order_the_listing_makes_no_difference():
    def result(players, end, order="order: unknown"):
        return game_id(read(f"players: {players}\n{order}\nend: {end}\nholds: Ola Wreck Bay"))

    listed = result("Ola, ?1, ?2", "Ola 9, ?1 15, ?2 3")
    assert result("?1, Ola, ?2", "Ola 9, ?1 3, ?2 15") == listed
    assert result("Ola, ?1, ?2", "Ola 15, ?1 9, ?2 3") != listed
    assert result("Ola, Jan", "Ola 9, Jan 15", "") != result("Jan, Ola", "Ola 9, Jan 15", "")


def test_the_spellings_that_ids_count_as_one_card_never_change():
    # To join two more names, use the store's aliases, which leave ids alone.
    assert {name: " ".join(others) for name, others in CARD_ALIASES.items() if others} == {
        "System Failure": "Awaria systemu",
        "Drifting Mines": "Dryfujące miny",
        "Psychokinetic": "Psychokinetyk",
        "Blackbeard": "Czarnobrody",
        "Shadow Hacker": "Haker Cienia",
        "Stingray": "Płaszczka",
        "Extract": "Wydobyć",
        "Maneuver": "Manewr Manoeuvre",
        "Afterburner": "Dopalacz",
    }
