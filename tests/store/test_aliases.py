import pytest

from analyzer.problems import NotFound, Refusal
from analyzer.store import Filters
from tests.store.samples import column, game, listed, put
from tests.support import read


def test_a_players_two_names_count_as_one_until_they_are_parted(store):
    short, long = put(store, game(1, first="ola")), put(store, game(2, first="Aleksandra"))
    store.add_alias("player", "OLA", "Aleksandra", by="Marek")
    assert column(store, "SELECT DISTINCT (player || player_key) FROM seats WHERE seat = 0") == [
        "Aleksandraaleksandra"
    ]
    assert [(row["players"], row["winners"]) for row in store.games()[1]] == [
        (["Aleksandra", "Marek"], ["Aleksandra"])
    ] * 2
    for name in ("Ola", "Aleksandra"):
        assert listed(store, Filters(player=name)) == listed(store, search=name) == [long, short]
    assert store.game(short).log.header.players[0] == "ola"
    assert [(one.name, one.by) for one in store.aliases()] == [("OLA", "Marek")]
    store.remove_alias("player", "Ola")
    assert listed(store, Filters(winner="Ola")) == [short]


def test_a_cards_two_names_count_as_one(store):
    put(store, game(card="Łódź Ratunkowa"), game(card="Lifeboat"))
    store.add_alias("card", "lodz ratunkowa", "Lifeboat")
    assert column(store, "SELECT card || card_key FROM cards") == ["Lifeboatlifeboat"] * 2
    assert column(store, "SELECT cards FROM actions WHERE verb = 'buy'") == [["Lifeboat"]] * 2


def test_aliases_chain_survive_a_lost_manifest_and_never_loop(store):
    put(store, game(first="A"), game(first="B"), game(first="C"))
    store.add_alias("player", "A", "B")
    store.add_alias("player", "B", "C")
    store.add_alias("player", "A", "C")
    store.folder.manifest.unlink()
    assert store.resolve("player", "a") == "C"
    assert column(store, "SELECT DISTINCT winners FROM games") == [["C"]]
    with pytest.raises(Refusal, match="turn it round"):
        store.add_alias("player", "C", "A")


def test_a_name_stays_text_in_the_views(store):
    put(store, game())
    name = "O'Neil\\'); DROP VIEW games; -- ? $1 {x}"
    store.add_alias("player", "Ola", name)
    assert store.games(Filters(player=name))[1][0]["winners"] == [name]


@pytest.mark.parametrize(
    ("name", "target", "words"),
    [
        ("Ola", "Marek", "both played in game"),
        ("Ola", "ola", "already count as one"),
        ("?1", "Ola", "is not a name"),
        ("Ola", " ", "is not a name"),
        ("Ola", "x\udc80", "is not a name"),
        ("Ola", "x" * 1001, "too long"),
        ("Olla", "Aleksandra", "Did you mean Ola?"),
    ],
)
def test_an_alias_that_cannot_be_right_is_refused(store, name, target, words):
    put(store, game())
    with pytest.raises(Refusal, match=words):
        store.add_alias("player", name, target)
    assert store.aliases() == []


def test_removing_what_is_no_alias(store):
    with pytest.raises(NotFound, match="is not an alias"):
        store.remove_alias("card", "Kraken")


def test_likely_pairs_are_suggested_but_not_people_who_met(store):
    put(
        store,
        game(1, "Łucja", "Marek", "Frieghter"),
        game(2, "Łucja", "Marek"),
        game(3, "Lucja", "Marek K"),
        game(4, "Jan", "Janina"),
        game(5, "Player 1", "?1"),
        game(6, "Player 2", "?2"),
    )
    pairs = {(one.kind, one.name, one.target) for one in store.suggest_aliases()}
    assert pairs == {
        ("player", "Lucja", "Łucja"),
        ("player", "Marek K", "Marek"),
        ("card", "Frieghter", "Freighter"),
    }
    for pair in pairs:
        store.add_alias(*pair)
    assert store.suggest_aliases() == []


def test_games_with_the_same_date_and_players_are_found(store):
    day = "date: 2026-11-06"
    one, unknown = put(store, game(1, more=day)), put(store, game(2, second="?1", more=day))
    put(store, game(3), game(4, more="date: 2026-11-07"), game(5, more=f"{day}\norigin: example"))
    store.add_alias("player", "Ola", "Aleksandra")
    asked = [game(6, "marek", "OLA", more=day), game(7, "?2", "Aleksandra", more=day), game(8)]
    assert store.same_day_games(map(read, asked)) == [[one], [unknown], []]
    store.retract(one)
    assert store.same_day_games([read(asked[0])]) == [[]]
