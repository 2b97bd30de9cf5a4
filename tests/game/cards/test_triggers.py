"""Clauses that fire at another moment than a card's play, and abilities that a pack gives."""

from analyzer.game.cards.pieces import take_out
from analyzer.game.pack import Ability, Card, Pack
from analyzer.game.story import tell
from tests.game.cards.scripted import OTHERS, Script, having, small_pack

ATTACK = "Ola: play Guard; challenge Marek"


def test_a_card_acts_when_scrapped_and_not_when_played():
    script = having("1 crypto; when scrapped: 2 influence", "Ola: play Guard, Trick")
    assert script.game.pending.kind == "turn"
    game = script.then("Ola: scrap Trick; gain 2").replayed()
    assert (game.player("Ola").influence, game.engine.crypto) == (2, 1)


def test_scraps_that_feed_each_other_end_with_the_cards():
    fuse = Card("Fuse", "start", copies=3, effect="when scrapped: scrap 2")
    script = having("", "Ola: play Guard; scrap Fuse", fuse)
    while script.game.pending.kind == "scrap":
        script.then(f"Ola: scrap {script.legal('scrap')[-1].cards[0]}")
    assert script.game.crew.cards() == []
    assert script.replayed().board.removed["Fuse"] == 3


def test_a_card_acts_when_bought_until_its_pile_is_empty():
    loan = Card("Loan", "T", copies=3, cost=1, effect="when bought: 1 crypto and 1 discount")
    script = having("1 crypto", "Ola: play Trick; buy Loan, Loan, Loan", loan)
    assert script.replayed().engine.crypto == 3
    assert "not possible" in script.refusal("buy Loan")


def test_a_card_in_hand_answers_an_attack_and_can_still_be_committed():
    script = having("1 combat; when attacked: 3 combat", f"{ATTACK}; commit Sloop; ready")
    script.then("Ola: commit Trick for Marek; ready for Marek; attack Marek lost")
    told = " ".join(line.text for line in tell(script.replayed()))
    assert "Marek shows Trick from the hand." in told
    assert "0 (Sloop) against 4 (Trick)" in told


def test_a_card_that_is_not_in_hand_does_not_answer():
    script = having("when attacked: 1 influence", "Ola: play Guard")
    marek = script.game.crews[1]
    take_out(marek.hand, "Trick")
    marek.pile.discard.append("Trick")
    assert script.then("Ola: challenge Marek").game.pending.kind == "commit"


def test_what_an_attacked_card_gives_is_its_owners():
    effect = "when attacked: 1 influence and 1 mineral and inflict 1 and 2 crypto or nothing"
    answer = "choose 1 for Marek; gain 1 for Marek; gain mineral for Marek; inflict Ola"
    game = having(effect, f"{ATTACK}; {answer}").replayed()
    marek, ola = game.player("Marek"), game.player("Ola")
    assert (marek.influence, marek.minerals, ola.influence, ola.system_failures) == (1, 1, 0, 1)
    assert game.engine.crypto == 0
    assert "Marek inflicts one System Failure on Ola." in [line.text for line in tell(game)]


def test_an_attacked_card_can_end_the_game_before_the_fight():
    turn = f"{ATTACK}; gain 2 for Marek"
    assert having("when attacked: 2 influence", turn, winning_influence=2).game.winners() == (1,)


def at_the_vortex(effect):
    small = small_pack()
    pack = Pack("own", small.figures, small.cards, {"Vortex": Ability(effect, "box")})
    return Script("Ola: play Surge; move T1, Vortex; conquer", OTHERS, pack)


def test_an_ability_that_the_pack_gives_replaces_our_guess_once_a_turn():
    script = at_the_vortex("if 1 played: 1 influence per sector").then("Ola: use ability; gain 1")
    assert script.replayed().player("Ola").tokens == 1
    assert (script.game.pending.kind, script.legal("use ability")) == ("turn", [])


def test_a_pack_can_say_that_a_sector_has_no_ability():
    assert at_the_vortex("").legal("use ability") == []
