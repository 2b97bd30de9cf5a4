"""Runs a real Dask scheduler and two workers on loopback, and kills one worker in mid-run."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from distributed import Client

# Without a host, Dask looks for its own address by opening a socket towards a public one.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def until(condition):
    deadline = time.monotonic() + 300
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def main(folder, commands):
    with ExitStack() as running:

        def start(*arguments, **how):
            command = [sys.executable, "-m", *map(str, arguments)]
            process = running.enter_context(subprocess.Popen(command, **how))
            running.callback(process.kill)
            return process

        def tortuga(arguments):
            where = ("--scheduler", address, "--store", folder / "store", "--json")
            return start("analyzer.cli", *arguments, *where, stdout=subprocess.PIPE)

        file = folder / "scheduler.json"
        start("dask", "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", file)
        until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        one_process = ("--no-nanny", "--nthreads", 1, "--local-directory", folder)
        workers = {
            name: start("dask", "worker", address, *LOOPBACK, *one_process, "--name", name)
            for name in ("one", "other")
        }
        client = running.enter_context(Client(address))
        client.wait_for_workers(2, timeout=300)
        known = client.scheduler_info()["workers"]
        simulation = tortuga(commands["simulate"])

        def busy():
            assert simulation.poll() is None
            return [(worker, tasks) for worker, tasks in client.processing().items() if tasks]

        doomed, in_hand = until(busy)[0]
        workers[known[doomed]["name"]].kill()
        reports = {"simulate": json.loads(simulation.communicate()[0]), "lost": len(in_hand)}
        reports["experiment"] = json.loads(tortuga(commands["experiment"]).communicate()[0])
        print(json.dumps(reports | {"workers_left": len(client.nthreads())}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), json.loads(sys.argv[2]))
