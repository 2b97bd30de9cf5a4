"""The health check, for Docker, a proxy or a monitor."""

from flask import Blueprint

from analyzer.problems import Refusal
from analyzer.words import say
from dashboards.api.openapi import api
from dashboards.auth.access import public
from dashboards.web.context import current_store
from dashboards.web.refusals import Denied

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
@public
@api("Check the server's health", {"status": str})
def healthz() -> dict[str, str]:
    """200 while the server answers and can read the store's manifest, otherwise 503."""
    try:
        _ = current_store().version
    except (Refusal, OSError) as error:
        # Anyone may ask, so the cause, which names paths, is left to `verify`.
        message = say("The store cannot be read. `tortuga verify` on the server says why.")
        raise Denied(503, "store-unreadable", message) from error
    return {"status": "ok"}
