"""Replacing a game on behalf of whoever is asking."""

from collections.abc import Iterable

from analyzer.formats import Piece
from analyzer.service.intake import replace_game
from analyzer.service.report import GameReport
from dashboards.auth.access import require_owner
from dashboards.web.context import current_store, current_user


def replace_own(
    game: str, pieces: Iterable[Piece], *, dry_run: bool, revision: int | None = None
) -> GameReport:
    return replace_game(
        current_store(),
        game,
        pieces,
        by=current_user().name,
        dry_run=dry_run,
        revision=revision,
        permit=lambda stored: require_owner(stored.by),
    )
