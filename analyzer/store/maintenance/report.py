"""What looking after a store found."""

from collections.abc import Callable
from dataclasses import dataclass, field

from analyzer.problems import NotFound
from analyzer.store.segments.folder import Folder
from analyzer.store.segments.manifest import Manifest
from analyzer.words import say

# Told how many revisions of games have just been dealt with.
Progress = Callable[[int], object]


def unwatched(rows: int) -> None:
    """The `Progress` that shows nothing."""


@dataclass
class Report:
    games: int = 0  # live ones
    revisions: int = 0
    segments: int = 0
    bytes: int = 0
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.faults

    def count(self, manifest: Manifest) -> "Report":
        segments = manifest.segments
        self.games = sum(one.rows - one.past - len(set(one.hidden)) for one in segments)
        self.revisions = sum(one.rows for one in segments)
        self.segments = len(segments)
        self.bytes = sum(size for one in segments for size, _ in one.files.values())
        return self


def require_store(folder: Folder) -> Manifest:
    """A mistyped folder must not pass for a sound store, or be backed up in place of one."""
    manifest = folder.current()
    if manifest == Manifest() and not folder.files.exists():
        raise NotFound("no-store", say("There is no store in {folder}.", folder=str(folder.root)))
    return manifest
