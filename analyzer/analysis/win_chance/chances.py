"""One game's analysis: each player's chance after every turn, and what the model makes of it."""

import msgspec

from analyzer.analysis.win_chance.features import TableView, positions
from analyzer.analysis.win_chance.model import About, Model
from analyzer.analysis.win_chance.turning_points import TurningPoint, turning_points
from analyzer.game.actions import NOBODY
from analyzer.game.log import Detail, Origin
from analyzer.game.names import sector_name
from analyzer.game.replay import Replay
from analyzer.problems import NotFound, Refusal, with_suggestion
from analyzer.words import listed, say, term


class LowestPoint(msgspec.Struct, frozen=True):
    """The least chance that a winner had on the way."""

    player: str
    turn: int
    chance: float


class Analysis(msgspec.Struct, frozen=True):
    """`win_chance[t][s]` is seat s's chance after turn t. The greatest swing comes first."""

    id: str
    players: list[str]
    origin: Origin
    detail: Detail
    win_chance: list[list[float]]
    turning_points: list[TurningPoint]
    lowest_point: LowestPoint | None
    model: About


class Holding(msgspec.Struct, frozen=True):
    """Each seat's chance with the sector in this player's hands, or in nobody's.

    `wins_at_once` says that its influence would have taken the holder to the goal.
    """

    holder: str | None
    actual: bool
    wins_at_once: bool
    win_chance: list[float]


class OtherHands(msgspec.Struct, frozen=True):
    turn: int
    sector: str
    influence: int
    players: list[str]
    holders: list[Holding]
    model: About
    note: str


def win_chances(game: Replay, model: Model) -> list[list[float]]:
    """By turn and seat. After the last turn the table knows the result, so that row is it."""
    require_turns(game)
    chances = model.chances(list(positions(game)))
    if game.result is not None:
        winners = game.result.winners
        chances[-1] = [(seat in winners) / len(winners) for seat in range(len(chances[-1]))]
    return chances


def analysis(game: Replay, model: Model, game_id: str = "") -> Analysis:
    header = game.log.header
    chances = win_chances(game, model)
    return Analysis(
        id=game_id,
        players=list(header.players),
        origin=header.origin,
        detail=header.detail,
        win_chance=chances,
        turning_points=turning_points(game, chances, model),
        lowest_point=_lowest_point(game, chances),
        model=model.about(),
    )


def in_other_hands(game: Replay, model: Model, turn: int, sector: str) -> OtherHands:
    """The model's chances after a turn, for each player who might have held the sector then."""
    require_turns(game)
    names, on_map = game.log.header.players, game.board.map.names[1:]
    name = sector_name(sector)
    if name is None or name not in on_map:
        raise NotFound(
            "sector-not-in-game",
            with_suggestion(
                say(
                    '"{sector}" is not a sector that can change hands in this game. Those are '
                    "{sectors}.",
                    sector=sector,
                    sectors=listed(map(term, on_map)),
                ),
                sector,
                on_map,
            ),
        )
    shown = list(positions(game))[:-1]
    if not 0 <= turn < len(shown):
        raise NotFound(
            "no-such-turn",
            say(
                "The game was still open after turns 0 to {last}. Choose one of those.",
                last=len(shown) - 1,
            ),
        )
    position, worth = shown[turn], game.pack.influence[name]
    holders = [*[seat for seat, left in enumerate(position.left) if not left], NOBODY]
    actual, rows = position.holds.get(name, NOBODY), []
    for seat in holders:
        chances, won = chances_with_holder(model, position, name, seat)
        rows.append(Holding(None if seat == NOBODY else names[seat], seat == actual, won, chances))
    return OtherHands(
        turn=turn,
        sector=name,
        influence=worth,
        players=list(names),
        holders=rows,
        model=model.about(),
        note=say(
            "This is the model's estimate, with the sector's influence moved and all else as it "
            "was. Nobody played these positions out."
        ),
    )


def chances_with_holder(
    model: Model, position: TableView, sector: str, seat: int
) -> tuple[list[float], bool]:
    """Each seat's chance had that seat held the sector, and whether that ends the game.

    The model knows only open games, so reaching the goal is left to the rules.
    """
    moved = position.with_holder(sector, seat)
    if seat == NOBODY or not position.influence[seat] < position.goal <= moved.influence[seat]:
        return model.chances([moved])[0], False
    leads = [points == max(moved.influence) for points in moved.influence]
    return [one / sum(leads) for one in leads], True


def require_turns(game: Replay) -> None:
    if game.log.header.detail == "result":
        raise Refusal(
            "result-only",
            say(
                "Only this game's result was recorded, so there are no turns to analyse. Win "
                "chances need a log of the turns."
            ),
        )


def _lowest_point(game: Replay, chances: list[list[float]]) -> LowestPoint | None:
    if game.result is None or len(chances) < 2:
        return None
    chance, turn, seat = min(
        (row[seat], turn, seat)
        for turn, row in enumerate(chances[:-1])
        for seat in game.result.winners
    )
    return LowestPoint(game.log.header.players[seat], turn, chance)
