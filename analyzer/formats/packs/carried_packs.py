"""The rules packs that travel inside an export, each with the first game that needs it."""

import json
import re
from typing import Final

from analyzer.formats.reading import Reading
from analyzer.game.pack import Pack
from analyzer.problems import Refusal
from analyzer.words import say

_DATA_LINE: Final = re.compile(r"(?m)^pack data:(.*)$")
_ROW: Final = re.compile(r".{1,3000}(?:\},|$)|.{1,3000}[^ ]")
_MOST_PACKS: Final = 200


class CarriedPacks:
    """The packs met so far in one file."""

    def __init__(self) -> None:
        self.packs: tuple[Pack, ...] = ()

    def add(self, text: str) -> None:
        pack = pack_from_json(text)
        others = [one for one in self.packs[-_MOST_PACKS:] if one.hash != pack.hash]
        self.packs = (*others, pack)

    def take_from(self, game: str) -> str:
        """Keeps the pack on a game's `pack data` lines, and gives the text with those blank."""
        rows = _DATA_LINE.findall(game) if "pack data:" in game else []
        if not rows:
            return game
        self.add("".join([row.strip() for row in rows]))
        return _DATA_LINE.sub("", game)


def with_its_pack(reading: Reading, packs: tuple[Pack, ...]) -> Reading:
    named = reading.log.header.pack if reading.log else None
    if named is not None:
        fitting = [one for one in packs if one.name == named.name]
        reading.packs = tuple([one for one in fitting if one.hash.startswith(named.hash)])
    return reading


def pack_from_json(text: str) -> Pack:
    import msgspec

    from analyzer.packs import checked_pack

    try:
        # Unlike `json`, it refuses half a surrogate pair, which no page could show.
        data = msgspec.json.decode(text)
    except (ValueError, RecursionError) as error:
        message = say("The rules pack in this file is damaged. Export the games again.")
        raise Refusal("bad-pack", message) from error
    return checked_pack(data)


def pack_json(pack: Pack) -> str:
    return json.dumps(pack.to_data(), separators=(",", ":"))


def pack_rows(pack: Pack) -> list[str]:
    """A pack as the values of `pack data` lines, safe from comments and from trimming."""
    text = pack_json(pack).replace("#", "\\u0023").replace("  ", " \\u0020")
    return _ROW.findall(text)
