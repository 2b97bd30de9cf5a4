"""Where things lie in a store's folder."""

import re
from pathlib import Path
from typing import Final

from analyzer.store.segments.disk import names_in

LOGS_FILE: Final = "logs.parquet"
ACTIONS_FILE: Final = "actions.parquet"
INDEX: Final = "index.bin"
DESCRIPTION: Final = "segment.json"

_SEGMENT = re.compile(r"\d{10,}-\d{4,}-[0-9a-f]{8}")
_RECORD = re.compile(r"\d{8,}\.json")


def order_and_generation(name: str) -> tuple[int, int]:
    order, generation, _ = name.split("-")
    return int(order), int(generation)


class Layout:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.manifest = root / "manifest.json"
        self.segments = root / "segments"
        self.records = root / "records"
        self.packs = root / "packs"
        self.files = root / "files"
        self.spare_segments = self.spare(self.segments)
        self.damaged = root / "damaged"
        self.locks = root / "locks"
        self.readers = self.locks / "readers"
        self.side_change = self.locks / "side-change"  # which side file is being changed, to what
        # Each belongs to whoever holds the lock of the same name, who first clears it.
        self.write_staging = root / "staging" / "write"
        self.care_staging = root / "staging" / "care"

    def segment_names(self) -> list[str]:
        return [name for name in names_in(self.segments) if _SEGMENT.fullmatch(name)]

    def spare_names(self) -> list[str]:
        return [name for name in names_in(self.spare_segments) if _SEGMENT.fullmatch(name)]

    def spare(self, path: Path) -> Path:
        """Where the second copy of a file or folder lies."""
        return self.root / "spares" / path.relative_to(self.root)

    def record_numbers(self) -> list[int]:
        return [int(name[:-5]) for name in names_in(self.records) if _RECORD.fullmatch(name)]

    def pack_hashes(self) -> set[str]:
        return {path.stem for path in self.packs.glob("*.json")}

    def record(self, number: int) -> Path:
        return self.records / f"{number:08d}.json"

    def pack(self, pack_hash: str) -> Path:
        return self.packs / f"{pack_hash}.json"
