"""How a game came out, from its last board or from its score sheet alone."""

from dataclasses import dataclass, replace

from analyzer.game.actions import NOBODY, ScoreSheet
from analyzer.game.board import Board
from analyzer.game.log import Ending, Header, Log
from analyzer.game.names import TORTUGA
from analyzer.game.pack import Pack
from analyzer.problems import Refusal
from analyzer.words import listed, say


@dataclass(frozen=True)
class Result:
    """What a result log does not note is None in `scores` and `ended_by`, and not in `holds`."""

    winners: tuple[int, ...]
    scores: tuple[float | None, ...]
    holds: dict[str, int]  # each sector's controller, or NOBODY
    ended_by: Ending | None
    left: tuple[int, ...]  # the seats that went home
    noted_ranks: tuple[int, ...] = ()

    @property
    def ranks(self) -> tuple[int, ...]:
        """Each seat's place, from 1. Level players share one, and so do those of unknown order."""
        return ranks_of(self.winners, self.scores, self.noted_ranks)

    def top_scorers(self) -> tuple[int, ...]:
        return _top(self.scores)

    def was_margin(self, sector: str, influence: int) -> bool:
        """Whether a winner holds it, is not behind, and without it would not be ahead."""
        holder = self.holds.get(sector, NOBODY)
        if holder not in self.winners or None in self.scores or influence <= 0:
            return False
        scores = [score or 0.0 for score in self.scores]
        return 0 <= scores[holder] - max(scores[:holder] + scores[holder + 1 :]) <= influence


def ranked(order: list[int]) -> tuple[int, ...]:
    """Places from any numbers that put the best lowest: 1, 2, 2, 3 gives 1, 2, 2, 4."""
    return tuple([1 + len([other for other in order if other < one]) for one in order])


def ranks_of(
    winners: tuple[int, ...], scores: tuple[float | None, ...], noted: tuple[int, ...] = ()
) -> tuple[int, ...]:
    """The winners first. The rest by their noted places, else by score if every one is known."""
    known = [] if None in scores else [score or 0.0 for score in scores]
    behind = noted or [len([other for other in known if other > (one or 0.0)]) for one in scores]
    return ranked([-1 if seat in winners else place for seat, place in enumerate(behind)])


def telling(log: Log) -> Header:
    """A result's header, with places only if they say more than the winners and scores do."""
    header, scores = log.header, _final_scores(log)
    on_top = () if None in scores else _top(scores)
    winners = header.winners or _firsts(header.ranks)
    ranks = ranks_of(winners, scores, header.ranks)
    return replace(
        header,
        winners=header.winners if winners == on_top else winners,
        ranks=() if ranks == ranks_of(winners, scores) else ranks,
    )


def end_sheet(log: Log) -> ScoreSheet | None:
    """What the log's `end` says, if it has one."""
    actions = log.turns[-1].actions
    return actions[-1].sheet if actions and actions[-1].verb == "end" else None


def result_of_board(log: Log, board: Board, *, unfinished: bool = False) -> Result:
    """`unfinished` takes the board as it stands, even where the log may have been cut short."""
    if not unfinished and end_sheet(log) is None and not board.is_decided():
        raise Refusal(
            "unfinished",
            say(
                "The log stops here, but nobody has {goal} "
                "influence and Tortuga is not conquered. If it was cut short, add the rest. If the "
                "game ended here, add an `end` line with the scores.",
                goal=board.pack.values["winning_influence"],
            ),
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
    scores, holds = _final_scores(log), dict(sheet.holds)
    winners = header.winners or _firsts(header.ranks)
    if not winners and None in scores:
        missing = [name for seat, name in enumerate(header.players) if scores[seat] is None]
        message = say(
            "A game with no turns needs a `winner` or `places` line, or an `end` line with every "
            "score. There is no final score for {players}.",
            players=listed(missing),
        )
        raise Refusal("no-result", message)
    ending = _ending(header, pack, scores, holds)
    return Result(winners or _top(scores), scores, holds, ending, (), header.ranks)


def _final_scores(log: Log) -> tuple[float | None, ...]:
    noted = dict((end_sheet(log) or ScoreSheet()).scores)
    return tuple([noted.get(seat) for seat in range(len(log.header.players))])


def _firsts(ranks: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([seat for seat, rank in enumerate(ranks) if rank == 1])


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
