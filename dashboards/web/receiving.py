"""Takes in a request's body, which waitress does in whole before the application sees any of it.

A client that is cut off while sending sees a reset and not the reason. So a body that will be
refused, or for which the disk has no room, is still read to its end, and dropped.
"""

import io
from contextlib import suppress
from typing import Any, NoReturn, cast

from flask import Request
from waitress.buffers import OverflowableBuffer
from waitress.parser import HTTPRequestParser

from analyzer.limits import MB
from analyzer.problems import Refusal
from dashboards.auth.access import secret_of
from dashboards.web.context import Site
from dashboards.web.errors import disk_refusal, too_large
from dashboards.web.guards import VISITOR_BYTES


class _Dropped(io.RawIOBase):
    """Stands for a body that was not kept. A view that reads it is told why."""

    def __init__(self, reason: Refusal) -> None:
        self._reason = reason

    def readinto(self, _buffer: object) -> NoReturn:
        raise self._reason


class _Body:
    """Keeps up to `most` bytes, and counts them all."""

    def __init__(self, kept: OverflowableBuffer, most: int, too_long: Refusal) -> None:
        self._kept = kept
        self._most = most
        self._too_long = too_long
        self._length = 0
        self._dropped: Refusal | None = None

    def __len__(self) -> int:
        return self._length

    def append(self, data: bytes) -> None:
        self._length += len(data)
        if self._dropped:
            return
        if self._length > self._most:
            self._drop(self._too_long)
            return
        try:
            self._kept.append(data)
        except OSError as error:
            self._drop(disk_refusal(error))

    def getfile(self) -> object:
        return _Dropped(self._dropped) if self._dropped else self._kept.getfile()

    def close(self) -> None:
        # Closing flushes, which fails again on a full disk.
        with suppress(OSError):
            self._kept.close()

    def _drop(self, reason: Refusal) -> None:
        self._dropped = reason
        self.close()


def parser_class(site: Site) -> type[HTTPRequestParser]:
    limits = site.settings.limits

    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.body_rcv is None:
                return
            # A chunked body has no declared length.
            is_small = 0 < self.content_length <= VISITOR_BYTES
            most = VISITOR_BYTES if is_small or self._is_visitor() else limits.upload_mb * MB
            receiver = cast(Any, self.body_rcv)
            keep = most if self.content_length <= most else 0
            receiver.buf = _Body(receiver.buf, keep, too_large(limits))

        def _is_visitor(self) -> bool:
            asking = Request({f"HTTP_{name}": value for name, value in self.headers.items()})
            try:
                return site.settings.needs_token and not site.tokens.user(secret_of(asking))
            except (Refusal, OSError):
                return True  # the application meets the same fault, and says it

    return Parser
