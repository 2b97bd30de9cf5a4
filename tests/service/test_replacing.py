"""Corrections that touch a game other than the one that they name."""

import json

from analyzer.formats import pieces_of_bytes
from analyzer.service.intake import import_text, replace_game
from tests.support import FRIDAY, add

CORRECTED = FRIDAY.replace("Smuggler", "Tug")
RETITLED = FRIDAY.replace("Friday night", "The best night")


def replace(store, game, text):
    entry = replace_game(store, game, pieces_of_bytes(text.encode()))
    return entry, {problem.code: problem.message for problem in entry.problems}


def titles(store):
    return {game.id: game.log.header.title for game in store.stored_games()}


def test_a_correction_that_is_another_stored_game_says_so_and_keeps_its_words(store):
    a, b = add(store, f"{FRIDAY}\n{CORRECTED}")
    entry, said = replace(store, b, RETITLED)
    assert (entry.id, entry.replaced, titles(store)) == (a, b, {a: "The best night"})
    assert f"so {b} leads to it" in said["joins-games"]
    assert store.history(a)[0].log.header.title == "Friday night"


def test_one_that_brings_no_words_leaves_those_of_the_stored_game(store):
    a, b = add(store, f"{FRIDAY}\n{CORRECTED}")
    replace(store, b, FRIDAY.replace("game: Friday night", ""))
    assert titles(store) == {a: "Friday night"}


def test_going_back_through_the_old_id_names_the_game_that_gives_way(store):
    (a,) = add(store, FRIDAY)
    corrected, said = replace(store, a, CORRECTED)
    assert not said.keys() & {"goes-back", "joins-games"}
    entry, said = replace(store, a, RETITLED)
    assert (entry.replaced, corrected.id in said["goes-back"]) == (corrected.id, True)


def test_a_game_replaced_by_mistake_can_count_again(store, tortuga):
    a, b = add(store, f"{FRIDAY}\n{CORRECTED}")
    replace(store, a, CORRECTED)
    assert f"tortuga separate {a}" in tortuga("retract", "--undo", a).stderr
    assert "counts by itself again" in tortuga("separate", a[:6]).stdout
    assert json.loads(tortuga("separate", a, "--json").stdout) == {"id": a, "changed": False}
    assert (titles(store).keys(), store.verify().faults) == ({a, b}, [])
    assert store.purge(b) == [b]
    assert list(titles(store)) == [a]


def test_the_export_of_a_replaced_game_says_so(store, tortuga):
    (a,) = add(store, FRIDAY)
    entry, _ = replace(store, a, CORRECTED)
    assert f"was replaced by {entry.id}" in tortuga("export", a).stderr


def test_a_game_that_contradicts_an_alias_is_stored_with_a_warning(store):
    (old,) = add(store, "players: Aleksandra, Jan\nwinner: Jan")
    store.add_alias("player", "Aleksandra", "Ola")
    both = "players: Ola, Jan, aleksandra\nwinner: Ola\n"
    one, two = import_text(store, f"players: Ola, ?1, ?2\nwinner: Ola\n\n{both}")
    assert (one.problems, two.status) == ([], "stored")
    assert "Ola and aleksandra both play here" in two.problems[0].message
    assert "one-person-twice" in replace(store, old, f"ref: b\n{both}")[1]
