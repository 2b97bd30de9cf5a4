import itertools

import pytest

from analyzer.formats import action_text
from analyzer.limits import Limits
from analyzer.packs import stand_in
from analyzer.service.recording import card_names, drafts, finishing
from analyzer.service.recording.offers import offers_at
from analyzer.service.recording.position import position_of
from analyzer.service.recording.tap import Tap
from analyzer.service.recording.taps import take
from tests.support import FRIDAY, read


class Table:
    """A draft of Ola, Marek and Zosia. In `play`, `|` ends a turn."""

    def __init__(self, store, header):
        self.store = store
        self.draft = drafts.start(store, header, "Ola")
        self.ids = map(str, itertools.count())

    def tap(self, do, limits=None, **fields):
        """Returns why the tap was refused, if it was."""
        taps = [Tap(next(self.ids), do, **fields)]
        refused, self.remarks = take(self.draft, taps, stand_in(), limits or Limits())
        return " ".join(why for _, why in refused)

    def play(self, text):
        for at, turn in enumerate(text.split("|")):
            assert not (at and self.tap("next"))
            assert not (turn.strip() and self.tap("act", text=turn))

    def turns(self):
        log = finishing.so_far(self.draft, stand_in())
        return [
            "; ".join("score" if a.sheet else action_text(a, log.header) for a in turn.actions)
            for turn in log.turns[1:]
        ]

    def position(self, turn=None):
        return position_of(self.draft.log(), stand_in(), turn)

    def offers(self):
        return offers_at(self.position(), card_names.remembered(self.store))


@pytest.fixture
def new_table(store):
    return lambda header: Table(store, header)


@pytest.fixture
def table(new_table):
    return new_table(read(FRIDAY).header)
