"""Import and checked replay beside python-chess: the first rows of `table.py`, by themselves.

python -m benchmarks.log_speed PEERS_PYTHON [REPEATS]
"""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from analyzer.formats import write_text
from analyzer.game.actions import Action, ScoreSheet
from analyzer.game.events import TurnEnded
from analyzer.game.log import Log, Turn
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game
from analyzer.store import Store
from benchmarks.process_cost import tortuga

GAMES = 2000
FORGOTTEN = 0.3  # of the actions of an untidy log
_NEED_THE_SHIP_THERE = ("buy", "sabotage", "survey")


def play(count, bots=None):
    for number in range(count):
        header = Lineup().header(1, number)
        seats = (bots,) * len(header.players) if bots else header.bots
        yield play_game(header, stand_in(), seats, header.seed).log


def untidy(log):
    """As a careless table notes it: actions are forgotten, and the true scores close each round."""
    chance, count = random.Random(log.header.seed), len(log.header.players)
    ends = [one for one in replay(log, stand_in()).events if isinstance(one, TurnEnded)]
    turns = log.turns[:1]
    for number, turn in enumerate(log.turns[1:], 1):
        actions = [
            one._replace(irregular=one.verb in _NEED_THE_SHIP_THERE)
            for one in turn.actions
            if one.sheet or chance.random() > FORGOTTEN
        ]
        if not actions or actions[0].sheet:
            actions.insert(0, Action("unnoted"))
        if number % count == 0 and not actions[-1].sheet:
            sheet = ScoreSheet(tuple(enumerate(ends[number].influence)))
            actions.append(Action("score", sheet=sheet))
        turns.append(Turn(turn.seat, actions))
    return Log(log.header, turns)


def rate(logs):
    """Actions per CPU second of whatever makes these logs."""
    start = time.process_time()
    return sum(log.action_count for log in logs) / (time.process_time() - start)


def checked(logs):
    for log in logs:
        assert replay(log, stand_in()).ok
        yield log


def importing(logs, folder):
    """What imports these logs with the whole command, and gives its actions per CPU second."""
    file = Path(tempfile.mkdtemp(dir=folder), "games.txt")
    file.write_text("\n".join(map(write_text, logs)), encoding="utf-8")

    def run():
        store = tempfile.mkdtemp(dir=folder)
        cost = tortuga("import", file, "--store", store)
        assert Store(store).size().games == len(logs)
        return sum(log.action_count for log in logs) / cost.cpu_seconds

    return run


def beside(peers, peer, ours, repeats):
    """Our rate and the peer's: medians of runs that take turns, so both meet the same noise."""
    command = [peers, Path(__file__).with_name("peers.py"), peer]
    runs = [(ours(), float(subprocess.check_output(command))) for _ in range(repeats)]
    return tuple(map(statistics.median, zip(*runs, strict=True)))


def measure(peers, folder, repeats):
    """For each row: its name, our rate, the peer's, and the ratio to reach."""
    logs = list(play(GAMES))
    rates = beside(peers, "chess-replay", lambda: rate(checked(logs[:1000])), repeats)
    yield "Checked replay of full logs, against python-chess", *rates, 8

    tidy = [log.as_table() for log in logs]
    rates = beside(peers, "chess-pgn", importing(tidy, folder), repeats)
    yield f"Import of {GAMES:,} tidy table logs, against python-chess", *rates, 3

    careless = [untidy(log) for log in tidy]
    warnings = sum(len(replay(log, stand_in()).problems) for log in careless)
    every = sum(log.action_count for log in careless) / warnings
    rates = beside(peers, "chess-pgn", importing(careless, folder), repeats)
    yield f"The same for untidy logs, with a warning in {every:.1f} actions", *rates, 2


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name, ours, theirs, target in measure(sys.argv[1], scratch, int([*sys.argv, 5][2])):
            print(f"{name}: {ours:,.0f} / {theirs:,.0f} = {ours / theirs:.2f} (target {target})")
