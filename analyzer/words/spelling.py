"""When two spellings are one word."""

import unicodedata
from functools import lru_cache
from typing import Final

_TYPOGRAPHY: Final = str.maketrans("‘’ʼ‐‑‒–—−", "'''------")
# Letters whose stroke Unicode does not treat as an accent.
_STROKES: Final = str.maketrans("łøđħı", "lodhi")
_ACCENTS: Final = dict.fromkeys(range(0x300, 0x370))


@lru_cache(maxsize=8192)
def person_key(name: str) -> str:
    """What makes two names one person across games. Accents count: Ömer is not Omer."""
    plain = unicodedata.normalize("NFKC", name.casefold()).casefold().translate(_TYPOGRAPHY)
    return " ".join(plain.split())


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Text without its letter case, accents, typography and extra spaces."""
    bare = unicodedata.normalize("NFD", person_key(text)).translate(_ACCENTS)
    return bare.translate(_STROKES)
