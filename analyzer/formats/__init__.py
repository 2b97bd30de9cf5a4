"""Bytes to logs and back, one module a format."""

from analyzer.formats.files import (
    pieces,
    pieces_of_bytes,
    pieces_of_stream,
    read_bytes,
    read_path,
    read_text,
)
from analyzer.formats.reading import Piece, Reading
from analyzer.formats.text import parse_actions
from analyzer.formats.text_writer import action_text, write_text

__all__ = [
    "Piece",
    "Reading",
    "action_text",
    "parse_actions",
    "pieces",
    "pieces_of_bytes",
    "pieces_of_stream",
    "read_bytes",
    "read_path",
    "read_text",
    "write_text",
]
