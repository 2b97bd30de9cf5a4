"""What taps do to a draft, and what becomes of it."""

import random
from dataclasses import replace

import pytest

from analyzer.formats import action_text
from analyzer.game.actions import ScoreSheet
from analyzer.game.identity import game_id
from analyzer.limits import Limits
from analyzer.packs import stand_in
from analyzer.problems import Refusal
from analyzer.service.recording import drafts, finishing, groups
from analyzer.service.recording.tap import Tap
from analyzer.service.recording.taps import change_set_up, take
from analyzer.store import Store
from tests.support import FRIDAY, read


def finish(table, final=None):
    return finishing.finish(table.store, table.draft, final or ScoreSheet(), (), Limits())


def test_a_recorded_game_is_the_same_game_as_the_typed_one(table):
    log = read(FRIDAY)
    for turn in log.turns[1:]:
        for action in turn.actions:
            if action.sheet is None:
                table.tap("act", text=action_text(action, log.header))
        table.tap("next")
        if turn.actions[-1].verb == "score":
            table.tap("score", scores=[int(score) for _, score in turn.actions[-1].sheet.scores])
    assert finish(table, log.turns[-1].actions[-1].sheet).id == game_id(log)


def test_a_tap_sent_again_changes_nothing_even_after_a_restart(table, store):
    taps = [Tap("a", "act", text="gain 1"), Tap("b", "act", text="gain 2"), Tap("c", "undo")]
    take(table.draft, taps + taps, stand_in(), Limits())
    drafts.save(store, table.draft)
    table.draft = drafts.load(Store(store.path), table.draft.id)
    take(table.draft, taps, stand_in(), Limits())
    assert table.turns() == ["gain 1"]
    table.tap("redo")
    assert table.turns() == ["gain 1; gain 2"]


def test_undo_goes_back_over_the_end_of_a_turn_and_a_new_tap_ends_redo(table):
    table.play("move T1 | move T2")
    table.tap("undo")
    table.tap("undo")
    assert table.position().player.name == "Ola"
    table.play("conquer")
    table.tap("redo")
    assert table.turns() == ["move T1; conquer"]


def test_undo_and_redo_in_an_earlier_turn_keep_to_what_was_edited_there(table):
    table.play("move T1 | move T2 | move T3")
    table.tap("act", turn=1, text="conquer")
    table.play("scout")
    for _ in range(3):
        table.tap("undo", turn=1)
    assert table.turns() == ["move T1", "move T2", "move T3; scout"]
    table.tap("undo")
    for _ in range(3):
        table.tap("redo", turn=1)
    assert table.turns() == ["move T1; conquer", "move T2", "move T3"]


def test_undo_in_the_game_says_so_when_it_reaches_into_an_earlier_turn(table):
    table.play("move T1 | move T2")
    table.tap("act", turn=1, text="conquer")
    table.tap("undo")
    assert table.remarks == ["Took back, in turn 1: conquer."]
    table.tap("undo")
    assert table.remarks == []


def test_an_action_is_irregular_only_for_as_long_as_the_log_speaks_against_it(table):
    table.play("move Wreck Bay | | | sabotage Marek")
    assert table.turns()[-1] == "sabotage Marek!"
    table.tap("act", turn=1, text="conquer")
    assert table.turns() == ["move Wreck Bay; conquer", "pass", "pass", "sabotage Marek"]
    table.tap("remove", turn=1, index=1, text="conquer")
    assert table.turns()[-1] == "sabotage Marek!"
    assert finish(table).status == "stored"


def test_removing_twice_never_takes_the_neighbour(table):
    table.play("move T1; conquer |")
    assert not table.tap("remove", turn=1, index=0, text="move T1")
    assert "nothing was removed" in table.tap("remove", turn=1, index=0, text="move T1")
    assert table.turns() == ["conquer"]


def test_a_score_stands_when_an_earlier_turn_is_edited(table):
    table.play("conquer T1 |")
    table.tap("score", scores=(4, None, 1), holds={"Mines": 2})
    table.tap("act", turn=1, text="gain 1")
    assert table.turns() == ["conquer T1; gain 1; score"]
    table.tap("rewrite", turn=1, text="")
    assert table.turns() == ["pass; score"]
    state = table.position().game.state()
    assert [player.influence for player in state.players] == [4, 0, 1]
    assert state.sector("Mines").controller == "Zosia"


@pytest.mark.parametrize(("scores", "after"), [((0, 1, 0), [1, 0, 0]), ((0, 1, 4), [1, 0, 4])])
def test_scores_left_as_they_were_follow_a_corrected_holder(table, scores, after):
    table.play("move T1 | conquer T1 |")
    table.tap("score", scores=scores, holds={"T1": 0}, revision=table.draft.revision)
    assert [player.influence for player in table.position().game.state().players] == after


@pytest.mark.parametrize(
    ("text", "card", "recorded"),
    [
        ("buy ?", "Cutter, Freighter", "buy Cutter, Freighter"),
        ("buy ?", "2x Cutter", "buy Cutter, Cutter"),
        ("buy ?", '"Rum, Aged", No #1; Ahoy!', 'buy "Rum, Aged", "No #1; Ahoy!"'),
        ("scrap ?", "Cutter, Freighter", "scrap Cutter; scrap Freighter"),
        ("hunt", "Kraken +3", "hunt Kraken +3"),
        ("receive ? from Marek", "Cutter", "receive Cutter from Marek"),
    ],
)
def test_typed_names_read_as_in_the_notation(table, text, card, recorded):
    assert not table.tap("act", text=text, card=card)
    assert table.turns() == [recorded]


def test_a_failure_given_in_polish_is_the_sabotage_that_it_is_in_a_log(table):
    table.play("podbija Zatokę")
    table.play("daje awarię Markowi i daje awarię Zosi")
    assert table.turns() == ["conquer Wreck Bay; sabotage Marek; inflict Zosia"]


def test_a_player_who_went_home_is_passed_over(table):
    table.play("scout | leave | scout | scout | move T1")
    assert table.turns()[3:] == ["scout", "pass", "move T1"]
    assert table.position().player.name == "Zosia"


def test_a_card_has_one_spelling_in_a_game(table):
    for card in ("Void  Eel", "void eel", "dryfujace miny"):
        table.tap("act", text="hunt", card=card)
    assert table.turns() == ["hunt Void Eel; hunt Void Eel; hunt Drifting Mines"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"do": "act", "text": "conquer Vortex"}, "Vortex is not"),
        ({"do": "act", "text": "atack Marek won"}, "attack"),
        ({"do": "act", "text": "scout", "turn": 9}, "no turn 9"),
        ({"do": "act", "text": "buy ?", "card": "x" * 101}, "100"),
        ({"do": "act", "text": "hunt", "card": "Kraken, Eel"}, "takes one card"),
        ({"do": "act", "text": "receive ? from Marek", "card": "A, B"}, "takes one card"),
        ({"do": "act", "text": "scout; scout", "limits": Limits(game_actions=2)}, "GAME_ACTIONS"),
        ({"do": "score", "holds": {"Vortex": 0}}, "Vortex is not"),
        ({"do": "score", "holds": {"T1": 3}}, "seats 0 to 2"),
        ({"do": "score", "scores": (None, None)}, "Give a score"),
        ({"do": "note", "text": "a\x00b"}, "control character"),
    ],
)
def test_a_refused_tap_says_why_and_changes_nothing(table, fields, cause):
    table.play("move T1")
    assert cause in table.tap(**fields)
    assert table.turns() == ["move T1"]


def test_a_name_can_be_put_right_but_not_a_sector_taken_from_under_a_ship(table):
    table.play("move Mines; attack Marek won")
    header = replace(table.draft.header, players=("Ola", "Marek K", "Zosia"))
    change_set_up(table.draft, header, stand_in())
    assert table.turns() == ["move Mines; attack Marek K won"]
    with pytest.raises(Refusal, match="Mines"):
        change_set_up(table.draft, replace(header, sectors=header.sectors[:3]), stand_in())


def test_a_finished_draft_leaves_only_the_id_of_its_game(table, store):
    table.play("conquer T1 |")
    table.tap("note", text="Zosia had to run")
    entry = finish(table)
    assert "Zosia had to run" in store.game(entry.id).source
    assert [b"Zosia" in store.read_file(name) for name in store.list_files("drafts")] == [False]
    with pytest.raises(drafts.Finished, match=entry.id):
        drafts.load(store, table.draft.id)


def test_a_draft_of_format_1_opens_in_every_later_version(table, store):
    saved = """{"id": "00000000000000ab", "by": "Ola", "changed": 1.5, "format": 1, "revision": 3,
      "header": {"players": ["Ola", "Marek"], "sectors": [["Wreck Bay", "T2"]],
        "date": "2026-11-06"},
      "edits": [{"label": "attack", "revisions": [{"turn": 1, "comments": [[1, "close"]],
        "actions": [
        ["attack", 1, [], [], null, "won", false, null],
        ["score", -1, [], [], null, "", false, [[[1, 4.0]], [["Wreck Bay", 0]]]]]}]}],
      "undone": [], "taps": ["a"]}"""
    store.write_file("drafts/00000000000000ab.json", saved.encode())
    table.draft = drafts.load(store, "00000000000000ab")
    assert table.turns() == ["attack Marek won; score"]
    assert [player.influence for player in table.position().game.state().players] == [3, 4]


def test_a_draft_of_a_newer_format_is_refused_untouched(table, store):
    table.draft.format += 1
    drafts.save(store, table.draft)
    with pytest.raises(Refusal, match="newer"):
        drafts.load(store, table.draft.id)


def leaves(offers):
    for offer in offers:
        yield from leaves(offer.choices) if offer.choices else [offer.action]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_tapped_can_be_stored_as_the_board_that_was_shown(new_table, seed):
    dice = random.Random(seed)
    players = ("Won", "O'Neil, Jr.", "score", "Kasia (host)", "?1")[: 2 + seed]
    variant = ("standard", "great hunt")[seed % 2]
    header = replace(read(FRIDAY).header, players=players, variant=variant)
    table = new_table(groups.checked(header, Limits()))
    table.play("move T1 |")
    for _ in range(120):
        turn = dice.choice([None, None, dice.randint(1, table.draft.log().turn_count)])
        do = dice.choice(["act"] * 6 + ["next"] * 3 + ["undo", "redo", "score", "note", "rewrite"])
        if do == "act":
            action = dice.choice(list(leaves([dice.choice(table.offers().anything)])))
            assert not table.tap(do, turn=turn, text=action_text(action, header))
        else:
            text = "move T2" if do == "rewrite" else 'a "note"; # too'
            table.tap(do, turn=turn, text=text, scores=(dice.randint(0, 9),))
    shown = table.position().game.state()
    stored = table.store.game(finish(table).id).replay().state()
    assert (stored.players, stored.sectors) == (shown.players, shown.sectors)


@pytest.mark.parametrize(("scores", "after"), [((1, 5, 0), [3, 5, 0]), ((1, 0, 0), [1, 0, 0])])
def test_correcting_one_score_leaves_the_others_open_to_edits(table, scores, after):
    table.play("conquer T1 | |")
    table.tap("score", scores=scores, revision=table.draft.revision)
    table.tap("act", turn=1, text="gain 2")
    assert [player.influence for player in table.position().game.state().players] == after
