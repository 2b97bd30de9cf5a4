"""Letters that some program spoilt before the file reached us.

A spreadsheet that opens UTF-8 as another encoding, and saves it, turns Michał into MichaÅ‚. The
file is then sound, and so may be the name, so we warn and repair nothing.
"""

import re
from collections.abc import Iterator
from typing import Final

from analyzer.formats.reading import Reading
from analyzer.problems import Problem

_WRONG_ENCODINGS: Final = ("cp1252", "cp1250", "mac_roman")
_ACCENTED: Final = [chr(code) for code in range(0xC0, 0x180) if chr(code).isalpha()]
_LETTER_OF: Final = {
    spoilt: letter
    for encoding in _WRONG_ENCODINGS
    for letter in _ACCENTED
    if "\ufffd" not in (spoilt := letter.encode().decode(encoding, "replace"))
}
_SPOILT: Final = re.compile("|".join(map(re.escape, _LETTER_OF)))
_LOST: Final = re.compile(r"(?<=[^\W\d])[?\ufffd]|[?\ufffd](?=[^\W\d])")
_REPLACED: Final = re.compile("\ufffd")
_WORD: Final = re.compile(r'[^ \t\n,;:"]{1,40}')
_ADVICE: Final = "Type it again, or go back to the original file and save that as UTF-8."


def signs_of_garbling(reading: Reading) -> Iterator[Problem]:
    """At most one warning, for the first such word."""
    source = reading.source
    found = None
    if not source.isascii():
        # In a refused text, the reader itself marks control characters with U+FFFD.
        is_marked = any(problem.code == "not-text" for problem in reading.problems)
        found = _SPOILT.search(source) or (None if is_marked else _REPLACED.search(source))
    if found:
        word, line = _word_at(source, found.start()), _line_at(reading, found.start())
        meant = _SPOILT.sub(lambda pair: _LETTER_OF[pair.group()], word)
        fault = "has lost a letter" if meant == word else f'looks like "{meant}"'
        message = f'"{word}" {fault}, as when a file is opened in the wrong encoding. {_ADVICE}'
        yield Problem("warning", line, "garbled-letters", message)
    elif reading.log and (name := next(filter(_LOST.search, reading.log.header.players), None)):
        message = (
            f'"{name}" may have lost a letter, as when a file is saved in an encoding that lacks '
            f"it. {_ADVICE}"
        )
        yield Problem("warning", reading.log.lines.get("players"), "garbled-letters", message)


def _word_at(source: str, at: int) -> str:
    start = max(source.rfind(gap, max(0, at - 30), at) for gap in ' \t\n,;:"') + 1
    word = _WORD.match(source, max(start, at - 30))
    return word.group() if word else ""


def _line_at(reading: Reading, at: int) -> int | None:
    before = reading.source.count("\n", 0, at)
    if reading.rows:
        return reading.rows[before]
    return None if reading.line is None else reading.line + before
