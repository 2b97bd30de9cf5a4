"""What a move costs beside a recorder's tap, and how the bots' levels compare.

Run it on the compiled build: `python -m benchmarks.play_speed`. Times are a request's CPU.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import replace

from analyzer.analysis.play_on.table import Opening
from analyzer.formats import action_text
from analyzer.game import board
from analyzer.packs import stand_in
from analyzer.service.recording import drafts
from analyzer.sim.lineup import Lineup
from benchmarks.sample_games import FRIDAY, read
from dashboards import create_app
from dashboards.web.context import site_of

LIKED = ("Play", "Conquer", "Remove", "Hunt", "Buy", "Commit", "Scout", "Fly")


def timed(client, address, body):
    start = time.process_time()
    reply = client.post(address, json=body)
    assert reply.status_code == 200, reply.text
    return time.process_time() - start, reply.json


def taps(app):
    """Records the sample game, one action a request."""
    log, client = read(FRIDAY), app.test_client()
    draft, revision = drafts.start(site_of(app).store, log.header, ""), -1
    for number, turn in enumerate(log.turns[1:], 1):
        acts = [action_text(one, log.header) for one in turn.actions if one.sheet is None]
        for at, tap in enumerate([*[{"do": "act", "text": text} for text in acts], {"do": "next"}]):
            body = {"taps": [tap | {"id": f"{number}-{at}", "turn": number}], "revision": revision}
            seconds, reply = timed(client, f"/record/{draft.id}/taps", body)
            assert reply["html"] and not reply["typed"], reply["notices"]
            revision = reply["revision"]
            yield seconds


def moves(app, bots, seed):
    """Plays a game as the page does. Yields whether bots moved, and the time for each."""
    client, players = app.test_client(), [{"name": "Ola"}, *[{"bot": "strong"}] * bots]
    now = client.post("/api/play", json={"players": players, "seed": seed}).json
    while not now["over"]:
        liked = [one for word in LIKED for one in now["choices"] if one["label"].startswith(word)]
        liked = [
            one for one in liked if "influence" in one["label"] or "Remove" not in one["label"]
        ]
        turn, choice = now["state"]["turn"], (liked or now["choices"][::-1])[0]
        seconds, now = timed(client, f"/api/play/{now['id']}?screen=1", {"choice": choice["id"]})
        passed = now["state"]["turn"] - turn
        if not now["over"] and passed in (0, bots + 1):
            yield bool(passed), seconds / (bots if passed else 1)


def duels(first, second, games):
    won = 0
    for number in range(games):
        bots = (first, second)[:: 1 if number % 2 else -1]
        header = replace(Lineup(players=2).header(1, number), detail="full", bots=bots)
        table = Opening(header, stand_in(), number).table()
        table.settle()
        table.let_bots_play()
        winners = table.game.winners()
        won += (bots.index(first) in winners) / max(1, len(winners))
    return won / games


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--duels", type=int, default=100)
    arguments = parser.parse_args()
    print("pure Python" if board.__file__.endswith(".py") else "compiled")
    times = defaultdict(list)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        app = create_app(folder)
        for seed in range(arguments.rounds):
            times["A recorder's tap"] += taps(app)
            for by_bot, seconds in moves(app, 2, seed):
                times["The strong bot's turn" if by_bot else "A person's action"].append(seconds)
    means = {name: statistics.mean(values) for name, values in times.items()}
    ratios = {name: mean / means["A recorder's tap"] for name, mean in means.items()}
    for name, mean in means.items():
        print(f"{name}: {1000 * mean:.1f} ms, {ratios[name]:.2f} taps ({len(times[name])} timed)")
    for pair in (("middling", "easy"), ("strong", "middling")):
        print("{} beats {}".format(*pair), f"in {duels(*pair, arguments.duels):.0%} of duels")
    return int(ratios["A person's action"] > 1 or ratios["The strong bot's turn"] > 20)


if __name__ == "__main__":
    sys.exit(main())
