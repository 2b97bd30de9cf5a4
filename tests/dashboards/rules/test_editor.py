"""An owner enters the box on the page. Every card here is invented."""

import html
import io
import re

import pytest

from analyzer.game.cards.effect_syntax import parse_effect
from analyzer.packs import stand_in
from analyzer.packs.coverage import coverage
from analyzer.service import own_box
from dashboards.rules.vocabulary import vocabulary
from tests.game.rules.table import START
from tests.support import add

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
BAY = "/rules/box/cards?deck=Wreck Bay"


def text_of(reply):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", reply.text)).split())


def enter(client, name, address=BAY, **fields):
    return client.post(address, data={"name": name, **fields}, follow_redirects=True)


def deck(store, name="Wreck Bay"):
    pack = own_box.entries(store).over(store.default_pack())
    return {card.name: card.copies for card in pack.cards if card.deck == name}


def save(client, preview=None, **changes):
    page = (preview or client.get("/rules/preview")).text
    form = dict(re.findall(r'name="(data|in_use|name)" value="([^"]*)"', page))
    form = {key: html.unescape(value) for key, value in form.items()}
    return client.post("/rules/save", data=form | changes)


def upload(client, text):
    form = {"preview": "1", "file": (io.BytesIO(text.encode()), "box.toml")}
    return client.post("/rules/packs", data=form)


def test_a_deck_is_entered_on_a_phone(new_page, serve, app, store):
    add(store, START + "Ola: move Wreck Bay; buy Złomiarz\nend: Ola 0, Marek 0")
    page, site, taps = new_page(**PHONE), serve(app), []

    def tap(name, group=None):
        within = page.get_by_role("group", name=group, exact=True) if group else page
        within.get_by_role("button", name=name, exact=True).tap()
        taps.append(name)

    def add_card(count):
        tap("Add this card")
        page.get_by_role("heading", name=f"Wreck Bay: {count} of 10 from the box").wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.goto(f"{site}/rules")
    page.get_by_role("link", name="Wreck Bay: 0 of 10 from the box").tap()
    page.get_by_role("button", name="Złomiarz").tap()
    tap("3", "Copies")
    tap("4", "Cost")
    tap("2 crypto")
    tap("1 maneuver")
    tap("1", "Influence when it is removed")
    page.get_by_text("When played: gain 2 crypto and gain 1 maneuver.").wait_for()
    add_card(3)
    assert len(taps) == 6

    page.get_by_label("The card's name").fill("Hak")
    tap("2", "Copies")
    tap("3", "Cost")
    page.get_by_text("More effects").tap()
    for word in ("1 maneuver", "per sector", "when bought:", "lower defence 1"):
        tap(word, "Gives maneuvers" if word == "1 maneuver" else None)
    tap("2", "Change the last number")
    add_card(5)

    page.get_by_label("The card's name").fill("Wrak")
    tap("5", "Copies")
    page.get_by_label("Effect", exact=True).fill("+2 cripto")
    page.get_by_text("Did you mean crypto?").wait_for()
    page.reload()
    page.get_by_role("heading", name="Wreck Bay: 5 of 10 from the box").wait_for()
    page.get_by_text("Did you mean crypto?").wait_for()
    page.get_by_label("Effect", exact=True).fill("+2 crypto, draw a card")
    tap("5", "Cost")
    page.get_by_text("These words cannot say this card").tap()
    page.get_by_label("the printed text here").fill("Swap two ships.")
    add_card(10)

    page.get_by_role("link", name="Review and save").first.tap()
    page.get_by_role("heading", name="What would change").wait_for()
    shown = [" ".join(one.split()[:3]) for one in page.locator("#changes li").all_inner_texts()]
    assert shown == [
        *("Złomiarz new When", "Hak new When", "Wrak new When"),
        *("Salvage Crew gone", "Saboteur gone", "Junk Trader gone", "Ghost Hulk gone"),
    ]
    assert store.default_pack().name == "stand-in"
    tap("Save, and read stored games again")
    page.get_by_text("our-box is saved").wait_for()
    assert [one[:6] for one in store.default_pack().cards if one.deck == "Wreck Bay"] == [
        ("Złomiarz", "Wreck Bay", 3, 4, "2 crypto; 1 maneuver", 1),
        ("Hak", "Wreck Bay", 2, 3, "1 maneuver per sector; when bought: lower defence 2", 0),
        ("Wrak", "Wreck Bay", 5, 5, "+2 crypto, draw a card", 0),
    ]
    assert [pack.name for pack in store.packs()] == ["our-box", "stand-in"]
    page.get_by_role("button", name="Let bots play with it").wait_for()
    page.goto(f"{site}/stats/sectors/wreck-bay")
    page.get_by_text("The pack in use is our-box.").wait_for()
    page.get_by_text("1 card is approximate: Wrak.").first.wait_for()


def test_invented_cards_give_way_and_come_back(client, store):
    enter(client, "Hak", copies="6", cost="2")
    assert deck(store) == {"Salvage Crew": 3, "Saboteur": 1, "Hak": 6}
    assert "still marked" not in client.get("/rules/preview").text
    client.post(BAY, data={"whole": "1"})
    assert "Wreck Bay: 6 of 6 from the box" in client.get("/rules").text
    client.post(BAY, data={"whole": ""})
    enter(client, "Bosak", was="Hak", copies="7")
    assert deck(store) == {"Salvage Crew": 3, "Bosak": 7}
    client.post(BAY, data={"remove": "Bosak"})
    assert own_box.entries(store).over(stand_in()).cards == stand_in().cards


def test_a_card_of_the_rulebook_is_entered_by_its_polish_name(client, store):
    page = enter(client, "dryfujące miny", "/rules/box/cards?deck=System Shell", copies="2")
    assert "System Shell: 2 of 10 from the box" in page.text
    assert deck(store, "System Shell")["Drifting Mines"] == 2


@pytest.mark.parametrize(
    ("name", "fields", "said"),
    [
        ("Bosak", {"effect": "2 manuvers"}, 'Card Bosak, effect: "2 manuvers" .* mean maneuvers'),
        ("Bosak", {"cost": "2,5"}, "Card Bosak, cost: .* whole number"),
        ("Bosak", {"effect": "psychokinetic"}, "only the card Psychokinetic"),
        ("hak", {"cost": "3"}, "Hak is entered already"),
        ("Kraken", {}, "Kraken belongs to another deck"),
        ("", {}, "A card needs a name"),
    ],
)
def test_a_faulty_card_is_named_and_nothing_is_lost(client, store, name, fields, said):
    enter(client, "Hak")
    before = own_box.entries(store)
    reply = enter(client, name, note="<i>Printed", **fields)
    assert reply.status_code == 400 and re.search(said, text_of(reply))
    assert 'value="&lt;i&gt;Printed"' in reply.text
    assert own_box.entries(store) == before


def test_figures_abilities_and_maps_are_saved_as_one_version(client, store):
    client.post("/rules/box/figures", data={"influence_wreck_bay": "2", "defence_t1": "3"})
    client.post("/rules/box/abilities", data={"effect Vortex": "move 2", "note Vortex": "Warp."})
    client.post(
        "/rules/box/maps", data={"ring 2": "t1 t2 Turret, t4-5", "places 2": "T2-T1 T2 T4 T5"}
    )
    enter(client, "<b>Hak", effect="when attacked: 1 crypto")
    preview = text_of(client.get("/rules/preview"))
    for line in (
        "Wreck Bay: still 2, and no longer only assumed",
        "Defence of T1 at the start: 3, not 2",
        "When used: you may move up to 2 steps free.",
        "Ring: T1, T2 turret, T4, T5. Places: T1-T2, T2, T4, T5.",
        "<b>Hak counts as approximate",
    ):
        assert line in preview
    assert save(client, name="nasze").status_code == 303
    assert [pack.name for pack in store.packs()] == ["nasze", "stand-in"]
    assert coverage(store.default_pack()).approximate == ("<b>Hak", "Vortex")
    assert "not saved yet" not in client.get("/rules").text
    assert list(client.get("/api/rules").json["maps"]) == ["2"]

    client.post("/rules/box/maps", data={"ring 2": "", "was ring 2": "T1", "places 2": ""})
    assert own_box.entries(store).over(store.default_pack()).maps == {}


def test_a_form_undoes_nothing_that_another_phone_entered(client, store):
    client.post("/rules/box/figures", data={"influence_mines": "4"})
    client.post("/rules/box/figures", data={"influence_mines": "", "influence_vortex": "1"})
    assert list(own_box.entries(store).figures) == ["influence_mines", "influence_vortex"]
    client.post("/rules/box/figures", data={"influence_mines": "", "was influence_mines": "4"})
    assert list(own_box.entries(store).figures) == ["influence_vortex"]


def test_a_card_entered_during_the_review_is_kept_for_the_next_version(client, store):
    enter(client, "Hak")
    preview = client.get("/rules/preview")
    enter(client, "Bosak")
    save(client, preview)
    assert store.default_pack().card("Bosak") is None
    assert {"Hak", "Bosak"} <= set(deck(store)) and sum(deck(store).values()) == 10


def test_an_upload_is_compared_with_the_pack_in_use_and_saved_in_one_step(client, store):
    save(client, upload(client, 'name = "our-box"\n[figures]\ninfluence_wreck_bay = 3'))
    template = client.get("/rules/template.toml").text
    changed = template.replace('value = 3, source = "box"', 'value = 2, source = "box"')
    preview = upload(client, changed.replace("3 maneuvers; inflict 1", "inflict all"))
    assert "Influence for controlling Wreck Bay: 2, not 3" in text_of(preview)
    assert "Saboteur changed assumed Effect: inflict all, not 3 maneuvers; inflict 1" in text_of(
        preview
    )
    assert len(store.packs()) == 2
    save(client, preview)
    assert store.default_pack().card("Saboteur").effect == "inflict all"
    versions = text_of(client.get("/rules"))
    assert re.search(r"Version 2, \d+ \w+ \d{4}\. Changed: Saboteur and 1 figure", versions)
    assert re.search(r"Version 1, .{10,20} Influence for controlling Wreck Bay: 3, not 2", versions)

    labels = [one.label().partition(" of ")[0] for one in own_box.versions(store)]
    assert sorted(labels) == ["our-box, version 1", "our-box, version 2", "stand-in"]

    save(client, client.get(f"/rules/preview?pack={stand_in().hash}"))
    assert store.default_pack().hash == stand_in().hash


def test_a_preview_that_another_save_has_outdated_is_shown_again(client, store):
    preview = upload(client, 'name = "ours"\n[figures]\ninfluence_t1 = 2')
    save(client, upload(client, 'name = "theirs"\n[figures]\ninfluence_t2 = 2'))
    reply = save(client, preview)
    assert (reply.status_code, store.default_pack().name) == (409, "theirs")
    assert "Influence for controlling T2: 1, not 2" in text_of(reply)


def test_a_figure_that_was_entered_is_not_asked_for_again(client, store):
    add(store, START + "Ola: move Wreck Bay; conquer; gain 15\nend: Ola 17, Marek 0")
    address, asking = "/stats/sectors/wreck-bay", "Enter the printed figure"
    assert asking in client.get(address).text
    client.post("/rules/box/figures", data={"influence_wreck_bay": "3"})
    save(client, confirm="new")
    page = client.get(address).text
    assert asking not in page and "Your box says 3, but" in page
    save(client, client.get(re.search(r'href="([^"]+)">Read them again', page)[1]), confirm="all")
    page = text_of(client.get(address))
    assert "Wreck Bay counts as 3 influence" in page and "Your box says" not in page
    assert asking not in page and "The pack in use is our-box." in page


def test_damaged_entries_are_named_and_can_be_discarded(client, store):
    store.write_file("box-entries.json", b"{")
    assert "box-entries.json in the store is damaged" in client.get("/rules").text
    client.post("/rules/box/discard")
    assert client.get(BAY).status_code == 200


def test_the_buttons_write_the_same_effects_in_either_language():
    def effects(words):
        return [
            parse_effect(text)
            for text in (
                *(*words.crypto, *words.maneuvers, *words.steps, words.example),
                *(f"draw 1 {one} jump" for one in (words.either, words.both)),
                *(f"draw 1 {one}" for one in words.counts),
                *(f"{one} jump" for one in (*words.conditions, *words.triggers)),
            )
        ]

    assert "dobierz 1" in vocabulary("pl").steps
    assert effects(vocabulary("pl")) == effects(vocabulary("en"))
