"""The effects that count, that change a purchase or a defence, and that copy."""

import pytest

from analyzer.game.cards.effect_words import effect_words, idle_parts
from analyzer.game.pack import Card
from analyzer.game.story import tell
from tests.game.cards.scripted import having


def story(script):
    return " ".join(line.text for line in tell(script.replayed()))


@pytest.mark.parametrize(
    ("effect", "before", "gain"),
    [
        ("2 crypto per sector", "move T2; conquer; move T3; move T4; conquer", 4),
        ("2 crypto per sector", "move T2", 0),
        ("3 crypto per mineral", "move T2; take mineral; move T3; take mineral", 6),
        ("3 crypto per mineral", "move T2", 0),
        ("1 crypto per card played", "play Guard", 3),
        ("1 crypto per other card played", "play Guard", 2),
    ],
)
def test_a_gain_comes_for_each_that_the_player_has(effect, before, gain):
    game = having(effect, f"Ola: play Surge; {before}; play Trick").replayed()
    assert game.engine.crypto == 20 + gain


def test_counted_maneuvers_fight_with_what_their_owner_has():
    script = having("2 maneuvers per sector", "Ola: play Surge; move T1; conquer; move Tortuga")
    script.then(
        "Ola: challenge Marek; commit Trick; ready; commit Trick for Marek; ready for Marek"
    )
    assert "2 (Trick) against 0 (Trick)" in story(script.then("Ola: attack Marek won"))


def test_a_discount_is_for_one_purchase_and_never_pays_out():
    script = having("3 discount", "Ola: play Trick; buy Tug")
    assert script.game.crypto == 0
    assert "not possible" in script.refusal("buy Tug")
    assert "Ola buys Tug and pays 2 less." in story(script)


def test_a_discount_ends_with_the_turn():
    script = having("2 discount", "Ola: play Trick\nMarek: play Guard")
    assert script.legal("buy") == []


def test_a_card_bought_on_top_is_drawn_first_even_from_an_empty_deck():
    script = having("next buy on top", "Ola: play Surge, Trick; buy Tug, Blackbeard")
    pile = script.game.crew.pile
    assert (pile.deck, pile.discard) == (["Tug"], ["Blackbeard"])
    assert "puts Tug on top of the deck" in story(script)


def test_no_card_is_drawn_from_under_one_that_was_put_on_top():
    peek = Card("Peek", "start", copies=2, effect="draw 1")
    script = having("next buy on top", "Ola: play Surge, Trick; buy Tug", peek)
    script.game.crew.pile.deck.append("Hulk")
    script.game.apply(script.game.book.cards["Peek"].play)
    assert "Possible instead: `draw Tug`." in script.refusal("draw Hulk")


def test_a_discarded_card_is_scrapped_for_its_influence():
    turn = "Ola: play Surge; buy Blackbeard; play Trick; scrap Blackbeard +2"
    script = having("scrap 1 from discard", turn)
    assert (script.replayed().player("Ola").influence, script.game.crew.pile.discard) == (2, [])
    assert script.game.maneuvers == 20


def test_scrapping_from_an_empty_discard_pile_lapses():
    assert having("scrap 1 from discard", "Ola: play Trick").game.pending.kind == "turn"


@pytest.mark.parametrize(
    ("bank", "actions", "failures"),
    [
        (10, "; inflict Zosia; inflict Ola", [1, 0, 1]),
        (1, "; inflict Zosia", [0, 0, 1]),
        (0, "", [0, 0, 0]),
    ],
)
def test_each_rival_gets_a_failure_while_the_bank_lasts(bank, actions, failures):
    script = having("inflict all", f"Marek: play Trick{actions}", system_failures=bank)
    assert [one.system_failures for one in script.replayed().state().players] == failures
    assert script.game.pending.kind == "turn"


@pytest.mark.parametrize(
    ("effect", "action", "defence"),
    [
        ("lower defence 1", "lower defence", 1),
        ("lower defence 3", "lower defence T1 2", 0),
        ("raise defence 2", "fortify 2", 4),
        ("raise defence 9", "fortify 4", 6),
    ],
)
def test_a_defence_moves_within_its_bounds(effect, action, defence):
    script = having(effect, f"Ola: play Guard; move T1; play Trick; {action}")
    assert script.replayed().sector("T1").defence == defence


def test_a_defence_at_its_bound_stays():
    assert having("raise defence 2", "Ola: play Trick").game.pending.kind == "turn"
    script = having("lower defence 2", "Ola: play Guard; move T1; play Trick", defence_t1=0)
    assert script.game.pending.kind == "turn"


def test_a_copy_has_the_whole_effect_of_another_played_card():
    bribe = Card("Bribe", "start", effect="2 crypto; 1 influence")
    script = having("copy", "Ola: play Bribe; gain 1; play Trick; copy Bribe; gain 1", bribe)
    assert (script.game.crypto, script.replayed().player("Ola").influence) == (4, 2)
    assert "Ola copies Bribe." in story(script)


def test_a_copy_of_nothing_lapses_and_a_copy_of_a_copy_ends():
    mirror = Card("Mirror", "start", effect="1 crypto; copy")
    script = having("1 maneuver; copy", "Ola: play Trick", mirror)
    assert script.game.pending.kind == "turn"
    script.then("Ola: play Mirror; copy Trick")
    assert (script.game.pending.kind, script.game.crypto, script.game.maneuvers) == ("turn", 1, 2)


def test_a_mineral_comes_from_the_pool_and_then_from_the_nearest_sector():
    turn = "Ola: play Surge; move T3; take mineral; spend mineral; move T4; play Trick"
    game = having("2 minerals", f"{turn}; gain 2 minerals").replayed()
    assert (game.player("Ola").minerals, game.board.mineral_pool) == (2, 0)
    assert (game.sector("T4").minerals, game.sector("T1").minerals) == (0, 1)


def test_no_mineral_comes_when_none_is_left():
    script = having("1 mineral", "Ola: play Trick", minerals_per_sector=0)
    assert (script.game.pending.kind, script.game.player.minerals) == ("turn", 0)


def test_a_scout_for_nothing_needs_a_token_not_yet_seen():
    script = having("scout 2", "Ola: play Guard; move T1; play Trick; scout; find 5")
    assert (script.game.maneuvers, script.game.pending.kind) == (2, "turn")
    assert having("scout 1", "Ola: play Trick").game.pending.kind == "turn"


def test_fortress_tokens_come_while_the_bank_lasts():
    game = having("3 fortress tokens", "Ola: play Trick", fortress_tokens=2).game
    assert (game.crew.fortress_tokens, game.fortress_bank) == (2, 0)


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("", "It does nothing."),
        ("2 crypto; draw 1", "When played: gain 2 crypto and draw 1 card."),
        (
            "if in Bay: 1 maneuver per sector or inflict all",
            "When played: if your ship is in Wreck Bay, either gain 1 maneuver for each sector "
            "that you control, or give each rival a System Failure.",
        ),
        (
            "2 crypto; if own sector: draw 1",
            "When played: gain 2 crypto. Then: if you control your ship's sector, draw 1 card.",
        ),
        ("when bought: 2 minerals", "When you buy this card: gain 2 minerals."),
    ],
)
def test_an_effect_is_read_back_in_plain_words(effect, words):
    assert effect_words(effect) == words


def test_a_step_that_can_never_act_is_pointed_out():
    assert idle_parts("when attacked: 2 combat and jump") == [
        '"you may put your ship in any sector" does nothing on a rival\'s turn.'
    ]
    assert "never counts" in idle_parts("if own sector: 2 combat")[0]
    assert idle_parts("2 combat; when bought: jump") == []
