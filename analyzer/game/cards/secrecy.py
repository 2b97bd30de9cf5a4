"""Who may know what. A viewer is a seat, the table, or someone who sees everything."""

from typing import Final

from analyzer.game.actions import NOBODY
from analyzer.game.cards.events import Committed, Drew, Reserved, Retrieved, TokenSeen
from analyzer.game.events import Event
from analyzer.game.names import UNKNOWN_CARD

TABLE: Final = -1
EVERYTHING: Final = -2


def sees(viewer: int, seat: int) -> bool:
    """Whether a viewer knows what that player alone knows."""
    return viewer in (seat, EVERYTHING)


def event_seen_by(event: Event, viewer: int) -> Event:
    """The event with `?` for a card, and 0 for a difficulty, that the viewer cannot know."""
    if isinstance(event, Drew) and not sees(viewer, event.seat):
        return Drew(event.seat, (UNKNOWN_CARD,) * len(event.cards), event.shuffled)
    if isinstance(event, Reserved) and not sees(viewer, event.seat):
        return Reserved(event.seat, UNKNOWN_CARD)
    if isinstance(event, Retrieved) and not sees(viewer, event.seat):
        return Retrieved(event.seat, UNKNOWN_CARD)
    if isinstance(event, Committed) and not sees(viewer, event.seat):
        return Committed(event.seat, UNKNOWN_CARD)
    if isinstance(event, TokenSeen) and event.seat != NOBODY and not sees(viewer, event.seat):
        return TokenSeen(event.seat, event.sector, 0)
    return event
