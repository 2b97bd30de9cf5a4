"""The fact tables: what statistics count, derived from replayed games and rebuilt at will.

`schema.py` lists the columns, `builder.py` fills them, and `tally.py` follows a game's events.
"""

from analyzer.store.facts.builder import FactBuilder
from analyzer.store.facts.schema import SCHEMAS, TABLES, VERSION

__all__ = ["SCHEMAS", "TABLES", "VERSION", "FactBuilder"]
