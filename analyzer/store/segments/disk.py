"""Writing that survives a power cut, checksums, locks, and the disk's faults in words."""

import errno
import logging
import os
import secrets
import shutil
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final, TypeVar

from analyzer.problems import Refusal
from analyzer.words import say

if sys.platform != "win32":
    import fcntl

T = TypeVar("T")

log = logging.getLogger("analyzer.store")

# How long to wait for a reader, or a virus scanner, to close a small file.
OPEN_FILE_SECONDS: Final = 10.0
DAMAGED: Final = "store-damaged"
_PARTIAL: Final = ".partial"


class Damaged(Refusal):
    """A file of the store does not hold what was written."""

    path: Path


def damaged(path: Path, why: str = "") -> Damaged:
    message = say(
        "{path} is damaged: {why}. Run `tortuga rebuild`, which restores all that the store's "
        "other files hold, or put back that file from a backup.",
        path=str(path),
        why=why or say("it does not match its checksum"),
    )
    refusal = Damaged(DAMAGED, message)
    refusal.path = path
    return refusal


def missing(path: Path) -> Damaged:
    return damaged(path, say("it is missing"))


@contextmanager
def faults_in_words(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            message = say(
                "There is no room left for {folder}. What was stored before is safe. "
                "Free some space, and try again.",
                folder=str(folder),
            )
            raise Refusal("store-full", message) from error
        message = say(
            "Cannot use {path}: {cause}. Check that it is a folder in which you may read and "
            "write, or choose another.",
            path=str(error.filename or folder),
            cause=error.strerror or str(error),
        )
        raise Refusal("store-unusable", message) from error


def checksum(path: Path) -> tuple[int, int]:
    """A file's size and CRC-32."""
    size = crc = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            size, crc = size + len(chunk), zlib.crc32(chunk, crc)
    return size, crc


def patiently(step: Callable[[], T], seconds: float | None = None) -> T:
    """Windows will not replace, move or delete an open file, nor open one being replaced."""
    deadline = time.monotonic() + (OPEN_FILE_SECONDS if seconds is None else seconds)
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return step()
        time.sleep(0.002)
    return step()


def move(source: Path, target: Path) -> None:
    patiently(lambda: source.replace(target))


def remove(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True))


def remove_folder(path: Path) -> None:
    if path.exists():
        patiently(lambda: shutil.rmtree(path))


def read_whole(path: Path) -> bytes | None:
    """A file that `write_whole` may be replacing. None if there is none."""
    with suppress(FileNotFoundError):
        return patiently(path.read_bytes, 1.0)
    return None


def sync(path: Path, *, last: bool = True) -> None:
    """Waits until a file, or a folder's list of names, is on the disk.

    On macOS that takes a slow flush of the drive's whole cache, so only the `last` of a series
    asks for it.
    """
    if os.name == "nt" and path.is_dir():
        return  # Windows cannot open a folder, and journals its renames.
    handle = patiently(lambda: os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY), 1.0)
    try:
        if not (last and _flushed_fully(handle)):
            os.fsync(handle)
    finally:
        os.close(handle)


def _flushed_fully(handle: int) -> bool:
    if sys.platform == "win32" or not hasattr(fcntl, "F_FULLFSYNC"):
        return False
    try:
        fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    except OSError as error:
        if error.errno not in (errno.ENOTSUP, errno.EINVAL, errno.ENOTTY):
            raise
        return False  # not every file system has it
    return True


def make_folder(path: Path) -> None:
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(exist_ok=True)
        sync(path.parent)


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    """A reader, and the next start after a crash, find the old content or all of the new."""
    make_folder(path.parent)
    partial = path.with_name(f".{secrets.token_hex(8)}{_PARTIAL}")
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
        sync(partial)
        move(partial, path)
    finally:
        remove(partial)
    sync(path.parent)


def clear_partials(folder: Path) -> None:
    """Removes what a killed `write_whole` left. Nobody else may be writing there."""
    for path in folder.glob(f".{'[0-9a-f]' * 16}{_PARTIAL}"):
        remove(path)


def copy_synced(source: Path, target: Path) -> None:
    """The caller syncs the folder afterwards."""
    make_folder(target.parent)
    shutil.copyfile(source, target)
    sync(target, last=False)


def names_in(folder: Path) -> list[str]:
    with suppress(FileNotFoundError):
        return sorted(entry.name for entry in folder.iterdir())
    return []


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[bool]:
    """Excludes other threads and processes, and says whether it got the lock. Not re-entrant."""
    from filelock import FileLock, Timeout

    make_folder(path.parent)
    lock = FileLock(path)
    try:
        lock.acquire(timeout=-1 if wait else 0, poll_interval=0.005)
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()


@contextmanager
def unless_damaged(found: list[str] | None = None) -> Iterator[None]:
    """Goes on past a damaged file, and notes what was said of it."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code != DAMAGED:
            raise
        if found is not None and refusal.message not in found:
            found.append(refusal.message)
