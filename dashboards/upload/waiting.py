"""Files that were checked and wait to be stored, so that nobody has to send them twice.

They stay in memory only: a play-logging app's export holds much that must never reach the disk.
"""

import secrets
import threading
import time
from dataclasses import dataclass, field, replace
from typing import Final

from analyzer.formats.sources import NO_CHOICES, Choices
from analyzer.problems import NotFound
from analyzer.service.intake import ONLY_GAMES, Taking
from analyzer.words import say

KEPT_SECONDS: Final = 1800


@dataclass(frozen=True)
class Upload:
    owner: str
    text: str
    files: list[tuple[str, bytes]]
    choices: Choices = NO_CHOICES
    taking: Taking = ONLY_GAMES
    seen: bool = False  # its report was shown before it was sent to be stored
    since: float = field(default_factory=time.monotonic)

    @property
    def size(self) -> int:
        return len(self.text) + sum(len(data) for _, data in self.files)


class Waiting:
    """Holds about `room` bytes. The oldest upload gives way first."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._lock = threading.Lock()
        self._uploads: dict[str, Upload] = {}

    def keep(self, upload: Upload) -> str:
        token = secrets.token_hex(12)
        with self._lock:
            self._expire(self._room - upload.size)
            self._uploads[token] = upload
        return token

    def get(self, token: str, owner: str) -> Upload:
        with self._lock:
            self._expire(self._room)
            upload = self._uploads.get(token)
        if upload is None or upload.owner != owner:
            raise NotFound(
                "upload-gone",
                say(
                    "A checked file is kept for {minutes} minutes at most, and this one is gone. "
                    "Choose it again.",
                    minutes=KEPT_SECONDS // 60,
                ),
            )
        return upload

    def forget_files(self, token: str) -> None:
        with self._lock:
            if upload := self._uploads.get(token):
                self._uploads[token] = replace(upload, files=[])

    def _expire(self, room: int) -> None:
        size = sum(upload.size for upload in self._uploads.values())
        for token, upload in list(self._uploads.items()):
            if size > room or time.monotonic() - upload.since > KEPT_SECONDS:
                size -= self._uploads.pop(token).size
