"""Rules packs as an owner edits them: TOML, or a spreadsheet with a row for each thing."""

import csv
import io
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import tomli

from analyzer.formats.containers.archive import ZIP
from analyzer.formats.containers.decoding import decode
from analyzer.formats.foreign import refuse_foreign
from analyzer.formats.spreadsheets.cells import Row, guard
from analyzer.formats.spreadsheets.tables import read_tables
from analyzer.game.cards.effects import CONDITIONS, STEPS
from analyzer.game.cards.playable import DECKS
from analyzer.game.figures import FIGURES
from analyzer.game.names import fold
from analyzer.game.pack import Pack
from analyzer.limits import Limits
from analyzer.packs.typed import figure_key, typed_pack
from analyzer.problems import Problem, Refusal, did_you_mean

_CARD_FIELDS = ("name", "deck", "copies", "cost", "effect", "influence", "source")
_COLUMNS = ("kind", *_CARD_FIELDS[:-1], "value", "source", "about")
_KINDS = ("pack", "card", "figure", "help")
_TOML = re.compile(r"(?m)^\s*(?:\[\[?\s*(?:figures|cards)|name\s*=)")
_TOML_KEY = re.compile(r'\s*(?:\[figures\.)?"?([\w -]+?)"?\s*[=.\]]')

_HELP = (
    "Type in what your box says, and set the source of each line that you have checked to: box",
    "Replace our invented cards with the printed ones. A figure that you leave out stays ours.",
    f"A card's deck is one of: {', '.join(DECKS)}",
    "Its influence is what it scores when it is removed from the game.",
    "Its effect is clauses divided by ; as in: 2 crypto or 2 maneuvers; if own sector: draw 1",
    *(f"Effect `{term.form}`: {term.meaning}" for term in STEPS.values()),
    *(f"Condition `if {term.form}:` {term.meaning}" for term in CONDITIONS.values()),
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
            f"This is not valid TOML: {placed.msg if placed else error}. Text goes in straight "
            'double quotes, as in effect = "2 crypto".',
        )
    cards = 0
    for number, line in enumerate(lines, 1):
        if line.replace(" ", "").startswith("[[cards]]"):
            typed.lines[cards] = number
            cards += 1
        elif key := _TOML_KEY.match(line[:200]):
            typed.lines.setdefault("" if key[1] == "name" else figure_key(key[1]), number)
    return typed


def _from_sheets(data: bytes, limits: Limits) -> _Typed:
    typed = _Typed({"figures": {}, "cards": []})
    found = [_read_sheet(table.rows, typed) for table in read_tables(data, limits)]
    if not any(found):
        raise Refusal(
            "bad-pack",
            "This is not a rules pack: it is not TOML, and no row names the columns `kind` and "
            "`name`. Start from the template.",
        )
    if "name" not in typed.data:
        raise Refusal("bad-pack", "The pack has no name. Add a row of the kind `pack` with one.")
    return typed


def _read_sheet(rows: Iterable[Row], typed: _Typed) -> bool:
    """Reads the rows under the headings, and says whether the sheet had those."""
    columns: list[str] = []
    for number, cells in rows:
        if columns:
            filled = {at: cell.strip() for at, cell in enumerate(cells) if cell.strip()}
            if any(at >= len(columns) or not columns[at] for at in filled):
                typed.refuse(number, "A cell stands under no heading. Is a quote missing?")
            elif filled:
                _read_row(number, {columns[at]: cell for at, cell in filled.items()}, typed)
        elif {"kind", "name"} <= {fold(cell) for cell in cells}:
            columns = [fold(cell) for cell in cells]
            for name in filter(None, dict.fromkeys(columns)):
                if name not in _COLUMNS:
                    hint = did_you_mean(name, _COLUMNS) or " Put notes in the column `about`."
                    typed.refuse(number, f'"{name}" is not a column of a pack.{hint}')
                elif columns.count(name) > 1:
                    typed.refuse(number, f'The column "{name}" stands twice. Keep one.')
    return bool(columns)


def _read_row(number: int, row: dict[str, str], typed: _Typed) -> None:
    kind, name = fold(row.get("kind", "card" if "deck" in row else "")), row.get("name", "")
    used = {"card": _CARD_FIELDS, "figure": ("name", "value", "source")}.get(kind, ("name",))
    stray = [key for key in _COLUMNS[1:-1] if key in row and key not in used]
    if kind not in _KINDS:
        if row.keys() - {"about"}:
            typed.refuse(number, f"This row's kind must be one of {', '.join(_KINDS)}.")
    elif stray:
        typed.refuse(number, f'A {kind} has no {stray[0]}, but "{name}" has a cell there.')
    elif kind == "card":
        typed.lines[len(typed.data["cards"])] = number
        typed.data["cards"].append({key: row.get(key, "") for key in _CARD_FIELDS})
    elif kind != "help":
        place = figure_key(name) if kind == "figure" else ""
        if place in typed.lines:
            typed.refuse(number, f"Row {typed.lines[place]} gives this already. Keep one of them.")
        typed.lines[place] = number
        if kind == "pack":
            typed.data["name"] = name
        else:
            typed.data["figures"][name] = {"value": row.get("value"), "source": row.get("source")}


def pack_as_toml(pack: Pack, name: str) -> bytes:
    lines = [*(f"# {line}" for line in _HELP), "", f"name = {_toml(name)}", "", "[figures]"]
    for key, (value, source) in pack.figures.items():
        lines.append(
            f'{key} = {{ value = {value}, source = "{source}" }}  # {FIGURES[key].meaning}'
        )
    for card in pack.cards:
        lines += ["", "[[cards]]"]
        lines += [f"{key} = {_toml(getattr(card, key))}" for key in _CARD_FIELDS]
    return "\n".join([*lines, ""]).encode()


def _toml(value: str | int) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def pack_as_csv(pack: Pack, name: str) -> bytes:
    rows: list[dict[str, Any]] = [{"kind": "pack", "name": name}]
    rows += [{"kind": "help", "about": line} for line in _HELP[:5]]
    rows += [{"kind": "card", **card._asdict()} for card in pack.cards]
    rows += [
        {"kind": "figure", "name": key, **figure._asdict(), "about": FIGURES[key].meaning}
        for key, figure in pack.figures.items()
    ]
    rows += [{"kind": "help", "about": line} for line in _HELP[5:]]
    out = io.StringIO()
    csv.writer(out).writerows(
        [_COLUMNS, *([guard(str(row.get(key, ""))) for key in _COLUMNS] for row in rows)]
    )
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents
