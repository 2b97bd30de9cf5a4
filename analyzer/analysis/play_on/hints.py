"""A what-if for the move that a person has yet to make."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Final

import msgspec
import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.experiments.differences import difference
from analyzer.analysis.play_on.opponents import seated, win_shares
from analyzer.analysis.play_on.options import Option, is_plain, options
from analyzer.analysis.play_on.table import Opening
from analyzer.game.actions import Action
from analyzer.game.cards import CardGame
from analyzer.problems import Refusal
from analyzer.sim.batches import Workers, started
from analyzer.sim.chance import Dice, imagine
from analyzer.sim.lineup import seed_for
from analyzer.sim.runner import Watcher, Work
from analyzer.sim.sight import Sight
from analyzer.words import say

PLAYOUTS: Final = 40
_BATCH: Final = 40


class HintedMove(msgspec.Struct, frozen=True):
    """`number` is its place among the position's choices, and `wins` the share that bots won."""

    number: int
    label: str
    wins: float


class Hint(msgspec.Struct, frozen=True):
    """The suggested move comes first."""

    message: str
    moves: list[HintedMove]
    playouts: int


def hint(opening: Opening, actions: Sequence[Action], workers: Workers, watcher: Watcher) -> Hint:
    """So few games tell only large gaps, so the strong bot's move stands unless one is clear."""
    game = opening.table(actions).game
    offered, seat = options(game), game.decider
    legal = game.legal_actions()
    picked = seated(game, seat, "strong", opening.seed).choose(Sight(game, seat), legal)
    usual = next(at for at, one in enumerate(offered) if one.actions == (picked,))
    tried = [at for at, one in enumerate(offered) if at == usual or _matters(game, one)]
    work = partial(_play, opening, actions, [offered[at].actions for at in tried])
    won = dict(zip(tried, played_out(work, len(tried), PLAYOUTS, workers, watcher), strict=True))
    best = max(tried, key=lambda at: won[at].mean())
    if best != usual and difference(won[best], won[usual], len(tried) - 1).low > 0:
        message = say("Bots did clearly best after this move: {move}.", move=offered[best].label)
    else:
        best = usual
        message = say(
            "The strong bot would choose this, and no other move did clearly better: {move}.",
            move=offered[best].label,
        )
    tried.sort(key=lambda at: (at != best, -won[at].mean()))
    moves = [HintedMove(at, offered[at].label, float(won[at].mean())) for at in tried]
    return Hint(message, moves, PLAYOUTS)


def played_out(
    work: Work[list[float]], moves: int, playouts: int, workers: Workers, watcher: Watcher
) -> NDArray[np.float64]:
    """The share won, by move and deal. `work` is given numbers that count through both."""
    shares: list[float] = []
    with started(workers, watcher) as runner:
        for part in runner.run(work, moves * playouts, _BATCH):
            shares += part
            watcher.progress(len(shares), moves * playouts)
    if len(shares) < moves * playouts:
        raise Refusal("stopped", say("Stopped before every move was played out."))
    return np.reshape(shares, (moves, playouts))


def _matters(game: CardGame, option: Option) -> bool:
    """Which plain card comes first seldom does, and bots make no use of a reserve."""
    first, *more = option.actions
    if first.verb == "play":
        return bool(more) or not is_plain(game, first.cards[0])
    return first.verb not in ("reserve", "refresh")


def _play(
    opening: Opening,
    actions: Sequence[Action],
    moves: list[tuple[Action, ...]],
    numbers: Iterable[int],
) -> list[float]:
    game, shares = opening.table(actions).game, []
    for number in numbers:
        move, deal = divmod(number, PLAYOUTS)
        seed = seed_for("hint", len(actions), deal)
        world = imagine(game, game.decider, Dice(seed))
        for action in moves[move]:
            world.apply(action)
        shares.append(win_shares(world, seed)[game.decider])
    return shares
