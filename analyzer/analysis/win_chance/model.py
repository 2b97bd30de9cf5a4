"""The win-chance model: a table of weights, one for each feature at a few rounds.

A player's score is the sum of weight times feature, with the weights read off at the current
round, in a straight line between the table's columns. Chances are in proportion to exp(score).
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Final, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.win_chance.dataset import Dataset, of_positions
from analyzer.analysis.win_chance.features import FEATURES, TableView
from analyzer.analysis.win_chance.scores import Evaluation
from analyzer.packs import stand_in
from analyzer.packs.coverage import Coverage
from analyzer.words import say

FORMAT: Final = 1
ROUNDS: Final = (0, 4, 8, 12, 16)
SHIPPED_FILE: Final = Path(__file__).with_name("shipped-model.json")

TrainedOn = Literal["played", "simulated"]


class About(msgspec.Struct, frozen=True):
    """Which model gave a figure."""

    trained_on: TrainedOn
    games: int
    pack: str | None
    label: str


class _Numbers(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    trained_on: TrainedOn
    games: int
    pack_hash: str = ""  # of simulated games, as are the bots and their version
    bots: tuple[str, ...] = ()
    bots_version: str = ""
    rounds: tuple[int, ...] = ROUNDS
    weights: dict[str, list[float]]
    evaluation: Evaluation | None = None


class LabelledModel(_Numbers, frozen=True, kw_only=True):
    """A whole model, with what is said about it."""

    pack: str | None
    label: str


class Model(_Numbers, frozen=True, kw_only=True):
    """Plain numbers, as its JSON file holds them. A feature that `weights` lacks weighs nothing."""

    pack: str = ""
    coverage: Coverage | None = None  # of a user's pack

    def __post_init__(self) -> None:
        if any(len(row) != len(self.rounds) for row in self.weights.values()):
            raise ValueError("each feature needs one weight for each round")

    def table(self) -> NDArray[np.float64]:
        """The weights by round and feature."""
        nothing = [0.0] * len(self.rounds)
        return np.array([self.weights.get(name, nothing) for name in FEATURES]).T

    def scores(self, data: Dataset) -> NDArray[np.float64]:
        weights = blend(data.rounds_played, self.rounds) @ self.table()
        scores: NDArray[np.float64] = np.einsum("rsf,rf->rs", data.features, weights)
        return scores

    def predict(self, data: Dataset) -> NDArray[np.float64]:
        """Each seat's chance in each row."""
        scores = np.where(data.playing, self.scores(data), -np.inf)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True, initial=-np.inf))
        chances: NDArray[np.float64] = odds / odds.sum(axis=1, keepdims=True)
        return chances

    def chances(self, shown: Sequence[TableView]) -> list[list[float]]:
        """Each seat's chance in some positions of one game."""
        players = len(shown[0].influence)
        chances: list[list[float]] = self.predict(of_positions(shown))[:, :players].tolist()
        return chances

    @property
    def label(self) -> str:
        """What every graph says about the model that drew it."""
        if self.trained_on == "played":
            return say(
                "Estimated by a model fitted to this store's {games:,} played games.",
                games=self.games,
            )
        if self.pack_hash == stand_in().hash:
            return say(
                "Estimated by a model fitted to {games:,} simulated games, which bots played "
                "under the stand-in pack, not the printed cards.",
                games=self.games,
            )
        return say(
            "Estimated by a model fitted to {games:,} simulated games, which bots played under "
            "the pack {pack}. {coverage}",
            games=self.games,
            pack=self.pack,
            coverage=self.coverage.words() if self.coverage else "",
        )

    def about(self) -> About:
        return About(self.trained_on, self.games, self.pack or None, self.label)

    def labelled(self) -> LabelledModel:
        numbers = {name: getattr(self, name) for name in _Numbers.__struct_fields__}
        return LabelledModel(**numbers, pack=self.pack or None, label=self.label)


def blend(rounds_played: NDArray[np.float64], rounds: Sequence[int]) -> NDArray[np.float64]:
    """How much each of the table's columns counts at each moment."""
    return np.stack([np.interp(rounds_played, rounds, one) for one in np.eye(len(rounds))], axis=1)


@cache
def shipped() -> Model:
    return msgspec.json.decode(SHIPPED_FILE.read_bytes(), type=Model)
