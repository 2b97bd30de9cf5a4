"""A position as people read it: a frozen picture of the board, in names."""

from dataclasses import dataclass
from typing import Any, TypeVar

from analyzer.game.actions import NOBODY
from analyzer.game.board import Board, Player, Sector
from analyzer.game.figures import sector_figure
from analyzer.game.log import round_of
from analyzer.game.names import person_key, sector_name
from analyzer.problems import NotFound, with_suggestion
from analyzer.words import say


@dataclass(frozen=True)
class PlayerState:
    """`cards` holds those gained in play and still owned, without the starting deck."""

    name: str
    ship: str
    influence: int
    tokens: int
    sector_influence: int
    system_failures: int
    mine_tokens: int
    minerals: int
    cards: dict[str, int]
    left: bool


@dataclass(frozen=True)
class SectorState:
    """`defence` is None where only a guess would give it; `fortified` is what players added."""

    name: str
    controller: str | None
    influence: int
    defence: int | None
    fortified: int
    minerals: int
    hunt_tokens: int
    mines: list[str]


@dataclass(frozen=True)
class Banks:
    system_failures: int
    mine_tokens: int
    minerals: int


@dataclass(frozen=True)
class State:
    turn: int
    round: int
    over: bool
    winners: list[str]
    players: list[PlayerState]
    sectors: list[SectorState]
    banks: Banks

    def player(self, name: str) -> PlayerState:
        return _find(name, {person_key(one.name): one for one in self.players}, person_key(name))

    def sector(self, name: str) -> SectorState:
        return _find(name, {one.name: one for one in self.sectors}, sector_name(name) or name)

    def to_json(self) -> dict[str, Any]:
        return {
            "turn": self.turn,
            "round": self.round,
            "over": self.over,
            "winners": self.winners,
            "players": [_plain(player) for player in self.players],
            "sectors": [_plain(sector) for sector in self.sectors],
            "banks": _plain(self.banks),
        }


def _plain(part: PlayerState | SectorState | Banks) -> dict[str, Any]:
    return {name: getattr(part, name) for name in part.__dataclass_fields__}


_Named = TypeVar("_Named", PlayerState, SectorState)


def _find(name: str, known: dict[str, _Named], key: str) -> _Named:
    if key not in known:
        message = say('"{name}" is not in this game.', name=name)
        names = [one.name for one in known.values()]
        raise NotFound("not-in-game", with_suggestion(message, name, names))
    return known[key]


def state_of(board: Board, winners: tuple[int, ...] = ()) -> State:
    """The board as it stands. Give `winners` only once the game is over."""
    return State(
        board.turn,
        round_of(board.turn, len(board.players)),
        bool(winners),
        [board.players[seat].name for seat in winners],
        [_player_state(board, player) for player in board.players],
        [_sector_state(board, sector) for sector in board.sectors],
        Banks(board.failure_bank, board.mine_bank, board.mineral_pool),
    )


def _player_state(board: Board, player: Player) -> PlayerState:
    start = board.pack.starting_deck
    gained = {name: count - start.get(name, 0) for name, count in player.cards.items()}
    return PlayerState(
        player.name,
        board.sectors[player.ship].name,
        player.influence,
        player.tokens,
        player.sector_influence,
        player.system_failures,
        player.mine_tokens,
        player.minerals,
        {name: count for name, count in gained.items() if count > 0},
        player.left,
    )


def _sector_state(board: Board, sector: Sector) -> SectorState:
    known = board.header.detail == "full" or all(
        board.pack.is_certain(figure)
        for figure in (
            sector_figure("defence", sector.name),
            sector_figure("max_defence", sector.name),
            "defence_per_conquest",
        )
    )
    return SectorState(
        sector.name,
        None if sector.controller == NOBODY else board.players[sector.controller].name,
        sector.influence,
        sector.defence if known else None,
        sector.fortified,
        sector.minerals,
        sector.hunt_tokens,
        [board.players[owner].name for owner in sector.mines],
    )
