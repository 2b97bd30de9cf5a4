"""Small files beside the games, such as tokens, drafts and models, each with a spare copy.

The spare starts with a checksum of its own, so where the two differ it is known which is right.
"""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from analyzer.problems import Refusal
from analyzer.store.segments import disk
from analyzer.store.segments.layout import Layout
from analyzer.words import say

_NAME = re.compile(r"\w[\w.-]{0,119}(/\w[\w.-]{0,119})*", re.ASCII)
_PRIVATE = 0o600


def path_of(folder: Path, name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise Refusal("bad-name", say("That name may hold only letters, digits, dots and dashes."))
    return folder / name


def read(layout: Layout, name: str) -> bytes | None:
    """Gives the spare's content if the file is damaged or missing."""
    data, spare = _settled(layout, name)
    if spare in (None, data):
        return data
    disk.log.warning("%s is damaged, so its spare is used. Run `tortuga rebuild`.", name)
    return spare


def write(layout: Layout, name: str, data: bytes | None) -> None:
    """None deletes the file."""
    path = path_of(layout.files, name)
    if data is None and not (path.exists() or layout.spare(path).exists()):
        return
    with _changing(layout):
        with suppress(OSError):  # a full disk must not stop a deletion
            layout.side_change.write_bytes(f"{name} ".encode() + _checksum(data))
        _put(path, data)
        _put_spare(layout, name, data)
        disk.remove(layout.side_change)


def names(layout: Layout, under: str = "") -> list[str]:
    """Whole names, as `read` takes them."""
    found = set()
    for folder in (layout.files, layout.spare(layout.files)):
        top = path_of(folder, under.rstrip("/")) if under else folder
        found |= {path.relative_to(folder).as_posix() for path in top.rglob("*") if path.is_file()}
    return sorted(filter(_NAME.fullmatch, found))


def check(layout: Layout, name: str, *, spared: bool) -> None:
    """Raises `Damaged`. `spared` says whether the file should have a spare by now."""
    path = layout.files / name
    data, spare = _settled(layout, name, surely=spared)
    if spare not in (None, data):
        raise disk.missing(path) if data is None else disk.damaged(path)
    if not _well_formed(name, data):
        raise disk.damaged(path, say("it cannot be read"))
    if spare is None and layout.spare(path).exists():
        raise disk.damaged(layout.spare(path))
    if spare is None and data is not None and spared:
        raise disk.missing(layout.spare(path))


def add_spares(layout: Layout) -> None:
    for name in names(layout):
        with _changing(layout):
            data, spare = _both(layout, name)
            if spare is None and data is not None and _well_formed(name, data):
                _put_spare(layout, name, data)


def mend(layout: Layout, name: str) -> bool:
    """Makes file and spare agree, and sets a damaged file aside. False if neither was usable."""
    path = layout.files / name
    with _changing(layout):
        data, spare = _both(layout, name)
        usable = [one for one in (spare, data) if one is not None and _well_formed(name, one)]
        right = usable[0] if usable else None
        if data not in (None, right):
            disk.make_folder(layout.damaged)
            disk.move(path, layout.damaged / name.replace("/", "-"))
        _put(path, right)
        _put_spare(layout, name, right)
    return right is not None


def _settled(
    layout: Layout, name: str, *, surely: bool = False
) -> tuple[bytes | None, bytes | None]:
    """Like `_both`, but never halfway through a change. It seldom needs the lock for that."""
    with disk.faults_in_words(layout.files):
        data, spare = _both(layout, name)
        if data == spare or (spare is None and not surely):
            return data, spare
    with _changing(layout):
        return _both(layout, name)


def _both(layout: Layout, name: str) -> tuple[bytes | None, bytes | None]:
    """The file's content and its spare's. None for a missing one, and for a damaged spare."""
    path = path_of(layout.files, name)
    checksum, _, spare = (disk.read_whole(layout.spare(path)) or b"").partition(b"\n")
    return disk.read_whole(path), spare if checksum == _checksum(spare) else None


@contextmanager
def _changing(layout: Layout) -> Iterator[None]:
    """Takes the lock, and finishes the change of a writer that died between file and spare."""
    with disk.faults_in_words(layout.files), disk.locked(layout.locks / "side"):
        note = disk.read_whole(layout.side_change) or b""
        name, _, checksum = note.decode(errors="replace").partition(" ")
        if _NAME.fullmatch(name):
            path = layout.files / name
            if _checksum(data := disk.read_whole(path)) == checksum.encode():
                _put_spare(layout, name, data)
            for one in (path, layout.spare(path)):
                disk.clear_partials(one.parent)
            disk.remove(layout.side_change)
        yield


def _put(path: Path, data: bytes | None) -> None:
    if data is not None:
        disk.write_whole(path, data, _PRIVATE)
    elif path.exists():
        disk.remove(path)
        disk.sync(path.parent)


def _put_spare(layout: Layout, name: str, data: bytes | None) -> None:
    path = layout.spare(layout.files / name)
    try:
        _put(path, None if data is None else _checksum(data) + b"\n" + data)
    except OSError as error:
        # The change itself is stored, and an outdated spare would undo it.
        _put(path, None)
        disk.log.warning("%s could not be written: %s", path, error.strerror)


def _checksum(data: bytes | None) -> bytes:
    return b"deleted" if data is None else b"%08x" % zlib.crc32(data)


def _well_formed(name: str, data: bytes | None) -> bool:
    """All that can be asked of a file that was stored before there were spares."""
    try:
        if data is not None and name.endswith(".json"):
            msgspec.json.decode(data, type=msgspec.Raw)
    except ValueError:
        return False
    return True
