"""Small files beside the games (tokens, drafts, models), which backups carry along."""

import re
from contextlib import suppress
from pathlib import Path

from analyzer.problems import Refusal
from analyzer.store.segments import disk

_NAME = re.compile(r"\w[\w.-]{0,119}(/\w[\w.-]{0,119})*", re.ASCII)


def path_of(folder: Path, name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise Refusal("bad-name", "That name may hold only letters, digits, dots and dashes.")
    return folder / name


def read(folder: Path, name: str) -> bytes | None:
    with disk.faults_in_words(folder):
        return disk.read_whole(path_of(folder, name))


def write(folder: Path, name: str, data: bytes) -> None:
    with disk.faults_in_words(folder):
        disk.write_whole(path_of(folder, name), data, mode=0o600)


def delete(folder: Path, name: str) -> None:
    path = path_of(folder, name)
    with disk.faults_in_words(folder), suppress(FileNotFoundError):
        disk.patiently(path.unlink)
        disk.sync(path.parent)


def names(folder: Path, under: str = "") -> list[str]:
    """Whole names, as `read` takes them."""
    top = path_of(folder, under.rstrip("/")) if under else folder
    found = (path.relative_to(folder).as_posix() for path in top.rglob("*") if path.is_file())
    return sorted(name for name in found if _NAME.fullmatch(name))
