"""Bytes to logs and back, one module a format."""

from analyzer.formats.reading import Reading
from analyzer.formats.text import parse_actions, read_text
from analyzer.formats.text_writer import action_text, write_text

__all__ = ["Reading", "action_text", "parse_actions", "read_text", "write_text"]
