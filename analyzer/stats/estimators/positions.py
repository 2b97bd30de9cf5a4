"""What the table could see when a round ended, and the features by which a model knows it.

Arrays are by game, or by game and seat. A set of seats is a whole number, with a bit for each.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.game.log import MAX_PLAYERS, MIN_PLAYERS
from analyzer.stats.estimators.logit import Flags, Floats

Ints = NDArray[np.int64]
Kind = Literal["sector", "cards", "source", "card", "failures", "player"]

SEATS: Final = np.arange(MAX_PLAYERS)

# Standard deviations of the priors. Only the first is wide. The rest bend the model, and stay
# near 0 until the games ask for more.
_POSITION_PRIORS: Final = (0.7, 0.1, 0.4, 0.03, 0.03)
_SEAT_PRIOR: Final = 0.5
# A card counts three times: as a card, by where it came from, and by its name. So one that is
# unnamed or rare is taken to be like the others from its market.
_PRIORS: Final[dict[Kind, float]] = {
    "sector": 0.4,
    "cards": 0.25,
    "source": 0.15,
    "card": 0.2,
    "failures": 0.25,
    "player": 0.7,
}
# A name gets a term of its own if it is met often enough, and is among the commonest of its kind.
_FEWEST_MARKS: Final = 3
_MOST_TERMS: Final = 60
# One slip of the pen, such as 300 for 3, must not steer the fit for every other game.
_MOST_INFLUENCE: Final = 30


class Names(NamedTuple):
    """A column of names, as places in `labels`."""

    codes: Ints
    labels: Sequence[str]


class Marks(NamedTuple):
    """Things of one kind that seats have. `subject` is the sector or card that each comes with."""

    kind: Kind
    game: Ints
    seat: Ints
    amount: Floats
    name: Names
    subject: Names | None = None


class Entries(NamedTuple):
    """Cells of the features. `place` counts through the games' seats, five to a game."""

    place: Ints
    column: Ints
    amount: Floats


@dataclass(frozen=True)
class Positions:
    """One position for each game, with every score known, and how the game came out."""

    players: Ints
    influence: Floats
    winner_bits: Ints
    ordered: Flags
    marks: Sequence[Marks] = ()

    @cached_property
    def present(self) -> Flags:
        return self.players[:, None] > SEATS

    @cached_property
    def shares(self) -> Floats:
        return shares_of(self.winner_bits)

    @cached_property
    def people(self) -> Ints:
        """A number for each person, the same in every game. 0 is a stranger or an empty seat."""
        people = np.zeros(self.present.shape, np.int64)
        for marks in self.marks:
            if marks.kind == "player":
                people[marks.game, marks.seat] = marks.name.codes + 1
        return people

    @cached_property
    def lead(self) -> Floats:
        """Each seat's influence minus its best rival's."""
        scores = np.where(self.present, self._bounded, -1e9)
        second, best = np.sort(scores, axis=1)[:, -2:].T[:, :, None]
        return np.where(self.present, scores - np.where(scores == best, second, best), 0.0)

    def features(self, spare: int) -> tuple[Floats, Floats]:
        """All that the model knows, with `spare` empty columns at the end, and each one's ridge."""
        dense, priors = self._standing
        priors = [*priors, *self._terms[1]]
        x = np.zeros((*self.present.shape, len(priors) + spare), np.float32)
        x[:, :, : len(dense)] = np.stack(dense, axis=2)
        for place, column, amount in self._terms[0]:
            cells = (place * x.shape[2] + column)[column >= 0]
            np.add.at(x.reshape(-1), cells, amount[column >= 0].astype(x.dtype))
        return x, np.array(priors) ** -2

    def owed_to(self, subject: str) -> Entries:
        """The part of the features that a seat would lack without that sector or card."""
        parts = [Entries(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))]
        for marks, (place, column, amount) in zip(self.marks, self._terms[0], strict=True):
            if marks.subject and subject in marks.subject.labels:
                own = np.flatnonzero(marks.subject.codes == marks.subject.labels.index(subject))
                own = own[column[own] >= 0]
                parts.append(Entries(place[own], column[own], amount[own]))
        return Entries(*map(np.concatenate, zip(*parts, strict=True)))

    @cached_property
    def _bounded(self) -> Floats:
        return np.nan_to_num(self.influence).clip(-_MOST_INFLUENCE, _MOST_INFLUENCE)

    @cached_property
    def _standing(self) -> tuple[list[Floats], list[float]]:
        """The features of influence and seat, and their priors."""
        behind = np.minimum(self.lead, 0.0)
        leads = (self.lead >= 0) & self.present
        best = self._bounded.max(axis=1, keepdims=True)
        columns = [
            behind,
            behind * (self.players - self.players.mean())[:, None],
            leads / leads.sum(axis=1, keepdims=True),
            behind**2,
            behind * (best - best.mean()),
        ]
        priors = list(_POSITION_PRIORS)
        for count in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            games = (self.players == count) & self.ordered
            if games.any():
                columns += [games[:, None] & (seat == SEATS) for seat in range(count)]
                priors += [_SEAT_PRIOR] * count
        return columns, priors

    @cached_property
    def _terms(self) -> tuple[list[Entries], list[float]]:
        """Where each mark goes, or -1 if its name has no term, and the terms' priors."""
        entries, priors = [], list[float]()
        for marks in self.marks:
            codes, labels = marks.name
            kept = commonest(marks.name, _FEWEST_MARKS)[:_MOST_TERMS]
            columns = np.full(len(labels), -1)
            columns[kept] = len(self._standing[1]) + len(priors) + np.arange(len(kept))
            priors += [_PRIORS[marks.kind]] * len(kept)
            entries.append(
                Entries(marks.game * MAX_PLAYERS + marks.seat, columns[codes], marks.amount)
            )
        return entries, priors


def commonest(names: Names, fewest: int = 1) -> list[int]:
    """The codes that are met often enough, in an order that does not depend on the rows'."""
    sizes = np.bincount(names.codes, minlength=len(names.labels))
    codes: list[int] = np.flatnonzero(sizes >= fewest).tolist()
    return sorted(codes, key=lambda code: (-sizes[code], names.labels[code]))


def seats_of(bits: Ints) -> Floats:
    return (bits[:, None] >> SEATS & 1).astype(np.float64)


def shares_of(bits: Ints) -> Floats:
    """1 split among a set of seats, so that a game counts once however many they are."""
    seats = seats_of(bits)
    shares: Floats = seats / np.maximum(seats @ np.ones(MAX_PLAYERS), 1)[:, None]
    return shares
