"""Starts Tortuga Analyzer on Windows, macOS or Linux: `python start.py`.

The first run installs what it needs into `.venv`, which takes no compiler. Arguments go to
`tortuga serve`. The games stay in `logs/store` beside this file, wherever it is started from.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / os.environ.get("VENV", ".venv")
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed"


def install() -> None:
    newest = max((HERE / name).stat().st_mtime for name in ("pyproject.toml", "constraints.txt"))
    if INSTALLED.exists() and INSTALLED.stat().st_mtime >= newest:
        return
    print("Installing what Tortuga Analyzer needs. This takes a few minutes, once.", flush=True)
    pip = ["pip", "install", "--quiet", "--constraint", "constraints.txt", "--editable", "."]
    for command in ([sys.executable, "-m", "venv", str(VENV)], [str(PYTHON), "-m", *pip]):
        if subprocess.call(command, cwd=HERE):
            sys.exit("That did not work, for the reason above. Put it right, and start again.")
    INSTALLED.touch()


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tortuga Analyzer needs Python 3.11 or later, which python.org has.")
    install()
    os.environ.setdefault("TORTUGA_STORE", str(HERE / "logs" / "store"))
    command = [str(PYTHON), "-m", "analyzer.cli", "serve", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)
    # Ctrl-C reaches the server too, which is left to stop in its own time.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
