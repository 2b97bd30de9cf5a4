"""Rules packs as an owner edits them: TOML, or a spreadsheet with a row for each thing."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import tomli

from analyzer.formats.containers.archive import ZIP
from analyzer.formats.containers.decoding import decode
from analyzer.formats.foreign import refuse_foreign
from analyzer.formats.spreadsheets.cells import Row, guard
from analyzer.formats.spreadsheets.tables import read_tables
from analyzer.game.cards.effects import STEPS
from analyzer.game.cards.playable import DECKS
from analyzer.game.cards.qualifiers import CONDITIONS, COUNTS, TRIGGERS
from analyzer.game.figures import FIGURES
from analyzer.game.names import fold
from analyzer.game.pack import GUESSED_ABILITIES, Pack
from analyzer.limits import Limits
from analyzer.packs.check import FORMAT
from analyzer.packs.typed import ability_key, figure_key, map_key, typed_pack
from analyzer.problems import Problem, Refusal, nearest
from analyzer.words import joined, say

_CARD_FIELDS = ("name", "deck", "copies", "cost", "effect", "influence", "source", "note")
_COLUMNS = ("kind", *_CARD_FIELDS[:6], "value", "source", "about", "note", "ring", "places")
# The columns that a row of each kind may fill.
_KINDS = {
    "pack": ("name",),
    "format": ("value",),
    "card": _CARD_FIELDS,
    "figure": ("name", "value", "source"),
    "ability": ("name", "effect", "source", "note"),
    "map": ("name", "ring", "places", "source"),
    "help": ("name",),
}
# The kinds that are listed by name: their table, and their key in it.
_TABLES = {
    "figure": ("figures", figure_key),
    "ability": ("abilities", ability_key),
    "map": ("maps", map_key),
}
_TOML = re.compile(r"(?m)^\s*(?:\[\[?\s*(?:figures|cards)|name\s*=)")
_TOML_TABLE = re.compile(r'\s*\[(abilities|maps)\."?([\w -]+)')
_TOML_KEY = re.compile(r'\s*(?:\[figures\.)?"?([\w -]+?)"?\s*[=.\]]')

_HELP = (
    say(
        "Type in what your box says, and set the source of each line that you have checked to: box"
    ),
    say(
        "Replace our invented cards with the printed ones. A figure that you leave out stays ours."
    ),
    say("A card's deck is one of: {decks}", decks=", ".join(DECKS)),
    say("Its influence is what it scores when it is removed from the game."),
    say("Its effect is clauses divided by ; as in: 2 crypto or 2 maneuvers; if own sector: draw 1"),
    *(
        say("Effect `{form}`: {meaning}", form=term.form, meaning=term.meaning)
        for term in STEPS.values()
    ),
    *(
        say("Condition `if {form}:` {meaning}", form=term.form, meaning=term.meaning)
        for term in CONDITIONS.values()
    ),
    *(
        say("Count `{form}`: {meaning}", form=term.form, meaning=term.meaning)
        for term in COUNTS.values()
    ),
    *(
        say("Trigger `{form}:` {meaning}", form=term.form, meaning=term.meaning)
        for term in TRIGGERS.values()
    ),
    say(
        "If the words cannot say a card, write the nearest effect, and its printed text as its "
        "note."
    ),
    say(
        "An ability has an effect, and the name of one of: {sectors}",
        sectors=", ".join(GUESSED_ABILITIES),
    ),
    say(
        "A map has the number of players as its name, a ring (T1 trade, T2) and places (T1, T2-T3)."
    ),
)


@dataclass
class _Typed:
    data: dict[str, Any]
    lines: dict[str | int, int] = field(default_factory=dict)  # by a `Fault`'s place
    problems: list[Problem] = field(default_factory=list)

    def refuse(self, line: int | None, message: str) -> None:
        self.problems.append(Problem("error", line, "bad-pack", message))


def read_pack(data: bytes, limits: Limits) -> Pack | list[Problem]:
    """The pack in a file, or all that is wrong with it. A spreadsheet's lines are its rows."""
    try:
        refuse_foreign(data[:4096])
        text = "" if data.startswith(ZIP) else decode(data)
        typed = _from_toml(text) if _TOML.search(text) else _from_sheets(data, limits)
    except Refusal as refusal:
        return [refusal.at(None)]
    if not typed.data:
        return typed.problems
    pack = typed_pack(typed.data)
    if not isinstance(pack, Pack):
        for place, message in pack:
            typed.refuse(typed.lines.get(place), message)
    elif not typed.problems:
        return pack
    return sorted(typed.problems, key=lambda problem: problem.line or 0)


def _from_toml(text: str) -> _Typed:
    typed, lines = _Typed({}), text.split("\n")
    try:
        typed.data = tomli.loads(text)
    except (tomli.TOMLDecodeError, RecursionError, ValueError) as error:
        placed = error if isinstance(error, tomli.TOMLDecodeError) else None
        typed.refuse(
            placed.lineno if placed else len(lines),
            say(
                "This is not valid TOML: {reason}. Text goes in straight double quotes, as in "
                'effect = "2 crypto".',
                reason=placed.msg if placed else str(error),
            ),
        )
    cards = 0
    for number, line in enumerate(lines, 1):
        if line.replace(" ", "").startswith("[[cards]]"):
            typed.lines[cards] = number
            cards += 1
        elif table := _TOML_TABLE.match(line[:200]):
            kind = "map" if table[1] == "maps" else "ability"
            typed.lines[_place(kind, table[2])] = number
        elif key := _TOML_KEY.match(line[:200]):
            typed.lines.setdefault("" if key[1] == "name" else figure_key(key[1]), number)
    return typed


def _from_sheets(data: bytes, limits: Limits) -> _Typed:
    typed = _Typed({"figures": {}, "cards": [], "abilities": {}, "maps": {}})
    found = [_read_sheet(table.rows, typed) for table in read_tables(data, limits)]
    if not any(found):
        raise Refusal(
            "bad-pack",
            say(
                "This is not a rules pack: it is not TOML, and no row names the columns `kind` "
                "and `name`. Start from the template."
            ),
        )
    if "name" not in typed.data:
        raise Refusal(
            "bad-pack", say("The pack has no name. Add a row of the kind `pack` with one.")
        )
    return typed


def _read_sheet(rows: Iterable[Row], typed: _Typed) -> bool:
    """Reads the rows under the headings, and says whether the sheet had those."""
    columns: list[str] = []
    for number, cells in rows:
        if columns:
            filled = {at: cell.strip() for at, cell in enumerate(cells) if cell.strip()}
            if any(at >= len(columns) or not columns[at] for at in filled):
                typed.refuse(number, say("A cell stands under no heading. Is a quote missing?"))
            elif filled:
                _read_row(number, {columns[at]: cell for at, cell in filled.items()}, typed)
        elif {"kind", "name"} <= {fold(cell) for cell in cells}:
            columns = [fold(cell) for cell in cells]
            for name in filter(None, dict.fromkeys(columns)):
                if name not in _COLUMNS:
                    typed.refuse(number, _no_such_column(name))
                elif columns.count(name) > 1:
                    typed.refuse(
                        number, say('The column "{name}" stands twice. Keep one.', name=name)
                    )
    return bool(columns)


def _no_such_column(name: str) -> str:
    close = nearest(name, _COLUMNS)
    hint = (
        say("Did you mean {choice}?", choice=close)
        if close
        else say("Put notes in the column `about`.")
    )
    return joined([say('"{name}" is not a column of a pack.', name=name), hint])


def _read_row(number: int, row: dict[str, str], typed: _Typed) -> None:
    kind, name = fold(row.get("kind", "card" if "deck" in row else "")), row.get("name", "")
    used = ("kind", "about", *_KINDS.get(kind, ()))
    stray = [key for key in _COLUMNS if key in row and key not in used]
    if kind not in _KINDS:
        if row.keys() - {"about"}:
            typed.refuse(
                number, say("This row's kind must be one of {kinds}.", kinds=", ".join(_KINDS))
            )
    elif stray:
        typed.refuse(
            number,
            say(
                'A {kind} has no {column}, but "{name}" has a cell there.',
                kind=kind,
                column=stray[0],
                name=name,
            ),
        )
    elif kind == "card":
        typed.lines[len(typed.data["cards"])] = number
        typed.data["cards"].append({key: row.get(key, "") for key in _CARD_FIELDS})
    elif kind != "help":
        place = _place(kind, name)
        if place in typed.lines:
            typed.refuse(
                number,
                say("Row {row} gives this already. Keep one of them.", row=typed.lines[place]),
            )
        typed.lines[place] = number
        if kind == "pack":
            typed.data["name"] = name
        elif kind == "format":
            typed.data["format"] = row.get("value", "")
        else:
            typed.data[_TABLES[kind][0]][name] = {key: row.get(key, "") for key in _KINDS[kind][1:]}


def _place(kind: str, name: str) -> str:
    """As a `Fault` names it."""
    if kind not in _TABLES:
        return "" if kind == "pack" else kind
    key = _TABLES[kind][1](name)
    return key if kind == "figure" else f"{kind} {key}"


def pack_as_toml(pack: Pack, name: str, render: Callable[[str], str] = str) -> bytes:
    """`render` puts the help into the reader's language, here and in `pack_as_csv`."""
    lines = [*(f"# {render(line)}" for line in _HELP), "", f"name = {_toml(name)}"]
    lines += [f"format = {FORMAT}", "", "[figures]"]
    for key, (value, source) in pack.figures.items():
        meaning = render(FIGURES[key].meaning)
        lines.append(f'{key} = {{ value = {value}, source = "{source}" }}  # {meaning}')
    data = pack.to_data()
    for table in ("abilities", "maps"):
        for key, fields in data.get(table, {}).items():
            lines += ["", f"[{table}.{key}]"]
            lines += [f"{field} = {_toml(value)}" for field, value in fields.items()]
    for card in data["cards"]:
        lines += ["", "[[cards]]"]
        lines += [f"{key} = {_toml(card[key])}" for key in _CARD_FIELDS if key in card]
    return "\n".join([*lines, ""]).encode()


def _toml(value: str | int) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def pack_as_csv(pack: Pack, name: str, render: Callable[[str], str] = str) -> bytes:
    rows: list[dict[str, Any]] = [{"kind": "pack", "name": name}]
    rows.append({"kind": "format", "value": FORMAT})
    rows += [{"kind": "help", "about": render(line)} for line in _HELP[:5]]
    rows += [{"kind": "card", **card._asdict()} for card in pack.cards]
    rows += [
        {"kind": "figure", "name": key, **figure._asdict(), "about": render(FIGURES[key].meaning)}
        for key, figure in pack.figures.items()
    ]
    rows += [
        {"kind": "ability", "name": key, **one._asdict()} for key, one in pack.abilities.items()
    ]
    rows += [{"kind": "map", "name": key, **one.to_data()} for key, one in pack.maps.items()]
    rows += [{"kind": "help", "about": render(line)} for line in _HELP[5:]]
    out = io.StringIO()
    csv.writer(out).writerows(
        [_COLUMNS, *([guard(str(row.get(key, ""))) for key in _COLUMNS] for row in rows)]
    )
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents
