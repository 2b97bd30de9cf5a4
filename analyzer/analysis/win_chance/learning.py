"""Which model a store uses: its own, once held-out played games show that it does better."""

from functools import lru_cache, partial
from typing import Final, NamedTuple

import msgspec
import numpy as np

from analyzer.analysis.win_chance.by_pack import pack_model
from analyzer.analysis.win_chance.dataset import Dataset
from analyzer.analysis.win_chance.fitting import fit, fit_influence_only
from analyzer.analysis.win_chance.model import FORMAT, LabelledModel, Model, shipped
from analyzer.analysis.win_chance.scores import Evaluation, by_game, evaluate, log_losses
from analyzer.analysis.win_chance.stored import stored_positions
from analyzer.game.log import Origin
from analyzer.game.pack import Pack
from analyzer.sim.batches import Watcher, Workers, started
from analyzer.stats.estimators.estimates import mean
from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.store import Store

FILE: Final = "models/win-chance.json"
FOLDS: Final = 5
MOST_GAMES: Final = 5000  # the latest, which bounds a refit's time and memory
GROWTH: Final = 0.05  # the change in the number of games that calls for a refit
_PLAYED: Final = """
    FROM games WHERE origin = 'played' AND detail != 'result' AND finished AND turns >= player_count
"""


class Played(NamedTuple):
    """How many games there are to learn from, and a fingerprint that changes with them."""

    games: int
    fingerprint: str


class Trial(msgspec.Struct, frozen=True, kw_only=True):
    """A store's own model against the shipped one, on played games held out from its fit.

    `gain` is by how much its log loss is lower, and `low` and `high` are the 95% interval.
    """

    format: int = FORMAT
    games: int
    fingerprint: str
    gain: float
    low: float
    high: float
    model: Model
    shipped: Evaluation
    adopted: bool = False

    def __post_init__(self) -> None:
        msgspec.structs.force_setattr(self, "adopted", self.low > 0)


class ModelReport(msgspec.Struct, frozen=True):
    """The model that serves played games, and how the store's own has fared."""

    model: LabelledModel
    played_games: int
    refitting: bool
    trial: Trial | None


def model_for(store: Store, origin: Origin, pack: Pack | None = None) -> Model:
    """The model that serves a game of that origin under that pack, by default the store's.

    Bots' games are best judged by bots' games. People at a table play with their box, whatever
    pack their log was read under, so the store's pack stands in for a pack that has no model.
    """
    at_a_table = origin in ("played", "example")
    trial = last_trial(store) if at_a_table else None
    if trial and trial.adopted:
        return trial.model
    found = pack_model(store, pack) if pack else None
    if found is None and (at_a_table or pack is None):
        found = pack_model(store, store.default_pack())
    return found or shipped()


def last_trial(store: Store) -> Trial | None:
    """None also if the file is damaged or of a later format: the games can always make another."""
    try:
        trial = msgspec.json.decode(store.read_file(FILE) or b"", type=Trial)
    except msgspec.DecodeError:
        return None
    return trial if trial.format <= FORMAT else None


def played_games(store: Store) -> Played:
    return _played_games(store, store.version)


@lru_cache(maxsize=2)
def _played_games(store: Store, _version: str) -> Played:
    with store.snapshot() as snapshot:
        sql = f"SELECT count(*), bit_xor(hash(game_id || pack_hash)) {_PLAYED}"
        ((games, mixed),) = snapshot.rows(sql)
    return Played(games, f"{mixed or 0:016x}")


def refit_due(store: Store) -> bool:
    trial, (games, fingerprint) = last_trial(store), played_games(store)
    if games < ENOUGH_GAMES:
        return trial is not None
    if trial is None:
        return True
    # With as many games as before, they were corrected or put under another pack.
    change = abs(games - trial.games)
    return fingerprint != trial.fingerprint and not 0 < change < GROWTH * trial.games


def refit(store: Store, workers: Workers, watcher: Watcher) -> Trial | None:
    """Fits, judges and keeps the store's own model. With too few games, it drops any it had."""
    played = played_games(store)
    latest = store.query(
        f"SELECT game_id {_PLAYED} ORDER BY added DESC, game_id LIMIT {MOST_GAMES}"
    )
    chosen = [row["game_id"] for row in latest.to_pylist()]
    if len(chosen) < ENOUGH_GAMES:
        store.delete_file(FILE)
        return None
    with started(workers, watcher) as runner:
        data = stored_positions(store, chosen, runner)
        trials = list(runner.map(partial(judge, *played), [data]))
    if not trials:
        return None
    store.write_file(FILE, msgspec.json.format(msgspec.json.encode(trials[0])))
    return trials[0]


def judge(games: int, fingerprint: str, data: Dataset) -> Trial:
    """Each game is predicted by a model fitted without it; the one kept is fitted to all."""
    own, influence_only = np.zeros_like(data.shares), np.zeros_like(data.shares)
    for fold in range(FOLDS):
        held_out = data.game % FOLDS == fold
        seen, unseen = data.where(~held_out), data.where(held_out)
        own[held_out] = fit(seen, shipped()).predict(unseen)
        influence_only[held_out] = fit_influence_only(seen).predict(unseen)
    theirs = shipped().predict(data)
    gains = by_game(data, log_losses(data, theirs) - log_losses(data, own))
    gain = mean(float(gains.mean()), float(gains.std(ddof=1)), len(gains))
    assert gain is not None
    model = fit(data, shipped())
    return Trial(
        games=games,
        fingerprint=fingerprint,
        gain=gain.mean,
        low=gain.low or 0.0,
        high=gain.high or 0.0,
        model=msgspec.structs.replace(model, evaluation=evaluate(data, own, influence_only)),
        shipped=evaluate(data, theirs, influence_only),
    )
