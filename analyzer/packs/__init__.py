"""Rules packs as files: the one that we ship, and those that owners of the box type in."""

from analyzer.packs.shipped import stand_in

__all__ = ["stand_in"]
