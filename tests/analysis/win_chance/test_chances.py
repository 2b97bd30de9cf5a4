import json

import pytest

from analyzer.analysis.win_chance import training
from analyzer.analysis.win_chance.chances import analysis, in_other_hands, win_chances
from analyzer.analysis.win_chance.features import FEATURES, features, positions
from analyzer.analysis.win_chance.fitting import fit_influence_only
from analyzer.analysis.win_chance.model import SHIPPED_FILE, Model, shipped
from analyzer.analysis.win_chance.scores import evaluate
from analyzer.analysis.win_chance.swings import sector_swings
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.problems import NotFound
from analyzer.sim.batches import Workers
from analyzer.store import Filters
from tests.support import FRIDAY, add, play

HEAD = "players: Ola, Marek, Zosia\nsectors: Wreck Bay, Laboratory, System Shell, Mines\n"
OPENING = f"""{HEAD}
Ola: conquer T1; buy Freighter
Marek: conquer Wreck Bay; sabotage Zosia
Zosia: move T4; hunt Kraken
Ola: gain 1
"""
ZOSIA_WINS = OPENING + "Marek: pass\nZosia: conquer Wreck Bay; gain 7\nOla: pass\nMarek: pass\n"
ZOSIA_WINS += "Zosia: gain 6\nend\n"
OLA_WINS = OPENING + "Marek: lay mine; leave\nZosia: scrap Kraken +2\nOla: conquer Tortuga\n"
OLA_WINS += "end: Ola 9, Marek 2, Zosia 2\nwinner: Ola\n"
RESULT = "players: Ola, Marek\nend: Ola 15, Marek 9\n"

# A point of influence doubles a player's odds, and so does holding Wreck Bay.
DOUBLING = Model(
    trained_on="played",
    games=1,
    rounds=(0,),
    weights={"influence": [0.6931472], "wreck-bay": [0.6931472]},
)


def test_chances_are_in_proportion_to_the_odds_that_the_weights_give():
    chances = win_chances(play(ZOSIA_WINS), DOUBLING)
    assert chances[0] == pytest.approx([1 / 3] * 3)
    assert chances[2] == pytest.approx([2 / 11, 8 / 11, 1 / 11])
    assert chances[-1] == [0, 0, 1]


def test_there_is_a_row_for_every_turn_and_each_sums_to_one(bots_game):
    for game in (play(FRIDAY), play(OLA_WINS), bots_game):
        chances = win_chances(game, shipped())
        assert len(chances) == game.log.turn_count + 1
        assert [sum(row) for row in chances] == pytest.approx([1] * len(chances))


def test_later_turns_move_no_earlier_chance():
    one, other = (win_chances(play(text), shipped()) for text in (ZOSIA_WINS, OLA_WINS))
    assert one[:5] == other[:5]
    assert one[5] != other[5]


def test_a_full_log_gives_what_its_table_export_does(bots_game):
    table = replay(bots_game.log.as_table(), bots_game.pack)
    assert win_chances(table, shipped()) == win_chances(bots_game, shipped())


def test_features_are_what_the_table_saw():
    ola, marek, zosia = (
        dict(zip(FEATURES, row, strict=True)) for row in features(list(positions(play(OPENING)))[3])
    )
    assert (ola["influence"], ola["t-sectors"], ola["bought"], ola["next"]) == (-1, 1, 1, 1)
    assert (marek["influence"], marek["wreck-bay"], marek["next"]) == (0, 1, 0.5)
    assert (zosia["system-failures"], zosia["monsters"], zosia["seat"]) == (1, 1, 0)


@pytest.mark.parametrize("rounds", [0, 3, 8, 20])
@pytest.mark.parametrize(
    "deed", ["gain 1", "gain 9", "conquer T1", "conquer Mines", "buy Freighter"]
)
def test_under_the_shipped_model_getting_something_never_hurts(rounds, deed):
    quiet = HEAD + "Ola: pass\nMarek: pass\nZosia: pass\n" * rounds + "Ola: "
    games = [play(f"{quiet}{turn}\nMarek: pass\nend") for turn in (deed, "pass")]
    did, did_not = (win_chances(game, shipped())[-2][0] for game in games)
    assert did >= did_not if deed.startswith("buy") else did > did_not


def test_a_player_who_went_home_has_no_chance():
    assert win_chances(play(OLA_WINS), shipped())[5][1] == 0


def test_a_shared_win_and_a_huge_score_stay_chances():
    game = play(HEAD + "Ola: gain 900\nMarek: gain 900\nZosia: pass\nend")
    chances = win_chances(game, shipped())
    assert chances[1][0] > 0.5 and sum(chances[1]) == pytest.approx(1)
    assert win_chances(game, DOUBLING)[1][0] > 0.99
    assert chances[-1] == [0.5, 0.5, 0]


def test_the_greatest_swing_is_told_first_and_a_foregone_win_is_no_turning_point():
    points = analysis(play(ZOSIA_WINS), DOUBLING).turning_points
    assert (points[0].turn, points[0].player) == (6, "Zosia")
    assert points[0].swing == pytest.approx(1024 / 1029 - 1 / 13)
    assert points[0].text == (
        "Zosia takes Wreck Bay from Marek and gains 7 influence. "
        "That puts Zosia's chance at >99%, against 8% without it."
    )
    assert 9 not in [point.turn for point in points]


def test_a_win_from_behind_on_the_last_turn_is_a_turning_point():
    game = play(HEAD + "Ola: gain 3\nMarek: gain 15")
    finished = replay(game.log, stand_in())
    assert (
        "Marek wins, from a chance of 10%." in analysis(finished, DOUBLING).turning_points[0].text
    )


def test_a_sector_in_other_hands_takes_its_influence_along():
    found = in_other_hands(play(ZOSIA_WINS), DOUBLING, 2, "zatoka")
    rows = {row.holder: row for row in found.holders}
    assert [name for name, row in rows.items() if row.actual] == ["Marek"]
    assert rows["Zosia"].win_chance == pytest.approx([2 / 11, 1 / 11, 8 / 11])
    assert rows[None].win_chance == pytest.approx([0.5, 0.25, 0.25])
    assert "model's estimate" in found.note


@pytest.mark.parametrize(("tokens", "wins"), [(12, False), (13, True), (14, True)])
def test_a_player_whom_the_sector_takes_to_the_goal_has_won(tokens, wins):
    game = play(HEAD + f"Ola: gain {tokens}\nMarek: gain 12; conquer Mines\nZosia: pass\nend")
    ola = in_other_hands(game, shipped(), 2, "Mines").holders[0]
    assert ola.wins_at_once == (ola.win_chance == [1, 0, 0]) == wins


@pytest.mark.parametrize(("turn", "sector"), [(9, "Mines"), (-1, "Mines"), (2, "Vortex"), (2, "x")])
def test_other_hands_needs_an_open_turn_and_a_sector_of_the_game(turn, sector):
    with pytest.raises(NotFound):
        in_other_hands(play(ZOSIA_WINS), DOUBLING, turn, sector)


def test_a_sectors_swings_count_each_game_once(store):
    add(store, ZOSIA_WINS)
    add(store, "origin: example\n" + OLA_WINS)
    add(store, RESULT)
    found = sector_swings(store, "Wreck Bay", Filters("played"), DOUBLING)
    assert (found.games, found.changes, found.enough) == (1, 2, False)
    marek, zosia = 8 / 11 - 1 / 4, 1024 / 1029 - 1 / 13
    assert found.taker.mean == pytest.approx((marek + zosia) / 2)
    assert found.loser.mean == pytest.approx(1 / 1029 - 8 / 13)
    assert found.stages[1].taker is None


def test_the_command_and_the_api_give_the_same(store, tortuga, client):
    (game,) = add(store, FRIDAY)
    printed = json.loads(tortuga("analyse", game[:6], "--json").stdout)
    assert printed == client.get(f"/api/games/{game}/analysis").json
    assert printed["model"]["trained_on"] == "simulated"
    for shown in (tortuga("analyse", game).stdout, client.get(f"/games/{game}").text):
        assert "simulated games" in shown
        assert f"Turn {printed['turning_points'][0]['turn']}" in shown


def test_a_result_alone_cannot_be_analysed(store, tortuga, client):
    (game,) = add(store, RESULT)
    run, answer = tortuga("analyse", game), client.get(f"/api/games/{game}/analysis")
    assert (run.exit_code, answer.status_code) == (1, 400)
    assert "Only this game's result" in run.stderr
    assert answer.json["error"]["code"] == "result-only"


def test_the_shipped_model_is_plain_numbers_with_its_held_out_scores():
    assert list(json.loads(SHIPPED_FILE.read_text())["weights"]) == list(FEATURES)
    scores = shipped().evaluation.overall
    assert scores.calibration_error < 0.02
    assert scores.log_loss < scores.influence_only < scores.par


def test_the_shipped_model_does_as_well_on_new_games():
    data = training.simulated(240, 5, Workers())
    seen, unseen = data.where(data.game < 80), data.where(data.game >= 80)
    rival = fit_influence_only(seen).predict(unseen)
    scores = evaluate(unseen, shipped().predict(unseen), rival).overall
    assert scores.log_loss < scores.influence_only < scores.par
    assert scores.calibration_error < 0.05  # 160 games alone are this noisy
