"""The product as a new user installs it, outside the checkout, and its main job in a browser."""

import json
import os
import shutil
import subprocess
import sys
from functools import cache

import pytest

from analyzer.store import Store
from benchmarks.served import served
from tests.dashboards.main_road import paste_step_and_count
from tests.image import QUICK_PIP
from tests.support import CASES, FRIDAY, ROOT

SOURCES = ("analyzer", "dashboards", "docs", "logs/examples")
FILES = ("MANIFEST.in", "README.md", "pyproject.toml", "setup.py")


def run(*command, cwd, **env):
    done = subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def copy_of_the_project(folder):
    for name in SOURCES:
        ignored = shutil.ignore_patterns("__pycache__", "*.so")
        shutil.copytree(ROOT / name, folder / name, ignore=ignored)
    for name in FILES:
        shutil.copy(ROOT / name, folder)
    return folder


def wheel_built_without_a_compiler(project):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=project, CC="no-such-compiler")
    (wheel,) = project.glob("dist/*.whl")
    return wheel


def local_git_url(project):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "All"]):
        run("git", *command, cwd=project)
    return f"git+{project.as_uri()}"


@pytest.fixture(scope="module")
def install(built, tmp_path_factory):
    """Installs the pure engine from a source, once, and gives its `tortuga` command.

    Each new environment borrows the image's packages, which are the declared dependencies and no
    others. Its own copy of the project comes first on its path.
    """
    (borrowed,) = built.glob("opt/tortuga/lib/*/site-packages")

    @cache
    def command_from(source):
        venv = tmp_path_factory.mktemp("venv")
        run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=venv)
        (packages,) = venv.glob("lib/*/site-packages")
        (packages / "borrowed.pth").write_text(str(borrowed))
        project = copy_of_the_project(tmp_path_factory.mktemp("project"))
        pip = (venv / "bin/python", "-m", "pip")
        alone = ("--no-deps", "--ignore-installed")
        run(*pip, "install", *alone, source(project), cwd=venv, TORTUGA_COMPILE="0", **QUICK_PIP)
        shutil.rmtree(project)
        run(*pip, "check", cwd=venv)
        where = "from analyzer.game import board; print(board.__file__)"
        engine = run(venv / "bin/python", "-c", where, cwd=venv).strip()
        assert engine == str(packages / "analyzer/game/board.py")
        return venv / "bin/tortuga"

    return command_from


@pytest.mark.parametrize("source", [wheel_built_without_a_compiler, local_git_url])
def test_an_installed_demo_does_the_main_job(source, install, page, tmp_path):
    command = (install(source), "serve")
    with served(tmp_path / "store", "--demo", command=command, cwd=tmp_path) as server:
        assert server.ask("GET", "/api/games?origin=example").json["total"] == 12
        assert server.ask("GET", "/rules").status == 200
        paste_step_and_count(page, server.url, FRIDAY)
        page.close()
        assert server.stop() == 0


def test_the_pure_engine_gives_what_the_engine_under_test_gives(install, store, tortuga, tmp_path):
    """`make test` runs the suite on the compiled engine, and this holds the pure one to it."""
    pure, its_store = install(wheel_built_without_a_compiler), tmp_path / "pure"

    def both(*arguments):
        arguments = [*map(str, arguments), "--json"]
        theirs = run(pure, *arguments, cwd=tmp_path, TORTUGA_STORE=str(its_store))
        assert json.loads(theirs) == json.loads(tortuga(*arguments).stdout)

    logs = [*sorted(CASES.glob("valid/*.txt")), *sorted(CASES.glob("as-typed/*"))]
    both("import", *logs, ROOT / "logs/examples")
    both("simulate", "--games", 24, "--seed", 3, "--workers", 1)
    both("replay", CASES / "valid/every-rule-1.txt")
    assert store.query("FROM games").num_rows > 36
    for table in ("actions", "seats", "cards", "battles", "rounds"):
        query = f"FROM {table} ORDER BY ALL"
        assert Store(its_store).query(query).equals(store.query(query)), table
