import json
from dataclasses import replace

import pytest

from tests.dashboards.replay.games import RESULT, keep, simulated
from tests.support import CASES, FRIDAY, add, play

FRIDAY_FILE = CASES / "valid" / "friday-night.txt"


def test_a_file_and_a_stored_game_give_the_state_of_the_api(tortuga, store, client):
    from_file = tortuga("replay", FRIDAY_FILE, "--turn", 7, "--json")
    assert not store.path.exists()
    (game,) = add(store, FRIDAY)
    state = client.get(f"/api/games/{game}/turns/7").json
    assert json.loads(from_file.stdout) == state
    assert json.loads(tortuga("replay", game[:6], "--turn", 7, "--json").stdout) == state
    assert json.loads(tortuga("replay", game, "--json").stdout)["winners"] == ["Ola"]


def test_the_story_stops_at_the_turn_and_the_board_shows_it(tortuga):
    shown = tortuga("replay", FRIDAY_FILE, "--turn", 7).stdout
    assert "to Wreck Bay and conquers it. [Ola +2]" in shown and "Kraken" not in shown
    rows = shown.splitlines()
    top = next(number for number, row in enumerate(rows) if "/ Wreck Bay  \\" in row)
    at = rows[top].index("/ Wreck Bay")
    assert [row[at : at + 14].strip() for row in rows[top + 1 : top + 3]] == ["held by A", "ship A"]
    assert "Ola won with 15" in tortuga("replay", FRIDAY_FILE).stdout


def test_a_viewpoint_hides_the_other_hands(tortuga, store):
    game = keep(store, simulated(2))
    name = simulated(2).log.header.players[1]
    shown = tortuga("replay", game, "--turn", 0, "--view", name.upper()).stdout
    assert shown.count("hand: ") == 2 and shown.count("hidden cards") == 1


def test_a_result_shows_its_scores(tortuga, store):
    (game,) = add(store, RESULT)
    assert "no turns to replay" in tortuga("replay", game).stdout
    assert tortuga("replay", game, "--json").exit_code == 1


def test_control_characters_do_not_reach_the_terminal(tortuga, store):
    game = play(FRIDAY)
    game.log.header = replace(game.log.header, title="\x9b2Jgone")
    assert "\ufffd2Jgone" in tortuga("replay", keep(store, game)).stdout


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ((FRIDAY_FILE, "--turn", 29), "turns 0 to 28"),
        ((FRIDAY_FILE, "--turn", -1), "turns 0 to 28"),
        ((CASES / "refused" / "cut-short.txt",), "cut-short.txt:4: The log stops here"),
        ((CASES / "valid",), "several games"),
        (("missing.txt",), "missing.txt"),
        (("abcdef",), 'no game "abcdef"'),
    ],
)
def test_a_refusal_says_why(tortuga, arguments, says):
    answer = tortuga("replay", *arguments)
    assert (answer.exit_code, answer.stdout) == (1, "")
    assert says in answer.stderr
