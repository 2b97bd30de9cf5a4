"""Plays an experiment's trials: one game for each arm. Only outcomes leave here, never a log."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Final, NamedTuple

from analyzer.game.actions import NOBODY
from analyzer.game.board import Board
from analyzer.game.cards import CardGame
from analyzer.game.events import CardGained
from analyzer.game.log import Header, Placement, round_of
from analyzer.game.names import SPECIAL_SECTORS
from analyzer.sim.chance import Dice
from analyzer.sim.experiments.design import Design
from analyzer.sim.lineup import player_names, seed_for, shuffled
from analyzer.sim.play import play_game

# For one trial of `take`. It bounds the work where bots seldom hold the sector.
_MOST_DEALS: Final = 25


class Outcome(NamedTuple):
    """How one game went. In a game that was cut off, nobody has a share of the win."""

    win: float  # the share of the player whom the arm concerns
    leader_wins: float  # the share of whoever led after the design's round
    first_seat_wins: float
    tortuga_falls: float
    rounds: float
    failures: float  # System Failures a player, at the end
    bought_there: float  # that player's cards from the sector's market
    cut_off: bool
    reached: bool  # the game went on past the design's round, with a holder if it needs one
    held_already: bool  # by the player who was to be given the sector
    taken_from_rival: bool
    passed_over: int  # tables before this one, at which nobody held the sector


_UNPLAYED: Final = Outcome(0, 0, 0, 0, 0, 0, 0, False, False, False, False, 0)


class _Table(NamedTuple):
    """What chance settles before an arm is applied."""

    header: Header
    number: int  # in the line-up
    subject: int
    other: str  # another special sector on the map
    spare: str  # one that is not on it
    passed_over: int = 0


def play_trials(design: Design, numbers: Iterable[int]) -> list[list[Outcome]]:
    return [play_trial(design, number) for number in numbers]


def play_trial(design: Design, number: int) -> list[Outcome]:
    """One outcome for each arm: all at the same table, or at tables drawn for each by lot."""
    arms = [arm.key for arm in design.arms()]
    if design.paired:
        tables = [_table(design, number, number)] * len(arms)
    else:
        tables = [_table(design, number, number * len(arms) + at) for at in range(len(arms))]
        tables = shuffled(tables, Dice(seed_for("arms", design.seed, number)))
    return [_play(design, arm, table) for arm, table in zip(arms, tables, strict=True)]


def _table(design: Design, trial: int, index: int) -> _Table:
    """For `take`, the first table at which the sector has a holder, who is then its subject."""
    if design.kind != "take":
        return _dealt(design, trial, index)
    for deal in range(_MOST_DEALS):
        table = _dealt(design, trial, index * _MOST_DEALS + deal)
        header = table.header
        game = play_game(
            header, design.pack, header.bots, header.seed or 0, None, design.round
        ).game
        holder = NOBODY if game.over else game.board.sector(design.sector).controller
        if holder != NOBODY:
            break
    return table._replace(subject=holder, passed_over=deal)


def _dealt(design: Design, trial: int, index: int) -> _Table:
    dice = Dice(seed_for("table", design.seed, index))
    header = design.lineup().header(design.seed, index, design.pack)
    names = [one.sector for one in header.sectors]
    spares = [name for name in SPECIAL_SECTORS if name not in names]
    # The subject's seat rotates, and so do the line-up's bots: unshuffled, they would move as one.
    bots = tuple(shuffled(header.bots, dice))
    return _Table(
        replace(header, players=player_names(bots), bots=bots),
        index,
        trial % design.players,
        design.against or dice.pick([name for name in names if name != design.sector] or [""]),
        dice.pick(spares or [""]),
    )


def _play(design: Design, arm: str, table: _Table) -> Outcome:
    if table.subject == NOBODY:
        return _UNPLAYED
    header, pack, bots = table.header, design.pack, list(table.header.bots)
    if arm == "without":
        sectors = [
            Placement(table.spare if name == design.sector else name, place)
            for name, place in header.sectors
        ]
        header = replace(header, sectors=tuple(sectors))
    if design.kind == "packs" and arm == "second":
        assert design.other_pack is not None
        pack = design.other_pack
        usual = design.lineup().header(design.seed, table.number, pack)
        header = replace(header, sectors=usual.sectors, ring=usual.ring)
    if design.kind == "bots":
        seats = table.subject, (table.subject + 1) % design.players
        for seat, bot in zip(seats, design.rivals[:: 1 if arm == "first" else -1], strict=True):
            bots[seat] = bot
    moment = _Moment(design, arm, table)
    played = play_game(header, pack, bots, header.seed or 0, moment.tamper)
    board, winners = played.game.board, played.winners
    shares = [(seat in winners) / max(1, len(winners)) for seat in range(design.players)]
    leaders = moment.leaders or _leaders(board)
    return Outcome(
        shares[table.subject],
        sum(shares[seat] for seat in leaders) / len(leaders),
        shares[0],
        float(board.sectors[0].controller != NOBODY),
        round_of(board.turn, design.players),
        sum(player.system_failures for player in board.players) / design.players,
        _bought_there(board, design.sector, table.subject),
        played.cut_off,
        bool(moment.leaders),
        moment.holder == table.subject,
        moment.holder not in (table.subject, NOBODY),
        table.passed_over,
    )


class _Moment:
    """The end of the design's round: notes how things stand, then applies the arm."""

    def __init__(self, design: Design, arm: str, table: _Table) -> None:
        self._design = design
        self._arm = arm
        self._table = table
        self.leaders: list[int] = []
        self.holder = NOBODY
        self._put_away: list[str] = []

    def tamper(self, game: CardGame) -> None:
        design, board, subject = self._design, game.board, self._table.subject
        if self._arm == "not_on_sale":
            self._hide_market(game)
        if board.turn != design.round * design.players:
            return
        self.leaders = _leaders(board)
        if design.kind == "take" and self._arm != "kept":
            take_sector(board, design.sector, paid=self._arm == "influence")
        if design.kind not in ("gift", "ability"):
            return
        self.holder = board.sector(design.sector).controller
        if self._arm == "influence":
            give_influence(board, design.sector, subject)
        elif self._arm != "nothing":
            give_sector(
                board, self._table.other if self._arm == "other" else design.sector, subject
            )
        if self._arm == "off":
            game.abilities_off.append(design.sector)

    def _hide_market(self, game: CardGame) -> None:
        """The sector's cards are put away for each of the subject's turns, and laid out after."""
        market = game.markets[game.board.sector(self._design.sector).number]
        market.face_up, self._put_away = market.face_up + self._put_away, []
        if game.board.turn % self._design.players == self._table.subject:
            market.face_up, self._put_away = [], market.face_up


def take_sector(board: Board, name: str, paid: bool) -> None:
    """Nobody controls it, and its defence stays. A holder who is `paid` keeps the same score."""
    sector = board.sector(name)
    holder = board.players[sector.controller]
    board.set_control(sector, NOBODY)
    if paid:
        board.change_influence(holder, sector.influence, 0, "other")


def give_sector(board: Board, name: str, seat: int) -> None:
    """As a conquest would, but at no cost, and the ship stays where it is."""
    sector = board.sector(name)
    if sector.controller != seat:
        board.set_control(sector, seat)
        board.raise_defence(sector, board.pack.values["defence_per_conquest"])


def give_influence(board: Board, name: str, seat: int) -> None:
    """Leaves every score as `give_sector` would, so that the two differ only in control."""
    sector = board.sector(name)
    if sector.controller != seat:
        board.change_influence(board.players[seat], sector.influence, 0, "other")
        if sector.controller != NOBODY:
            board.change_influence(board.players[sector.controller], -sector.influence, 0, "other")


def _bought_there(board: Board, sector: str, seat: int) -> int:
    return sum(
        isinstance(one, CardGained) and (one.seat, one.how, one.sector) == (seat, "bought", sector)
        for one in board.events
    )


def _leaders(board: Board) -> list[int]:
    most = max(player.influence for player in board.players)
    return [player.seat for player in board.players if player.influence == most]
