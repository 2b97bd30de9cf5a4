"""The address of whatever a report links to. The reader's filters go along."""

from typing import Final
from urllib.parse import quote, urlencode

from flask import request

from analyzer.game.names import sector_slug
from analyzer.stats.reports.links import GameLink, GamesLink, Link, OpeningLink, PlayerLink
from analyzer.store import Filters

NAME_PARAMETERS: Final = ("of", "of2", "of3")
PATH_PARAMETERS: Final = ("after", "then")


def address(filters: Filters, link: Link) -> str:
    if isinstance(link, GameLink):
        return f"{request.script_root}/games/{link.id}"
    if isinstance(link, GamesLink):
        kind, names, number = link.games
        query = {"set": kind, **dict(zip(NAME_PARAMETERS, names, strict=False)), "n": number}
        return page_address(filters, "/stats/games", query | link.filters | {"round": None})
    if isinstance(link, OpeningLink):
        steps = dict[str, object](zip(PATH_PARAMETERS, link.path, strict=False))
        return page_address(filters, "/stats/openings", steps)
    if isinstance(link, PlayerLink):
        # A browser or a proxy would tidy slashes and dots out of a path.
        if "/" in link.name or not link.name.strip("."):
            return page_address(filters, "/players", {"name": link.name})
        return page_address(filters, f"/players/{link.name}", {})
    return page_address(filters, f"/stats/sectors/{sector_slug(link.name)}", {})


def page_address(filters: Filters, path: str, query: dict[str, object]) -> str:
    given = {**filters.to_query(), "round": request.args.get("round"), **query}
    kept = {name: value for name, value in given.items() if value}
    return f"{request.script_root}{quote(path)}?{urlencode(kept)}"
