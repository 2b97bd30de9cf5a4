"""The product as a new user installs it, outside the checkout, and its main job in a browser."""

import os
import shutil
import subprocess
import sys

import pytest

from benchmarks.served import served
from tests.dashboards.main_road import paste_step_and_count
from tests.support import FRIDAY, ROOT

pytestmark = pytest.mark.install

SOURCES = ("analyzer", "dashboards", "docs", "logs/examples")
FILES = ("MANIFEST.in", "README.md", "pyproject.toml", "setup.py")


def run(*command, cwd, **env):
    done = subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder, cwd=folder)
    return folder / "bin"


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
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


@pytest.mark.parametrize("source", [wheel_built_without_a_compiler, local_git_url])
def test_an_installed_demo_does_the_main_job(source, project, venv, page, tmp_path):
    pip = (venv / "python", "-m", "pip")
    pins = ("--constraint", ROOT / "constraints.txt")
    run(*pip, "uninstall", "--yes", "tortuga-analyzer", cwd=tmp_path)
    # The Dockerfile's test installs the compiled engine, which takes minutes to build.
    run(*pip, "install", *pins, source(project), cwd=tmp_path, TORTUGA_COMPILE="0")
    shutil.rmtree(project)
    with served(
        tmp_path / "store", "--demo", command=(venv / "tortuga", "serve"), cwd=tmp_path
    ) as server:
        assert server.ask("GET", "/api/games?origin=example").json["total"] == 12
        assert server.ask("GET", "/rules").status == 200
        paste_step_and_count(page, server.url, FRIDAY)
        page.close()
        assert server.stop() == 0
