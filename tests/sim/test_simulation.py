import json
import os
import signal
import subprocess
import sys
import time
from collections import Counter

import psutil
import pytest

from analyzer.game.names import SPECIAL_SECTORS
from analyzer.packs import stand_in
from analyzer.problems import Refusal
from analyzer.service.demo import start_demo
from analyzer.sim.batches import BATCHES_PER_WORKER, Watcher, Workers, run_batches, started
from analyzer.sim.bots import PLANNING
from analyzer.sim.lineup import Lineup
from analyzer.store import Filters, Store
from tests.support import FRIDAY, ROOT, add


def ids(store):
    return [game.id for game in store.stored_games()]


def launch(folder, *arguments, **environment):
    return subprocess.Popen(
        [sys.executable, "-m", "analyzer.cli", "simulate", "--store", folder, "--json", *arguments],
        cwd=ROOT,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_one_seed_gives_the_same_games_on_any_workers_and_hash_seed(tmp_path):
    for workers in "13":
        arguments = ("--games", "12", "--seed", "7", "--workers", workers)
        run = launch(tmp_path / workers, *arguments, PYTHONHASHSEED=workers)
        assert json.loads(run.communicate()[0])["stored"] == 12
    assert ids(Store(tmp_path / "1")) == ids(Store(tmp_path / "3"))


def test_games_are_marked_and_a_longer_run_adds_only_the_new_ones(store, tortuga):
    options = ("--seed", 1, "--workers", 1, "--bots", "Hunter; builder", "--variant", "Great-Hunt")
    tortuga("simulate", "--games", 2, *options)
    said = tortuga("simulate", "--games", 3, *options).stdout
    assert "Stored 1 simulated game " in said and "2 were in the store already" in said
    first, second, _ = (game.log.header for game in store.stored_games())
    assert (first.origin, first.detail, first.variant) == ("simulated", "full", "great hunt")
    assert (first.pack, first.ref) == (stand_in().ref, "seed 1 game 1")
    assert (first.bots, second.bots) == (("hunter", "builder"), ("builder", "hunter"))


def test_a_game_that_would_never_end_is_counted_named_and_kept(store, tortuga):
    options = ("--games", 1, "--players", 2, "--workers", 1, "--bots", "tests.sim.own_bots:Idler")
    report = json.loads(tortuga("simulate", *options, "--json").stdout)
    assert (report["cut_off"], report["cut_off_ids"]) == (1, ids(store))
    assert store.games(Filters(ended="early"))[0] == 1
    assert "1 would not end" in tortuga("simulate", *options).stdout


@pytest.mark.parametrize(
    ("workers", "stop"), [("1", signal.SIGINT), ("2", signal.SIGINT), ("2", signal.SIGTERM)]
)
def test_ctrl_c_keeps_the_finished_games(store, sprint, workers, stop):
    store.add_pack(sprint, default=True)
    run = launch(store.path, "--games", "1000000", "--players", "2", "--workers", workers)
    until(lambda: not store.is_empty)
    os.killpg(run.pid, stop)
    printed, errors = run.communicate()
    report = json.loads(printed)
    assert (run.returncode, report["stopped"]) == (130, True)
    assert report["stored"] == store.games()[0] >= 200
    assert "Traceback" not in errors


def test_workers_do_not_outlive_a_killed_command(store):
    with launch(store.path, "--games", "1000000", "--workers", "2") as run:
        # A worker's second thread is the one that watches its parent.
        children = psutil.Process(run.pid).children
        until(lambda: sum(child.num_threads() > 1 for child in children()) == 2)
        workers = children()
        run.kill()
        run.communicate()  # ends only once no worker holds the pipes
    assert len(workers) >= 2


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (("--games", 0), 2, "--games"),
        (("--games", 1, "--players", 6), 2, "--players"),
        (("--games", 1, "--variant", "short"), 2, "great hunt"),
        (("--games", 1, "--workers", 2, "--scheduler", "tcp://127.0.0.1:1"), 2, "leave out"),
        (("--games", 1, "--bots", "huntr"), 1, "Did you mean hunter?"),
        (("--games", 1, "--sectors", "Bay,Zatoka"), 1, "named twice"),
        (("--games", 1, "--sectors", "T1"), 1, "not a special sector"),
        (("--games", 1, "--sectors", "Z,P,V,M", "--players", 5), 1, "all six"),
        (("--games", 1, "--pack", "mine"), 1, "mine"),
    ],
)
def test_a_wrong_call_says_why_and_makes_no_store(store, tortuga, arguments, status, said):
    run = tortuga("simulate", *arguments)
    assert run.exit_code == status and said in run.stderr
    assert not store.path.exists()


def test_the_default_lineup_is_even_over_counts_seats_and_sectors():
    headers = [Lineup().header(3, number) for number in range(480)]
    assert Counter(len(one.players) for one in headers) == dict.fromkeys(range(2, 6), 120)
    for players in range(2, 6):
        games = [one for one in headers if len(one.players) == players]
        seats = [Counter(one.bots[seat] for one in games) for seat in range(players)]
        assert all(seat == seats[0] for seat in seats) and set(seats[0]) == set(PLANNING)
        assert {len(one.sectors) for one in games} == {6 if players == 5 else 4}
        assert {one.sectors[0].sector for one in games} == set(SPECIAL_SECTORS)
        assert all(len(set(one.players)) == players for one in games)


def test_named_sectors_are_the_map_or_are_on_it():
    whole = Lineup(sectors=("mines", "Zatoka", "wir", "F")).checked(stand_in())
    assert list(dict(whole.header(0, 5).sectors)) == ["Mines", "Wreck Bay", "Vortex", "Fortress"]
    assert whole.player_counts() == [2, 3, 4]
    assert all("Mines" in dict(Lineup(sectors=("Mines",)).header(0, n).sectors) for n in range(30))


def test_batches_come_in_order_and_few_are_taken_ahead():
    taken = []
    with started(Workers(2), Watcher()) as runner:
        assert [n for batch in runner.run(list, 1000, 64) for n in batch] == list(range(1000))
        next(runner.map(abs, (taken.append(n) or n for n in range(10**6))))
    assert len(taken) == 2 * BATCHES_PER_WORKER


def die(numbers):
    os._exit(1)


def test_a_worker_that_dies_is_a_message():
    with pytest.raises(Refusal, match="worker process was killed"):
        list(run_batches(die, 1, 1, Workers(2), Watcher()))


def test_the_demo_has_examples_at_once_and_carries_on_after_a_stop(store):
    demo = start_demo(store, 8)
    assert store.games(Filters("example"))[0] > 0
    demo.stop()
    assert store.games(Filters("simulated"))[0] < 8
    start_demo(store, 8).wait()
    assert store.games(Filters("simulated"))[0] == 8
    start_demo(store, 16).wait()
    assert store.games(Filters("simulated"))[0] == 8


def test_the_demo_leaves_a_store_with_games_alone(store):
    own = add(store, FRIDAY)
    start_demo(store, 8).wait()
    assert ids(store) == own
