"""JSON and JSON Lines: cuts a file into its values, each of which is one game."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Final

import msgspec

from analyzer.formats.json.checks import misshapen, read_data
from analyzer.formats.json.log_data import GameData, without_nulls
from analyzer.formats.notation.quoting import NOT_TEXT
from analyzer.formats.packs.carried_packs import CarriedPacks, with_its_pack
from analyzer.formats.play_apps.bgstats import read_export
from analyzer.formats.reading import PIECE_SIZE, Answered, Piece, Reading, past_limit, refused
from analyzer.game.pack import Pack
from analyzer.limits import MB, Limits
from analyzer.problems import Refusal
from analyzer.words import joined, say

# Up to the next bracket, or to a string that has not closed yet.
_FLAT: Final = r'[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+"'
_STEP: Final = re.compile(rf'(?:{_FLAT})*+([\[\]{{}}"]|\Z)', re.DOTALL)
# The same, but past whatever closes within two levels, such as a whole action.
_SHALLOW: Final = rf"[\[{{](?:{_FLAT}|[\[{{](?:{_FLAT})*+[\]}}])*+[\]}}]"
_STRIDE: Final = re.compile(rf'(?:{_FLAT}|{_SHALLOW})*+([\[\]{{}}"]|\Z)', re.DOTALL)
_LONGEST_STRING: Final = 16 * MB
_ONE_A_LINE: Final = re.compile(r"\s*+\{[^\n]*\}\s*\n\s*+\{|\s*+\{[^\n]++\n\{[^\n]*\}\s*(?:\n|\Z)")
_LONGEST_WITH_NULLS: Final = 8 * MB  # room for 20,000 actions with every field
_LATER_VERSION: Final = re.compile(rb'"?(?!1\b)[0-9]+"?')
_MOST_STRAYS: Final = 100
_JSON_PER_TEXT: Final = 3  # about how much longer a game is as JSON


class _Glance(msgspec.Struct):
    """What decides how a value is read, taken without building the rest of it."""

    players: msgspec.Raw = msgspec.Raw()
    plays: msgspec.Raw = msgspec.Raw()
    version: msgspec.Raw = msgspec.Raw()
    pack_data: str | None = None


@dataclass
class JsonPiece:
    file: str
    limits: Limits
    games: list[tuple[int | None, str]] = field(default_factory=list)  # each with its first line
    packs: tuple[Pack, ...] = ()
    size: int = 0

    def read(self) -> Iterator[Reading]:
        for line, text in self.games:
            try:
                game = _decoded(text)
            except msgspec.MsgspecError as error:
                yield refused(self.file, misshapen(error), line)
                continue
            reading = read_data(game, self.file, line, self.limits)
            yield with_its_pack(reading, self.packs)


def _decoded(text: str) -> GameData:
    try:
        return msgspec.json.decode(text, type=GameData, strict=False)
    except msgspec.ValidationError:
        # Plain data takes many times the memory of its text, so it is built only where it helps.
        if "null" not in text or len(text) > _LONGEST_WITH_NULLS:
            raise
    return msgspec.convert(without_nulls(msgspec.json.decode(text)), GameData, strict=False)


def json_pieces(blocks: Iterable[str], head: str, file: str, limits: Limits) -> Iterator[Piece]:
    if _ONE_A_LINE.match(head):
        return entry_pieces(_lines(blocks, limits), file, limits, scanned=False)
    return entry_pieces(_values(blocks, limits), file, limits, scanned=True)


def entry_pieces(
    entries: Iterable[tuple[int | None, str]], file: str, limits: Limits, *, scanned: bool
) -> Iterator[Piece]:
    """Each entry is a JSON value and its line. `scanned` says that their nesting was checked."""
    carried, piece, values, strays = CarriedPacks(), JsonPiece(file, limits), 0, 0
    try:
        for line, text in entries:
            values += 1
            try:
                answer = _answer(text, file, limits, carried, scanned)
            except Refusal as refusal:
                answer, strays = [refused(file, refusal, line)], strays + 1
            if answer is None:
                piece.games.append((line, text))
                piece.packs = carried.packs
                piece.size += len(text) // _JSON_PER_TEXT + 100
                strays = 0
            if piece.games and (answer is not None or piece.size >= PIECE_SIZE):
                yield piece
                piece = JsonPiece(file, limits)
            if answer is not None:
                yield Answered(answer, len(text))
            if strays == _MOST_STRAYS:
                message = say(
                    "Reading stopped after {count} entries in a row with no game.", count=strays
                )
                raise Refusal("too-many-errors", message)
    except Refusal:
        if piece.games:
            yield piece
        raise
    if piece.games:
        yield piece
    if not values:
        raise Refusal("empty-file", say("This file holds no game."))


def _answer(
    text: str, file: str, limits: Limits, carried: CarriedPacks, scanned: bool
) -> list[Reading] | None:
    """The readings of a value that is not a game of ours. For one that may be, None."""
    if not scanned:
        _check_nesting(text, limits)
    try:
        glance = msgspec.json.decode(text, type=_Glance)
    except msgspec.ValidationError as error:
        raise misshapen(error) from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        fault = NOT_TEXT.sub("\ufffd", str(error))
        raise _malformed(
            say("The JSON is not valid in the entry that starts here: {why}.", why=fault[:200])
        ) from error
    if glance.plays:
        return read_export(text, file, limits)
    if not glance.players:
        raise Refusal(
            "not-a-game",
            say("This JSON has no `players`, so it is neither a game log nor a BG Stats export."),
        )
    if _LATER_VERSION.fullmatch(bytes(glance.version)):
        message = say("This game is in a newer format than we know. Update Tortuga Analyzer.")
        raise Refusal("newer-format", message)
    if text.count('"verb":') > limits.game_actions:
        raise past_limit(say("This game"), "game_actions", limits)
    if glance.pack_data:
        carried.add(glance.pack_data)
    return None


def _lines(blocks: Iterable[str], limits: Limits) -> Iterator[tuple[int, str]]:
    number, size = 1, 0
    parts: list[str] = []
    for block in blocks:
        start = 0
        for gap in re.finditer(r"\n\s*", block):
            text = "".join([*parts, block[start : gap.start()]]).strip()
            if text:
                yield number, text
            number += gap.group().count("\n")
            parts, size, start = [], 0, gap.end()
        parts.append(block[start:])
        size += len(block) - start
        if size > limits.unpacked_mb * MB:
            raise past_limit(say("Line {line}", line=number), "unpacked_mb", limits)
    if text := "".join(parts).strip():
        yield number, text


def _check_nesting(text: str, limits: Limits) -> None:
    depth = at = 0
    while step := (_STRIDE if depth <= limits.nesting - 2 else _STEP).match(text, at):
        mark, at = step.group(1), step.end()
        if mark in ('"', ""):
            return
        depth += 1 if mark in "[{" else -1
        if depth > limits.nesting:
            raise past_limit(say("This JSON"), "nesting", limits)


def _values(blocks: Iterable[str], limits: Limits) -> Iterator[tuple[int, str]]:
    """Each object, whether it stands alone or in a list, with the line that it starts on."""
    depth, level, line, size = 0, 0, 1, 0  # an entry lies `level` deep: 1 within a list
    parts: list[str] = []  # of an entry that began in an earlier block
    unread = ""  # a string that its block did not close
    for block in blocks:
        text, start, at, unread = unread + block, 0, 0, ""
        while True:
            step = (_STRIDE if level < depth <= limits.nesting - 2 else _STEP).match(text, at)
            assert step is not None
            mark, at = step.group(1), step.end()
            if depth <= level and text[step.start() : step.start(1)].strip(" \t\n,\ufeff"):
                raise _malformed(
                    say(
                        "The JSON has text that is no game, such as a comment, at or after line "
                        "{line}.",
                        line=line,
                    )
                )
            if mark in ('"', ""):
                text, unread = text[: step.start(1)], text[step.start(1) :]
                break
            if mark in "[{":
                level = int(mark == "[") if depth == 0 else level
                if depth == level:
                    line += text.count("\n", start, at)
                    start = at - 1
                depth += 1
                if depth > limits.nesting:
                    raise past_limit(say("This JSON"), "nesting", limits)
                continue
            depth -= 1
            if depth < 0:
                raise _malformed(
                    say("The JSON has a stray `{mark}` after line {line}.", mark=mark, line=line)
                )
            if depth == level:
                entry = "".join([*parts, text[start:at]])
                yield line, entry
                line += entry.count("\n")
                parts, size, start = [], 0, at
        if depth > level:
            parts.append(text[start:])
            size += len(text) - start
        else:
            line += text.count("\n", start)
        if len(unread) > max(_LONGEST_STRING, limits.line_characters):
            raise past_limit(say("A text after line {line}", line=line), "line_characters", limits)
        if size > limits.unpacked_mb * MB:
            raise past_limit(say("The entry at line {line}", line=line), "unpacked_mb", limits)
    if depth or unread:
        raise _malformed(
            say("The JSON breaks off in the entry that starts at or after line {line}.", line=line)
        )


def _malformed(fault: str) -> Refusal:
    return Refusal("bad-json", joined([fault, say("Mend it there, or export the file again.")]))
