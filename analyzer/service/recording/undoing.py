"""Undo and redo: of the whole game, or of one earlier turn while that is being edited."""

from analyzer.service.recording.draft import Draft, Edit


def to_undo(draft: Draft, turn: int | None) -> int | None:
    """A place in `draft.edits`. In an earlier turn, only what changed it after it was over."""
    at = _latest(draft.edits, turn)
    if at is None or turn is None:
        return at
    return at if any(_touches(edit, turn + 1) for edit in draft.edits[:at]) else None


def to_redo(draft: Draft, turn: int | None) -> int | None:
    """A place in `draft.undone`."""
    return _latest(draft.undone, turn)


def undo(draft: Draft, turn: int | None) -> Edit | None:
    return _move(draft.edits, to_undo(draft, turn), draft.undone)


def redo(draft: Draft, turn: int | None) -> Edit | None:
    return _move(draft.undone, to_redo(draft, turn), draft.edits)


def _latest(edits: list[Edit], turn: int | None) -> int | None:
    """A revision holds all of its turn, so the edits of other turns never depend on it."""
    for at in reversed(range(len(edits))):
        if turn is None or _touches(edits[at], turn):
            return at
    return None


def _touches(edit: Edit, turn: int) -> bool:
    return any(revision.turn == turn for revision in edit.revisions)


def _move(source: list[Edit], at: int | None, goal: list[Edit]) -> Edit | None:
    if at is None:
        return None
    goal.append(source.pop(at))
    return goal[-1]
