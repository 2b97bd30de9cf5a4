"""The edge at which messages meet the reader's language: templates and scripts."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from flask import Flask, Response, has_request_context, message_flashed, request, session
from markupsafe import Markup, escape

from analyzer import words
from analyzer.words import Message
from analyzer.words.language import ENGLISH, Language, codes, language

COOKIE = "tortuga_language"

_A_YEAR = 365 * 24 * 3600
_SPOKEN = "tortuga.language"
_TAG = re.compile(r"</?[a-z]")


def current_language() -> Language:
    """What `?lang=` asks for. A page falls back on the last such choice, then on the browser."""
    if not has_request_context():
        return ENGLISH
    # Kept with the request, since every sentence of a page asks.
    spoken: Language | None = request.environ.get(_SPOKEN)
    if spoken is None:
        spoken = request.environ[_SPOKEN] = language(_primary(_wanted()))
    return spoken


def _wanted() -> str:
    if "lang" in request.args or _is_api():
        return request.args.get("lang", "")
    liked = [_primary(tag) for tag, quality in request.accept_languages if quality]
    return next((code for code in (request.cookies.get(COOKIE), *liked) if code in codes()), "")


def _primary(tag: str) -> str:
    return tag.replace("_", "-").partition("-")[0].lower()


def _is_api() -> bool:
    return request.path.startswith("/api/")


def _remember(response: Response) -> Response:
    """Keeps a choice, and tells caches that the answer depends on it."""
    if _is_api() or request.endpoint in ("static", "vendor.plotly"):
        return response
    code = current_language().code
    response.vary.update(["Accept-Language", "Cookie"])
    response.headers["Content-Language"] = code
    # A picture's address names its language for a chat app, and chooses nothing for the reader.
    picture = str(response.mimetype).startswith("image")
    if _primary(request.args.get("lang", "")) == code and not picture:
        response.set_cookie(COOKIE, code, max_age=_A_YEAR, samesite="Lax", httponly=True)
    return response


def _render_flashed(_app: Flask, message: str, category: str) -> None:
    """The cookie that carries a flashed message can hold only its finished text."""
    session["_flashes"][-1] = (category, current_language().render(message))


def _other_languages() -> list[tuple[str, str, str]]:
    """The code of each, what it calls itself, and this page in it."""
    name = words.say_as("this language's own name", "English")
    others = [language(code) for code in codes() if code != current_language().code]
    return [(other.code, other.render(name), _this_page_in(other.code)) for other in others]


def _this_page_in(code: str) -> str:
    """A link cannot send a form again, so the answer to one leads to its page, or else home."""
    if request.url_rule and "GET" not in (request.url_rule.methods or ()):
        return f"{request.script_root}/?lang={code}"
    kept = [pair for pair in request.args.items(multi=True) if pair[0] != "lang"]
    return "?" + urlencode([*kept, ("lang", code)])


def install(app: Flask) -> None:
    app.after_request(_remember)
    message_flashed.connect(_render_flashed, app)
    app.jinja_env.finalize = _printed
    app.jinja_env.globals.update(
        current_language=current_language,
        other_languages=_other_languages,
        script_words=_script_words,
        say=_in_page(words.say),
        say_n=_in_page(words.say_n),
        say_as=_in_page(words.say_as),
        term=words.term,
    )
    app.jinja_env.filters.update(
        alphabetical=lambda names: sorted(names, key=current_language().sort_key),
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
