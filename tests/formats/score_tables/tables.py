"""A table's games in a few words each, to compare with what a person reads in it."""

from analyzer.formats import Choices, pieces_of_bytes
from analyzer.game.result import result_of_sheet
from analyzer.packs import stand_in


def readings(data, **choices):
    data = data.encode() if isinstance(data, str) else data
    cut = pieces_of_bytes(data, choices=Choices.parse(**choices))
    return [reading for piece in cut for reading in piece.read()]


def told(log):
    """Such as `2026-03-06 Iga 15* > Radek 11`, where `>` is the turn order and `*` the winner."""
    header, result = log.header, result_of_sheet(log, stand_in())
    players = [
        name + ("" if score is None else f" {score:g}") + "*" * (seat in result.winners)
        for seat, (name, score) in enumerate(zip(header.players, result.scores, strict=True))
    ]
    listed = " > ".join(players) if header.order_known else ", ".join(sorted(players))
    return f"{header.date or ''} {listed}".strip()


def games(data, **choices):
    """A refused row is its code, and a skipped one is left out."""
    found = [one for one in readings(data, **choices) if not one.skipped]
    return [told(one.log) if one.log else one.problems[0].code for one in found]
