"""Writes a log in the text notation, such that it reads back as the same log."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Final, NamedTuple

from analyzer.formats.notation import polish_words
from analyzer.formats.notation.action_syntax import parser_for
from analyzer.formats.notation.header_syntax import AND
from analyzer.formats.notation.lines import NAMED, read_line
from analyzer.formats.notation.odd_names import is_odd
from analyzer.formats.notation.quoting import ANY_QUOTE, quote, tidy
from analyzer.formats.notation.slips import has_mistyped_verb
from analyzer.formats.notation.vocabulary import NOBODY_WORDS, inner_verbs, opens_with_verb
from analyzer.game.actions import NOBODY, VERBS, Action, ScoreSheet, spell
from analyzer.game.log import Header, Log, Turn
from analyzer.game.names import fold

# Words of letters and digits, with the punctuation that no rule of the grammar reads.
_PLAIN: Final = re.compile(r"(?:[^\W\d_]|\?)(?:[\w '’&/()?.-]*[\w)?])?")
_JOINING: Final = re.compile(
    r"\b(?:at|for|from|with|using|losing|to|and|od|karta|tracac|traci)\b.|(?:\b|x)[0-9]+$"
)
# What a spreadsheet that opens a CSV file would make a number, a date or a truth value of.
_CONVERTED: Final = re.compile(
    r"[0-9][0-9e-]*|true|false|prawda|falsz|[0-9]+-[a-z]{3,11}(?:-[0-9]+)?"
    r"|(?!bgg)[a-z]{3,11}-?[0-9]+(?:-[0-9]+)?"
)
_LONG_LINE: Final = 1_000


class NotationLine(NamedTuple):
    """A line of the notation. With no key it is a comment, and with no value a heading."""

    key: str
    value: str = ""
    comment: str = ""

    def text(self) -> str:
        line = self.key if self.key.startswith("after round ") else f"{self.key}: {self.value}"
        if not self.key:
            return f"# {self.comment}"
        return f"{line.rstrip()}  # {self.comment}" if self.comment else line.rstrip()


def write_text(log: Log) -> str:
    return "".join([f"{entry.text()}\n" if entry else "\n" for entry in entries(log)])


def entries(log: Log) -> Iterator[NotationLine | None]:
    """Each line of a log, and None for the blank line before each round."""
    yield from _header_entries(log)
    for turn in log.turns:
        if turn.seat == 0:
            yield None
        yield from _turn_entries(turn, log.header)


def _header_entries(log: Log) -> list[NotationLine]:
    header = log.header
    implied = "table" if log.turn_count else "result"
    pack = f"{_name(header.pack.name)} {header.pack.hash}".strip() if header.pack else ""
    sectors = [f"{name} at {place}" if place else name for name, place in header.sectors]
    places = sorted([(rank, seat) for seat, rank in enumerate(header.ranks)])
    values = [
        ("game", _free_text(header.title)),
        ("date", header.date.isoformat() if header.date else ""),
        ("place", _free_text(header.place)),
        ("players", ", ".join(map(player_text, header.players))),
        ("time", header.time.isoformat("minutes") if header.time else ""),
        ("duration", f"{header.minutes} min" if header.minutes else ""),
        ("order", "" if header.order_known else "unknown"),
        ("sectors", ", ".join(sectors)),
        ("ring", ", ".join([f"{name} {kind}".strip() for name, kind in header.ring])),
        ("variant", "" if header.variant == "standard" else header.variant),
        ("ships", ", ".join(map(_name, header.ships))),
        ("origin", "" if header.origin == "played" else header.origin),
        ("detail", "" if header.detail == implied else header.detail),
        ("pack", pack),
        ("bots", ", ".join(map(_name, header.bots))),
        ("seed", "" if header.seed is None else str(header.seed)),
        ("ref", _ref(header.ref)),
        *[("tags", ", ".join(map(_name, tags))) for tags in _in_fortys(header.tags)],
        ("winner", ", ".join([player_text(header.players[seat]) for seat in header.winners])),
        ("places", ", ".join([f"{player_text(header.players[at])} {n}" for n, at in places if n])),
        ("ended", header.ended or ""),
        *[("note", _free_text(note)) for note in header.notes],
    ]
    return [NotationLine(key, value) for key, value in values if value]


def _in_fortys(names: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [names[at : at + 40] for at in range(0, len(names), 40)]


def _turn_entries(turn: Turn, header: Header) -> list[NotationLine]:
    key = "setup" if turn.seat == NOBODY else player_text(header.players[turn.seat])
    comments: dict[int, list[str]] = {}
    for after, text in turn.comments:
        comments.setdefault(min(after, len(turn.actions)), []).append(tidy(text))
    lines: list[NotationLine] = []
    if 0 in comments:
        _add_comments(lines, NotationLine(key) if turn.seat != NOBODY else None, comments[0])
    value = ""
    for count, action in enumerate(turn.actions, 1):
        text = "" if action.sheet is not None else _action_text(action, header.players)
        if value and (not text or len(value) + len(text) > _LONG_LINE):
            lines.append(NotationLine(key, value))
            value = ""
        if action.sheet is not None:
            lines += _sheet_entries(action, action.sheet, header.players)
        else:
            value = f"{value}; {text}" if value else text
        if count in comments:
            _add_comments(lines, NotationLine(key, value) if value else None, comments[count])
            value = ""
    return [*lines, NotationLine(key, value)] if value else lines


def _add_comments(
    lines: list[NotationLine], line: NotationLine | None, comments: list[str]
) -> None:
    if line is not None:
        beside = len(comments[0]) < _LONG_LINE and not ANY_QUOTE.search(comments[0])
        lines.append(line._replace(comment=comments[0]) if beside else line)
        comments = comments[beside:]
    lines += [NotationLine("", "", comment) for comment in comments if comment]


def _sheet_entries(
    action: Action, sheet: ScoreSheet, players: tuple[str, ...]
) -> list[NotationLine]:
    scores = ", ".join([f"{player_text(players[at])} {_score(one)}" for at, one in sheet.scores])
    held: dict[int, list[str]] = {}
    for sector, seat in sorted(sheet.holds, key=lambda hold: (hold[1] == NOBODY, hold[1])):
        held.setdefault(seat, []).append(sector)
    groups = [
        f"{'nobody' if seat == NOBODY else player_text(players[seat])} {', '.join(sectors)}"
        for seat, sectors in held.items()
    ]
    holds = [NotationLine("holds", "; ".join(groups))] if groups else []
    if action.verb == "end":
        return [NotationLine("end", scores), *holds]
    heading = [NotationLine(f"after round {action.amount}")] if action.verb == "after round" else []
    return [*heading, *holds, *([NotationLine("score", scores)] if scores else [])]


def _score(score: float) -> str:
    return str(int(score)) if score == int(score) and abs(score) < 1e15 else repr(float(score))


def action_text(action: Action, header: Header) -> str:
    """One action as the notation spells it. A score sheet comes as its lines, on one."""
    if action.sheet is None:
        return _action_text(action, header.players)
    lines = _sheet_entries(action, action.sheet, header.players)
    return " / ".join([line.text() for line in lines])


@lru_cache(maxsize=16_384)
def _action_text(action: Action, players: tuple[str, ...]) -> str:
    player = player_text(players[action.player]) if action.player != NOBODY else ""
    verb = VERBS.get(action.verb)
    if verb is not None and verb.counts_one and action.amount == 1:
        action = action._replace(amount=None)
    text = spell(action, player, _card_list(action.cards))
    return f"{text}!" if action.irregular else text


def _card_list(cards: tuple[str, ...]) -> str:
    text = ", ".join(map(_card_text, cards))
    if len(text) < _LONG_LINE:
        return text
    return ", ".join([f"{len(list(run))}x {_card_text(card)}" for card, run in groupby(cards)])


@lru_cache(maxsize=4_096)
def _card_text(card: str) -> str:
    plain = _PLAIN.fullmatch(card) and not _JOINING.search(fold(card))
    plain = plain and not inner_verbs(card.split()) and not is_odd(card)
    plain = plain and not has_mistyped_verb(card) and fold(card) not in polish_words.CARDS
    # `attack`, `push` and their like read as an action only before the name of some player.
    if plain and card != "?" and opens_with_verb(card):
        plain = " " not in card and not card.islower() and not parser_for(()).is_action(card)
    return card if plain else quote(card)


@lru_cache(maxsize=4_096)
def player_text(name: str) -> str:
    """A player's name, in quotes if it could be read as anything else."""
    folded = fold(name)
    plain = (
        _PLAIN.fullmatch(name)
        and read_line(f"{name}:").kind == NAMED
        and not opens_with_verb(name)
        and folded not in NOBODY_WORDS
        and not AND.search(name)
        and not re.search(r"\b(?:at|for|from|with|using|losing|od|karta|tracac|traci)\b", folded)
    )
    return name if plain else quote(name)


def _name(name: str) -> str:
    plain = _PLAIN.fullmatch(name) and not opens_with_verb(name)
    return name if plain and not re.search(r"(?i) \(?[0-9a-f]{6,}\)?$", name) else quote(name)


def _ref(ref: str) -> str:
    plain = re.fullmatch(r"\w[\w-]*|", ref) and not opens_with_verb(ref)
    return ref if plain and not _CONVERTED.fullmatch(fold(ref)) else quote(ref)


def _free_text(text: str) -> str:
    text = tidy(text)
    risky = "#" in text or ANY_QUOTE.search(text) or text[:1] in "([" or not text.strip(".; ")
    return quote(text) if text and (risky or opens_with_verb(text)) else text
