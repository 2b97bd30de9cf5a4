import json
import os
import shutil
import subprocess
import sys

from analyzer.store import Store
from tests.support import ROOT

# Every process of the cluster notes each address that it uses, and stops short of any but loopback.
GUARD = """
import os, sys

def guard(event, arguments):
    if event in ("socket.connect", "socket.bind", "socket.sendto") and type(arguments[1]) is tuple:
        with open(os.environ["ADDRESSES"], "a") as noted:
            print(arguments[1][0], file=noted)
        if arguments[1][0] not in ("127.0.0.1", "::1"):
            raise RuntimeError(f"{event} beyond loopback")

sys.addaudithook(guard)
"""
COMMANDS = {
    "simulate": ["simulate", "--games", "60", "--seed", "11"],
    "experiment": ["experiment", "map", "--games", "30", "--players", "2", "--seed", "11"],
}


def own_network():
    """A prefix that gives a command a network with only loopback, where that is allowed."""
    prefix = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "-"]
    if (
        shutil.which("unshare")
        and not subprocess.run([*prefix, "true"], capture_output=True).returncode
    ):
        return prefix
    return []


def test_a_cluster_plays_the_same_games_also_when_a_worker_is_killed(tmp_path, store, tortuga):
    folder = tmp_path / "cluster"
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(GUARD)
    run = subprocess.run(
        [
            *own_network(),
            sys.executable,
            "-m",
            "tests.sim.cluster_run",
            folder,
            json.dumps(COMMANDS),
        ],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(folder), "ADDRESSES": str(folder / "addresses")},
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert run.returncode == 0, run.stderr
    assert (
        {"127.0.0.1"}
        <= set((folder / "addresses").read_text().splitlines())
        <= {"127.0.0.1", "::1"}
    )
    reports = json.loads(run.stdout)
    assert reports["lost"] > 0 and reports["workers_left"] == 1

    here = {
        name: json.loads(tortuga(*words, "--workers", 1, "--json").stdout)
        for name, words in COMMANDS.items()
    }
    assert reports["simulate"] == here["simulate"]
    assert reports["experiment"]["id"] == here["experiment"]["id"]
    ours, theirs = (
        [game.id for game in one.stored_games()] for one in (store, Store(folder / "store"))
    )
    assert theirs == ours and len(ours) == 60


def test_without_dask_the_message_names_the_extra(tortuga, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    run = tortuga("simulate", "--games", 1, "--scheduler", "tcp://127.0.0.1:8786")
    assert run.exit_code == 1 and ".[cluster]" in run.stderr
