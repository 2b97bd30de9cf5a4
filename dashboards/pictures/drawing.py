"""A poster as a PNG: laid out as SVG, and drawn by resvg in a font that is a dependency."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import distribution
from typing import Final

from flask import render_template
from markupsafe import Markup
from resvg_py import svg_to_bytes

from analyzer.game.names import WRECK_BAY
from dashboards.board.glyphs import EMBLEMS, SHAPES
from dashboards.pictures.small_map import TILE, SmallMap
from dashboards.web.language import current_language

MOST_ROWS: Final = 6
_LONGEST: Final = 160  # characters, which is more than a line can hold


@dataclass(frozen=True)
class PosterRow:
    """`seat` gives the row a colour and a shape. Without one it shows its `place`."""

    name: str
    figure: str
    value: float | None
    first: bool = False
    seat: int | None = None
    place: int = 0
    note: str = ""


@dataclass(frozen=True)
class Poster:
    title: str
    subtitle: str
    rows: Sequence[PosterRow]
    origin: str
    footer: str = ""
    board: SmallMap | None = None
    caption: str = ""  # under the board, beside Wreck Bay's emblem


def png(poster: Poster) -> bytes:
    outlines = {"shapes": SHAPES, "tile": TILE, "wreck": EMBLEMS[WRECK_BAY]}
    return _drawn(render_template("pictures/poster.svg", poster=poster, fit=fit, **outlines))


def fit(text: str, size: int, room: float, weight: int = 400) -> str:
    """As much of a text as fits in so many pixels. What is cut ends in `…`."""
    spoken = " ".join(current_language().render(text).split())
    # XML refuses control characters.
    whole = "".join(filter(str.isprintable, spoken))
    shown = whole[:_LONGEST]
    while shown:
        cut = shown if shown == whole else f"{shown.rstrip()}…"
        wide = _width(cut, size, weight)
        if wide <= room:
            return cut
        shown = shown[: min(len(shown) - 1, int(len(shown) * room / wide) + 1)]
    return ""


@lru_cache(maxsize=1024)
def _width(text: str, size: int, weight: int) -> int:
    """An SVG that states no size is as wide as its content, and a PNG's header says how wide."""
    svg = Markup(
        '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0h1v1z"/>'
        '<text y="1" font-size="{}" font-weight="{}">{}</text></svg>'
    ).format(size, weight, text)
    return int(struct.unpack_from(">I", _drawn(svg), 16)[0])


def _drawn(svg: str) -> bytes:
    return svg_to_bytes(
        str(svg), font_files=_fonts(), font_family="Open Sans", skip_system_fonts=True
    )


@cache
def _fonts() -> list[str]:
    wheel = distribution("ttf-opensans")
    files = (f"ttf_opensans/ttf/OpenSans-{weight}.ttf" for weight in ("Regular", "Bold"))
    return [str(wheel.locate_file(file)) for file in files]
