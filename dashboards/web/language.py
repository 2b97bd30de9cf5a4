"""The edge at which messages meet the reader's language: templates and scripts."""

import re
from collections.abc import Callable
from typing import Any

from flask import Flask, has_request_context, request
from markupsafe import Markup, escape

from analyzer import words
from analyzer.words import Message
from analyzer.words.language import ENGLISH, Language, language

_TAG = re.compile(r"</?[a-z]")


def current_language() -> Language:
    return language(request.args.get("lang", "")) if has_request_context() else ENGLISH


def install(app: Flask) -> None:
    app.jinja_env.finalize = _printed
    app.jinja_env.globals.update(
        current_language=current_language,
        script_words=_script_words,
        say=_in_page(words.say),
        say_n=_in_page(words.say_n),
        say_as=_in_page(words.say_as),
        term=words.term,
    )
    app.jinja_env.filters.update(
        date_words=words.date_words,
        either=_in_page(words.either),
        joined=_in_page(words.joined),
        listed=_in_page(words.listed),
        number=words.number,
        percent=words.percent,
    )


def _printed(value: object) -> object:
    return current_language().render(value) if isinstance(value, Message) else value


def _in_page(make: Callable[..., Message]) -> Callable[..., str]:
    """A template's sentence may have tags, and its blanks may be markup. All else is escaped."""

    def made(*args: Any, **blanks: Any) -> str:
        message = make(*args, **blanks)
        tagged = bool(_TAG.search(message.source))
        return _markup(message, tagged) if tagged or _holds_markup(message) else message

    return made


def _holds_markup(value: object) -> bool:
    if isinstance(value, Message):
        return any(_holds_markup(blank) for blank in value.blanks.values())
    return isinstance(value, Markup)


def _markup(message: Message, tagged: bool) -> Markup:
    html = Markup()
    for own, blank, filled in current_language().pieces(message):
        html += Markup(own) if tagged else escape(own)
        if isinstance(blank, Message) and _holds_markup(blank):
            html += _markup(blank, False)
        else:
            html += blank if isinstance(blank, Markup) else escape(filled)
    return html


def _script_words() -> dict[str, object]:
    """What `words.js` needs. Plural forms repeat with each hundred after the first."""
    spoken = current_language()
    return {
        "entries": {source: spoken.entries["", source] for source in spoken.in_scripts},
        "forms": [spoken.plural_form(count) for count in range(200)],
    }
