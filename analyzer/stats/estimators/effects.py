"""The raw and the adjusted effect of having something when a round ends.

The something is a sector, a card, an opening or a style. Its holders in a game are a set of
seats, given as bits.
"""

from collections.abc import Iterable, Sequence
from typing import Final, Literal

import numpy as np
from msgspec import Struct

from analyzer.game.log import MAX_PLAYERS
from analyzer.stats.estimators.adjustment import Adjusted, Model
from analyzer.stats.estimators.estimates import Gap, against_par
from analyzer.stats.estimators.intervals import (
    ENOUGH_GAMES,
    FALSE_DISCOVERY_RATE,
    false_discovery_rates,
)
from analyzer.stats.estimators.logit import Flags, Floats, across
from analyzer.stats.estimators.positions import Ints, Positions, shares_of
from analyzer.words import say

UNKNOWN: Final = -1  # in place of the holders' bits: this game does not say
# With fewer holders than this, the model's answer would be its prior's.
FEWEST_FOR_MODEL: Final = 3
_EVERY_SEAT: Final = (1 << MAX_PLAYERS) - 1

Verdict = Literal["too few", "unclear", "strong", "weak"]


class Effect(Struct, omit_defaults=True, kw_only=True):
    """What goes with holding something. `reason` says why a figure is null.

    `result_logs` of the adjusted effect's games are results, so their cards, System Failures and
    unnoted sectors are not allowed for. `q` is the false discovery rate, in a ranking.
    """

    round: int
    games: int
    raw: Gap | None
    adjusted: Gap | None
    one_sided: bool
    verdict: Verdict
    result_logs: int
    reason: str | None = None
    q: float | None = None


class Outcomes:
    """Games by their size and their winners."""

    def __init__(self, players: Ints, winner_bits: Ints) -> None:
        self.players = players
        self._keys = (players << MAX_PLAYERS | winner_bits) << MAX_PLAYERS

    def raw(self, holder_bits: Ints) -> Gap | None:
        won, par, weights = self._tally(holder_bits)
        games = round(weights.sum())
        if not games:
            return None
        above = won - par
        squares = weights @ (above - weights @ above / games) ** 2
        return against_par(float(weights @ won), float(weights @ par), games, float(squares))

    def one_sided(self, holder_bits: Ints) -> bool:
        """A record with no exception cannot tell the thing from whoever had it."""
        won = self._tally(holder_bits)[0]
        return bool(len(won) and (won.min() > 0 or won.max() == 0))

    def _tally(self, holder_bits: Ints) -> tuple[Floats, Floats, Floats]:
        """The holders' share and par in each kind of game that has a holder, and their number."""
        counts = np.bincount(self._keys | holder_bits.clip(0))
        counts[:: _EVERY_SEAT + 1] = 0
        kinds = np.flatnonzero(counts)
        holders, winners = (shares_of(bits & _EVERY_SEAT) for bits in (kinds, kinds >> MAX_PLAYERS))
        return across(holders * winners), 1 / (kinds >> 2 * MAX_PLAYERS), counts[kinds] * 1.0


class Sample:
    """The games that went on past a round. `positions` has those of them that are `modelled`."""

    def __init__(
        self, number: int, outcomes: Outcomes, logged: Flags, modelled: Flags, positions: Positions
    ) -> None:
        self.outcomes = outcomes
        self._number = number
        self._results = ~logged[modelled]
        self._modelled = modelled
        self._positions = positions
        self._model: tuple[bytes, Model] | None = None

    def effect(self, holder_bits: Ints, subject: str = "") -> Effect:
        """`subject` is what the positions' marks call the thing, if it is among them."""
        return self._effects(holder_bits, subject, ())[0][0]

    def by_players(self, holder_bits: Ints, subject: str, counts: Sequence[int]) -> list[Effect]:
        """The effect in all games, and then in those of each player count, by the same model."""
        return [effect for effect, _ in self._effects(holder_bits, subject, counts)]

    def ranking(self, holders: Iterable[tuple[str, Ints]]) -> dict[str, Effect]:
        """The effects of many subjects. A verdict stands only if it survives their number."""
        found = {name: self._effects(bits, name, ())[0] for name, bits in holders}
        tested = [(effect, p) for effect, p in found.values() if effect.verdict != "too few"]
        rates = false_discovery_rates([p for _, p in tested])
        for (effect, _), q in zip(tested, rates, strict=True):
            effect.q = q
            if q > FALSE_DISCOVERY_RATE:
                effect.verdict = "unclear"
        return {name: effect for name, (effect, _) in found.items()}

    def _effects(
        self, bits: Ints, subject: str, counts: Sequence[int]
    ) -> list[tuple[Effect, float]]:
        parts = [bits, *[bits * (self.outcomes.players == count) for count in counts]]
        groups = [part[self._modelled] > 0 for part in parts]
        enough = [at for at, group in enumerate(groups) if group.sum() >= FEWEST_FOR_MODEL]
        adjusted: dict[int, Adjusted] = {}
        if enough:
            own = bits[self._modelled]
            model = self._fitted(own != UNKNOWN)
            figures = model.adjust(own.clip(0), subject, [groups[at] for at in enough])
            adjusted = dict(zip(enough, figures, strict=True))
        return [
            (
                self._effect(part, groups[at], adjusted.get(at)),
                adjusted[at].p if at in adjusted else 1.0,
            )
            for at, part in enumerate(parts)
        ]

    def _fitted(self, used: Flags) -> Model:
        if self._model is None or self._model[0] != used.tobytes():
            self._model = used.tobytes(), Model(self._positions, used)
        return self._model[1]

    def _effect(self, bits: Ints, group: Flags, adjusted: Adjusted | None) -> Effect:
        raw, one_sided, reason = self.outcomes.raw(bits), self.outcomes.one_sided(bits), None
        if raw is None:
            reason = say("No game that went on past this round notes a holder.")
        elif adjusted is None:
            reason = say(
                "The adjusted effect needs {fewest} games that note a holder and everyone's "
                "influence after this round.",
                fewest=FEWEST_FOR_MODEL,
            )
        gap = adjusted.gap if adjusted else None
        return Effect(
            round=self._number,
            games=raw.games if raw else 0,
            raw=raw,
            adjusted=gap,
            one_sided=one_sided,
            verdict=_verdict(gap, one_sided),
            result_logs=int(self._results[group].sum()) if gap else 0,
            reason=reason,
        )


def _verdict(adjusted: Gap | None, one_sided: bool) -> Verdict:
    if adjusted is None or adjusted.games < ENOUGH_GAMES:
        return "too few"
    if one_sided or adjusted.low <= 0 <= adjusted.high:
        return "unclear"
    return "strong" if adjusted.low > 0 else "weak"
