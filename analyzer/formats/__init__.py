"""Bytes to logs and back, one folder for each kind of format.

Start at `registry.py`, the table of formats. `files.py` is the way in,.
"""

from analyzer.formats.files import (
    pieces,
    pieces_of_bytes,
    pieces_of_stream,
    read_bytes,
    read_path,
    read_text,
)
from analyzer.formats.notation.text import parse_actions
from analyzer.formats.notation.text_writer import action_text, write_text
from analyzer.formats.reading import Piece, Reading
from analyzer.formats.sources import Choices

__all__ = [
    "Choices",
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
