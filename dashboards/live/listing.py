"""Recordings and links, for the pages that list them."""

from typing import NamedTuple

from flask import url_for

from analyzer.game.log import Header
from analyzer.service.recording import drafts, live_links
from analyzer.store import StoredGame
from dashboards.web.context import current_settings, current_store, current_user


class InProgress(NamedTuple):
    """With `watching`, `url` is the live link. Otherwise it is the recorder."""

    header: Header
    turn: int
    url: str
    watching: bool
    by: str


def games_in_progress() -> list[InProgress]:
    """The latest first: those that this member may record, and those that others share."""
    store, user, found = current_store(), current_user(), []
    for draft in drafts.in_progress(store) if user.is_member else ():
        if own := user.may_change(draft.by):
            url = url_for("record.play", draft_id=draft.id)
        elif link := live_links.of_draft(store, draft.id):
            url = url_for("live.watch", key=link.key)
        else:
            continue
        found.append(InProgress(draft.header, draft.log().turn_count, url, not own, draft.by))
    return found


def links_to_stored_games() -> list[tuple[str, StoredGame]]:
    """This user's links that still open a game of a private server, each by its draft's id."""
    store, user = current_store(), current_user()
    links = live_links.every(store) if current_settings().private else ()
    return [
        (link.draft, game)
        for link in links
        if user.may_change(link.by) and (game := live_links.game_of(store, link))
    ]
