"""The pack that ships with the product."""

import tomllib
from functools import cache
from pathlib import Path

from analyzer.game.pack import Pack, pack_from_data


@cache
def stand_in() -> Pack:
    """The rulebook's counts and names, with invented costs and effects marked `assumed`."""
    text = Path(__file__).with_name("stand-in.toml").read_text(encoding="utf-8")
    return pack_from_data(tomllib.loads(text))


def own_name(base: Pack) -> str:
    """What a changed copy of a pack is called: the shipped pack's name is not to be had."""
    return "our-box" if base.name == stand_in().name else base.name
