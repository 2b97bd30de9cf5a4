"""BoardGameGeek's `xmlapi2/plays`: one page, or many joined into one file."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from analyzer.formats.containers.markup import END, START, TEXT, Event, xml_events
from analyzer.formats.play_apps.accounts import Seated
from analyzer.formats.play_apps.plays import Play, is_base_game, is_expansion, read_all
from analyzer.formats.reading import Reading
from analyzer.limits import Limits
from analyzer.problems import Problem, Refusal
from analyzer.words import say

_THING: Final = re.compile(r"\[thing=[0-9]+\]([^\[]{1,200})\[/thing\]")
_LEFT_OUT: Final = {
    "incomplete": say("It is marked as incomplete."),
    "nowinstats": say("It is marked as not counting for win statistics."),
}
_MOST_PLAYERS: Final = 1_000


def read_plays(blocks: Iterable[str], file: str, limits: Limits) -> list[Reading]:
    events = xml_events(_as_one_document(blocks), limits, wrapped=1)
    plays: list[Play] = []
    expansions: list[Play] = []
    recognised, count, total = False, 0, 0
    for event in events:
        if event.kind != START or event.value not in ("plays", "play"):
            continue
        recognised = True
        if event.value == "plays":
            stated = event.attributes.get("total", "")
            total = max(total, int(stated) if re.fullmatch("[0-9]{1,9}", stated) else 0)
        else:
            count += 1
            item, play = _play(event, events)
            name = item.get("name", "")
            if is_base_game(item.get("objectid", ""), name):
                if item.get("objecttype", "thing") == "thing":
                    plays.append(play)
            elif is_expansion(name):
                expansions.append(play)
    if not recognised:
        message = say(
            "This XML has no `<plays>`, so it is not a list of plays from BoardGameGeek. If it is "
            "that site's refusal: it now gives its XML only to programs with a registered token. "
            "The BG Stats app can fetch your plays from there, and export them."
        )
        raise Refusal("unknown-format", message)
    readings = read_all(plays, expansions, file, limits)
    if total > count:
        message = say(
            "This file has {count:,} of the account's {total:,} plays, as BoardGameGeek gives them "
            "a page at a time. Send the other pages too.",
            count=count,
            total=total,
        )
        readings[0].problems.append(Problem("warning", None, "more-pages", message))
    return readings


def _play(opening: Event, events: Iterator[Event]) -> tuple[dict[str, str], Play]:
    """The attributes of what was played, and the play."""
    about = opening.attributes
    number = about.get("id", "").strip()
    play = Play([f"bgg-{number}"] if number else [], about.get("date", ""), opening.line)
    play.minutes, play.quantity = about.get("length", ""), about.get("quantity", "")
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
            username = noted("username", "").strip()
            play.players.append(
                Seated(
                    noted("name", "").strip() or username,
                    noted("score", ""),
                    noted("win") == "1",
                    noted("startposition", ""),
                    account=username.casefold(),
                    username=username,
                )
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
            raise Refusal(
                "bad-xml", say("This XML declares a document type. Use the file as exported.")
            )
        held = text[-8:]
        yield text[:-8].encode(errors="replace")
    yield held.encode(errors="replace") + b"</pages>"
