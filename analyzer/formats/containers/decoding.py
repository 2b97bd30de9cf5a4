"""From bytes to text, in whichever encoding and with whichever line ends a file was saved."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO, Final, NamedTuple

from analyzer.problems import Problem, Refusal

BLOCK: Final = 1024 * 1024

_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NAMES: Final = {"cp1250": "Windows-1250", "cp1252": "Windows-1252"}
_STRAY: Final = re.compile("[\udc80-\udcff]")
_STRAY_LINE: Final = re.compile("(?m)^[^\n\udc80-\udcff]*+[\udc80-\udcff].*")
# In Windows-1252 these bytes are signs such as ³ and £, which stand in no word.
_SURELY_POLISH: Final = re.compile(
    rb"[a-zA-Z][\xb9\xb3\xbf\x9f\xa5\xa3\xaf]|[\xa3\xaf\x8f\xb3][a-zA-Z]|[\x8c\x9c](?![uU])"
    rb"|(?i:gracze|sektory|koniec|zatoka|kopalnie)"
)
# Where ń, ę and ć stand in Polish words, and ñ, ê and æ seldom do in others.
_LIKELY_POLISH: Final = re.compile(rb"\xf1(?![aeiou\xe1\xe9\xed\xf3])|\xea[bcdgkpz]|\xe6\b")
_OTHER_ALPHABET: Final = re.compile(rb"[\xc0-\xff]{5}")


class Encoding(NamedTuple):
    name: str
    fallback: str = ""  # for the lines that are not UTF-8
    doubt: Problem | None = None


def decode(data: bytes) -> str:
    stream = io.BytesIO(data)
    return "".join(text_blocks(stream, encoding_of(stream)))


def encoding_of(stream: IO[bytes]) -> Encoding:
    stream.seek(0)
    head = stream.read(4096)
    wide = next((name for mark, name in _MARKS if head.startswith(mark)), None) or _unmarked(head)
    if wide:
        return Encoding(wide)
    for text in _decoded(stream, Encoding("utf-8")):
        if not text.isascii() and _STRAY.search(text):
            sample = "\n".join(_STRAY_LINE.findall(text)).encode("utf-8", "surrogateescape")
            return _windows_encoding(sample, head)
    return Encoding("utf-8")


def _unmarked(head: bytes) -> str:
    """UTF-16 with no byte order mark shows by the zero in every other byte."""
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) * 4 > len(head) and min(even, odd) * 20 < len(head):
        return "utf-16-le" if odd > even else "utf-16-be"
    return ""


def _windows_encoding(sample: bytes, head: bytes) -> Encoding:
    if _OTHER_ALPHABET.search(sample):
        raise Refusal(
            "unknown-encoding",
            "This file is not in UTF-8, UTF-16, Windows-1250 or Windows-1252. Save it as UTF-8.",
        )
    if _SURELY_POLISH.search(sample) or _SURELY_POLISH.search(re.sub(rb"[\x80-\xff]", b"", head)):
        return Encoding("utf-8", "cp1250")
    name, other = ("cp1250", "cp1252") if _LIKELY_POLISH.search(sample) else ("cp1252", "cp1250")
    for word in re.findall(rb"[a-zA-Z]{0,20}[\x80-\xff][a-zA-Z\x80-\xff]{0,20}", sample):
        ours, theirs = word.decode(name, "replace"), word.decode(other, "replace")
        if ours != theirs:
            message = (
                f'This file does not say its encoding. As {_NAMES[name]} it has "{ours}", which '
                f'we took; as {_NAMES[other]} that is "{theirs}". If we chose wrongly, save the '
                "file as UTF-8."
            )
            return Encoding("utf-8", name, Problem("warning", None, "encoding-guessed", message))
    return Encoding("utf-8", name)


def _line_blocks(stream: IO[bytes]) -> Iterator[bytes]:
    """Blocks that end at a line's end, unless that is far off."""
    stream.seek(0)
    while block := stream.read(BLOCK):
        yield block + stream.readline(BLOCK)


def text_blocks(stream: IO[bytes], encoding: Encoding) -> Iterator[str]:
    """The text in parts, with `\\n` for every line end."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    first = True
    for text in _decoded(stream, encoding):
        yield newlines.decode(text.removeprefix("\ufeff") if first else text)
        first = False
    yield newlines.decode("", final=True)


def _decoded(stream: IO[bytes], encoding: Encoding) -> Iterator[str]:
    stream.seek(0)
    decoder = codecs.getincrementaldecoder(encoding.name)(
        "surrogateescape" if encoding.name == "utf-8" else "strict"
    )

    def again(line: re.Match[str]) -> str:
        return line.group().encode("utf-8", "surrogateescape").decode(encoding.fallback, "replace")

    try:
        for block in _line_blocks(stream):
            text = decoder.decode(block)
            yield _STRAY_LINE.sub(again, text) if encoding.fallback else text
        rest = decoder.decode(b"", final=True)
        yield _STRAY_LINE.sub(again, rest) if encoding.fallback else rest
    except UnicodeError as error:
        raise Refusal(
            "damaged-text",
            f"This {encoding.name.upper()[:6]} file is damaged or cut short. Save it again.",
        ) from error
