"""Which sector to take in a turn of a table log, as bots see it from dealt positions."""

from collections.abc import Iterable
from functools import partial
from typing import Final

import msgspec

from analyzer.analysis.experiments.differences import Difference, difference
from analyzer.analysis.play_on.dealing import Dealer
from analyzer.analysis.play_on.hints import played_out
from analyzer.analysis.play_on.opponents import win_shares
from analyzer.game.actions import NOBODY, Action
from analyzer.game.cards import CardGame
from analyzer.game.cards.hand import DONE
from analyzer.game.cards.legality import settle
from analyzer.game.cards.territory import is_guarded
from analyzer.game.events import ControlChanged
from analyzer.game.log import Log
from analyzer.game.pack import Pack
from analyzer.game.replay import Replay, replay_stored
from analyzer.game.story.timeline import Timeline
from analyzer.game.story.words import isolated
from analyzer.problems import NotFound
from analyzer.sim.batches import Workers
from analyzer.sim.lineup import seed_for
from analyzer.sim.runner import Watcher
from analyzer.words import joined, percent, say, say_n, term

PLAYOUTS: Final = 200
# A sector that fewer of the dealt hands could pay for was no real choice.
_LEAST_REACH: Final = 0.1
_HANDS: Final = 40


class Alternative(msgspec.Struct, frozen=True):
    """Taking `sector`, or none. `in_reach` is the share of dealt hands that could pay for it."""

    sector: str | None
    taken: bool
    in_reach: float
    wins: float
    against_taken: Difference | None


class Alternatives(msgspec.Struct, frozen=True):
    """The best comes first. Each is set against the first sector really taken, or against none."""

    turn: int
    seat: int
    player: str
    message: str
    alternatives: list[Alternative]
    playouts: int
    note: str


def dealer_before(game: Replay, turn: int) -> Dealer:
    """Refuses a turn that had no choice to make."""
    turns = Timeline(game).turns
    if not 1 <= turn <= turns:
        raise NotFound("no-such-turn", say("Choose a turn from 1 to {last}.", last=turns))
    dealer = Dealer(game, turn - 1)
    if dealer.deal(0).over:
        raise NotFound("no-such-turn", say("By our count the game had ended before that turn."))
    return dealer


def alternatives(
    game: Replay, turn: int, playouts: int, workers: Workers, watcher: Watcher
) -> Alternatives:
    dealer, seat = dealer_before(game, turn), game.log.turns[turn].seat
    taken = [
        event.sector
        for step in game.steps()
        for event in step.events
        if step.turn == turn and isinstance(event, ControlChanged)
        if event.controller == seat and not event.corrected
    ]
    reach = _reach([_dealt(dealer, seat, deal) for deal in range(_HANDS)])
    others = [name for name, share in reach.items() if share >= _LEAST_REACH]
    sectors = list(dict.fromkeys([*taken, None, *others]))
    work = partial(_play, game.log, game.pack, turn, sectors, playouts)
    won = played_out(work, len(sectors), playouts, workers, watcher)
    found = [
        Alternative(
            sector,
            sector in taken if taken else sector is None,
            1.0 if sector is None else reach.get(sector, 0.0),
            float(shares.mean()),
            difference(shares, won[0], len(sectors) - 1) if at else None,
        )
        for at, (sector, shares) in enumerate(zip(sectors, won, strict=True))
    ]
    player = game.log.header.players[seat]
    ranked = sorted(found, key=lambda one: -one.wins)
    method = say_n(
        "Bots played each choice out {n:,} time, with nothing else done in that turn.",
        "Bots played each choice out {n:,} times, with nothing else done in that turn.",
        playouts,
    )
    note = joined([method, *dealer.invented])
    message = _verdict(isolated(player), found[0], ranked)
    return Alternatives(turn, seat, player, message, ranked, playouts, note)


def choice_words(sector: str | None) -> str:
    return say("Take no sector") if sector is None else say("Take {sector}", sector=term(sector))


def _verdict(player: str, made: Alternative, ranked: list[Alternative]) -> str:
    if len(ranked) == 1:
        return say("By the pack's costs, {player} had no sector within reach.", player=player)
    for one in ranked:
        if one.against_taken and one.against_taken.low > 0 and not one.taken:
            return say(
                "Under this pack, bots in {player}'s seat did clearly better with “{better}” than "
                "with “{made}”: they won {more} of games, against {fewer}.",
                player=player,
                better=choice_words(one.sector),
                made=choice_words(made.sector),
                more=percent(one.wins),
                fewer=percent(made.wins),
            )
    return say(
        "Under this pack, bots in {player}'s seat found nothing clearly better than “{made}”.",
        player=player,
        made=choice_words(made.sector),
    )


def _dealt(dealer: Dealer, seat: int, deal: int) -> CardGame:
    game = dealer.deal(seed_for("alternatives", deal))
    game.begin_turn(seat)
    return game


def _reach(games: list[CardGame]) -> dict[str, float]:
    """For each sector that could be conquered, the share of these hands that pay for it."""
    game = games[0]
    budgets = [sum(one.book.cards[card].maneuvers for card in one.crew.hand) for one in games]
    reach = {}
    for sector in game.board.sectors:
        steps = game.board.map.distance(game.player.ship, sector.number)
        if steps >= 0 and sector.controller != game.board.seat and not is_guarded(game, sector):
            cost = steps * game.book.move_cost + sector.defence
            reach[sector.name] = sum(budget >= cost for budget in budgets) / len(budgets)
    return reach


def _play(
    log: Log,
    pack: Pack,
    turn: int,
    sectors: list[str | None],
    playouts: int,
    numbers: Iterable[int],
) -> list[float]:
    dealer, seat, shares = Dealer(replay_stored(log, pack), turn - 1), log.turns[turn].seat, []
    for number in numbers:
        choice, deal = divmod(number, playouts)
        game = _dealt(dealer, seat, deal)
        game.apply(DONE)
        if (sector := sectors[choice]) is not None:
            # Granted whatever the hand, so that every choice meets the same deals.
            game.publish(Action("conquer", NOBODY, (sector,)))
            settle(game)
        shares.append(win_shares(game, seed_for("alternatives", deal))[seat])
    return shares
