"""The Dockerfile's own steps, run in a clean folder that stands in for the image's root."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.served import served
from tests.support import FRIDAY, ROOT

# Taken now: a fixture clears every TORTUGA_ variable before each test.
COMPILE = os.environ.get("TORTUGA_COMPILE", "1")


def stages():
    text = re.sub(r"(?m)^#.*\n", "", (ROOT / "Dockerfile").read_text()).replace("\\\n", " ")
    found = []
    for line in filter(None, text.splitlines()):
        word, _, rest = line.partition(" ")
        if word == "FROM":
            found.append([])
        found[-1].append((word, rest.strip()))
    return found


def test_the_image_is_built_apart_and_runs_without_root_on_a_volume():
    build, image = stages()
    last = dict(image)
    assert dict(build)["FROM"].split()[0] == last["FROM"].replace("-slim", "")
    uid = last["USER"].partition(":")[0]
    commands = " ".join(rest for word, rest in image if word == "RUN")
    assert int(uid) > 0 and f"useradd --uid {uid} " in commands
    assert re.search(rf"--owner {uid} .*{last['VOLUME']}", commands)
    assert f"TORTUGA_STORE={last['VOLUME']}/" in last["ENV"]
    assert f"TORTUGA_PORT={last['EXPOSE']}" in last["ENV"]


def test_the_builder_is_sent_what_the_dockerfile_copies_and_nothing_else():
    copied = {path for word, rest in stages()[0] if word == "COPY" for path in rest.split()[:-1]}
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    assert "*" in rules and {rule[1:] for rule in rules if rule.startswith("!")} == copied


class Builder:
    """Runs instructions with each absolute path moved under `root`."""

    def __init__(self, root):
        self.root = self.folder = root
        # Like the base image's: a bare Python, with none of this project's packages.
        base = root / "base"
        base.mkdir()
        (base / "python").symlink_to(Path(sys.executable).resolve())
        self.env = {"PATH": f"{base}:{os.defpath}", "TORTUGA_COMPILE": COMPILE}

    def moved(self, text):
        return re.sub(r"(?<![\w.])/(opt|src|data)\b", rf"{self.root}/\1", text)

    def run(self, word, rest):
        rest = self.moved(rest)
        if word == "WORKDIR":
            self.folder = Path(rest)
            self.folder.mkdir(exist_ok=True)
        elif word == "COPY" and rest.startswith("--from="):
            self.keep_only(*rest.split()[1:])
        elif word == "COPY":
            self.copy(*rest.split())
        elif word == "ENV":
            self.env |= dict(
                pair.split("=") for pair in rest.replace("$PATH", self.env["PATH"]).split()
            )
        elif word == "RUN" and not rest.startswith("useradd "):
            # A test may add no user to the machine, so its own user stands in.
            command = re.sub(r"--owner \d+ --group \d+ ", "", rest)
            subprocess.run(
                command, shell=True, check=True, cwd=self.folder, env=os.environ | self.env
            )

    def copy(self, *paths):
        *sources, target = paths
        for source in sources:
            if (ROOT / source).is_dir():
                ignored = shutil.ignore_patterns("__pycache__", "*.so")
                shutil.copytree(ROOT / source, self.folder / target, ignore=ignored)
            else:
                shutil.copy(ROOT / source, self.folder / target)

    def keep_only(self, source, target):
        assert source == target, "A virtual environment cannot be moved."
        shutil.rmtree(self.folder)
        self.folder = self.root


@pytest.mark.install
def test_the_steps_give_a_healthy_server_that_keeps_its_games(tmp_path):
    builder = Builder(tmp_path)
    build, image = stages()
    for step in build + image:
        builder.run(*step)
    last, env, folder = dict(image), builder.env, builder.folder
    assert any(tmp_path.glob("opt/**/analyzer/game/board*.so")) == (COMPILE != "0")

    def inside(*command, **more):
        return subprocess.run(command, cwd=folder, env=env | more, capture_output=True, text=True)

    command = json.loads(last["ENTRYPOINT"]) + json.loads(last["CMD"])
    check = json.loads(last["HEALTHCHECK"].partition("CMD")[2])
    # `served` keeps to loopback, so a public name stands in for the image's public address.
    start = {"env": env | {"TORTUGA_ALLOW_HOST": "club.example"}, "command": command, "cwd": folder}
    with served(env["TORTUGA_STORE"], **start) as server:
        assert "/signin#" in server.output
        assert inside(*check, TORTUGA_PORT=str(server.port)).returncode == 0
        bearer = {
            "Authorization": f"Bearer {inside('tortuga', 'token', 'make', 'Ola').stdout.strip()}"
        }
        assert server.ask("POST", "/api/games", FRIDAY.encode(), bearer).status == 201
        query = json.dumps({"query": "SELECT added_by FROM games"})
        assert server.ask("POST", "/api/sql", query, bearer).json["rows"] == [["Ola"]]
        for page in ("/", "/docs/hosting", "/stats/sectors/wreck-bay", "/static/site.css"):
            assert server.ask("GET", page).status == 200
        assert server.stop() == 0
    with served(env["TORTUGA_STORE"], **start) as server:
        assert server.ask("GET", "/api/games").json["total"] == 1
        (manifest,) = Path(env["TORTUGA_STORE"]).glob("manifest.json")
        manifest.write_text('{"format": 999}')
        assert inside(*check, TORTUGA_PORT=str(server.port)).returncode == 1
