"""What users have said about their score tables, kept for the next version of each."""

from typing import Final

import msgspec

from analyzer.formats.score_tables.layout import Answers
from analyzer.store import Store

_FILE: Final = "score-tables.json"
_MOST: Final = 100


def remembered(store: Store) -> tuple[Answers, ...]:
    """The latest first. A damaged file only means that the questions are asked again."""
    try:
        return msgspec.json.decode(store.read_file(_FILE) or b"[]", type=tuple[Answers, ...])
    except msgspec.DecodeError:
        return ()


def remember(store: Store, answers: Answers) -> None:
    """Answers that change nothing of our guess take back the earlier ones."""
    new = [answers] if answers.meanings or answers.dates else []
    if [one for one in remembered(store) if one.keys == answers.keys] == new:
        return
    with store.lock(_FILE):
        others = [one for one in remembered(store) if one.keys != answers.keys]
        store.write_file(_FILE, msgspec.json.encode([*new, *others][:_MOST]))
