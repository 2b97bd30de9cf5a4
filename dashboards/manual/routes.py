"""The manual inside the dashboard."""

from flask import Blueprint, render_template, send_from_directory
from flask.typing import ResponseReturnValue

from analyzer.problems import NotFound, did_you_mean
from dashboards.auth.access import reader
from dashboards.manual import manual_pages

blueprint = Blueprint("manual", __name__)

# A page that is not named here is listed with the last group.
GROUPS = {
    "Getting games in": ("recording", "notation", "formats", "full-logs"),
    "Learning from them": ("replay", "statistics", "analysis", "sql", "simulation", "bots"),
    "The rules": ("rules", "packs"),
    "Running it and building on it": (
        "commands",
        "hosting",
        "store",
        "api",
        "python",
        "architecture",
        "performance",
    ),
}


@blueprint.get("/docs")
@reader
def contents() -> str:
    left = manual_pages.pages()
    groups = {
        group: [left.pop(name) for name in names if name in left] for group, names in GROUPS.items()
    }
    groups[list(GROUPS)[-1]] += left.values()
    return render_template("manual/contents.html", groups=groups)


@blueprint.get("/docs/<path:name>")
@reader
def page(name: str) -> ResponseReturnValue:
    if name.endswith(manual_pages.PICTURES):
        return send_from_directory(manual_pages.FOLDER, name)
    pages = manual_pages.pages()
    found = pages.get(name.removesuffix(".md"))
    if found is None:
        hint = did_you_mean(name[:100], pages) or " /docs lists its pages."
        raise NotFound("unknown-page", f'The manual has no page "{name[:100]}".{hint}')
    return render_template("manual/page.html", page=found)
