"""Following and cancelling background work."""

from flask import Blueprint

from dashboards.api.openapi import PAGING, api
from dashboards.auth.access import member, reader, require_owner
from dashboards.jobs import starting as jobs
from dashboards.web.context import current_site, current_user, request_int

blueprint = Blueprint("jobs", __name__)


@blueprint.get("/api/jobs")
@member
@api("List your jobs", {"total": int, "jobs": [jobs.JOB]}, query=PAGING)
def listing() -> dict[str, object]:
    """Newest first. An admin sees everyone's."""
    user = current_user()
    own = [job for job in reversed(current_site().jobs.all()) if user.may_change(job.owner)]
    page = own[request_int("offset", 0) :][: request_int("limit", 50)]
    return {"total": len(own), "jobs": [job.to_json() for job in page]}


@blueprint.get("/api/jobs/<job_id>")
@reader
@api("Follow a job", jobs.JOB)
def job(job_id: str) -> dict[str, object]:
    """`result` is filled once `status` is `done`, and `error` once it is `failed`."""
    return jobs.get(job_id).to_json()


@blueprint.delete("/api/jobs/<job_id>")
@member
@api("Cancel a job", jobs.JOB)
def cancel(job_id: str) -> dict[str, object]:
    """A running job stops at its next safe point, so it may still be `running` in this answer."""
    found = jobs.get(job_id)
    require_owner(found.owner)
    current_site().jobs.cancel(found)
    return found.to_json()
