"""Tells whether a result came from the bots of today."""

import hashlib
from typing import Final

from analyzer.game.identity import game_id
from analyzer.packs import stand_in
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game

# What `fingerprint` gives. A test says when it no longer does, and what to make again.
BOTS_VERSION: Final = "b90602472dc8"
_GAMES: Final = 16


def fingerprint() -> str:
    """Of some whole games, so it changes with the planning bots, the rules or the stand-in pack."""
    digest = hashlib.sha256()
    for number in range(_GAMES):
        header = Lineup(variant="standard" if number % 5 else "great hunt").header(0, number)
        played = play_game(header, stand_in(), header.bots, header.seed or 0)
        digest.update(game_id(played.log).encode())
    return digest.hexdigest()[:12]
