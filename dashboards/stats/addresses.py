"""The address of whatever a report links to. The reader's filters go along."""

from typing import Final
from urllib.parse import quote, urlencode

from flask import request

from analyzer.game.names import sector_slug
from analyzer.stats.reports.links import (
    ExperimentLink,
    GameLink,
    GamesLink,
    Link,
    OpeningLink,
    PlayerLink,
)
from analyzer.store import Filters

NAME_PARAMETERS: Final = ("of", "of2", "of3")
PATH_PARAMETERS: Final = ("after", "then")
_KEPT: Final = ("round", "compare")


def address(filters: Filters, link: Link) -> str:
    if isinstance(link, GameLink):
        return f"{request.script_root}/games/{link.id}"
    if isinstance(link, ExperimentLink):
        return f"{request.script_root}/experiments/{quote(link.id)}"
    if isinstance(link, GamesLink):
        kind, names, number, on_map, size, modelled = link.games
        query = {"set": kind, **dict(zip(NAME_PARAMETERS, names, strict=False)), "n": number}
        query |= {"map": on_map, "size": size, "modelled": int(modelled), **link.filters}
        return page_address(filters, "/stats/games", query)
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
    given = {**filters.to_query(), **{name: request.args.get(name) for name in _KEPT}, **query}
    kept = {name: value for name, value in given.items() if value}
    return f"{request.script_root}{quote(path)}?{urlencode(kept)}"
