"""Notes as people take them: each is read as meant, or one click from it."""

import pytest

from analyzer.formats import read_text, write_text
from benchmarks.sample_files import HEAD
from tests.support import read


def clicked(text, which=0):
    """The one problem of a text, and the text with its repair made."""
    (reading,) = read_text(text)
    (problem,) = reading.problems
    return problem, repaired(text, problem, which)


def repaired(text, problem, which=0):
    lines, fix = text.split("\n"), problem.fixes[which]
    assert fix.old in lines[problem.line - 1]
    lines[problem.line - 1] = lines[problem.line - 1].replace(fix.old, fix.new, 1)
    return "\n".join(lines)


def same(typed, meant):
    (reading,) = read_text(typed)
    assert reading.problems == []
    assert reading.log == read(meant)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ola: conquer Lab and buy Freighter", "Ola: conquer Lab; buy Freighter"),
        ("Ola: move T1, then conquer and then scout", "Ola: move T1; conquer; scout"),
        ("Ola: ruch T1 i podbij, a potem kup Cutter", "Ola: move T1; conquer; buy Cutter"),
        ("Ola: attack Marek and won and conquer!", "Ola: attack Marek won; conquer!"),
        ("Ola: scrap Kraken +4 & sabotage Marek", "Ola: scrap Kraken +4; sabotage Marek"),
        ("Ola: hunt and conquer", "Ola: hunt; conquer"),
        ("Ola - move T2", "Ola: move T2"),
        ("1. Ola – move T2 -> T3 # far\n- Marek->pass", "Ola: move T2, T3 # far\nMarek: pass"),
        (
            "Ola: pass\nscore:\nOla: 1\nZosia 2\nMarek: ?",
            "Ola: pass\nscore: Ola 1, Zosia 2\nMarek: ?",
        ),
    ],
)
def test_turns_are_read_as_meant(typed, meant):
    same(HEAD + typed, HEAD + meant)


@pytest.mark.parametrize("turns", ["", "Ola: pass\n"])
@pytest.mark.parametrize(
    "typed",
    [
        "Final score:\nOla: 15\nMarek: 11\nZosia: 0",
        "Final score\nOla 15\n\nMarek - 11\nZosia = 0.",
        "Final scores:\n1. Ola 15 points\n2. Marek 11\n3. Zosia 0",
        "Wynik końcowy\n- Ola: 15 pkt\n- Marek: 11 pkt\n- Zosia: 0 pkt",
        "end: Ola 15\nMarek 11\nZosia 0",
        "Final scores: Ola 15, Marek 11, Zosia 0",
        "end: Ola 15 Marek 11 Zosia 0",
        "end: Ola: 15 pts Marek: 11 pts Zosia: 0 pts",
        "end: Ola 15, Marek 11 and Zosia 0",
        "end: Ola 15 - Marek 11 / Zosia 0",
    ],
)
def test_final_scores_are_read_as_meant(turns, typed):
    same(HEAD + turns + typed, f"{HEAD}{turns}end: Ola 15, Marek 11, Zosia 0")


def test_names_that_end_in_numbers_need_no_commas_either():
    head = "players: Jan, Jan 2, Ola\n"
    same(f"{head}end: Jan 2 15 Ola 3", f"{head}end: Jan 2 15, Ola 3")
    same(f"{head}end: Jan 2 Ola 3", f"{head}end: Jan 2, Ola 3")


@pytest.mark.parametrize(
    ("typed", "code", "meant"),
    [
        ("Ola: buy Cutter, attack Marek", "no-semicolon", "Ola: buy Cutter; attack Marek"),
        ("Ola: buy Cutter,conqer T4", "no-semicolon", "Ola: buy Cutter; conquer T4"),
        ("Ola: scrap Eel, atack Marek won", "no-semicolon", "Ola: scrap Eel; attack Marek won"),
        ("Ola: buy Cutter and conqer Lab", "no-semicolon", "Ola: buy Cutter; conquer Lab"),
        ("Ola: hunt Eel attack Marek", "no-semicolon", "Ola: hunt Eel; attack Marek"),
        ("Ola: scout and conqer T4", "unknown-action", "Ola: scout and conquer T4"),
        ("Ola: scout; hunt failed", "not-a-card", "Ola: scout; pass"),
        ("Ola: hunt Kraken lost", "not-a-card", "Ola: pass"),
        ("Ola: hunt Kraken - won", "not-a-card", "Ola: hunt Kraken"),
        ("Ola: hunt (failed)", "not-a-card", "Ola: pass"),
        ("Ola: go T2 (a mine); scout", "remark-in-brackets", "Ola: go T2; scout # a mine"),
        ("Ola: T2", "unknown-action", "Ola: move T2"),
        ("Ola: kup nic", "not-a-card", "Ola: pass"),
        ("Ola - conqer T2", "no-colon", "Ola: conqer T2"),
        ("Ola: pass\nend - Ola 15", "no-colon", "Ola: pass\nend: Ola 15"),
        ("end: Ola 15 Marke 11", "unknown-player", "end: Ola 15 Marek 11"),
        ("Ola: 15\nMarek: 11", "stray-score", "end: Ola: 15\nMarek: 11"),
    ],
)
def test_a_slip_is_refused_with_its_repair(typed, code, meant):
    problem, mended = clicked(HEAD + typed)
    assert (problem.severity, problem.code, mended) == ("error", code, HEAD + meant)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ola: buy Cutter, attack Bob", "Ola: buy Cutter; attack Bob"),
        ("Ola: buy Cutter, conqer", "Ola: buy Cutter; conquer"),
        ("Ola: buy something", "Ola: buy ?"),
        ("Ola: buy two Cutters", "Ola: buy 2x Cutter"),
        ("ring: T1, T3 turret, T2, T4", "ring: T1, T2, T3 turret, T4"),
    ],
)
def test_a_doubt_is_a_warning_with_its_repair(typed, meant):
    problem, mended = clicked(HEAD + typed)
    assert (problem.severity, mended) == ("warning", HEAD + meant)


@pytest.mark.parametrize(
    "typed",
    [
        'Ola: buy Cutter, "attack Marek", "conqer T4", "nothing"; hunt "failed"; hunt The Lost',
        "Ola: buy Cutter, Attack Drone, Flying Fortress, Drifting Mines, Surveyor Bay",
        "Ola: buy cutter, freighter, drifting mines",
        "ring: T4, T5, T1, T2",
        "ring: T5, T4, T2, T1",
    ],
)
def test_what_only_looks_like_a_slip_stands_and_reads_back(typed):
    same(HEAD + typed, write_text(read(HEAD + typed)))
    same(write_text(read(HEAD + typed)), HEAD + typed)


def test_a_name_is_judged_by_each_games_own_players():
    read("players: A, B\nsectors: Mines\nA: buy Cutter, atack Marek")
    assert clicked(f"{HEAD}Ola: buy Cutter, atack Marek")[0].code == "no-semicolon"


def test_titles_and_remarks_with_dashes_and_scores_stay_so():
    log = read(f"Final scores\nOla 2\n{HEAD}Ola: pass\nend\nFriday - take two")
    assert (log.header.title, log.header.notes) == ("Final scores", ("Ola 2",))
    assert [comment.text for comment in log.turns[-1].comments] == ["Friday - take two"]
