"""XML as a stream of events, in bounded memory and with no document type or entity of its own."""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple
from xml.parsers import expat

from analyzer.formats.reading import past_limit
from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.words import say

START: Final = 0
END: Final = 1
TEXT: Final = 2

_LONGEST_TAG: Final = 4 * 1024 * 1024


class Event(NamedTuple):
    kind: int
    value: str  # the text, or the element's name without its prefix
    attributes: dict[str, str]
    line: int


def xml_events(blocks: Iterable[bytes], limits: Limits, wrapped: int = 0) -> Iterator[Event]:
    """`wrapped` counts the elements that the caller put round the document."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    events: list[Event] = []
    none: dict[str, str] = {}
    depth = -wrapped

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > limits.nesting:
            raise past_limit(say("This XML"), "nesting", limits)
        events.append(Event(START, name.rpartition(":")[2], attributes, parser.CurrentLineNumber))

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        events.append(Event(END, name.rpartition(":")[2], none, 0))

    def refuse_doctype(*declared: object) -> None:
        raise Refusal(
            "bad-xml", say("This XML declares a document type. Use the file as exported.")
        )

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda text: events.append(Event(TEXT, text, none, 0))
    parser.StartDoctypeDeclHandler = refuse_doctype
    silent = 0
    try:
        for block in blocks:
            parser.Parse(block, False)
            silent = 0 if events else silent + len(block)
            if silent > max(_LONGEST_TAG, 8 * limits.line_characters):
                raise past_limit(say("A tag in this XML"), "line_characters", limits)
            yield from events
            events.clear()
        parser.Parse(b"", True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise Refusal(
            "bad-xml",
            say(
                "The XML breaks off or is damaged at line {line}. Download or save the file again.",
                line=parser.CurrentLineNumber,
            ),
        ) from error
    yield from events


def attribute(event: Event, name: str) -> str:
    """An attribute's value, whatever its prefix, or nothing."""
    found = (value for key, value in event.attributes.items() if key.rpartition(":")[2] == name)
    return next(found, "")
