"""How a game was won, in a few sentences."""

from analyzer.game.figures import sector_figure
from analyzer.game.names import SECTORS, SPECIAL_SECTORS, TORTUGA
from analyzer.game.replay import Replay
from analyzer.game.result import Result
from analyzer.game.story.words import isolated, listed


def margin_sectors(game: Replay) -> list[str] | None:
    """The sectors without whose influence a winner would not be strictly ahead, if known."""
    result = game.result
    if result is None or None in result.scores:
        return None
    return [
        sector
        for sector in (*SPECIAL_SECTORS, *[one for one in SECTORS if one not in SPECIAL_SECTORS])
        if result.holds.get(sector) in result.winners
        and _lead(result, result.holds[sector]) <= game.pack.influence[sector]
    ]


def summarise(game: Replay) -> list[str]:
    """Who won and how, where the influence came from, and whether a sector was the margin."""
    result = game.result
    if result is None:
        return []
    names = [isolated(name) for name in game.log.header.players]
    sentences = [
        _verdict(game, result, names),
        _makings(game, result, names),
        _margin(game, result),
    ]
    return [sentence for sentence in sentences if sentence]


def _lead(result: Result, seat: int) -> float:
    scores = [score or 0.0 for score in result.scores]
    return scores[seat] - max(scores[:seat] + scores[seat + 1 :])


def _verdict(game: Replay, result: Result, names: list[str]) -> str:
    first = result.winners[0]
    winners = listed([names[seat] for seat in result.winners])
    verdict = f"{winners} {'won' if len(result.winners) == 1 else 'shared the win'}"
    score = result.scores[first]
    if score is not None and all(result.scores[seat] == score for seat in result.winners):
        verdict += f" with {score:g} influence"
    if len(result.winners) == 1 and None not in result.scores:
        lead = _lead(result, first)
        best = (score or 0.0) - lead
        rivals = [
            names[seat]
            for seat, one in enumerate(result.scores)
            if seat != first and abs((one or 0.0) - best) < 1e-9
        ]
        gap = f"{lead:g} ahead of" if lead > 0 else f"{-lead:g} behind" if lead else "level with"
        verdict += f", {gap} {listed(rivals)}"
    if result.ended_by == "tortuga":
        conqueror = result.holds.get(TORTUGA, -1)
        fall = f"{names[conqueror]} conquered Tortuga" if conqueror >= 0 else "Tortuga fell"
        return f"{verdict}, after {fall}."
    return f"{verdict}. The game ended early." if result.ended_by == "early" else f"{verdict}."


def _makings(game: Replay, result: Result, names: list[str]) -> str:
    if game.log.header.detail == "result" or len(result.winners) > 1:
        return ""
    winner = game.board.players[result.winners[0]]
    if winner.tokens < 0 or not winner.influence:
        return ""
    return f"Sectors gave {winner.sector_influence} of that, and tokens {winner.tokens}."


def _margin(game: Replay, result: Result) -> str:
    sectors = margin_sectors(game)
    if sectors is None:
        return "Without every score, we cannot say whether a sector was the margin of victory."
    if not sectors:
        if game.log.header.detail != "result":
            return "No single sector was the margin of victory."
        if result.holds:
            return "None of the sectors noted was the margin of victory."
        return "Who held the sectors was not noted, so we cannot say whether one was the margin."
    guessed = not all(game.pack.is_certain(sector_figure("influence", one)) for one in sectors)
    basis = " (by our assumed sector values)" if guessed else ""
    winner = "the winner" if len(result.winners) == 1 else "its holder"
    if len(sectors) == 1:
        claim = f"{sectors[0]} was the margin of victory: without it"
    else:
        claim = f"{listed(sectors)} were each the margin of victory: without any one of them"
    return f"{claim}, {winner} would not have been ahead{basis}."
