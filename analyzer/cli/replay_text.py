"""A replay for the terminal: the story, the board in hexes, and the players."""

from collections import Counter
from collections.abc import Iterable, Sequence
from string import ascii_uppercase as LETTERS
from typing import Any, Final

import click
from rich.cells import cell_len, set_cell_size

from analyzer.cli.options import printable
from analyzer.game.map import Map
from analyzer.game.names import SYSTEM_FAILURE
from analyzer.game.replay import Replay
from analyzer.game.state import State
from analyzer.game.story import tell
from analyzer.game.story.position import defence_words
from analyzer.game.story.summary import summarise
from analyzer.game.story.timeline import ShownPosition
from analyzer.game.story.words import card_words, hidden_cards, isolated, signed

_HEX_WIDTH: Final = 12
_WIDEST_CELL: Final = 24
_ORIGINS: Final = {
    "example": "an invented example",
    "simulated": "simulated: bots played it",
    "practice": "a practice game",
}


def show_position(game: Replay, position: ShownPosition, viewer: int, *, every_card: bool) -> None:
    state = position.state
    _say(_heading(game))
    _say(*_story(game, position.step, viewer, every_card))
    place = f"Round {state.round}, turn {state.turn} of {game.log.turn_count}"
    _say(place if state.turn else "Set-up", *_hexes(game.board.map, state))
    _say(*_players(state))
    _say(*_sectors(state))
    _say(*_cards(state, position.cards))
    mines = f", {state.banks.mine_tokens} mine tokens" if game.board.has_shell else ""
    _say(f"Banks: {state.banks.system_failures} System Failures{mines}")
    if state.over:
        _say(*summarise(game))


def show_result(game: Replay) -> None:
    names, result = game.log.header.players, game.result
    _say(_heading(game), "Only this game's result was recorded, so it has no turns to replay.")
    if result is not None:
        rows = [
            [name, "unknown" if score is None else f"{score:g}", _held(result.holds, seat)]
            for seat, (name, score) in enumerate(zip(names, result.scores, strict=True))
        ]
        heads = ["Player", "Influence", "Sectors noted"]
        if ranks := game.log.header.ranks:
            heads.insert(1, "Place")
            rows = [
                [name, str(rank or "-"), *rest]
                for (name, *rest), rank in zip(rows, ranks, strict=True)
            ]
        _say(*_table(heads, rows))
    _say(*summarise(game))


def _say(*lines: str) -> None:
    if lines:
        click.echo(printable("\n".join(lines)) + "\n")


def _heading(game: Replay) -> str:
    header = game.log.header
    facts = [header.title or "Untitled game", header.date, _ORIGINS.get(header.origin)]
    return ", ".join(str(fact) for fact in facts if fact)


def _story(game: Replay, step: int, viewer: int, every_card: bool) -> Iterable[str]:
    names, turn = game.log.header.players, 0
    for line in tell(game, viewer):
        if line.step > step:
            return
        if line.kind == "hidden" and not every_card:
            continue
        text = line.text
        if line.kind == "comment":
            text = f"# {text}"
        elif line.kind in ("warning", "correction", "irregular"):
            text = f"{line.kind}: {text}"
        changes = [f"{isolated(names[one.seat])} {signed(one.change)}" for one in line.changes]
        number = "" if line.turn == turn else line.turn
        turn = line.turn
        yield f"{number:>4}  {text}" + (f" [{', '.join(changes)}]" if changes else "")


def _hexes(layout: Map, state: State) -> list[str]:
    """The map in characters, with a letter for each player."""
    letters = {player.name: LETTERS[seat] for seat, player in enumerate(state.players)}
    edge = "_" * _HEX_WIDTH
    canvas: dict[tuple[int, int], str] = {}
    for (q, r), sector in zip(layout.hexes, state.sectors, strict=True):
        ships = "".join(letters[one.name] for one in state.players if one.ship == sector.name)
        held = f"held by {letters[sector.controller]}" if sector.controller else ""
        docked = f"ship{'s' * (len(ships) > 1)} {ships}" if ships else ""
        rows = [
            (2, edge),
            (1, f"/{sector.name:^{_HEX_WIDTH}}\\"),
            (0, f"/{held:^{_HEX_WIDTH + 2}}\\"),
            (0, f"\\{docked:^{_HEX_WIDTH + 2}}/"),
            (1, f"\\{edge}/"),
        ]
        for down, (indent, text) in enumerate(rows):
            for across, character in enumerate(text, indent):
                canvas[4 * r + 2 * q + down, (_HEX_WIDTH + 2) * q + across] = character
    ys, xs = zip(*canvas, strict=True)
    return [
        "".join(canvas.get((y, x), " ") for x in range(min(xs), max(xs) + 1)).rstrip()
        for y in range(min(ys), max(ys) + 1)
    ]


def _players(state: State) -> list[str]:
    heads = ["Player", "Influence", "Sectors+tokens", "Ship", "Failures", "Minerals", "Mines"]
    rows = [
        [
            f"{LETTERS[seat]} {one.name}",
            one.influence,
            f"{one.sector_influence}{one.tokens:+}",
            one.ship,
            one.system_failures,
            one.minerals,
            one.mine_tokens,
        ]
        for seat, one in enumerate(state.players)
    ]
    return _table(heads, rows)


def _sectors(state: State) -> list[str]:
    heads = ["Sector", "Held by", "Defence", "Minerals", "Hunt tokens", "Mines of"]
    rows = [
        [
            one.name,
            one.controller or "-",
            defence_words(one),
            one.minerals,
            one.hunt_tokens,
            ", ".join(one.mines),
        ]
        for one in state.sectors
    ]
    return _table(heads, rows)


def _cards(state: State, cards: dict[str, Any] | None) -> Iterable[str]:
    for seat, player in enumerate(state.players):
        gained = [card for card in Counter(player.cards).elements() if card != SYSTEM_FAILURE]
        yield f"{isolated(player.name)} has gained {card_words(gained) or 'no card'}."
        if cards is not None:
            for pile in ("hand", "played", "reserve"):
                if held := cards["players"][seat][pile]:
                    yield f"  {pile}: {card_words(held, hidden_cards)}"


def _held(holds: dict[str, int], seat: int) -> str:
    return ", ".join(sector for sector, holder in holds.items() if holder == seat)


def _table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> list[str]:
    """Columns that line up under wide characters too. The last is never cut short."""
    cells = [[printable(str(cell)) for cell in row] for row in (heads, *rows)]
    widths = [min(_WIDEST_CELL, max(map(cell_len, column))) for column in zip(*cells, strict=True)]
    return ["  ".join([*map(set_cell_size, row[:-1], widths), row[-1]]).rstrip() for row in cells]
