"""Reads a Parquet export, by way of a child process.

Arrow's reader can abort the whole process on a damaged footer, which must not take a server down.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import asdict
from tempfile import TemporaryFile
from typing import IO

from analyzer.children import STOPPED_FROM_OUTSIDE, start_child
from analyzer.formats.containers.archive import Allowance
from analyzer.formats.json.reader import entry_pieces
from analyzer.formats.reading import Piece
from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.words import say
from analyzer.words.message import from_wire


def parquet_pieces(
    stream: IO[bytes], file: str, limits: Limits, allowance: Allowance | None
) -> Iterator[Piece]:
    """With no allowance the file may be of any size, and only each row group is limited."""
    return entry_pieces(_games(stream, limits, allowance), file, limits, scanned=False)


def _games(
    stream: IO[bytes], limits: Limits, allowance: Allowance | None
) -> Iterator[tuple[None, str]]:
    with TemporaryFile() as copy:
        stream.seek(0)
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        with _start(copy, limits, allowance.bytes_left if allowance else sys.maxsize) as child:
            try:
                assert child.stdout
                started = bool(child.stdout.readline())
                for line in child.stdout:
                    if not line.endswith(b"\n"):
                        break
                    if line == b".\n":
                        return
                    if line.startswith(b"!"):
                        code, message = json.loads(line[1:])
                        raise Refusal(code, from_wire(message))
                    if allowance is not None:
                        allowance.spend(len(line))
                    yield None, line.decode()
                raise _unfinished(started, child.wait())
            finally:
                child.kill()


def _unfinished(started: bool, status: int) -> Refusal:
    if not started or status in STOPPED_FROM_OUTSIDE:
        return Refusal(
            "reading-stopped",
            say(
                "The system stopped the reading of this file, perhaps for lack of memory. Try "
                "again."
            ),
        )
    return Refusal(
        "damaged-parquet", say("This Parquet file is damaged or cut short. Export it again.")
    )


def _start(file: IO[bytes], limits: Limits, most: int) -> "subprocess.Popen[bytes]":
    module, settings = "analyzer.formats.parquet.child", json.dumps(asdict(limits))
    return start_child(module, settings, str(most), stdin=file, threads=1)
