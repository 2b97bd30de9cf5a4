"""Runs the Dockerfile's own steps without Docker, in a folder that stands in for the image's root.

`python -m tests.image FOLDER` runs the build stage. That is the one place where `make test`
compiles the engine and installs the product's dependencies alone.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
# Taken now: a fixture clears every TORTUGA_ variable before each test.
COMPILE = os.environ.get("TORTUGA_COMPILE", "1")
# Most of the dependencies' modules are never imported, so byte-compiling them all is a waste.
QUICK_PIP = {"PIP_COMPILE": "0", "PIP_QUIET": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}


def stages():
    text = re.sub(r"(?m)^#.*\n", "", (ROOT / "Dockerfile").read_text()).replace("\\\n", " ")
    found = []
    for line in filter(None, text.splitlines()):
        word, _, rest = line.partition(" ")
        if word == "FROM":
            found.append([])
        found[-1].append((word, rest.strip()))
    return found


class Stage:
    """Runs a stage's instructions with each absolute path moved under `root`."""

    def __init__(self, root, earlier=None):
        self.root = self.folder = root
        self.earlier = earlier
        # Like the base image's: a bare Python, with none of this project's packages.
        base = root / "base"
        base.mkdir(parents=True)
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
            self.take_from_earlier(*rest.split()[1:])
        elif word == "COPY":
            self.copy(*rest.split())
        elif word == "ENV":
            self.env |= dict(
                pair.split("=") for pair in rest.replace("$PATH", self.env["PATH"]).split()
            )
        elif word == "RUN" and not rest.startswith("useradd "):
            # A test may add no user to the machine, so its own user stands in.
            command = re.sub(r"--owner \d+ --group \d+ ", "", rest)
            env = os.environ | QUICK_PIP | self.env
            subprocess.run(command, shell=True, check=True, cwd=self.folder, env=env)

    def copy(self, *paths):
        *sources, target = paths
        for source in sources:
            if (ROOT / source).is_dir():
                ignored = shutil.ignore_patterns("__pycache__", "*.so")
                shutil.copytree(ROOT / source, self.folder / target, ignore=ignored)
            else:
                shutil.copy(ROOT / source, self.folder / target)

    def take_from_earlier(self, source, target):
        assert source == target, "A virtual environment cannot be moved."
        link = Path(target)
        link.parent.mkdir(parents=True)
        link.symlink_to(self.earlier / link.relative_to(self.root))


def build(root):
    """Runs the build stage, and removes its sources, which the image does not get."""
    stage = Stage(root)
    for step in stages()[0]:
        stage.run(*step)
    shutil.rmtree(stage.folder)
    return root


if __name__ == "__main__":
    build(Path(sys.argv[1]).resolve())
