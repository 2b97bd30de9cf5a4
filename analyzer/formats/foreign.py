"""Files that are in none of our formats, refused by what they are."""

import re
from collections.abc import Set
from typing import Final

from analyzer.problems import Refusal
from analyzer.words import say

_TYPE_IT: Final = say("Type the game as text, or copy its text into a plain text file.")
_UNPACK: Final = say("Unpack it, or pack its files as a zip.")
_FOREIGN: Final = (
    (rb"%PDF-", say("a PDF"), _TYPE_IT),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|BM....\x00\x00"
        rb"|....ftyp(?:hei|mif|avif)|(?:<\?xml[^>]*>\s*)?<svg",
        say("a picture"),
        say("We cannot read handwriting or screenshots: type the game as text."),
    ),
    (
        rb"\x00...ftyp|ID3[\x02-\x04]|OggS\x00|RIFF....(?:WAVE|AVI)",
        say("a sound or video"),
        _TYPE_IT,
    ),
    (
        rb"\xd0\xcf\x11\xe0",
        say("an old Office file, or one with a password"),
        say("Save it as xlsx, CSV or plain text, without a password."),
    ),
    (
        rb"(?:\xef\xbb\xbf)?<\?xml[^>]*>\s*<(?:\?mso-application|office:document|Workbook)",
        say("an office document saved as XML"),
        say("Save it as xlsx, ods, CSV or plain text."),
    ),
    (rb"\{\\rtf", say("rich text (RTF)"), say("Save it as plain text.")),
    (rb"(?i:\s*<(?:!doctype html|html))", say("a web page"), _TYPE_IT),
    (rb"\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd", say("a compressed file"), _UNPACK),
    (rb"7z\xbc\xaf|Rar!\x1a|.{257}ustar[\x00 ]", say("an archive other than zip"), _UNPACK),
    (
        rb"SQLite format 3\x00",
        say("a database"),
        say("Export the plays from the app that made it."),
    ),
)
_CONTROL: Final = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


def not_a_log(kind: str, advice: str) -> Refusal:
    return Refusal(
        "unknown-format", say("This is {kind}, not a game log. {advice}", kind=kind, advice=advice)
    )


def refuse_foreign(head: bytes) -> None:
    for mark, kind, advice in _FOREIGN:
        if re.match(mark, head, re.DOTALL):
            raise not_a_log(kind, advice)


def is_binary(head: str) -> bool:
    return len(_CONTROL.findall(head[:4096])) > max(2, min(len(head), 4096) // 50)


def refuse_binary(head: str) -> None:
    if is_binary(head):
        raise not_a_log(
            say("a binary file"),
            say("We read text, CSV, xlsx, ods, JSON, XML, Parquet and zip files."),
        )


def refuse_document(names: Set[str]) -> None:
    """Documents of other kinds are zip files too."""
    if any(name.startswith("Index/") and name.endswith(".iwa") for name in names):
        raise not_a_log(
            say("a Numbers or Pages document"), say("Export it as xlsx, CSV or plain text.")
        )
    if "[Content_Types].xml" in names or {"mimetype", "content.xml"} <= names:
        raise not_a_log(say("an office document"), say("Save it as plain text, CSV, xlsx or ods."))
