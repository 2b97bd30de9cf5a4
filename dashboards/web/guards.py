"""What every request is checked for, and every answer carries, whoever is asking."""

from urllib.parse import urlsplit

from flask import Response, request
from werkzeug.exceptions import RequestEntityTooLarge

from analyzer.limits import MB
from analyzer.words import say
from dashboards.web.context import current_settings, current_user
from dashboards.web.refusals import Denied

READS = ("GET", "HEAD", "OPTIONS")
# All that a visitor has to send is the sign-in form.
VISITOR_BYTES = 64 * 1024

# Plotly styles its charts inline, and saves a picture through data: and blob: addresses.
POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)

HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # With no-referrer, browsers would send our own forms with `Origin: null`.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}


def check_host() -> None:
    host = request.headers.get("Host", "")
    if not current_settings().answers_to(host):
        raise Denied(
            400,
            "unknown-host",
            say(
                'This server was not given the name "{host}". If the name is its own, '
                "start it with --url or --allow-host (TORTUGA_URL, TORTUGA_ALLOW_HOST).",
                host=host[:100],
            ),
        )


def check_origin() -> None:
    """A page of another site may not write, with the user's cookie or on their loopback."""
    if request.method in READS:
        return
    origin = request.headers.get("Origin")
    if origin is None:
        foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    else:
        foreign = _origin(origin) not in (_origin(request.host_url), _origin(public_url()))
    if foreign:
        raise Denied(
            403,
            "foreign-origin",
            say(
                "This request came from a page of another site, so nothing was changed. A "
                "server behind a proxy needs --url, with the address that browsers use."
            ),
        )


def check_size() -> None:
    """Refuses on the declared length, before a view can read or wait for anything."""
    length = request.content_length or 0
    if length > current_settings().limits.upload_mb * MB:
        raise RequestEntityTooLarge
    if length > VISITOR_BYTES and request.endpoint and not current_user().is_member:
        message = say(
            "Without a token, a request may carry {visitor_bytes} KB at most.",
            visitor_bytes=VISITOR_BYTES // 1024,
        )
        raise Denied(413, "body-too-large", message)


def add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    if is_https():
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    # What is shown depends on who asks, so no shared cache may keep it.
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response


def public_url() -> str:
    """The address at which users reach this server."""
    return (current_settings().url or request.host_url).rstrip("/")


def is_https() -> bool:
    return request.is_secure or current_settings().url.startswith("https:")


def _origin(url: str) -> tuple[str, str | None, int] | None:
    try:
        parts = urlsplit(url)
        return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        return None
