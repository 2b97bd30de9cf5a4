"""Taps that were made on a screen which another phone has since left behind."""

import pytest

from analyzer.limits import Limits
from analyzer.packs import stand_in
from analyzer.service.recording import drafts
from analyzer.service.recording.tap import Tap
from analyzer.service.recording.taps import take


def test_an_action_goes_into_the_turn_that_its_screen_showed(table):
    table.play("move T1 |")
    assert not table.tap("act", text="conquer T1", shown=1)
    assert table.turns() == ["move T1; conquer T1"]
    assert table.remarks == ["Ola's turn had been ended elsewhere, and your tap went into it."]


def test_next_on_both_phones_ends_one_turn(table):
    table.play("move T1 |")
    table.tap("next", shown=1)
    assert table.position().player.name == "Marek"


def test_taps_that_waited_go_on_from_the_turn_of_the_first(table):
    table.play("scout | leave | scout | move T1 | move T3")
    waited = [("act", "conquer T1"), ("next", ""), ("act", "scout"), ("next", ""), ("act", "hunt")]
    taps = [
        Tap(f"late {at}", do, text=text, shown=None if at else 4)
        for at, (do, text) in enumerate(waited)
    ]
    assert not take(table.draft, taps, stand_in(), Limits()).refused
    assert table.turns()[3:] == ["move T1; conquer T1", "pass", "move T3; scout", "hunt"]


def test_a_tap_for_a_turn_that_was_taken_back_is_refused(table):
    table.play("move T1 |")
    table.tap("undo")
    assert "no turn 2" in table.tap("act", text="conquer T2", shown=2)
    assert table.turns() == ["move T1"]


@pytest.mark.parametrize(
    "fields",
    [{"do": "score", "scores": (0, 1, 0)}, {"do": "rewrite", "text": "move T2"}, {"do": "undo"}],
)
def test_an_older_screen_never_overwrites_what_it_did_not_show(table, store, fields):
    table.play("move T1")
    older = table.draft.revision
    table.play("gain 3")
    drafts.save(store, table.draft)
    assert "had changed" in table.tap(**fields, shown=1, revision=older)
    assert table.turns() == ["move T1; gain 3"]
    assert not table.tap(**fields, shown=1, revision=table.draft.revision)
