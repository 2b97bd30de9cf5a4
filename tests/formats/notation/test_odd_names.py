"""Words that would pass for a card's name."""

import pytest

from analyzer.formats import read_text, write_text
from benchmarks.sample_files import HEAD, refusal


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("buy Cutter and conquer", "buy Cutter; conquer"),
    ],
)
def test_an_action_joined_to_a_card_is_refused_with_its_repair(typed, meant):
    problem = refusal(f"{HEAD}Ola: {typed}")
    (fix,) = problem.fixes
    assert (problem.code, typed.replace(fix.old, fix.new)) == ("no-semicolon", meant)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("buy Cutter and Drifting Mines", ["buy Cutter, Drifting Mines"]),
        ("kup Cutter i Freighter", ["kup Cutter, Freighter"]),
        ("scrap Cutter & Freighter", ["scrap Cutter, Freighter"]),
        ("buy Cutter + Freighter", ["buy Cutter, Freighter"]),
        ("buy Cutter then scout", ["buy Cutter; scout"]),
        ("buy Divide and Conquer", ["buy Divide; Conquer"]),
        ("buy 2 Cutters", ["buy 2x Cutter", "buy 2x Cutters"]),
        ("hunt Kraken for 2", ["hunt Kraken +2", "hunt Kraken"]),
        ("buy Cutter for 4", ["buy Cutter"]),
        ("buy a Cutter", ["buy Cutter"]),
        ("hunt Kraken and Eel", []),
        ("buy Cutter lost", []),
    ],
)
def test_an_odd_name_stands_with_one_warning_and_its_repairs(typed, offered):
    (reading,) = read_text(f"{HEAD}Ola: {typed}\nMarek: {typed}")
    verb, _, name = typed.partition(" ")
    assert [action.cards for action in reading.log.actions()] == [(name,)] * 2
    (problem,) = reading.problems
    assert (problem.severity, problem.code, problem.line) == ("warning", "odd-card-name", 3)
    repaired = [typed.replace(fix.old, fix.new) for fix in problem.fixes]
    assert repaired == [*offered, f'{verb} "{name}"']
    for text in (*[f"{HEAD}Ola: {one}" for one in repaired], write_text(reading.log)):
        assert next(read_text(text)).problems == []


@pytest.mark.parametrize("name", ["The Lost", "Mark I Laser", "A Wing", "Sand Eel", "7th Fleet"])
def test_an_ordinary_name_gets_no_warning(name):
    assert next(read_text(f"{HEAD}Ola: buy {name}")).problems == []
