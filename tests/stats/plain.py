"""Games as plain Python, taken from the replay's states and steps and never from the facts."""

import re
from functools import cache
from statistics import mean

import pytest

from analyzer.game import events as ev


class Game:
    def __init__(self, replay):
        self.replay, self.header, self.result = replay, replay.log.header, replay.result
        self.names, self.count = self.header.players, len(self.header.players)
        self.seats = range(self.count)
        self.logged = self.header.detail != "result"
        self.states = list(replay.states()) if self.logged else []
        self.events = [
            (-(-step.turn // self.count), event) for step in replay.steps() for event in step.events
        ]

    def share(self, seat):
        return (seat in self.result.winners) / len(self.result.winners)

    def above_par(self, seats):
        return mean(map(self.share, seats)) - 1 / self.count

    def of(self, kind, until=999):
        return [event for at, event in self.events if type(event) is kind and at <= until]

    def after(self, number):
        """The scores and each sector's holder after a round, if the game went on past it."""
        for action in self.replay.log.actions():
            if action.verb == "after round" and action.amount == number:
                return [score for _, score in action.sheet.scores], dict(action.sheet.holds)
        if len(self.states) <= number * self.count + 1:
            return None
        state = self.states[number * self.count]
        holders = {
            one.name: self.names.index(one.controller) if one.controller else -1
            for one in state.sectors
        }
        return [one.influence for one in state.players], holders

    def holder(self, sector, number):
        return (self.after(number) or (None, {}))[1].get(sector)

    def has(self, sector):
        return self.logged and sector in self.replay.board.map.names

    def got(self, until=999):
        return [one for one in self.of(ev.CardGained, until) if one.how in ("bought", "hunted")]

    def ahead(self, seat, other):
        mine, theirs = (
            (one in self.result.winners, self.result.scores[one]) for one in (seat, other)
        )
        return 0.5 if mine == theirs else float(mine > theirs)


@cache
def _game(replay):
    return Game(replay)


def people(game):
    """Each seat's person. A bot's copies are that bot."""
    return [re.sub(r" bot \d$", " bot", name) for name in game.names]


def seats_of(game, person):
    return [at for at, name in enumerate(people(game)) if name == person]


def finished(replays):
    games = map(_game, replays.values())
    return [game for game in games if game.result.ended_by != "early" and not game.result.left]


def check(figure, values):
    """A figure must be the mean of one value for each game that counts."""
    values = [float(value) for value in values]
    if not values:
        assert figure is None
        return
    (key,) = figure.keys() & {"rate", "mean", "estimate"}
    assert (figure[key], figure["games"]) == (pytest.approx(mean(values)), len(values))
