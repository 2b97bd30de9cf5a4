"""The fact tables: what statistics count, derived from replayed games and rebuilt at will."""

from analyzer.store.facts.builder import FactBuilder
from analyzer.store.facts.schema import SCHEMAS, TABLES, VERSION

__all__ = ["SCHEMAS", "TABLES", "VERSION", "FactBuilder"]
