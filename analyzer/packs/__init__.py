"""Rules packs: the one that we ship, and the checks on those that owners of the box type in.

Start at `check.py`. `typed.py` takes what an owner types, and `entries.py` the editor's work in
progress. `diff.py` compares two packs, and `coverage.py` says how much of one is real.
"""

from analyzer.packs.check import checked_pack
from analyzer.packs.shipped import stand_in

__all__ = ["checked_pack", "stand_in"]
