"""Says messages in a language, from its gettext catalogue.

A translation may ask for a blank in a grammatical case, as `{sector:loc}`. The blank's own entry
lists its cases after its plain form: `Forteca|gen=Fortecy|acc=Fortecę`. An entry without that case
hands it on to its own blanks, so a list declines each of its items. A count that is not whole
takes the plural form of 2, in the case `fraction`.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from gettext import c2py
from numbers import Real
from pathlib import Path
from string import Formatter
from typing import Any, Final

from analyzer.words.message import Blank, Message, say_as
from analyzer.words.spelling import fold, person_key

CATALOGUES = Path(__file__).with_name("catalogues")

CASE: Final = re.compile(r"\|(\w+)=")


@dataclass(frozen=True)
class Language:
    """`entries` has the plural forms for each context and source. What it lacks stays English."""

    code: str
    entries: Mapping[tuple[str, str], tuple[str, ...]] = field(default_factory=dict)
    plural_form: Callable[[int], int] = lambda n: int(n != 1)
    number_marks: Mapping[int, str] = field(default_factory=dict)
    in_scripts: tuple[str, ...] = ()

    def render(self, text: Blank, case: str = "") -> str:
        """A plain str. Text that is no message is left as it is."""
        if not isinstance(text, Message) or self is ENGLISH:
            return str(text)
        return "".join([words + filled for words, _, filled in self.pieces(text, case)])

    def pieces(self, message: Message, case: str = "") -> list[tuple[str, Blank, str]]:
        """Each run of the sentence's own words, the blank after it, and that blank as text."""
        form, case = self._form(message, case)
        pieces: list[tuple[str, Blank, str]] = []
        for words, name, spec, _ in Formatter().parse(form):
            value = message.blanks[name] if name else ""
            if isinstance(value, Real):
                layout = "" if is_case(spec) else spec
                filled = format(value, layout or "").translate(self.number_marks)
            else:
                filled = self.render(value, spec or case)
            pieces.append((words, value, filled))
        return pieces

    def render_all(self, data: Any) -> Any:
        """Dicts, lists and tuples on their way to JSON, with each message in them rendered."""
        if self is ENGLISH:
            return data
        if isinstance(data, dict):
            return {key: self.render_all(value) for key, value in data.items()}
        if isinstance(data, list | tuple):
            return [self.render_all(value) for value in data]
        return self.render(data) if isinstance(data, Message) else data

    def sort_key(self, text: str) -> list[tuple[str, int]]:
        """Letters of this language's alphabet have their own places. Other accents do not count."""
        alphabet = self.render(say_as("alphabet", "abcdefghijklmnopqrstuvwxyz"))
        key = []
        for letter in person_key(self.render(text)):
            bare = fold(letter) or letter
            own = letter in alphabet and bare in alphabet
            key.append((bare, alphabet.index(letter) - alphabet.index(bare) if own else 0))
        return key

    def _form(self, message: Message, case: str) -> tuple[str, str]:
        """The text to fill in, and the case if that is left for its blanks to take."""
        count = float(message.blanks["n"]) if message.plural else 1.0
        forms = self.entries.get((message.context, message.source))
        if forms is None:
            return message.source if count == 1 else message.plural, case
        whole = count.is_integer()
        form = forms[self.plural_form(abs(int(count)) if whole else 2) if message.plural else 0]
        plain, *rest = CASE.split(form)
        cases = dict(zip(rest[::2], rest[1::2], strict=True))
        wanted = case if whole else "fraction"
        return (cases[wanted], "") if wanted in cases else (plain, case)


ENGLISH: Final = Language("en")


def language(code: str) -> Language:
    """An unknown language gets English."""
    path = _catalogues(CATALOGUES).get(code)
    return _read(path) if path else ENGLISH


def codes() -> list[str]:
    """The languages that can be spoken, English first."""
    return [ENGLISH.code, *sorted(_catalogues(CATALOGUES))]


def is_case(spec: str | None) -> bool:
    """`{sector:loc}` asks for a case, and `{n:,}` or `{n:d}` for a way to write a number."""
    return bool(spec and len(spec) > 1 and spec.isalpha())


@cache
def _catalogues(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in folder.glob("*.po")}


@cache
def _read(path: Path) -> Language:
    # English needs no catalogue, and so does not wait for Babel to load.
    from babel.messages.pofile import read_po
    from babel.numbers import get_decimal_symbol, get_group_symbol

    with path.open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    entries, in_scripts = {}, []
    for entry in catalogue:
        source = entry.id if isinstance(entry.id, str) else entry.id[0]
        forms = (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ())
        if source and forms and all(forms) and not entry.fuzzy:
            entries[entry.context or "", source] = forms
            if any(place.endswith(".js") for place, _ in entry.locations):
                in_scripts.append(source)
    locale = catalogue.locale or "en"
    marks = {ord(","): get_group_symbol(locale), ord("."): get_decimal_symbol(locale)}
    return Language(path.stem, entries, c2py(catalogue.plural_expr), marks, tuple(in_scripts))
