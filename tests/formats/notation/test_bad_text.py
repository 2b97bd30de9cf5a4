"""Each problem names its line, its cause and the way on."""

import pytest

from analyzer.formats import read_text
from benchmarks.sample_files import FRIDAY_ID, HEAD, ids, refusal
from tests.support import FRIDAY


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("Olla: move T1", "unknown-player", "Did you mean Ola?"),
        ("scroe: Ola 3", "unknown-key", "Did you mean score?"),
        ("Marek move T1", "no-colon", "`Marek:`"),
        ("we had tea", "no-key", "`#`"),
        ("...", "no-key", "name: actions"),
        ("Ola: conqer T1", "unknown-action", "Did you mean conquer?"),
        ("Ola: move Wrek Bay", "unknown-sector", "Did you mean Wreck Bay?"),
        ("Ola: move Vortex", "sector-not-in-game", "Vortex is not in this game"),
        ("Ola: move", "bad-action", "`move SECTOR, SECTOR`"),
        ("Ola: scout T1", "bad-action", "`scout`"),
        ("Ola: attack Marek", "no-outcome", "`won`, `lost` or `tied`"),
        ("Ola: attack Marke won", "unknown-player", "Did you mean Marek?"),
        ("Ola: buy Cutter, move T1", "no-semicolon", "`;`"),
        ("Ola: move T1, conquer", "no-semicolon", "`;`"),
        ("Ola: buy Cutter move T1", "no-semicolon", '"move T1"'),
        ("Ola: hunt Kraken and attack Marek won", "no-semicolon", "`;`"),
        ("Ola: buy Cutter then conquer", "no-semicolon", "`;`"),
        ("Ola: hunt Kraken Marek: conquer", "turn-in-a-name", "a line of its own"),
        ("Ola: buy Cutter Marek: hunt Kraken", "turn-in-a-name", "a line of its own"),
        ('Ola: buy "Cutter', "open-quote", "never closes"),
        ("ref: #12", "empty-name", "double quotes"),
        ("Ola: scrap Kraken 4", "bad-action", "`+4`"),
        ("Ola: scrap 2x Kraken +4", "bad-action", "each card"),
        ("Ola: gain -1", "bad-action", "not negative"),
        ("Ola: gain 1.5", "bad-action", "whole number"),
        ("Ola: gain 99999999999", "bad-number", "9,999"),
        ("Ola: buy 999999x Cutter", "bad-action", "at most 200"),
        ("Ola: buy \x1b[31m", "not-text", "control character"),
        ("Ola: buy \ud800", "not-text", "control character"),
        ("Marek: (late) scout", "no-turn-yet", "no turn"),
        ("score: Ola 3.5", "bad-score", "whole number"),
        ("score: Ola -1", "bad-score", "from 0"),
        ("score: Ola 3, Ola 4", "bad-score", "two scores"),
        ("end: Ola 15, Mar", "bad-score", "not a name with a score"),
        ("end: Ola 15,", "bad-score", "stops after a comma"),
        ("end: 15, 9", "bad-score", "not a name with a score"),
        ("holds: Ola T1; Marek T1", "bad-holds", "two holders"),
        ("holds: T1", "bad-holds", "not a name with a sector"),
        ("round 0", "bad-round", "counting from 1"),
        ("setup: draw A", "late-setup", "before the first turn"),
        ("sectors: Mines", "repeated-key", "line 2"),
        ("variant: grate hunt", "bad-variant", "Did you mean great hunt?"),
        ("date: 31.02.2026", "bad-date", "2026-11-06"),
        ("ring: T1, T1", "bad-ring", "twice"),
        ("order: unknown", "bad-order", "turn order"),
        ("winner: Nobody Known", "unknown-player", "Ola, Marek, Zosia"),
    ],
)
def test_a_bad_line(line, code, words):
    (reading,) = read_text(f"{HEAD}Ola: pass\n{line}\n")
    (problem,) = reading.problems
    assert (reading.log, problem.severity, problem.line, problem.code) == (None, "error", 4, code)
    assert words in problem.message


@pytest.mark.parametrize(
    ("text", "line", "code"),
    [
        ("players: Ola", 1, "player-count"),
        ("players: A, B, C, D, E, F", 1, "player-count"),
        ("players: Ola, OLA", 1, "same-player-twice"),
        ("players: Ola, Note", 1, "name-is-a-key"),
        ("Night\nplyers: Ola, Marek", 2, "no-players"),
        ("Dear diary", 1, "no-players"),
        ("players: A, B\nA: pass", 1, "no-sectors"),
        ("players: A, B\nsectors: Z, Wreck Bay", 2, "bad-sectors"),
        ("players: A, B\nsectors: Z at T1, P at T1", 2, "bad-sectors"),
        ("players: A, B\nsectors: Z at T1-T3", 2, "bad-sectors"),
        ("players: A, B\nend: A 1e300", 2, "bad-score"),
        (f"Ola: pass\n{HEAD}", 1, "above-the-header"),
        (f"{HEAD}Ola: pass\nend\nMarek: pass", 5, "after-the-end"),
        (f"{HEAD}detail: result\nOla: pass", 4, "turn-in-result"),
    ],
)
def test_a_bad_game(text, line, code):
    problem = refusal(text)
    assert (problem.line, problem.code) == (line, code)


def test_an_ambiguous_date_offers_both_readings():
    problem = refusal(f"{HEAD}date: 06/11/2026")
    assert "11 June 2026" in problem.message and "6 November 2026" in problem.message
    assert [fix.new for fix in problem.fixes] == ["2026-06-11", "2026-11-06"]


def test_all_problems_come_at_once_and_their_fixes_mend_the_game():
    text = FRIDAY.replace("Zosia: buy Cutter; conquer T4", "Zosai: buy Cutter; conqer T4")
    text = text.replace("Laboratory, S", "Labratory, S").replace(
        "scout; hunt Kraken", "scout, hunt Kraken"
    )
    (problems,) = ids(text)
    assert [problem.line for problem in problems] == [4, 8, 8, 15]
    lines = text.split("\n")
    for problem in problems:
        lines[problem.line - 1] = lines[problem.line - 1].replace(
            problem.fixes[0].old, problem.fixes[0].new
        )
    assert ids("\n".join(lines)) == [FRIDAY_ID]


def test_one_refused_game_does_not_stop_the_others():
    first, (problem,), third = ids(f"{FRIDAY}{HEAD}Olla: pass\n\n{FRIDAY}")
    assert (first, problem.line, third) == (FRIDAY_ID, FRIDAY.count("\n") + 3, FRIDAY_ID)


def test_a_mistyped_players_line_does_not_spoil_the_game_above():
    first, (problem,) = ids(f"{FRIDAY}\n{FRIDAY.replace('players', 'plyers')}")
    assert (first, problem.fixes[0].new) == (FRIDAY_ID, "players")


def test_a_mistyped_last_turn_is_not_taken_for_the_next_title():
    (problem,), second = ids(f"{HEAD}Ola: gain 15\n\nMarke: pass\n\n{FRIDAY}")
    assert (problem.line, second) == (5, FRIDAY_ID)


def test_a_signature_under_the_end_is_kept_with_a_warning():
    (reading,) = read_text(f"{FRIDAY}\nSent from my phone")
    assert [problem.code for problem in reading.problems] == ["text-after-the-end"]
    assert reading.log.turns[-1].comments[-1].text == "Sent from my phone"


def test_a_score_that_a_results_end_overrules_is_not_dropped_in_silence():
    (reading,) = read_text("players: A, B\nscore: A 3, B 4\nend: A 15, B 9")
    assert [(one.line, one.code) for one in reading.problems] == [(3, "sheet-overruled")]


def test_an_action_nested_in_itself_is_one_plain_error():
    assert refusal(f"{HEAD}Ola: {'sabotage Marek with ' * 400}A").code == "no-semicolon"


def test_endless_errors_are_cut_short():
    (problems,) = ids(HEAD + "Ola: what\n" * 5_000)
    assert (len(problems), problems[-1].code) == (101, "too-many-errors")


def test_a_semicolon_is_offered_for_a_colon_after_a_card_but_not_after_a_player():
    (fix,) = refusal(f"{HEAD}Ola: buy Cutter: conquer").fixes
    assert (fix.old, fix.new) == ("Cutter:", "Cutter;")
    assert not refusal(f"{HEAD}Ola: buy Cutter Marek: conquer").fixes
