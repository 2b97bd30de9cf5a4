"""How a game came out, from its last board or from its score sheet alone."""

from dataclasses import dataclass

from analyzer.game.actions import NOBODY, ScoreSheet
from analyzer.game.board import Board
from analyzer.game.log import Ending, Header, Log
from analyzer.game.names import TORTUGA
from analyzer.game.pack import Pack
from analyzer.problems import Refusal


@dataclass(frozen=True)
class Result:
    """What a result log does not note is None in `scores` and `ended_by`, and not in `holds`."""

    winners: tuple[int, ...]
    scores: tuple[float | None, ...]
    holds: dict[str, int]  # each sector's controller, or NOBODY
    ended_by: Ending | None
    left: tuple[int, ...]  # the seats that went home

    def top_scorers(self) -> tuple[int, ...]:
        return _top(self.scores)


def end_sheet(log: Log) -> ScoreSheet | None:
    """What the log's `end` says, if it has one."""
    actions = log.turns[-1].actions
    return actions[-1].sheet if actions and actions[-1].verb == "end" else None


def result_of_board(log: Log, board: Board, *, unfinished: bool = False) -> Result:
    """`unfinished` takes the board as it stands, even where the log may have been cut short."""
    if not unfinished and end_sheet(log) is None and not board.is_decided():
        raise Refusal(
            "unfinished",
            f"The log stops here, but nobody has {board.pack.values['winning_influence']} "
            "influence and Tortuga is not conquered. If it was cut short, add the rest. If the "
            "game ended here, add an `end` line with the scores.",
        )
    scores: tuple[float | None, ...] = tuple([float(one.influence) for one in board.players])
    holds = {sector.name: sector.controller for sector in board.sectors}
    return Result(
        log.header.winners or _top(scores),
        scores,
        holds,
        _ending(log.header, board.pack, scores, holds) or "early",
        tuple([player.seat for player in board.players if player.left]),
    )


def result_of_sheet(log: Log, pack: Pack) -> Result:
    header, sheet = log.header, end_sheet(log) or ScoreSheet()
    noted, holds = dict(sheet.scores), dict(sheet.holds)
    scores = tuple([noted.get(seat) for seat in range(len(header.players))])
    if not header.winners and None in scores:
        missing = [name for seat, name in enumerate(header.players) if seat not in noted]
        raise Refusal(
            "no-result",
            "A game with no turns needs a `winner` line, or an `end` line with every score. "
            f"There is no final score for {', '.join(missing)}.",
        )
    ending = _ending(header, pack, scores, holds)
    return Result(header.winners or _top(scores), scores, holds, ending, ())


def _top(scores: tuple[float | None, ...]) -> tuple[int, ...]:
    best = max([score for score in scores if score is not None], default=0.0)
    return tuple([seat for seat, score in enumerate(scores) if score == best])


def _ending(
    header: Header, pack: Pack, scores: tuple[float | None, ...], holds: dict[str, int]
) -> Ending | None:
    if header.ended:
        return header.ended
    if holds.get(TORTUGA, NOBODY) != NOBODY:
        return "tortuga"
    goal = pack.values["winning_influence"]
    return "influence" if any(score is not None and score >= goal for score in scores) else None
