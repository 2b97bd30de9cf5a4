"""The manual inside the dashboard."""

from flask import Blueprint, render_template, send_from_directory
from flask.typing import ResponseReturnValue

from analyzer.problems import NotFound, with_suggestion
from analyzer.words import say
from dashboards.auth.access import reader
from dashboards.manual import manual_pages
from dashboards.web.language import current_language

blueprint = Blueprint("manual", __name__)

# A page that is not named here is listed with the last group.
GROUPS = {
    say("For players"): (
        *("start", "recording", "replay", "play", "league", "statistics", "analysis"),
        *("notation", "formats", "rules", "packs", "simulation", "sql", "po-polsku"),
    ),
    say("For hosts"): ("hosting", "store", "commands", "performance"),
    say("For contributors"): (
        *("architecture", "extending", "languages", "methods"),
        *("api", "python", "bots", "full-logs"),
    ),
}


@blueprint.app_template_global()
def first_page() -> str:
    return manual_pages.FIRST_PAGES.get(current_language().code, manual_pages.FIRST_PAGES["en"])


@blueprint.get("/docs")
@reader
def contents() -> str:
    left = manual_pages.pages()
    first = left.pop(first_page())
    groups = {
        group: [left.pop(name) for name in names if name in left] for group, names in GROUPS.items()
    }
    groups[list(GROUPS)[-1]] += left.values()
    return render_template("manual/contents.html", first=first, groups=groups)


@blueprint.get("/docs/<path:name>")
@reader
def page(name: str) -> ResponseReturnValue:
    if name.endswith(manual_pages.PICTURES):
        return send_from_directory(manual_pages.FOLDER, name)
    pages = manual_pages.pages()
    found = pages.get(name.removesuffix(".md"))
    if found is None:
        said = say('The manual has no page "{name}". /docs lists its pages.', name=name[:100])
        raise NotFound("unknown-page", with_suggestion(said, name[:100], pages))
    return render_template("manual/page.html", page=found)
