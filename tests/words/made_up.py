"""A made-up language without Latin letters, so that what bypassed the catalogue stands out."""

import json
import re
from html.parser import HTMLParser
from string import ascii_lowercase

from analyzer.game.names import CARD_ALIASES
from analyzer.packs import stand_in
from analyzer.sim.bots import BOTS
from analyzer.store import Filters
from analyzer.words.language import Language
from dashboards import catalogues

CODE = "xx"
LETTERS = "абцдефгхийклмнопюрстувшжыз"
_RESPELT = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), LETTERS + LETTERS.upper())
_KEPT = re.compile(r"(\{\{|\}\}|\{[^{}]*\}|</?[a-z][^<>]*>|&#?\w+;)")
_LATIN_WORD = re.compile(r"(?<!\w)[A-Za-z]{2,}(?!\w)")
# The same in every language: the names of products and formats.
NAMES = (
    "Tortuga Analyzer", "Tortuga", "Analyzer", "BoardGameGeek", "BG Stats", "DuckDB", "Excel",
    "Parquet", "OpenAPI", "API", "CSV", "JSON", "SQL", "TOML", "XML", "QR",
)  # fmt: skip
_AS_TYPED = {"script", "style", "code", "pre", "kbd", "samp", "textarea"}
_VOID = {"area", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
_SHOWN = {"alt", "aria-label", "aria-valuetext", "label", "placeholder", "title"}
_DRAWN = {"text", "name", "ticktext", "hovertext", "hovertemplate", "texttemplate", "x", "y"}


def respelt(source):
    parts = _KEPT.split(source)
    parts[::2] = [part.translate(_RESPELT) for part in parts[::2]]
    return "".join(parts)


def made_up_language():
    """It has each message that the extractor finds, and no other."""
    entries = {}
    for entry in catalogues.extract():
        forms = (entry.id,) if isinstance(entry.id, str) else entry.id
        entries[entry.context or "", forms[0]] = tuple(map(respelt, forms))
    return Language(CODE, entries)


def users_words(store):
    """What people typed, and what the pack calls its own cards: no catalogue can hold these."""
    words = {stand_in().name, *(card.name for card in stand_in().cards), *BOTS}
    for game in store.stored_games(Filters.parse({"origin": "all"})):
        header = game.log.header
        words |= {game.by, header.title, header.place, header.ref, *header.players, *header.ships}
        words |= {*header.tags, *header.notes}
        words |= {comment.text for turn in game.log.turns for comment in turn.comments}
        words |= {card for action in game.log.actions() for card in action.cards}
    return words - set(CARD_ALIASES)


class _Text(HTMLParser):
    """All that a page shows or reads aloud, but for code and what is marked as not translated."""

    def __init__(self):
        super().__init__()
        self.found, self.open = [], []

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        marked = attrs.get("translate") == "no" or (tag != "html" and "lang" in attrs)
        if not marked and not any(skipped for _, skipped in self.open):
            self.found += [value for name, value in attrs.items() if name in _SHOWN and value]
            if attrs.get("property") in ("og:title", "og:description", "og:image:alt"):
                self.found.append(attrs["content"])
            if "data-figure" in attrs:
                self.found += _labels(json.loads(attrs["data-figure"]))
        if tag not in _VOID:
            self.open.append((tag, marked or tag in _AS_TYPED))

    def handle_endtag(self, tag):
        while tag in dict(self.open) and self.open.pop()[0] != tag:
            pass

    def handle_data(self, data):
        if not any(skipped for _, skipped in self.open):
            self.found.append(data)


def _labels(part, key=""):
    if isinstance(part, dict):
        return [label for name, one in part.items() for label in _labels(one, name)]
    if isinstance(part, list):
        return [label for one in part for label in _labels(one, key)]
    drawn = isinstance(part, str) and key in _DRAWN
    return [re.sub(r"%\{.*?\}|<.*?>|&#?\w+;", " ", part)] if drawn else []


def bypassed(html, typed):
    """The page's pieces of text with a Latin word that is neither a name nor one of `typed`."""
    page = _Text()
    page.feed(html)
    known = sorted({*NAMES, *typed} - {""}, key=len, reverse=True)
    names = "|".join(map(re.escape, known))
    rest = re.compile(rf"`[^`]*`|https?://\S+|\b[0-9a-f]{{8,}}\b|(?<!\w)(?:{names})(?!\w)")
    texts = dict.fromkeys(" ".join(text.split()) for text in page.found)
    return [text for text in texts if _LATIN_WORD.search(rest.sub(" ", text))]
