"""Double quotes, which keep a name whole whatever is in it.

`protect` turns each quoted stretch into one opaque word, so that the grammar can split on spaces
and punctuation freely. `name_of` and `shown` turn it back.
"""

import re
import unicodedata
from typing import Final

_QUOTED: Final = re.compile(
    r'(?<![^\s,;:(])(?:"(?:[^"]|"")*+"|[“„”«][^“„”«»"]*+[”“»"])(?![^\s,;:.!#)=+])'
)
_OPAQUE: Final = re.compile("\x02([0-9a-f]*)\x03")
_CURLY: Final = str.maketrans("“„”", '"""')
_INVISIBLE: Final = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad\x1a"))
_INITIALS: Final = re.compile(r"(?<!\w)\w\.\w\.$")

DASHES: Final = str.maketrans("‐‑‒–—−", "------")
ANY_QUOTE: Final = re.compile('["“„”«]')
NOT_TEXT: Final = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")


def tidy(text: str) -> str:
    """Text with composed accents and single plain spaces, and without what cannot be seen."""
    if not text.isprintable():
        return " ".join(unicodedata.normalize("NFC", text.translate(_INVISIBLE)).split())
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split()) if "  " in text else text.strip()


def protect(text: str) -> str:
    quoted = '"' in text or "“" in text or "„" in text or "”" in text or "«" in text
    return _QUOTED.sub(_hide, text) if quoted else text


def _hide(match: re.Match[str]) -> str:
    return f"\x02{match.group().encode().hex()}\x03"


def _reveal(match: re.Match[str]) -> str:
    return bytes.fromhex(match.group(1)).decode()


def restore(text: str) -> str:
    """Protected text as it was typed."""
    return _OPAQUE.sub(_reveal, text) if "\x02" in text else text


def shown(text: str) -> str:
    """Protected text for a message: in quotes, and not too long."""
    typed = name_of(text)
    return f'"{typed}"' if len(typed) <= 60 else f'"{typed[:57]}…"'


def is_quoted(text: str) -> bool:
    return text.startswith("\x02") and _OPAQUE.fullmatch(text) is not None


def name_of(text: str) -> str:
    """The name that protected text stands for."""
    text = text.strip()
    if not is_quoted(text):
        typed = restore(text)
        return typed if typed.isascii() else typed.translate(_CURLY)
    typed = restore(text)
    return (typed[1:-1].replace('""', '"') if typed[0] == '"' else typed[1:-1]).strip()


def quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def without_stop(text: str) -> str:
    """Text without a closing full stop or semicolon. The last dot of `J.R.` is no full stop."""
    text = text.strip().rstrip("; ")
    if text.endswith(".") and not _INITIALS.search(text[-5:]):
        return text[:-1].rstrip("; ")
    return text


def items(text: str) -> list[str]:
    """The entries of a list, which commas or semicolons separate."""
    return [item.strip() for item in text.replace(";", ",").split(",") if item.strip()]
