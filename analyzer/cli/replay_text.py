"""A replay for the terminal: the story, the board in hexes, and the players."""

from collections import Counter
from collections.abc import Iterable, Sequence
from string import ascii_uppercase as LETTERS
from typing import Any, Final

from rich.cells import cell_len, set_cell_size

from analyzer.cli.options import echo, printable
from analyzer.game.map import Map
from analyzer.game.names import SYSTEM_FAILURE
from analyzer.game.replay import Replay
from analyzer.game.state import State
from analyzer.game.story import tell
from analyzer.game.story.lines import REMARKS
from analyzer.game.story.position import defence_words
from analyzer.game.story.summary import summarise
from analyzer.game.story.timeline import ShownPosition
from analyzer.game.story.words import card_words, hidden_cards, isolated, map_name, signed
from analyzer.words import Blank, date_words, joined, phrase, say, say_as, say_n, term

_HEX_WIDTH: Final = 12
_WIDEST_CELL: Final = 24
_ORIGINS: Final = {
    "example": say("an invented example"),
    "simulated": say("simulated: bots played it"),
    "practice": say("a practice game"),
}
_PILES: Final = {
    "hand": phrase("hand: {cards}"),
    "played": phrase("played: {cards}"),
    "reserve": phrase("reserve: {cards}"),
}


def show_position(game: Replay, position: ShownPosition, viewer: int, *, every_card: bool) -> None:
    state = position.state
    _say(_heading(game))
    _say(*_story(game, position.step, viewer, every_card))
    place = say(
        "Round {round}, turn {turn} of {turns}",
        round=state.round,
        turn=state.turn,
        turns=game.log.turn_count,
    )
    _say(place if state.turn else say("Set-up"), *_hexes(game.board.map, state))
    _say(*_players(state))
    _say(*_sectors(state))
    _say(*_cards(state, position.cards))
    banks = [say_n("{n} System Failure", "{n} System Failures", state.banks.system_failures)]
    if game.board.has_shell:
        banks.append(say_n("{n} mine token", "{n} mine tokens", state.banks.mine_tokens))
    _say(say("Banks: {contents}", contents=joined(banks, ", ")))
    if state.over:
        _say(*summarise(game))


def show_result(game: Replay) -> None:
    names, result = game.log.header.players, game.result
    _say(_heading(game), say("Only this game's result was recorded, so it has no turns to replay."))
    if result is not None:
        rows = [
            [
                name,
                say("unknown") if score is None else say("{score:g}", score=score),
                _held(result.holds, seat),
            ]
            for seat, (name, score) in enumerate(zip(names, result.scores, strict=True))
        ]
        heads = [say("Player"), say("Influence"), say("Sectors noted")]
        if ranks := game.log.header.ranks:
            heads.insert(1, say_as("rank", "Place"))
            rows = [
                [name, str(rank or "-"), *rest]
                for (name, *rest), rank in zip(rows, ranks, strict=True)
            ]
        _say(*_table(heads, rows))
    _say(*summarise(game))


def _say(*lines: str) -> None:
    if lines:
        echo("\n".join(map(printable, lines)) + "\n")


def _heading(game: Replay) -> str:
    header = game.log.header
    day = date_words(header.date) if header.date else ""
    return joined(
        [header.title or say("Untitled game"), day, _ORIGINS.get(header.origin, "")], ", "
    )


def _story(game: Replay, step: int, viewer: int, every_card: bool) -> Iterable[str]:
    names, turn = game.log.header.players, 0
    for line in tell(game, viewer):
        if line.step > step:
            return
        if line.kind == "hidden" and not every_card:
            continue
        text = printable(
            joined(["#" if line.kind == "comment" else REMARKS.get(line.kind, ""), line.text])
        )
        changes = [f"{isolated(names[one.seat])} {signed(one.change)}" for one in line.changes]
        mark = "" if line.turn == turn else line.turn
        turn = line.turn
        yield f"{mark:>4}  {text}" + (f" [{', '.join(changes)}]" if changes else "")


def _hexes(layout: Map, state: State) -> list[str]:
    """The map in characters, with a letter for each player."""
    letters = {player.name: LETTERS[seat] for seat, player in enumerate(state.players)}
    edge = "_" * _HEX_WIDTH
    canvas: dict[tuple[int, int], str] = {}
    for (q, r), sector in zip(layout.hexes, state.sectors, strict=True):
        ships = "".join(letters[one.name] for one in state.players if one.ship == sector.name)
        held = (
            say_as("in a hex", "held by {letter}", letter=letters[sector.controller])
            if sector.controller
            else ""
        )
        docked = (
            say_n("ship {letters}", "ships {letters}", len(ships), letters=ships) if ships else ""
        )
        rows = [
            (2, edge),
            (1, f"/{printable(map_name(sector.name)):^{_HEX_WIDTH}}\\"),
            (0, f"/{printable(held):^{_HEX_WIDTH + 2}}\\"),
            (0, f"\\{printable(docked):^{_HEX_WIDTH + 2}}/"),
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
    heads = [
        say("Player"),
        say("Influence"),
        say("Sectors+tokens"),
        say("Ship"),
        say("Failures"),
        say("Minerals"),
        say_as("tokens", "Mines"),
    ]
    rows: list[list[Blank]] = [
        [
            f"{LETTERS[seat]} {one.name}",
            one.influence,
            f"{one.sector_influence}{one.tokens:+}",
            term(one.ship),
            one.system_failures,
            one.minerals,
            one.mine_tokens,
        ]
        for seat, one in enumerate(state.players)
    ]
    return _table(heads, rows)


def _sectors(state: State) -> list[str]:
    heads = [
        say("Sector"),
        say("Held by"),
        say("Defence"),
        say("Minerals"),
        say("Hunt tokens"),
        say("Mines of"),
    ]
    rows: list[list[Blank]] = [
        [
            term(one.name),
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
        words = (
            phrase("{player} has gained {cards}.")
            if gained
            else phrase("{player} has gained no card.")
        )
        yield words(player=isolated(player.name), cards=card_words(gained))
        if cards is not None:
            for pile, label in _PILES.items():
                if held := cards["players"][seat][pile]:
                    yield "  " + printable(label(cards=card_words(held, hidden_cards)))


def _held(holds: dict[str, int], seat: int) -> str:
    return joined([term(sector) for sector, holder in holds.items() if holder == seat], ", ")


def _table(heads: Sequence[str], rows: Sequence[Sequence[Blank]]) -> list[str]:
    """Columns that line up under wide characters too. The last is never cut short."""
    cells = [[printable(joined([cell])) for cell in row] for row in (heads, *rows)]
    widths = [min(_WIDEST_CELL, max(map(cell_len, column))) for column in zip(*cells, strict=True)]
    return ["  ".join([*map(set_cell_size, row[:-1], widths), row[-1]]).rstrip() for row in cells]
