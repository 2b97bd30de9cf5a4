"""How a reader in any process keeps the files that it may still need from being deleted.

A reader holds its manifest's epoch file open, with a shared lock. A killed reader holds nothing.
"""

import os
import sys
from pathlib import Path
from typing import BinaryIO

from analyzer.store.segments.disk import names_in, patiently

if sys.platform != "win32":  # where an open file cannot be deleted, which does the same
    import fcntl


def pin(readers: Path, epoch: int) -> BinaryIO | None:
    """Holds an epoch until the answer is closed. None if that epoch is over."""
    try:
        file = patiently(lambda: (readers / str(epoch)).open("rb"), 1.0)
    except FileNotFoundError:
        return None
    if sys.platform != "win32":
        fcntl.flock(file, fcntl.LOCK_SH)
    if os.fstat(file.fileno()).st_nlink:
        return file
    file.close()
    return None


def epochs(readers: Path) -> list[int]:
    return sorted(int(name) for name in names_in(readers) if name.isdecimal())


def oldest_held(readers: Path, current: int) -> int:
    """Ends the past epochs that nobody holds, and gives the first that is left."""
    for epoch in epochs(readers):
        if epoch >= current or not _end(readers / str(epoch)):
            return min(epoch, current)
    return current


def _end(path: Path) -> bool:
    try:
        if sys.platform == "win32":
            path.unlink()
        else:
            with path.open("r+b") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                path.unlink()
    except (BlockingIOError, PermissionError):
        return False
    return True
