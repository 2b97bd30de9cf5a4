"""BoardGameGeek's `xmlapi2/plays`: one page, or many joined into one file."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from analyzer.formats.containers.markup import END, START, TEXT, Event, xml_events
from analyzer.formats.play_apps.plays import Play, Seated, is_base_game, is_expansion, read_all
from analyzer.formats.reading import Reading
from analyzer.limits import Limits
from analyzer.problems import Refusal

_THING: Final = re.compile(r"\[thing=[0-9]+\]([^\[]{1,200})\[/thing\]")
_LEFT_OUT: Final = {
    "incomplete": "it is marked as incomplete",
    "nowinstats": "it is marked as not counting for win statistics",
}
_MOST_PLAYERS: Final = 1_000


def read_plays(blocks: Iterable[str], file: str, limits: Limits) -> list[Reading]:
    events = xml_events(_as_one_document(blocks), limits, wrapped=1)
    plays: list[Play] = []
    expansions: list[Play] = []
    recognised = False
    for event in events:
        if event.kind != START or event.value not in ("plays", "play"):
            continue
        recognised = True
        if event.value == "play":
            item, play = _play(event, events)
            name = item.get("name", "")
            if is_base_game(item.get("objectid", ""), name):
                if item.get("objecttype", "thing") == "thing":
                    plays.append(play)
            elif is_expansion(name):
                expansions.append(play)
    if not recognised:
        raise Refusal(
            "unknown-format",
            "This XML has no `<plays>`, so it is not a list of plays from BoardGameGeek.",
        )
    return read_all(plays, expansions, file, limits)


def _play(opening: Event, events: Iterator[Event]) -> tuple[dict[str, str], Play]:
    """The attributes of what was played, and the play."""
    about = opening.attributes
    number = about.get("id", "").strip()
    play = Play(f"bgg-{number}" if number else "", about.get("date", ""), opening.line)
    play.left_out = next((why for flag, why in _LEFT_OUT.items() if about.get(flag) == "1"), "")
    item: dict[str, str] = {}
    comments = ""
    for event in events:
        if event.kind == END and event.value == "play":
            break
        if event.kind == TEXT:
            comments += event.value if len(comments) < 100_000 else ""
        elif event.kind == START and event.value == "item":
            item = event.attributes
        elif event.kind == START and event.value == "player" and len(play.players) < _MOST_PLAYERS:
            noted = event.attributes.get
            name = noted("name", "").strip() or noted("username", "")
            play.players.append(
                Seated(name, noted("score", ""), noted("win") == "1", noted("startposition", ""))
            )
    play.with_expansion = any(map(is_expansion, _THING.findall(comments)))
    return item, play


def _as_one_document(blocks: Iterable[str]) -> Iterator[bytes]:
    """Puts one element round all pages, and makes their declarations mere instructions."""
    yield b"<pages>"
    held = ""
    for block in blocks:
        text = (held + block).replace("<?xml", "<?page")
        if "<!DOCTYPE" in text:
            raise Refusal("bad-xml", "This XML declares a document type. Use the file as exported.")
        held = text[-8:]
        yield text[:-8].encode(errors="replace")
    yield held.encode(errors="replace") + b"</pages>"
