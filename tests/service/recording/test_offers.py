"""What the engine offers at the table."""

from dataclasses import replace

from analyzer.formats import action_text
from analyzer.game.actions import TABLE_VERBS
from analyzer.packs import stand_in
from tests.support import FRIDAY, add, read


def labels(offers):
    return [offer.label for offer in offers]


def menu(table, *path):
    offers = table.offers()
    choices = offers.likely + offers.more
    for label in path:
        choices = next(offer for offer in choices if offer.label == label).choices
    return labels(choices)


def verbs(offers):
    return {verb for one in offers for verb in (verbs(one.choices) or [one.action.verb])}


def test_the_likeliest_action_comes_first_and_the_usual_ones_keep_their_places(table):
    table.play("move Wreck Bay")
    assert labels(table.offers().likely)[:4] == ["Conquer Wreck Bay", "Buy", "Attack", "Scrap"]
    table.play("conquer")
    assert labels(table.offers().likely)[:4] == ["Sabotage", "Buy", "Attack", "Scrap"]


def test_only_what_makes_sense_now_is_offered(table):
    assert not {"Sabotage", "Survey", "Hunt", "Lay a mine", "Fortify", "Psychokinetic"} & {
        *menu(table)
    }
    assert not [label for label in menu(table, "Attack") if "Ola" in label]
    table.play("conquer Wreck Bay; sabotage Marek; take mineral")
    assert {"Sabotage", "Take mineral", "Conquer Wreck Bay"}.isdisjoint(menu(table))
    assert {"Spend mineral", "Fortify"} <= {*menu(table)}
    assert labels(table.offers().uncounted) == ["Take mineral"]


def test_system_shell_sells_its_cards_and_they_bring_their_actions(table):
    assert "Drifting Mines" not in menu(table, "Buy")
    table.play("move System Shell")
    assert {"Drifting Mines", "Psychokinetic"} <= {*menu(table, "Buy")}
    table.play("buy Drifting Mines, Psychokinetic")
    assert "Lay a mine" in labels(table.offers().likely)
    assert menu(table, "Psychokinetic", "Move a token", "Wreck Bay") == ["T1"]


def test_a_button_keeps_the_sector_that_it_named_when_an_earlier_move_changes(table):
    table.play("move T1 | | |")
    for path in (["Conquer T1"], ["Fortify", "+2"]):
        offers = table.offers().likely + table.offers().more
        for label in path:
            offer = next(one for one in offers if one.label == label)
            offers = offer.choices
        table.play(action_text(offer.action, table.draft.header))
    table.tap("act", turn=1, text="move T2")
    assert table.turns()[-1] == "conquer T1; fortify T1 2"
    assert table.position().game.state().sector("T1").controller == "Ola"


def test_every_action_of_a_table_log_has_a_button(table):
    # The map moves a ship, and ending an empty turn passes.
    assert verbs(table.offers().anything) == TABLE_VERBS.keys() - {"move", "pass"}


def test_influence_is_asked_for_where_only_the_card_can_tell(new_table):
    header = read(FRIDAY).header
    standard, great = new_table(header), new_table(replace(header, variant="great hunt"))
    for table in (standard, great):
        table.play("move T1; hunt Kraken; move T2")
    assert "+3" in menu(standard, "Scrap", "Kraken") and not menu(standard, "Hunt", "Kraken")
    assert "+3" in menu(great, "Hunt", "Kraken") and not menu(great, "Scrap", "Kraken")


def test_names_come_from_played_games_and_never_from_our_inventions(table, store):
    table.play("move T1")
    invented = {card.name for card in stand_in().cards if card.name_source == "assumed"}
    assert invented and invented.isdisjoint(menu(table, "Buy") + menu(table, "Hunt"))
    add(store, "origin: example\n" + FRIDAY.replace("Smuggler", "Paper Boat"))
    add(store, FRIDAY)
    assert menu(table, "Buy") == ["Skip the name", "Cutter", "Freighter", "Smuggler"]
    assert "Void Eel" in menu(table, "Hunt")
