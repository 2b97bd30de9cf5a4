"""From bytes to text. `chardet` says which encoding a file is in, unless the user has."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO, Final, NamedTuple

from analyzer.problems import Problem, Refusal
from analyzer.words import either, listed, say

BLOCK: Final = 1024 * 1024

# What a user may choose, by Python's name for it.
ENCODINGS: Final = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
    "iso8859-1": "ISO-8859-1",
    "iso8859-2": "ISO-8859-2",
    "mac-latin2": "Mac-Latin2",
    "mac-roman": "Mac-Roman",
}
# The codes of the problems that choosing an encoding may put right.
ENCODING_PROBLEMS: Final = ("encoding-guessed", "damaged-text")
_UNICODE: Final = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_GUESSES: Final = ("cp1250", "cp1252")
_WORD: Final = re.compile(rb"[a-zA-Z\x80-\xff]+")
_ACCENTED_WORD: Final = re.compile(r"[a-zA-Z]{0,20}[^\x00-\x7f][^\x00-@\[-`{-\x7f]{0,20}")


class Encoding(NamedTuple):
    codec: str
    chosen: bool = False  # by the user

    @property
    def name(self) -> str:
        return ENCODINGS.get(self.codec, self.codec.upper())

    @property
    def guessed(self) -> bool:
        """Unicode shows in its bytes. Any other encoding can only be guessed."""
        return not self.chosen and self.codec not in _UNICODE


UTF_8: Final = Encoding("utf-8")


def codec_named(name: str) -> str:
    """The key of `ENCODINGS` for any usual spelling, such as `latin2` or `Windows-1250`."""
    try:
        codec = codecs.lookup(name.strip()).name
    except (LookupError, ValueError):
        codec = ""
    if codec not in ENCODINGS:
        message = say(
            '"{name}" is not an encoding that we read. Choose {known}.',
            name=name[:40],
            known=either(list(ENCODINGS.values())),
        )
        raise Refusal("unknown-encoding", message)
    return codec


def encoding_of(stream: IO[bytes], chosen: str = "") -> Encoding:
    if chosen:
        return Encoding(codec_named(chosen), chosen=True)
    block = next(filter(_is_telling, _blocks(stream)), None)
    if block is None:
        return UTF_8
    import chardet

    # A log's English would outvote its few accented names. UTF-16 has no words in this sense.
    accented = (word + b" " for word in dict.fromkeys(_WORD.findall(block)) if not word.isascii())
    sample = block if 0 in block else b"".join(accented)
    found = chardet.detect(sample, include_encodings=_UNICODE + _GUESSES, compat_names=False)
    # It names none for what is not text, which the readers refuse by its line.
    return Encoding(found["encoding"] or "utf-8")


def _is_telling(data: bytes) -> bool:
    return not data.isascii() or 0 in data


def guess_warning(encoding: Encoding, text: str) -> Problem | None:
    """Says which encoding was guessed, if a word of this text depends on it."""
    words = dict.fromkeys(_ACCENTED_WORD.findall(text)) if encoding.guessed else {}
    if not words:
        return None
    message = say(
        "This file does not say its encoding. We read it as {encoding}, which gives {words}. "
        "If those letters are wrong, choose another encoding.",
        encoding=encoding.name,
        words=listed([f'"{word}"' for word in words][:3]),
    )
    return Problem("warning", None, "encoding-guessed", message)


def decode(data: bytes, chosen: str = "") -> str:
    stream = io.BytesIO(data)
    return "".join(text_blocks(stream, encoding_of(stream, chosen)))


def text_blocks(stream: IO[bytes], encoding: Encoding) -> Iterator[str]:
    """The text in parts, with `\\n` for every line end."""
    # A stray byte in UTF-8 stays in the text, so that it costs its own game and no other.
    errors = "surrogateescape" if encoding == UTF_8 else "strict"
    letters = codecs.getincrementaldecoder(encoding.codec)(errors)
    decoder = io.IncrementalNewlineDecoder(letters, translate=True)
    try:
        for block in _blocks(stream):
            yield decoder.decode(block).removeprefix("\ufeff")
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        message = say(
            "This file is not in {encoding} throughout, or it is damaged or cut short. "
            "Choose another encoding, or save it again.",
            encoding=encoding.name,
        )
        raise Refusal("damaged-text", message) from error


def _blocks(stream: IO[bytes]) -> Iterator[bytes]:
    """Blocks that end at a line's end, unless that is far off."""
    stream.seek(0)
    while block := stream.read(BLOCK):
        yield block + stream.readline(BLOCK)
