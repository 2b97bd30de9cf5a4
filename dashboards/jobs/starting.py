"""Starting long work from a view. `static/jobs.js` follows it from a page."""

from collections.abc import Callable, Hashable

from flask import Response, current_app, jsonify

from dashboards.api.shapes import nullable
from dashboards.auth.access import asker, spend_work
from dashboards.jobs.queue import Cancelled, Job, Status
from dashboards.web.context import current_site

__all__ = ["JOB", "Cancelled", "Job", "accepted", "get", "submit"]

JOB = {
    "id": str,
    "url": str,
    "title": str,
    "by": str,
    "status": Status,
    "done": int,
    "total": int | None,
    "note": str,
    "result": object,
    "error": nullable({"code": str, "message": str}),
}

# The owner of work that nobody asked for, such as refitting a model.
SERVER = ""


def submit(
    title: str, work: Callable[[Job], object], *, key: Hashable = None, system: bool = False
) -> Job:
    """Queues `work(job)`, whose return value is the job's result and must suit JSON.

    The work runs in an application context, with no request. While a job with the same `key` is
    unfinished, it is given instead of a new one. A full queue raises `TryLater`.
    """
    context = current_app.app_context()

    def in_context(job: Job) -> object:
        with context:
            return work(job)

    if not system:
        spend_work()
    return current_site().jobs.add(Job(title, SERVER if system else asker(), in_context, key))


def get(job_id: str) -> Job:
    return current_site().jobs.get(job_id)


def accepted(job: Job) -> Response:
    """The answer to a request that started a job: 202, and where to follow it."""
    shown = job.to_json()
    response = jsonify(shown)
    response.status_code = 202
    response.location = str(shown["url"])
    return response
