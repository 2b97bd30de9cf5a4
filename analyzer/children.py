"""Child processes for work that may have to be killed, or that may crash."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import IO, Final

STOPPED_FROM_OUTSIDE: Final = (-9, -15)  # the exit statuses after SIGKILL and SIGTERM
_OVER_THE_LIMIT: Final = 12  # the exit status of a child that took too much memory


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


def confine(memory: int, *, writes_files: bool = True) -> None:
    """A child calls this to hold itself to so many bytes. Past them, it fails or it ends."""
    limited = False
    if sys.platform != "win32":
        import resource

        # RLIMIT_AS would count address space that Arrow reserves and never uses.
        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        most = memory if hard == resource.RLIM_INFINITY else min(memory, hard)
        with suppress(ValueError, OSError):  # macOS refuses a small one
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            if not writes_files:
                resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))
            limited = sys.platform == "linux"  # others leave mapped memory out of it
    if not limited:
        _watch_memory(memory)


def _watch_memory(most: int) -> None:
    import psutil

    this = psutil.Process()

    def watch() -> None:
        while this.memory_info().rss <= most:
            time.sleep(0.005)
        os._exit(_OVER_THE_LIMIT)

    threading.Thread(target=watch, name="memory", daemon=True).start()
