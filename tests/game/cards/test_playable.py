import pytest

from analyzer.game.cards.playable import faults
from analyzer.game.pack import Card, Pack
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from tests.game.cards.scripted import CARDS, Script, small_pack


def with_cards(cards):
    return Pack("small", stand_in().figures, cards)


def test_the_stand_in_is_playable_and_claims_no_effect_as_fact():
    assert faults(stand_in()) == []
    assert {card.source for card in stand_in().cards} == {"assumed"}


@pytest.mark.parametrize(
    ("pack", "said"),
    [
        (small_pack(Card("Odd", "T", effect="2 cripto")), 'Card "Odd", effect: "2 cripto"'),
        (small_pack(Card("Odd", "Moon")), 'Card "Odd", deck:'),
        (small_pack(Card("Odd", "T", copies=0)), 'Card "Odd", copies:'),
        (small_pack(Card("Odd", "T", effect="psychokinetic")), "only the card Psychokinetic"),
        (small_pack(Card("TUG", "T")), 'Card "TUG", name:'),
        (small_pack(hunt_tokens_per_sector=2), "takes 24 Hunt tokens"),
        (with_cards([*CARDS[:5], Card("Kraken", "T")]), "belongs to `hunt`"),
        (with_cards(CARDS[2:]), "No card has the deck `start`"),
        (with_cards(CARDS[:3]), "has 4 of the 5 cards"),
    ],
)
def test_a_fault_names_the_card_and_the_field(pack, said):
    (fault,) = faults(pack)
    assert said in fault


def test_a_full_log_under_an_unplayable_pack_is_refused_with_the_reason():
    (problem,) = replay(Script().log, with_cards(CARDS[2:])).problems
    assert problem.code == "pack-not-playable"
    assert "deck `start`" in problem.message
