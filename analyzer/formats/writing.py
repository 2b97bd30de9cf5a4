"""Writes games in each format, one at a time, such that reading the file gives the same games."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import IO, TYPE_CHECKING, NamedTuple

from analyzer.formats.notation.text_writer import NotationLine, entries
from analyzer.formats.packs.carried_packs import pack_json, pack_rows
from analyzer.formats.spreadsheets.cells import guard
from analyzer.formats.spreadsheets.workbook_writer import Rows, write_ods, write_xlsx
from analyzer.game.identity import game_id
from analyzer.game.log import Header, Log
from analyzer.game.pack import Pack

if TYPE_CHECKING:
    from analyzer.formats.json.log_data import GameData


class Exported(NamedTuple):
    log: Log
    pack: Pack | None = None  # to be carried in the file


def file_stem(header: Header, game_id: str) -> str:
    """A name for a game's file: only letters, digits and hyphens, whatever the title holds."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", header.title).lower())
    invented = [] if header.origin == "played" else [header.origin]
    return "-".join([*invented, "-".join(words)[:50].strip("-") or "game", game_id[:8]])


def _entries(game: Exported) -> Iterator[NotationLine | None]:
    for entry in entries(game.log):
        yield entry
        if entry and entry.key == "pack" and game.pack:
            yield from (NotationLine("pack data", row) for row in pack_rows(game.pack))


def as_notation(games: Iterable[Exported], out: IO[bytes]) -> None:
    for index, game in enumerate(games):
        lines = [entry.text() if entry else "" for entry in _entries(game)]
        out.write("\n".join([*(["", ""] if index else []), *lines, ""]).encode())


def as_zip(games: Iterable[Exported], out: IO[bytes]) -> None:
    from analyzer.formats.containers.zip_writer import write_zip

    def file(game: Exported) -> tuple[str, bytes]:
        as_notation([game], text := io.BytesIO())
        return f"{file_stem(game.log.header, game_id(game.log))}.txt", text.getvalue()

    write_zip(map(file, games), out)


def _rows(game: Exported) -> Rows:
    rows = []
    for entry in _entries(game):
        key, value, comment = entry or NotationLine("")
        cells = (
            [guard(key), guard(value), f"# {comment}"] if comment else [guard(key), guard(value)]
        )
        rows.append(cells if entry else [])
    return rows


def as_delimited(separator: str, games: Iterable[Exported], out: IO[bytes]) -> None:
    for index, game in enumerate(games):
        text = io.StringIO()
        # Without the byte order mark, Excel misreads every accent.
        text.write("\r\n" if index else "\ufeff")
        csv.writer(text, delimiter=separator).writerows(_rows(game))
        out.write(text.getvalue().encode())


def as_xlsx(games: Iterable[Exported], out: IO[bytes]) -> None:
    write_xlsx(map(_rows, games), out)


def as_ods(games: Iterable[Exported], out: IO[bytes]) -> None:
    write_ods(map(_rows, games), out)


def _as_data(games: Iterable[Exported]) -> Iterator["GameData"]:
    from analyzer.formats.json.log_data import data_of

    for log, pack in games:
        yield data_of(log, game_id(log), pack_json(pack) if pack else "")


def as_json(games: Iterable[Exported], out: IO[bytes]) -> None:
    import msgspec

    out.write(b"[")
    for index, game in enumerate(_as_data(games)):
        out.write((b",\n" if index else b"\n") + msgspec.json.encode(game))
    out.write(b"\n]\n")


def as_json_lines(games: Iterable[Exported], out: IO[bytes]) -> None:
    import msgspec

    for game in _as_data(games):
        out.write(msgspec.json.encode(game) + b"\n")


def as_parquet(games: Iterable[Exported], out: IO[bytes]) -> None:
    from analyzer.formats.parquet.writer import write_parquet

    write_parquet(_as_data(games), out)
