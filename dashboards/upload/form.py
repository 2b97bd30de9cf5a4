"""What the upload form says beside its files: the typed text, and how to read things."""

from dataclasses import replace
from typing import Any, Final

import msgspec
from flask import flash, request

from analyzer.formats import Choices
from analyzer.formats.score_tables.headings import read_heading
from analyzer.formats.score_tables.layout import (
    KINDS,
    NAMED,
    Answers,
    Column,
    Layout,
    Meaning,
    meaning_named,
)
from analyzer.game.names import SPECIAL_SECTORS, TORTUGA
from analyzer.service.intake import Taking
from analyzer.service.renaming import renamed
from analyzer.service.table_memory import remembered
from analyzer.words import say
from dashboards.upload.marking import one_line_end
from dashboards.web.context import current_store, current_user
from dashboards.web.refusals import Denied

TABLES_SHOWN: Final = 5

_COMMON: Final = [
    *(Meaning(kind) for kind in KINDS if kind != "holder"),
    *(Meaning("holder", sector) for sector in (*SPECIAL_SECTORS, TORTUGA)),
]


def posted_text() -> str:
    """The log in the page's field. A name corrected on its `players` line is so throughout."""
    text = one_line_end(request.form.get("text", ""))
    text, changes = renamed(text, _names(request.form.get("named", ""))[:10])
    for old, new in changes.items():
        flash(say("{old} is now {new} throughout the log.", old=old, new=new), "info")
    return text


def _names(field: str) -> list[str]:
    try:
        return [name[:200] for name in msgspec.json.decode(field, type=list[str])]
    except (msgspec.DecodeError, UnicodeError):
        return []


def posted_choices(*, new_files: bool) -> Choices:
    """An answer about dates is for the file that it was asked of."""
    form = request.form
    choices = Choices.parse(form.get("encoding", ""), "" if new_files else form.get("dates", ""))
    tables = []
    for at, field in enumerate(form.getlist("table")[:TABLES_SHOWN]):
        keys = _names(field)
        said = zip(keys, form.getlist(f"columns-{at}"), strict=False)
        meanings = {key: str(meaning_named(text)) for key, text in said if text}
        tables += [Answers(tuple(keys), meanings)] if keys else []
    return replace(choices, tables=(*tables, *remembered(current_store())))


def taking(*, corrections: bool, aliases: bool) -> Taking:
    user = current_user()
    if aliases and not user.is_admin:
        raise Denied(403, "admin-only", say("Only an admin may add aliases."))
    return Taking(corrections, aliases, user.may_change)


def shown_table(file: str, table: Layout) -> dict[str, Any]:
    return {
        "file": file,
        "keys": table.keys,
        "chosen": any(column.chosen for column in table.columns),
        "columns": [_shown_column(column) for column in table.columns],
    }


def _shown_column(column: Column) -> dict[str, Any]:
    heading = read_heading(column.heading)
    name = heading.of if heading.topic in ("score", "place", "winner") else column.heading
    own = [Meaning(kind, name) for kind in NAMED if name]
    first = [*column.options, *([column.meaning] if column.kind else [])]
    # An empty column is left to be guessed again, for when a later file fills it.
    is_open = not column.kind or not (column.examples or column.chosen)
    return {
        "label": column.label,
        "heading": column.heading,
        "examples": column.examples,
        "unclear": not column.kind,
        "value": "" if is_open else str(column.meaning),
        "words": column.meaning.words,
        "options": [(str(one), one.words) for one in dict.fromkeys([*first, *own, *_COMMON])],
    }
