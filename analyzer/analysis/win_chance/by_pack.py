"""A model for each of a user's packs, fitted to the games that bots played under it."""

from functools import partial
from typing import Final

import msgspec

from analyzer.analysis.win_chance.dataset import Dataset
from analyzer.analysis.win_chance.model import FORMAT, Model, shipped
from analyzer.analysis.win_chance.stored import stored_positions
from analyzer.analysis.win_chance.training import train
from analyzer.game.pack import Pack
from analyzer.packs.coverage import coverage
from analyzer.problems import Refusal
from analyzer.sim.batches import Watcher, Workers, started
from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.store import Store
from analyzer.words import say

MOST_GAMES: Final = 5000  # the latest
_HELD_OUT_EVERY: Final = 5


def pack_model(store: Store, pack: Pack) -> Model | None:
    """None also if the file is damaged or of a later format."""
    try:
        model = msgspec.json.decode(store.read_file(_name(pack)) or b"", type=Model)
    except (msgspec.DecodeError, UnicodeError):
        return None
    return model if model.format <= FORMAT else None


def fit_to_pack(store: Store, pack: Pack, workers: Workers, watcher: Watcher) -> None:
    """Fits and keeps the pack's model, unless it is stopped. The shipped pack has its own."""
    if pack.hash == shipped().pack_hash:
        return
    latest = store.query(
        f"""SELECT game_id FROM games WHERE origin = 'simulated' AND pack_hash = ? AND finished
            ORDER BY added DESC, game_id LIMIT {MOST_GAMES}""",
        [pack.hash],
    )
    ids = sorted(row["game_id"] for row in latest.to_pylist())
    if len(ids) < ENOUGH_GAMES:
        message = say(
            "Bots finished too few games under the pack {pack} to learn from: {games}. Check that "
            "its cards and figures let a game end.",
            pack=pack.name,
            games=len(ids),
        )
        raise Refusal("too-few-games", message)
    with started(workers, watcher) as runner:
        data = stored_positions(store, ids, runner)
        for model in runner.map(partial(_fitted, pack), [data]):
            store.write_file(_name(pack), msgspec.json.format(msgspec.json.encode(model)))


def _fitted(pack: Pack, data: Dataset) -> Model:
    held_out = data.game % _HELD_OUT_EVERY == 0
    model = train(data.where(~held_out), data.where(held_out), pack, shipped())
    return msgspec.structs.replace(model, coverage=coverage(pack))


def _name(pack: Pack) -> str:
    return f"models/pack-{pack.hash}.json"
