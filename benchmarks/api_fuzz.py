"""Runs Schemathesis against a server of our own on loopback, over a scratch store.

python -m benchmarks.api_fuzz [EXAMPLES_FOR_EACH_ROUTE] [SEED]
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from analyzer.store import Store
from benchmarks.served import served
from benchmarks.site_map import furnish

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)


def fuzz(store, values, examples, seed, phases="coverage,fuzzing"):
    """Schemathesis's exit status and report. Most requests name real games, to get past the 404."""
    known = {name: values[name] for name in ("game_id", "experiment_id", "slug")}
    known["name"] = values["players/name"] + values["sectors/name"]
    settings = [
        f"[dictionaries.{name}]\nvalues = {json.dumps(found)}" for name, found in known.items()
    ]
    settings += ["[parameters]"]
    settings += [
        f'"path.{name}" = {{ dictionary = "{name}", probability = 0.8 }}' for name in known
    ]
    # One short job at a time: the rest are turned away, which is an answer like any other.
    flags = ("--quiet", "--queue", "1")
    with served(store, *flags) as server, tempfile.TemporaryDirectory() as folder:
        Path(folder, "schemathesis.toml").write_text("\n".join(settings))
        run = subprocess.run(
            [
                *(
                    sys.executable,
                    "-m",
                    "schemathesis.cli",
                    "run",
                    f"{server.url}/api/openapi.json",
                ),
                *("--checks", ",".join(CHECKS), "--phases", phases, "--no-color"),
                *("--max-examples", str(examples), "--seed", str(seed)),
                *("--suppress-health-check", "all", "--request-timeout", "120"),
            ],
            cwd=folder,
            capture_output=True,
            text=True,
        )
        return run.returncode, run.stdout + run.stderr + server.output


def main(examples=100, seed=1):
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        values = furnish(store)
        store.wait()
        status, report = fuzz(store.path, values, examples, seed)
    print(report)
    return status


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
