"""Compresses text for the wire: a replay page shrinks to about a tenth, which a phone notices."""

import gzip

from flask import Response, request

from analyzer.limits import MB

SMALLEST = 1024
LARGEST = 16 * MB
_TEXT = ("text/", "application/json", "image/svg+xml")


def compress(response: Response) -> Response:
    if not _is_worth_it(response):
        return response
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        response.set_data(gzip.compress(response.get_data(), compresslevel=4, mtime=0))
        response.content_encoding = "gzip"
        if tag := response.get_etag()[0]:
            response.set_etag(tag, weak=True)
    return response


def _is_worth_it(response: Response) -> bool:
    return (
        response.status_code == 200
        and (response.mimetype or "").startswith(_TEXT)
        and not response.content_encoding
        and SMALLEST <= (response.content_length or 0) <= LARGEST
        and (request.endpoint == "static" or not response.is_streamed)
        # The compressed size of a page that shows a secret can give the secret away.
        and not response.cache_control.no_store
    )
