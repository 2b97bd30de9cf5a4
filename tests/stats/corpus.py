"""The store on which statistics are checked."""

from dataclasses import replace

import pytest

from analyzer.formats import read_text
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.service.examples import example_files
from analyzer.store import Store, prepare
from benchmarks.store_build import simulated


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """A store of the example games and some simulated ones, and those games by id."""
    games = simulated(24)
    for file in example_files():
        games += [replay(one.log, stand_in()) for one in read_text(file.read_text("utf-8"))]
    # Some bots' games as the table saw them, so that full and table logs share their cards.
    for game in games[:4]:
        log = game.log.as_table()
        games.append(replay(replace(log, header=replace(log.header, ref="table")), stand_in()))
    store = Store(tmp_path_factory.mktemp("corpus"))
    batch = prepare((game, "") for game in games)
    store.add(batch)
    return store, dict(zip(batch.ids, games, strict=True))
