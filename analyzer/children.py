"""Child processes for work that may have to be killed, or that may crash."""

import os
import subprocess
import sys
from typing import IO, Final

STOPPED_FROM_OUTSIDE: Final = (-9, -15)  # the exit statuses after SIGKILL and SIGTERM


def start_child(
    module: str, *arguments: str, stdin: IO[bytes] | int, threads: int
) -> "subprocess.Popen[bytes]":
    """Runs one of our modules, which sets its own limits, with a pipe for its output."""
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        # Each thread's stack and each allocator's reserve counts against the limit on memory.
        "ARROW_DEFAULT_MEMORY_POOL": "system",
        "ARROW_IO_THREADS": str(threads),
        "OMP_NUM_THREADS": str(threads),
        "OPENBLAS_NUM_THREADS": "1",
    }
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=environment,
        # Ctrl-C is for the parent, which lets a server's work finish or kills a command's.
        start_new_session=True,
    )
