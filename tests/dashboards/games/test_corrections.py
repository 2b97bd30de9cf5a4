"""Editing, retracting, purging, aliases and exports, in the pages."""

import re

import pytest

from analyzer.formats import read_bytes
from analyzer.formats.registry import EXPORTS
from analyzer.game.identity import game_id
from analyzer.store import Store
from tests.store.samples import batch
from tests.support import CASES, FRIDAY, add

CORRECTED = FRIDAY.replace("Smuggler", "Tug")


@pytest.fixture
def olas(club):
    return club["ola"].post("/api/games", data=FRIDAY).json["games"][0]["id"]


def edit(client, game, text):
    return client.post(f"/games/{game}/edit", data={"text": text, "do": "store"})


def test_an_edit_is_a_new_record_and_the_old_link_leads_to_it(club, olas, store):
    assert "take mineral\nZosia: buy Cutter" in club["ola"].get(f"/games/{olas}/edit").text
    new = edit(club["admin"], olas, CORRECTED).location
    assert club["marek"].get(f"/games/{olas}").location == new
    history = club["ola"].get(f"{new}/history").text
    assert "<b>Corrected</b> by <bdi>admin" in history and "<b>Added</b> by <bdi>ola" in history
    assert "buy Tug; scout; hunt Void Eel</ins>" in history

    assert "Smuggler" in club["ola"].get(f"{new}/edit?from={olas}-1").text
    assert edit(club["ola"], new.rpartition("/")[2], FRIDAY).location == f"/games/{olas}"
    assert [game.id for game in store.stored_games()] == [olas]


def test_a_refused_edit_keeps_the_text_and_changes_nothing(club, olas, store):
    version = store.version
    page = edit(club["ola"], olas, CORRECTED.replace("Ola: conquer;", "Olla: conquer;"))
    assert "<mark>Olla</mark>" in page.text and "buy Tug" in page.text
    assert "buy Tug" in edit(club["ola"], olas, f"{CORRECTED}\n{FRIDAY}").text
    assert store.version == version


def test_a_member_changes_only_their_own_games(club, olas, store):
    marek = club["marek"]
    own = marek.post("/api/games", data=CORRECTED).json["games"][0]["id"]
    club["ola"].post(f"/games/{olas}/retract")
    version = store.version
    answers = [
        edit(marek, olas, CORRECTED),
        edit(marek, own, FRIDAY),  # which would bring back the game that Ola retracted
        marek.post(f"/api/games?replace={olas}", data=CORRECTED),
        marek.post(f"/games/{own}/join", data={"replaces": olas}),
        marek.post(f"/games/{olas}/retract"),
        marek.post(f"/games/{olas}/restore"),
        marek.post(f"/games/{olas}/separate"),
        marek.post(f"/games/{own}/purge", data={"confirm": own}),
        marek.post("/aliases", data={"kind": "player", "name": "Ola", "target": "Aleksandra"}),
    ]
    assert [answer.status_code for answer in answers] == [403] * 9
    assert store.version == version
    assert "/edit" not in marek.get(f"/games/{olas}").text


def test_a_game_joined_to_another_members_gives_no_right_over_that_one(club, olas, store):
    marek, retitled = club["marek"], FRIDAY.replace("Friday night", "Mine now")
    own = marek.post("/api/games", data=CORRECTED).json["games"][0]["id"]
    refused = edit(marek, own, retitled)
    assert (refused.status_code, "Mine now" in refused.text) == (403, True)
    assert edit(marek, own, FRIDAY).location == f"/games/{olas}"
    for text in (retitled, CORRECTED):
        assert marek.post(f"/api/games?replace={own}", data=text).status_code == 403
    assert [game.log.header.title for game in store.stored_games()] == ["Friday night"]


def test_two_games_that_an_edit_joined_can_be_parted(client, store):
    old, new = add(store, f"{FRIDAY}\n{CORRECTED}")
    assert "is no longer counted" in client.get(edit(client, old, CORRECTED).location).text
    for page in ("export?format=csv", "log.txt"):
        assert client.get(f"/games/{old}/{page}").location == f"/games/{new}/{page}"
    assert f"/games/{old}/separate" in client.get(f"/games/{new}/history").text
    client.post(f"/games/{old}/separate")
    assert {game.id for game in store.stored_games()} == {old, new}
    assert "/separate" not in client.get(f"/games/{new}/history").text


def test_retract_restore_and_purge(club, olas, store):
    club["ola"].post(f"/games/{olas}/retract")
    assert store.games()[0] == 0
    club["admin"].post(f"/games/{olas}/restore")
    assert [(one.change, one.changed_by) for one in store.history(olas)] == [
        ("added", "ola"),
        ("retracted", "ola"),
        ("restored", "admin"),
    ]
    assert club["admin"].post(f"/games/{olas}/purge").status_code == 400
    assert store.games()[0] == 1
    club["admin"].post(f"/games/{olas}/purge", data={"confirm": olas})
    assert store.standing([olas]) == {}


def test_the_history_offers_to_replace_a_game_of_the_same_evening(client, store):
    (old,), (new,) = add(store, FRIDAY), add(store, CORRECTED)
    assert f'name="replaces" value="{old}"' in client.get(f"/games/{new}/history").text
    client.post(f"/games/{new}/join", data={"replaces": old})
    assert store.game(old).replaced_by == new


def test_a_suggested_pair_can_be_joined_and_parted(client, store):
    add(store, FRIDAY + "\n" + FRIDAY.replace("Marek", "Marek K"))
    assert "Join as Marek, in place of Marek K" in client.get("/aliases").text
    pair = {"kind": "player", "name": "Marek K", "target": "Marek"}
    client.post("/aliases", data=pair)
    assert store.resolve("player", "Marek K") == "Marek"
    client.post("/aliases/remove", data=pair)
    assert store.aliases() == []
    answer = client.post("/aliases", data=pair | {"name": "Ola"})
    assert answer.status_code == 422 and "two people" in answer.text


@pytest.mark.parametrize("format", EXPORTS)
def test_a_game_or_a_filtered_list_is_exported_in_every_format(client, store, format):
    (friday,) = add(store, FRIDAY)
    (duel,) = add(store, (CASES / "valid" / "shared-win.txt").read_text())
    for address, wanted in {
        f"/games/{friday}/export?": [friday],
        "/export?": [friday, duel],
        "/export?players=2&": [duel],
        "/export?q=friday&": [friday],
    }.items():
        with client.get(f"{address}format={format}") as answer:
            assert [game_id(reading.log) for reading in read_bytes(answer.data)] == wanted
            assert EXPORTS[format].extension in answer.headers["Content-Disposition"]
    assert f'<option value="{format}">' in client.get("/games?players=2").text


@pytest.mark.parametrize(
    "meanwhile", [FRIDAY.replace("Friday night", "Our first"), FRIDAY.replace("Cutter", "Skiff")]
)
def test_an_edit_does_not_overwrite_a_later_one_unasked(client, store, meanwhile):
    def save(page):
        form = re.search(r'id="log" method="post" action="(.*?)"', page.text)[1]
        opened = re.search(r'name="opened" value="(.*?)"', page.text)[1]
        return client.post(form, data={"text": CORRECTED, "do": "store", "opened": opened})

    (game,) = add(store, FRIDAY)
    page = client.get(f"/games/{game}/edit")
    edit(client, game, meanwhile)
    asked = save(page)
    assert (asked.status_code, "buy Tug" in asked.text) == (409, True)
    assert [one.source for one in store.stored_games()] == [meanwhile]
    assert save(asked).status_code == 303
    assert [one.source for one in store.stored_games()] == [CORRECTED]


@pytest.mark.parametrize("by_api", [False, True])
@pytest.mark.parametrize("rival", ["edit", "retraction"])
def test_a_correction_that_loses_a_race_stores_nothing(client, store, monkeypatch, rival, by_api):
    (game,) = add(store, FRIDAY)
    storing, theirs = Store.add, FRIDAY.replace("Friday night", "Theirs")

    def after_the_rival(self, *arguments, **options):
        if rival == "edit":
            storing(store, batch(theirs), replaces=game)
        else:
            store.retract(game)
        return storing(self, *arguments, **options)

    monkeypatch.setattr(Store, "add", after_the_rival)
    mine = FRIDAY.replace("Friday night", "Mine")
    if by_api:
        answer = client.post(f"/api/games?replace={game}", data=mine)
    else:
        answer = edit(client, game, mine)
        assert "Mine" in answer.text and 'name="opened" value="2"' in answer.text
    assert answer.status_code == 409
    assert [one.source for one in store.stored_games()] == [theirs] * (rival == "edit")


def test_only_the_page_that_says_so_restores_a_retracted_game_by_correcting_it(client, store):
    (game,) = add(store, FRIDAY)
    store.retract(game)
    answer = client.post(f"/api/games?replace={game}", data=CORRECTED)
    assert (answer.status_code, answer.json["error"]["code"]) == (409, "game-retracted")
    assert "saving restores it" in client.get(f"/games/{game}/edit").text
    assert edit(client, game, CORRECTED).status_code == 303
    assert [one.source for one in store.stored_games()] == [CORRECTED]
