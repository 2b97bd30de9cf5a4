import json

import pytest

from analyzer.analysis.debrief import debrief
from tests.support import FRIDAY, add, play

HEAD = "players: Ola, Marek\nsectors: Wreck Bay at T1, Shell at T4, Lab at T2, Mines at T5\n"
BAY = "Ola: conquer Wreck Bay; sabotage Marek\nMarek: pass\n"
MINED = "Ola: move T4, Shell; buy Drifting Mines; move T4, Tortuga; lay mine\nMarek: pass\n"
MINE_AHEAD = "Ola: pass\nMarek: move T1\n" + MINED + "Ola: pass\n"


def found(log, code):
    game = play(HEAD + log + ("" if "end:" in log else "\nend:"))
    return [one for one in debrief(game).debrief if one.code == code]


@pytest.mark.parametrize(
    ("code", "log", "player", "turn", "words"),
    [
        ("unused-ability", BAY + "Ola: buy Saboteur", "Ola", 3, "no sabotage is noted."),
        ("unused-ability", "Ola: conquer Shell", "Ola", 1, "may only have gone unwritten"),
        ("avoidable-mine", MINE_AHEAD + "Marek: move Tortuga, T3", "Marek", 6, "T1 – T2 – T3"),
        ("avoidable-mine", MINE_AHEAD + "Marek: move Tortuga; conquer T5", "Marek", 6, "T6"),
        (
            "ended-it-for-a-rival",
            "Ola: gain 5\nMarek: conquer Tortuga",
            "Marek",
            2,
            "5 influence to 3",
        ),
        ("unscored-cards", "Ola: gain 2\nMarek: move T1; hunt Kraken", "Marek", 2, "in: Kraken."),
        ("unscored-cards", "Ola: move T1; hunt; scrap Extract", "Ola", 1, "an unnoted card"),
        ("lost-attack", "Ola: attack Marek lost", "Ola", 1, "The attack on Marek failed"),
        ("won-fight", "Ola: attack Marek lost", "Marek", 1, "Beat off an attack by Ola."),
        ("best-turn", "Ola: gain 3\nMarek: pass\nOla: conquer T1; gain 3", "Ola", 3, "worth 4"),
        ("comeback", "Ola: gain 4\nMarek: gain 15", "Marek", 1, "from 4 behind"),
        (
            "held-sector",
            "Ola: conquer Mines\n" + "Marek: pass\nOla: pass\n" * 3,
            "Ola",
            1,
            "3 rounds",
        ),
        ("mine-worked", MINE_AHEAD + "Marek: move Tortuga", "Ola", 6, "caught Marek"),
    ],
)
def test_a_finding(code, log, player, turn, words):
    (finding,) = found(log, code)
    assert (finding.player, finding.turn) == (player, turn) and words in finding.message


@pytest.mark.parametrize(
    ("code", "log", "why"),
    [
        ("unused-ability", BAY + "Ola: sabotage Marek", "it was used"),
        ("unused-ability", BAY + "Ola: move T1", "the ship left"),
        ("unused-ability", "Ola: move Wreck Bay", "it is not held"),
        ("unused-ability", BAY + "Ola: ?\nMarek: pass\nOla: buy Skiff", "the ship may be anywhere"),
        ("unused-ability", BAY + "Ola: sabotage Marek\nMarek: ?\nOla: pass", "it may be lost"),
        ("unused-ability", BAY + "Ola: " + "inflict Marek; " * 9 + "pass", "the bank is empty"),
        ("unused-ability", BAY + "Ola: gain 13", "the game was won"),
        ("avoidable-mine", MINE_AHEAD + "Marek: move T4", "the route is our guess"),
        ("avoidable-mine", MINE_AHEAD + "Marek: move Tortuga, T4", "each other way is longer"),
        ("avoidable-mine", MINE_AHEAD + "Marek: move Tortuga", "the mine lay at the goal"),
        ("avoidable-mine", MINE_AHEAD + "Marek: move Tortuga; buy Skiff; move T3", "a stop"),
        (
            "avoidable-mine",
            MINE_AHEAD + "Marek: pass\nOla: ?\nMarek: move Tortuga, T3",
            "other mines may lie about",
        ),
        ("ended-it-for-a-rival", "Ola: gain 2\nMarek: conquer Tortuga", "it won"),
        ("ended-it-for-a-rival", "Ola: gain 5\nMarek: ?\nholds: Marek Tortuga", "it is not noted"),
        ("unscored-cards", "Ola: move T1; hunt Kraken; scrap Kraken +4", "it was cashed in"),
        ("unscored-cards", "Ola: move T1; hunt; scrap Kraken +4", "it was named only then"),
        ("unscored-cards", "Ola: move T1; hunt Kraken\nMarek: pass\nOla: ?", "it may have been"),
        ("unscored-cards", "Ola: move T1; hunt Kraken\nend: Ola 4, Marek 0", "the sheet has it"),
        ("unscored-cards", "variant: great hunt\nOla: move T1; hunt Kraken", "it scored at once"),
        ("lost-attack", "Ola: attack Marek tied", "nobody scored"),
        ("won-fight", "Ola: attack Marek tied", "nobody won"),
        ("best-turn", "Ola: pass\nscore: Ola 9", "the sheet is no deed"),
        ("comeback", "Ola: gain 4\nMarek: pass\nend: Ola 4, Marek 15", "the gap was our count's"),
        (
            "held-sector",
            "Ola: conquer Mines\n" + "Marek: ?\nOla: pass\n" * 3,
            "it may have been lost",
        ),
        ("mine-worked", MINE_AHEAD + "Marek: move T4", "the route is our guess"),
    ],
)
def test_silence(code, log, why):
    assert found(log, code) == [], why


def test_what_rests_on_a_guess_or_a_gap_in_the_notes_is_only_perhaps_missed():
    (unwritten,) = found("Ola: conquer Shell", "unused-ability")
    (forgotten,) = found(BAY + "Ola: pass", "unused-ability")
    assert (unwritten.verdict, forgotten.verdict) == ("perhaps missed", "missed")
    (mine,) = [one for one in debrief(play(FRIDAY)).debrief if one.code == "avoidable-mine"]
    assert not mine.sure and "on our map" in mine.message


def test_one_case_stands_for_its_kind():
    first, *rest = found(BAY + "Ola: pass\nMarek: pass\n" * 3, "unused-ability")
    assert first.main and "There were 2 more like it." in first.message
    assert [one.main for one in rest] == [False, False]


def test_the_command_the_api_and_the_page_agree(store, client, tortuga):
    (game,) = add(store, HEAD + "Ola: gain 5\nMarek: conquer Tortuga")
    printed = json.loads(tortuga("analyse", game, "--debrief", "--json").output)["debrief"]
    assert printed == client.get(f"/api/games/{game}/debrief").json["debrief"]
    assert (printed[-1]["player"], printed[-1]["code"]) == ("Marek", "ended-it-for-a-rival")
    for text in (tortuga("analyse", game, "--debrief").output, client.get(f"/games/{game}").text):
        assert printed[-1]["message"] in text


def test_habits_wait_for_enough_games_and_follow_an_alias(store, client):
    turns = "Ola: buy Skiff\nMarek: conquer T1\n" + "Ola: buy Skiff\nMarek: pass\n" * 2
    log = HEAD + turns + "Ola: move T2; hunt Kraken\nMarek: gain 14\n"
    for number in range(4):
        add(store, f"ref: {number}\n{log}")
    few = client.get("/api/habits?player=Ola").json
    assert few["first_rounds"] == few["recurring"] == [] and "So far: 4" in few["recurring_message"]
    add(store, log.replace("Ola", "Aleksandra"))
    store.add_alias("player", "Aleksandra", "Ola")
    enough = client.get("/api/habits?player=ola").json
    assert [
        (one["deed"], one["own"], one["winners"]) for one in enough["first_rounds"] if one["clear"]
    ] == [
        ("Cards bought", 3, 0),
        ("Sectors conquered", 0, 1),
    ]
    assert [(one["code"], one["games"]) for one in enough["recurring"]] == [("unscored-cards", 5)]
    assert "not cashed in by the end: in 5 games" in client.get("/habits?player=Ola").text
