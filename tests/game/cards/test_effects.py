import pytest

from analyzer.game.cards.effect_syntax import parse_effect
from analyzer.game.cards.effects import STEPS
from analyzer.game.cards.qualifiers import CONDITIONS
from analyzer.problems import Refusal
from tests.game.cards.scripted import having


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("+2 Crypto. Draw a card.", "2 crypto; draw 1"),
        ("gain 1 manoeuvre, 2 krypto", "1 maneuver and 2 crypto"),
        ("2 crypto + 1 maneuver", "2 crypto and 1 maneuver"),
        ("2\u00a0crypto / 2 manewry;", "2 crypto or 2 maneuvers"),
        ("1 crypto\nyou may trash a card", "1 crypto; scrap 1"),
        ("If you control Zatoka Wraków, draw 2 cards", "if control Wreck Bay: draw 2"),
        ("if you control 3 sectors then 1 influence", "if 3 sectors: 1 influence"),
        ("each rival discards a card", "rivals discard 1"),
        (" – ", ""),
        ("+2 crypto, draw a card", "2 crypto and draw 1"),
        ("Gain +2 crypto, then draw two cards", "2 crypto and draw 2"),
        ("+1 maneuver for each sector you control", "1 maneuver per sector"),
        ("The next card you buy this turn costs 2 less", "2 discount"),
        ("Put the next card you buy on top of your deck", "next buy on top"),
        ("You may trash a card from your discard pile", "scrap 1 from discard"),
        ("Each opponent gets a System Failure", "inflict all"),
        ("Lower the defense by 2", "lower defence 2"),
        ("When you buy this card, gain a mineral", "when bought: 1 mineral"),
        ("On scrap: if own sector: 1 influence", "when scrapped: if own sector: 1 influence"),
        ("2 krypto lub 1 manewr i dobierz kartę", "2 crypto or 1 maneuver and draw 1"),
    ],
)
def test_an_effect_reads_as_people_type_it(typed, plain):
    assert parse_effect(typed) == parse_effect(plain)


def test_every_form_of_the_vocabulary_reads_as_itself():
    for kind, term in STEPS.items():
        assert parse_effect(term.form.replace("N", "2"))[0].options[0][0].kind == kind
    for kind, term in CONDITIONS.items():
        form = term.form.replace("N", "2").replace("SECTOR", "T1")
        assert parse_effect(f"if {form}: draw 1")[0].condition.kind == kind


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("2 cripto", "Did you mean crypto?"),
        ("2 crypto or", "nothing beside it"),
        ("if own sector draw 1", "needs a colon"),
        ("draw 1 if own sector", "open a clause"),
        ("if in Atlantis: draw 1", "not a condition"),
        ("draw 0", "from 1 to 20"),
        ("draw " + "9" * 5000, "from 1 to 20"),
        ("-1 crypto", "not an effect"),
        ("1.5 crypto", "not an effect"),
        (
            "1 crypto per sectr",
            '"sectr" is not something that can be counted. Did you mean sector?',
        ),
        ("when scraped: draw 1", "Did you mean scrapped? Write `when scrapped`."),
        ("when bought draw 1", "needs a colon"),
        ("jump per sector", "no number to multiply"),
        ("each rival gets 2 system failure", "a number too many"),
        ("lower shields 2", "Did you mean lower defence?"),
        ("jump 2", "a number too many"),
        ("you may discard 1", "`discard N or nothing`"),
    ],
)
def test_a_faulty_effect_says_what_to_write(typed, said):
    with pytest.raises(Refusal) as refused:
        parse_effect(typed)
    assert said in refused.value.message


def test_a_choice_gives_only_the_option_chosen():
    script = having("3 crypto or 2 maneuvers and 1 influence", "Ola: play Trick")
    assert "`choose 1`, `choose 2`." in script.refusal("choose 3")
    game = script.then("Ola: choose 2; gain 1").replayed()
    assert (game.engine.crypto, game.engine.maneuvers, game.player("Ola").tokens) == (0, 2, 1)


@pytest.mark.parametrize(
    ("condition", "before", "holds"),
    [
        ("own sector", "move T2; conquer", True),
        ("own sector", "move T2; conquer; move T3", False),
        ("rival here", "play Sloop", True),
        ("rival here", "move T2", False),
        ("in T2", "move T2", True),
        ("in T2", "move T3", False),
        ("control T2", "move T2; conquer; move T3", True),
        ("control T2", "move T2", False),
        ("2 sectors", "move T2; conquer; move T3; conquer", True),
        ("2 sectors", "move T2; conquer", False),
        ("1 mineral", "move T2; take mineral", True),
        ("1 mineral", "move T2", False),
        ("2 played", "play Guard", True),
        ("2 played", "move T2", False),
    ],
)
def test_a_condition_is_judged_when_the_card_is_played(condition, before, holds):
    script = having(f"if {condition}: 5 crypto", f"Ola: play Surge; {before}")
    crypto = script.game.crypto
    assert script.then("Ola: play Trick").game.crypto - crypto == (5 if holds else 0)


def test_a_draw_takes_what_there_is():
    game = having("draw 3", "Ola: play Surge; buy Tug; play Trick; draw Tug; play Tug").replayed()
    assert game.engine.pending.kind == "turn"


def test_discards_are_each_players_own_choice():
    turn = "Ola: play Trick; discard Sloop; discard Guard for Marek; discard Surge for Zosia"
    crews = having("discard 1; rivals discard 1", turn).replayed().engine.crews
    assert [crew.pile.discard for crew in crews] == [["Sloop"], ["Guard"], ["Surge"]]


def test_free_moves_and_scraps_cost_nothing_and_may_be_declined():
    turn = "Ola: play Trick; move T1, T2; decline; scrap Guard; decline; push Ola to Mines"
    game = having("move 3; scrap 2; jump", turn).replayed()
    assert (game.player("Ola").ship, game.board.removed) == ("Mines", {"Guard": 1})


def test_inflicting_stops_with_the_bank():
    game = having("inflict 2", "Ola: play Trick; inflict Zosia", system_failures=1).replayed()
    assert (game.player("Zosia").system_failures, game.engine.pending.kind) == (1, "turn")


def test_no_more_influence_is_lost_than_there_is():
    game = having("1 influence; lose 3 influence", "Ola: play Trick; gain 1; lose 1").replayed()
    assert game.player("Ola").influence == 0


def test_combat_counts_only_in_a_fight():
    assert having("4 combat", "Ola: play Trick").game.maneuvers == 0
    fight = "challenge Marek; commit Trick; ready; commit Guard for Marek; ready for Marek"
    script = having("4 combat", f"Ola: play Surge; {fight}; attack Marek won")
    assert script.replayed().player("Ola").influence == 1
