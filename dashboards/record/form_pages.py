"""The pages of the set-up form and the result form, fresh or with what was sent."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date as Date
from typing import Any

from flask import render_template, request

from analyzer.game.map import map_of
from analyzer.game.names import SPECIAL_SECTORS, T_SECTORS
from analyzer.problems import Refusal
from analyzer.service.recording import drafts, finishing, groups
from analyzer.service.recording.doubts import Doubt
from analyzer.service.recording.draft import Draft
from dashboards.board import board_svg
from dashboards.live.listing import games_in_progress, links_to_stored_games
from dashboards.record import table_forms
from dashboards.record.table_forms import Form
from dashboards.web.context import current_store, current_user


def as_last_time() -> dict[str, Any]:
    """`maps` lets the page change the map along with the number of players."""
    store = current_store()
    damaged: list[str] = []
    recordings = drafts.in_progress(store, damaged)
    last, by_count = groups.last_group(store, recordings, current_user().name)
    return {
        "damaged": damaged,
        "form": table_forms.filled_in(replace(last, date=Date.today())),
        "maps": {str(count): table_forms.map_fields(one) for count, one in by_count.items()},
    }


def to_ask(doubts: Iterable[Doubt]) -> list[Doubt]:
    """All of them, unless the form that was sent had shown each already."""
    found, shown = list(doubts), request.form.getlist("asked")
    return [] if all(doubt.key in shown for doubt in found) else found


def set_up_page(form: Form, draft: Draft | None = None, **more: object) -> str:
    try:
        drawing = board_svg(map_of(*table_forms.map_from(form)))
    except Refusal:
        drawing = None
    return render_template(
        "record/index.html",
        form=form,
        draft=draft,
        in_progress=[] if draft else games_in_progress(),
        shared=[] if draft else links_to_stored_games(),
        people=groups.known_players(current_store()),
        sectors=SPECIAL_SECTORS,
        ring=T_SECTORS,
        places=table_forms.PLACE_CHOICES,
        preview=drawing or "",
        **more,
    )


def result_page(form: Form, **more: object) -> str:
    return render_template(
        "record/result.html",
        form=form,
        people=groups.known_players(current_store()),
        sectors=SPECIAL_SECTORS,
        round=finishing.NOTED_ROUND,
        **more,
    )
