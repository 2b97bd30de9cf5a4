"""Short ways to read, play and store a game in a test."""

from analyzer.formats import read_text
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from benchmarks.sample_games import CASES, FRIDAY, ROOT, read

__all__ = ["CASES", "FRIDAY", "ROOT", "add", "only_keys_of", "play", "read"]


def play(text, pack=None):
    """Replays a log, which may stop in mid-game. Its problems are the engine's."""
    log = read(text)
    ended = log.header.detail == "result" or any(one.verb == "end" for one in log.actions())
    return replay(log, pack or stand_in(), partial=not ended)


def add(store, text, pack=None):
    """Stores every game in a text, and returns their ids."""
    from analyzer.store import prepare

    games = []
    for reading in read_text(text):
        assert reading.log is not None, reading.problems
        game = replay(reading.log, pack or stand_in())
        assert game.ok, game.problems
        games.append((game, reading.source))
    batch = prepare(games)
    store.add(batch)
    return list(batch.ids)


def only_keys_of(expected, actual):
    """A state cut down to the keys that a case gives, since ours has more."""
    if isinstance(expected, dict):
        return {key: only_keys_of(value, actual[key]) for key, value in expected.items()}
    if isinstance(expected, list) and len(expected) == len(actual):
        return [only_keys_of(*pair) for pair in zip(expected, actual, strict=True)]
    return actual
