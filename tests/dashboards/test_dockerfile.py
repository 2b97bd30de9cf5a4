"""The Dockerfile's own steps, run in a clean folder that stands in for the image's root."""

import json
import re
import subprocess
from pathlib import Path

from benchmarks.served import served
from tests.image import COMPILE, Stage, stages
from tests.support import FRIDAY, ROOT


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


def test_the_steps_give_a_healthy_server_that_keeps_its_games(built, tmp_path):
    stage, image = Stage(tmp_path, earlier=built), stages()[1]
    for step in image:
        stage.run(*step)
    last, env, folder = dict(image), stage.env, stage.folder
    assert any(tmp_path.glob("opt/tortuga/**/analyzer/game/board*.so")) == (COMPILE != "0")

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
