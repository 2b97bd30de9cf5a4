"""How a game was won, in a few sentences."""

from analyzer.game.figures import sector_figure
from analyzer.game.names import SECTORS, SPECIAL_SECTORS, TORTUGA
from analyzer.game.replay import Replay
from analyzer.game.result import Result
from analyzer.game.story.history import corrections, makeup
from analyzer.game.story.words import isolated
from analyzer.words import joined, listed, phrase, say, say_n, term


def margin_sectors(game: Replay) -> list[str] | None:
    """The sectors without whose influence a winner would not be strictly ahead, if known."""
    result = game.result
    if result is None or None in result.scores:
        return None
    return [
        sector
        for sector in (*SPECIAL_SECTORS, *[one for one in SECTORS if one not in SPECIAL_SECTORS])
        if result.was_margin(sector, game.pack.influence[sector])
    ]


def summarise(game: Replay) -> list[str]:
    """Who won and how, where the influence came from, and whether a sector was the margin."""
    result = game.result
    if result is None:
        return []
    names = [isolated(name) for name in game.log.header.players]
    sentences = [
        _verdict(result, names),
        _makings(game, result),
        _margin(game, result),
    ]
    return [sentence for sentence in sentences if sentence]


def _lead(result: Result, seat: int) -> float:
    scores = [score or 0.0 for score in result.scores]
    return scores[seat] - max(scores[:seat] + scores[seat + 1 :])


def _verdict(result: Result, names: list[str]) -> str:
    win = _win(result, names)
    if result.ended_by == "tortuga":
        conqueror = result.holds.get(TORTUGA, -1)
        if conqueror < 0:
            return say("{win}, after Tortuga fell.", win=win)
        return say("{win}, after {player} conquered Tortuga.", win=win, player=names[conqueror])
    early = say("The game ended early.") if result.ended_by == "early" else ""
    return joined([say("{win}.", win=win), early])


def _win(result: Result, names: list[str]) -> str:
    first = result.winners[0]
    score, winners = result.scores[first], listed([names[seat] for seat in result.winners])
    if len(result.winners) > 1:
        if score is None or any(result.scores[seat] != score for seat in result.winners):
            return say("{players} shared the win", players=winners)
        return say(
            "{players} shared the win with {score}", players=winners, score=_influence(score)
        )
    if score is None:
        return say("{player} won", player=winners)
    if None in result.scores:
        return say("{player} won with {score}", player=winners, score=_influence(score))
    lead = _lead(result, first)
    rivals = [
        names[seat]
        for seat, one in enumerate(result.scores)
        if seat != first and abs((one or 0.0) - (score - lead)) < 1e-9
    ]
    if lead > 0:
        words = phrase("{player} won with {score}, {gap:g} ahead of {rivals}")
    elif lead < 0:
        words = phrase("{player} won with {score}, {gap:g} behind {rivals}")
    else:
        words = phrase("{player} won with {score}, level with {rivals}")
    return words(player=winners, score=_influence(score), gap=abs(lead), rivals=listed(rivals))


def _influence(score: float) -> str:
    return say_n("{n:g} influence", "{n:g} influence", score)


def _makings(game: Replay, result: Result) -> str:
    if game.log.header.detail == "result" or len(result.winners) > 1:
        return ""
    winner = game.board.players[result.winners[0]]
    if not winner.influence:
        return ""
    corrected = _corrected(game, winner.seat)
    sectors, tokens, unnoted = makeup(winner.sector_influence, winner.tokens, corrected)
    if unnoted == winner.influence:
        return say("All of that comes from the score sheet: how it was won was not noted.")
    if unnoted < 0:
        return say(
            "By our count the winner's sectors alone are worth {sectors}, so a loss was not "
            "noted, or our sector values are too high.",
            sectors=sectors,
        )
    noted = say(
        "Sectors gave {sectors} of that, and tokens {tokens}.", sectors=sectors, tokens=tokens
    )
    rest = say("The score sheet adds {unnoted}, whose source was not noted.", unnoted=unnoted)
    return joined([noted, rest if unnoted else ""])


def _may_hold_more(game: Replay, result: Result) -> bool:
    """Whether what a sheet added to a winner's score could be a sector that covers the lead."""
    worth = max(game.pack.influence.values())
    return any(
        _lead(result, seat) <= min(worth, _corrected(game, seat)) and _corrected(game, seat) > 0
        for seat in result.winners
    )


def _corrected(game: Replay, seat: int) -> int:
    return sum([one.change for _, one in corrections(game) if one.seat == seat])


def _margin(game: Replay, result: Result) -> str:
    sectors = margin_sectors(game)
    if sectors is None:
        return say("Without every score, we cannot say whether a sector was the margin of victory.")
    if not sectors and not set(result.winners) & set(result.top_scorers()):
        return say("The winner did not have the most influence, so no sector was the margin.")
    if not sectors:
        if game.log.header.detail != "result" and not _may_hold_more(game, result):
            return say("No single sector was the margin of victory.")
        if result.holds:
            return say("None of the sectors noted was the margin of victory.")
        return say(
            "Who held the sectors was not noted, so we cannot say whether one was the margin."
        )
    if len(sectors) == 1:
        words = phrase(
            "{sectors} was the margin of victory: without it, {winner} would not have been ahead."
        )
    else:
        words = phrase(
            "{sectors} were each the margin of victory: without any one of them, "
            "{winner} would not have been ahead."
        )
    guessed = not all(game.pack.is_certain(sector_figure("influence", one)) for one in sectors)
    winner = say("the winner") if len(result.winners) == 1 else say("its holder")
    basis = say("That is by our assumed sector values.") if guessed else ""
    return joined([words(sectors=listed(map(term, sectors)), winner=winner), basis])
