"""Fair shares: how often someone may ask, and whose costly request runs next."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from analyzer.words import say
from dashboards.web.refusals import TryLater

MINUTE = 60.0
# Under the time after which the documented proxy gives up.
LONGEST_WAIT = 180.0
WAITING_EACH = 8


class Rate:
    """Counts each asker's events over the last minute."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.per_minute = per_minute
        self._clock = clock
        self._lock = threading.Lock()
        # In the order of each asker's latest event, so that idle ones are dropped from the front.
        self._events: OrderedDict[str, dict[Hashable, float]] = OrderedDict()

    def wait(self, asker: str) -> float:
        """Seconds until the asker is under the rate again; 0 if that is now."""
        with self._lock:
            return self._wait(self._recent(asker))

    def spend(self, asker: str, event: Hashable = None) -> float:
        """Counts an event and gives 0, or gives the seconds to wait. Equal events count once."""
        with self._lock:
            recent = self._recent(asker)
            if event in recent:
                return 0.0
            if wait := self._wait(recent):
                return wait
            recent[object() if event is None else event] = self._clock()
            self._events[asker] = recent
            self._events.move_to_end(asker)
            return 0.0

    def _recent(self, asker: str) -> dict[Hashable, float]:
        start = self._clock() - MINUTE
        while self._events and max(next(iter(self._events.values())).values()) <= start:
            self._events.popitem(last=False)
        return {event: at for event, at in self._events.get(asker, {}).items() if at > start}

    def _wait(self, recent: dict[Hashable, float]) -> float:
        if len(recent) < self.per_minute:
            return 0.0
        return max(min(recent.values()) + MINUTE - self._clock(), 0.001)


class Turns:
    """Runs a few costly requests at once, one for each user, in the order that they came.

    `room` bounds those running and waiting together, which keeps threads free for pages.
    """

    def __init__(self, at_once: int, room: int) -> None:
        self._at_once = at_once
        self._room = room
        self._changed = threading.Condition()
        self._waiting: dict[object, Hashable] = {}
        self._running: set[Hashable] = set()

    @contextmanager
    def take(self, user: Hashable, patience: float = LONGEST_WAIT) -> Iterator[None]:
        ticket = object()
        with self._changed:
            self._check_room(user)
            self._waiting[ticket] = user
            my_turn = self._changed.wait_for(lambda: self._next() is ticket, patience)
            del self._waiting[ticket]
            self._changed.notify_all()
            if not my_turn:
                raise _busy()
            self._running.add(user)
        try:
            yield
        finally:
            with self._changed:
                self._running.remove(user)
                self._changed.notify_all()

    def _check_room(self, user: Hashable) -> None:
        if len(self._waiting) + len(self._running) >= self._room:
            raise _busy()
        if list(self._waiting.values()).count(user) >= min(WAITING_EACH, max(1, self._room // 3)):
            raise TryLater(
                "too-many-requests",
                say(
                    "Your earlier uploads or queries are still waiting their turn, and "
                    "one user may fill only a part of the line. Send this again when they "
                    "have been answered."
                ),
                5,
            )

    def _next(self) -> object | None:
        if len(self._running) >= self._at_once:
            return None
        free = (ticket for ticket, user in self._waiting.items() if user not in self._running)
        return next(free, None)


def _busy() -> TryLater:
    return TryLater(
        "busy",
        say(
            "The server is busy with other uploads and queries. Try again in a moment; "
            "TORTUGA_WORKERS and TORTUGA_THREADS set how many it takes at once."
        ),
        10,
    )
