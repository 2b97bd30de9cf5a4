"""Bodies in and out of the application: JSON that is valid, and nothing too costly to parse."""

import codecs
from io import BytesIO
from typing import IO, Any

import msgspec
from flask import Request
from flask.json.provider import DefaultJSONProvider
from werkzeug.formparser import FormDataParser

from analyzer.limits import MB, Limits
from analyzer.problems import Refusal
from analyzer.words import say
from dashboards.web.context import current_limits
from dashboards.web.language import current_language
from dashboards.web.refusals import Denied


class StrictJSON(DefaultJSONProvider):
    """`jsonify` takes a msgspec Struct too, alone or anywhere within a dict or a list."""

    sort_keys = False

    @staticmethod
    def default(value: Any) -> Any:
        if isinstance(value, msgspec.Struct):
            return msgspec.to_builtins(value, enc_hook=current_language().render)
        return DefaultJSONProvider.default(value)

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return super().dumps(current_language().render_all(obj), **{"allow_nan": False, **kwargs})


class StrictRequest(Request):
    def make_form_data_parser(self) -> FormDataParser:
        if self.mimetype != "multipart/form-data":
            _check_size(self.content_length or 0)
        return super().make_form_data_parser()

    def _get_file_stream(self, *_: object, **__: object) -> IO[bytes]:
        # Views read each file whole anyway, and a refused upload then leaves no file open.
        return BytesIO()

    def get_json(self, force: bool = False, silent: bool = False, cache: bool = True) -> Any:
        """Whatever the content type: `curl -d` calls everything a form."""
        _check_size(self.content_length or 0)
        try:
            return _decode(self.get_data(cache=cache), current_limits().nesting)
        except Refusal:
            if silent:
                return None
            raise


def _check_size(length: int) -> None:
    """Parsed, a form or JSON can take thirty times its size in memory."""
    most = max(4, current_limits().upload_mb // 16)
    if length > most * MB:
        raise Denied(
            413,
            "body-too-large",
            say(
                "A form or a JSON request may be {most} MB at most. Send a large log as a "
                "file, or raise {setting}, of which this is a sixteenth.",
                most=most,
                setting=Limits.setting("upload_mb"),
            ),
        )


def _decode(body: bytes, limit: int) -> Any:
    """Unlike the standard library, msgspec refuses NaN and half a surrogate pair."""
    try:
        value = msgspec.json.decode(body.removeprefix(codecs.BOM_UTF8))
    except RecursionError:
        raise _too_deep(limit) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal(
            "bad-json", say("The body is not JSON in UTF-8: {error}.", error=str(error))
        ) from None
    if _deeper_than(value, limit):
        raise _too_deep(limit)
    return value


def _deeper_than(value: object, limit: int) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(limit):
        if not level:
            break
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    return bool(level)


def _too_deep(limit: int) -> Refusal:
    return Refusal(
        "too-deep",
        say(
            "JSON may be nested {limit} levels deep at most. Flatten it, or raise {setting}.",
            limit=limit,
            setting=Limits.setting("nesting"),
        ),
    )
