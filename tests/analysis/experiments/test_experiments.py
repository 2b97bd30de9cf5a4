import json
import shlex
from pathlib import Path

import msgspec
import numpy as np
import pytest

from analyzer.analysis.experiments import runs as experiments
from analyzer.analysis.experiments.differences import difference
from analyzer.game.actions import NOBODY
from analyzer.game.board import set_up
from analyzer.game.events import CardGained, ControlChanged
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.problems import Refusal
from analyzer.sim.batches import Watcher, Workers
from analyzer.sim.experiments import trials as experiments_play
from analyzer.sim.experiments.design import Design, checked
from analyzer.sim.experiments.trials import (
    give_influence,
    give_sector,
    play_trial,
    play_trials,
    take_sector,
)
from analyzer.sim.lineup import Lineup
from benchmarks.experiment_coverage import covered, pack_with

QUICK = ("--games", 30, "--players", 2, "--round", 1, "--pack", "sprint", "--workers", 1)


def run(design):
    return experiments.run(checked(design, own_bots=True), Workers(), Watcher())


def main_gaps(result):
    return result.measures[0].differences


@pytest.fixture
def tables(monkeypatch):
    """The header, pack, bots and outcome of each game that is played."""
    seen, play_game = [], experiments_play.play_game

    def watched(header, pack, bots, *rest):
        seen.append((header, pack, tuple(bots), played := play_game(header, pack, bots, *rest)))
        return played

    monkeypatch.setattr(experiments_play, "play_game", watched)
    return seen


@pytest.mark.parametrize(("games", "rate", "gap"), [(30, 0.5, 0), (100, 0.2, 0), (400, 0.2, 0.1)])
def test_intervals_cover_the_truth_95_times_in_100(games, rate, gap):
    dice = np.random.default_rng(games)
    found = [
        difference(1.0 * (dice.random(games) < rate + gap), 1.0 * (dice.random(games) < rate))
        for _ in range(2000)
    ]
    assert 0.935 < np.mean([one.low <= gap <= one.high for one in found]) < 0.975


def test_pairs_that_all_agree_still_leave_doubt():
    assert difference([1.0] * 30, [1.0] * 30).high > 0.05
    assert not difference([1.0] * 3 + [0.0] * 27, [0.0] * 30).clear


def test_equal_arms_on_independent_seeds_mostly_cover_zero():
    assert sum(covered(range(10), 30)) >= 8


def test_a_planted_advantage_is_found():
    pack = pack_with("rich-bay", winning_influence=7, influence_wreck_bay=5)
    gaps = main_gaps(run(Design("gift", pack, 50, players=2, round=1)))
    assert gaps["nothing"].low > 0.1 and gaps["other"].low > 0
    assert gaps["influence"].low < 0 < gaps["influence"].high


def test_a_bot_beats_one_that_does_nothing(sprint):
    result = run(
        Design("bots", sprint, 30, players=2, rivals=("tests.sim.own_bots:Idler", "hunter"))
    )
    assert main_gaps(result)["second"].estimate == -1
    assert result.finding.startswith("The bot hunter did better than ")


def test_paired_arms_are_one_game_until_the_gift(tables):
    play_trial(checked(Design("gift", stand_in(), players=2, round=2)), 0)
    logs = [played.log for *_, played in tables]
    assert all(log.turns[:5] == logs[0].turns[:5] for log in logs)
    assert logs[0].turns != logs[1].turns
    assert all(played.replay is None for *_, played in tables)


def test_the_subjects_seat_rotates_and_every_bot_gets_it(sprint, tables):
    play_trials(checked(Design("bots", sprint, players=3, rivals=("random", "hunter"))), range(3))
    assert [bots.index("random") for _, _, bots, _ in tables] == [0, 1, 1, 2, 2, 0]
    tables.clear()
    play_trials(checked(Design("ability", sprint, round=0)), range(16))
    assert len({tables[2 * trial][2][trial % 4] for trial in range(16)}) == 4


def test_an_ability_that_is_off_is_never_used(tables):
    play_trials(checked(Design("ability", stand_in(), players=2, round=0)), range(8))
    used = [any(one.verb == "sabotage" for one in played.log.actions()) for *_, played in tables]
    assert any(used[::2]) and not any(used[1::2])


def test_the_map_arms_differ_in_one_sector_and_the_pack_arms_in_the_pack(sprint, tables):
    play_trial(checked(Design("map", sprint)), 0)
    play_trial(checked(Design("packs", sprint, other_pack=stand_in(), players=2)), 0)
    with_bay, without = (header.sectors for header, *_ in tables[:2])
    assert [one.sector for one, other in zip(with_bay, without, strict=True) if one != other] == [
        "Wreck Bay"
    ]
    assert [pack.name for _, pack, *_ in tables[2:]] == ["sprint", "stand-in"]


@pytest.mark.parametrize("holder", [-1, 0, 1])
def test_influence_alone_leaves_the_scores_as_the_sector_does(holder):
    board = set_up(Lineup(2, ("Wreck Bay",)).header(0, 0), stand_in())
    board.set_control(board.sector("Wreck Bay"), holder)
    other = board.copy()
    give_sector(board, "Wreck Bay", 0)
    give_influence(other, "Wreck Bay", 0)
    for one in (board, other):
        assert [player.influence for player in one.players] == [2, 0]
    assert other.sector("Wreck Bay").controller == holder


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("gift --games 5", "30 to 1,000,000 games"),
        ("gift --round 99", "The round must be"),
        ("gift --sector 'Wrek Bay'", "Did you mean Wreck Bay?"),
        ("gift --against bay", "against itself"),
        ("gift --sectors V,M,F,Lab", "Wreck Bay is not on the map"),
        ("take --round 0", "Nobody holds a sector at the set-up"),
        ("gift --sectors Bay --exact-map", "the map needs two"),
        ("take --sectors V,M --exact-map", "Wreck Bay is not on the map"),
        ("gift --players 7", "2 to 5 players"),
        ("map --players 5", "all six special sectors"),
        ("map --against Mines", "Only a `gift`"),
        ("bots", "Name the two bots"),
        ("bots --rivals hunter,hunter", "the same bot"),
        ("bots --rivals hunter,huntr", "Did you mean hunter?"),
        ("packs", "Name the second pack"),
        ("packs --other-pack stand-in", "the same pack"),
        ("--show 0123456789ab", "no experiment"),
    ],
)
def test_an_impossible_experiment_says_why(tortuga, store, arguments, said):
    refused = tortuga("experiment", *shlex.split(arguments))
    assert refused.exit_code == 1 and said in refused.stderr
    assert not store.path.exists()


def test_a_gift_that_comes_after_the_games_end_says_so(sprint):
    with pytest.raises(Refusal, match="went on past round 25"):
        run(Design("ability", sprint, 30, players=2, round=25))


def test_only_the_result_is_kept_and_its_command_repeats_it(store, tortuga, client, sprint):
    store.add_pack(sprint)
    first = json.loads(tortuga("experiment", "gift", *QUICK, "--json").stdout)
    again = tortuga(*shlex.split(first["command"])[1:], "--workers", 2)
    assert first["finding"] in again.stdout and "Bots played" in again.stdout
    listed = json.loads(tortuga("experiment", "--list", "--json").stdout)["experiments"]
    assert [one["id"] for one in listed] == [first["id"], *experiments.shipped()]
    assert store.is_empty


def test_a_damaged_or_later_result_hides_no_other(store):
    store.write_file("experiments/000000000000.json", b'{"format": 1, "id"')
    store.write_file(
        "experiments/111111111111.json",
        msgspec.json.encode(msgspec.structs.replace(experiments.shipped()["shipped"], format=99)),
    )
    assert [one.id for one in experiments.kept(store)] == list(experiments.shipped())


def test_the_api_runs_one_in_the_background(store, client, finish, sprint):
    store.add_pack(sprint)
    body = {"kind": "map", "games": 30, "players": 2, "round": 1, "pack": "sprint", "seed": 3}
    result = client.get(finish(client.post("/api/experiments", json=body))["url"]).json["result"]
    assert client.get(f"/api/experiments/{result['id']}").json == result
    assert "The leader after round 1 wins" in client.get(f"/experiments/{result['id']}").text
    client.post(f"/experiments/{result['id']}/delete")
    assert client.get(f"/api/experiments/{result['id']}").status_code == 404


def test_a_cancelled_experiment_keeps_nothing(store, client, finish):
    started = client.post("/api/experiments", json={"kind": "gift", "games": 20_000})
    client.delete(started.json["url"])
    assert finish(started)["status"] == "cancelled"
    assert store.list_files("experiments") == []


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"kind": "gift", "bots": ["tests.sim.own_bots:Idler"]}, "unknown-bot"),
        ({"kind": "bots", "rivals": ["tests.sim.own_bots:Idler", "hunter"]}, "unknown-bot"),
        ({"kind": "gift", "games": "many"}, "bad-experiment"),
        ({"kind": "gift", "rounds": 3}, "bad-experiment"),
        ({"kind": "gift", "games": 10**5}, "too-many-games"),
    ],
)
def test_the_api_refuses_what_it_should_not_run(client, body, code):
    assert client.post("/api/experiments", json=body).json["error"]["code"] == code


def test_a_double_click_starts_one_experiment(client, finish):
    body = {"kind": "gift", "games": 20_000}
    first, second, seeded = (
        client.post("/api/experiments", json=one) for one in (body, body, body | {"seed": 1})
    )
    for one in (first, seeded):
        client.delete(one.json["url"])
        finish(one)
    assert first.json["id"] == second.json["id"] != seeded.json["id"]


def test_a_result_of_the_first_release_opens_whole(store, client):
    (file,) = (Path(__file__).parent / "release-1").iterdir()
    store.write_file(f"experiments/{file.name}", file.read_bytes())
    served = client.get(f"/api/experiments/{file.stem}").json
    assert served.items() >= json.loads(file.read_bytes()).items()
    page = client.get(f"/experiments/{file.stem}").text
    assert "Too few games to tell" in page and "The bots have changed since" in page


def test_take_acts_on_whoever_holds_the_sector(tables):
    design = checked(Design("take", stand_in(), players=2, round=4, sector="Vortex"))
    passed_over = 0
    for trial in range(3):
        outcomes = play_trial(design, trial)
        passed_over += outcomes[0].passed_over
        kept, lost, paid = (played for *_, played in tables[-3:])
        assert kept.log.turns[:9] == lost.log.turns[:9] == paid.log.turns[:9]
        before = replay(kept.log, stand_in()).state(8)
        holder = before.sector("Vortex").controller
        seat = kept.log.header.players.index(holder)
        freed = ControlChanged("Vortex", seat, NOBODY, False)
        assert [freed in one.game.board.events for one in (kept, lost, paid)] == [False, True, True]
        assert [one.win > 0 for one in outcomes] == [
            seat in one.winners for one in (kept, lost, paid)
        ]
    assert passed_over


@pytest.mark.parametrize(("paid", "influence"), [(False, 0), (True, 2)])
def test_a_sector_that_is_taken_away_is_nobodys(paid, influence):
    board = set_up(Lineup(2, ("Wreck Bay",)).header(0, 0), stand_in())
    give_sector(board, "Wreck Bay", 1)
    take_sector(board, "Wreck Bay", paid)
    assert [(one.influence, one.tokens) for one in board.players] == [(0, 0), (influence,) * 2]
    assert board.sector("Wreck Bay").controller == NOBODY


def test_take_finds_a_planted_worth_and_puts_it_down_to_the_influence():
    once_only = {"defence_wreck_bay": 1, "defence_per_conquest": 9}
    pack = pack_with("rich-bay", winning_influence=7, influence_wreck_bay=5, **once_only)
    result = run(Design("take", pack, 50, players=2, round=2))
    gaps = main_gaps(result)
    assert ([arm.key for arm in result.arms], result.games) == (["kept", "lost", "influence"], 50)
    assert gaps["lost"].low > 0 >= gaps["influence"].low


def test_a_sector_that_nobody_can_hold_gives_no_verdict(monkeypatch):
    monkeypatch.setattr(experiments_play, "_MOST_DEALS", 2)
    pack = pack_with("walled", defence_wreck_bay=10)
    with pytest.raises(Refusal, match="Only 0 games went on past round 1 with Wreck Bay"):
        run(Design("take", pack, 30, players=2, round=1))


def test_a_market_is_closed_to_one_player_alone(tables):
    trials = play_trials(checked(Design("market", stand_in(), players=2)), range(6))
    assert any(on.bought_there for on, _ in trials)
    assert not any(off.bought_there for _, off in trials)
    closed = [played.game.board.events for *_, played in tables[1::2]]
    assert any(
        isinstance(one, CardGained) and (one.how, one.sector) == ("bought", "Wreck Bay")
        for events in closed
        for one in events
    )


def test_a_layout_holds_in_every_arm_and_in_the_command(store, tortuga, sprint, tables):
    store.add_pack(sprint)
    layout = ("--sectors", "Zatoka at T2-T1", "--ring", "T1 turret,T2,T3")
    result = json.loads(tortuga("experiment", "map", *QUICK, *layout, "--json").stdout)
    assert "--sectors 'Wreck Bay at T1-T2' --ring 'T1 turret,T2,T3'" in result["command"]
    there = [{place: name for name, place in header.sectors}["T1-T2"] for header, *_ in tables]
    assert set(there[::2]) == {"Wreck Bay"} and "Wreck Bay" not in there[1::2]
    assert {len(header.ring) for header, *_ in tables} == {3}
