"""Ships moving, and the mines that they set off (E10)."""

from analyzer.game.actions import NOBODY, Action
from analyzer.game.board import Board, Player, Sector
from analyzer.game.events import Entered, MineHit, Pushed
from analyzer.game.rules.wording import say
from analyzer.words import term


def move(board: Board, player: Player, action: Action) -> None:
    for name in action.sectors:
        fly(board, player, board.sector(name))


def push(board: Board, player: Player, action: Action) -> None:
    pushed, sector = board.players[action.player], board.sector(action.sectors[0])
    board.events.append(Pushed(pushed.seat, board.sectors[pushed.ship].name, sector.name))
    pushed.ship = sector.number


def fly(board: Board, player: Player, goal: Sector) -> None:
    """Takes the ship to a sector, by a shortest route if it is not adjacent."""
    if player.ship == goal.number:
        return
    routes = board.map.routes(player.ship, goal.number)
    if not routes:
        board.warn(
            "no-route",
            say(
                "No route leads from {origin} to {sector} on this map, "
                "so the ship goes straight there. Check the `sectors` and `ring` lines.",
                origin=term(board.sectors[player.ship].name),
                sector=term(goal.name),
            ),
        )
        _enter(board, player, goal, True)
    elif len(routes[0]) == 1:
        _enter(board, player, goal, False)
    else:
        for step in _safest(board, player, routes):
            _enter(board, player, board.sectors[step], True)


def rival_mine(sector: Sector, seat: int) -> int:
    """Who owns the mine that this player would set off here, or NOBODY. The oldest goes first."""
    for owner in sector.mines:
        if owner != seat:
            return owner
    return NOBODY


def _safest(board: Board, player: Player, routes: list[list[int]]) -> list[int]:
    mined = [
        len([step for step in route[:-1] if rival_mine(board.sectors[step], player.seat) != NOBODY])
        for route in routes
    ]
    safest = routes[mined.index(min(mined))]
    if max(mined):
        names = [board.sectors[step].name for step in safest]
        board.warn(
            "route-past-mine",
            say(
                "A rival's mine lay on a shortest route to {sector}, and {player}'s route "
                "was not noted. We took `move {route}`: write the route to be sure.",
                sector=term(names[-1]),
                player=player.name,
                route=", ".join(names),
            ),
        )
    return safest


def _enter(board: Board, player: Player, sector: Sector, inferred: bool) -> None:
    origin = board.sectors[player.ship].name
    player.ship = sector.number
    board.events.append(Entered(player.seat, origin, sector.name, inferred))
    owner = rival_mine(sector, player.seat)
    if owner == NOBODY:
        return
    sector.mines.remove(owner)
    board.mines_removed += 1
    board.events.append(MineHit(player.seat, owner, sector.name, board.failure_bank > 0))
    if board.failure_bank:
        board.give_failure(player, "mine", owner)
