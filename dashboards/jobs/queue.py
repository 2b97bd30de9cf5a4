"""The bounded queue that runs long work in the background. Views use `dashboards.jobs.starting`."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Literal

from analyzer.problems import NotFound, Refusal
from analyzer.words import joined, say, say_n
from dashboards.web.refusals import TryLater

Status = Literal["queued", "running", "done", "failed", "cancelled"]
FINISHED_KEPT = 100

_log = logging.getLogger(__name__)


class Cancelled(Exception):
    """Raised by `Job.progress` inside work that someone has cancelled."""


@dataclass(eq=False)
class Job:
    title: str
    owner: str
    work: "Callable[[Job], object] | None"
    key: Hashable = None
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    status: Status = "queued"
    done: int = 0
    total: int | None = None
    note: str = ""
    result: object = None
    error: Refusal | None = None
    cancelling: bool = False
    ended: threading.Event = field(default_factory=threading.Event)

    def progress(self, done: int, total: int | None = None, note: str | None = None) -> None:
        """Work calls this often: it is how progress is shown, and where a cancel takes effect."""
        self.done = done
        self.total = self.total if total is None else total
        self.note = self.note if note is None else note
        if self.cancelling:
            raise Cancelled

    def wait(self, seconds: float) -> bool:
        """Whether the job ended within that time."""
        return self.ended.wait(seconds)

    def to_json(self) -> dict[str, object]:
        # Status is read first: it is written last, so a finished job always shows its result.
        status, error = self.status, self.error
        return {
            "id": self.id,
            "url": f"/api/jobs/{self.id}",
            "title": self.title,
            "by": self.owner,
            "status": status,
            "done": self.done,
            "total": self.total,
            "note": self.note,
            "result": self.result,
            "error": error and {"code": error.code, "message": error.message},
        }


class JobQueue:
    """Holds `size` unfinished jobs. With `shared`, an owner has a quarter, and one runs."""

    def __init__(self, workers: int, size: int, shared: bool) -> None:
        self._workers = workers
        self._size = size
        self._shared = shared
        self._lock = threading.RLock()
        self._jobs: dict[str, Job] = {}
        self._closed = False

    def add(self, job: Job) -> Job:
        """Queues the job, unless one with its key is unfinished: then that one is given."""
        with self._lock:
            unfinished = self._with("queued", "running")
            for other in unfinished:
                if job.key is not None and other.key == job.key and not other.cancelling:
                    return other
            self._check_room(job.owner, unfinished)
            for old in self._with("done", "failed", "cancelled")[:-FINISHED_KEPT]:
                del self._jobs[old.id]
            self._jobs[job.id] = job
            self._start_next()
            return job

    def get(self, job_id: str) -> Job:
        job = self._jobs.get(job_id)
        if job is None:
            raise NotFound(
                "unknown-job",
                say(
                    "There is no such job. Jobs are forgotten when the server restarts; "
                    "start the work again."
                ),
            )
        return job

    def all(self) -> list[Job]:
        with self._lock:
            return list(self._jobs.values())

    def cancel(self, job: Job) -> None:
        with self._lock:
            job.cancelling = True
            if job.status == "queued":
                self._end(job, "cancelled")

    def close(self, seconds: float) -> None:
        """Cancels everything, and gives running work that long to reach a safe stop."""
        with self._lock:
            self._closed = True
            unfinished = self._with("queued", "running")
            for job in unfinished:
                self.cancel(job)
        deadline = time.monotonic() + seconds
        for job in unfinished:
            job.wait(max(0.0, deadline - time.monotonic()))

    def _with(self, *statuses: Status) -> list[Job]:
        return [job for job in self._jobs.values() if job.status in statuses]

    def _check_room(self, owner: str, unfinished: list[Job]) -> None:
        share = max(1, self._size // 4)
        if self._closed:
            raise TryLater(
                "stopping", say("The server is stopping. Try again when it is back."), 30
            )
        if len(unfinished) >= self._size:
            full = say_n(
                "The queue is full: it holds {n} job (TORTUGA_QUEUE).",
                "The queue is full: it holds {n} jobs (TORTUGA_QUEUE).",
                self._size,
            )
        elif self._shared and sum(job.owner == owner for job in unfinished) >= share:
            full = say(
                "Your share of the queue is full: it holds {share} of one user's jobs "
                "(TORTUGA_QUEUE).",
                share=share,
            )
        else:
            return
        raise TryLater(
            "queue-full",
            joined([full, say("Wait for one to end, or cancel one.")]),
            30,
        )

    def _start_next(self) -> None:
        for job in self._with("queued"):
            running = self._with("running")
            if self._closed or len(running) >= self._workers:
                return
            if not (self._shared and any(other.owner == job.owner for other in running)):
                job.status = "running"
                threading.Thread(target=self._run, args=(job,), name="job", daemon=True).start()

    def _run(self, job: Job) -> None:
        status: Status = "failed"
        try:
            assert job.work is not None
            job.result = job.work(job)
            status = "done"
        except Cancelled:
            status = "cancelled"
        except Refusal as refusal:
            job.error = refusal.with_traceback(None)
        except Exception:
            _log.exception("The job %r failed", job.title)
            job.error = Refusal(
                "internal-error", say("The work failed. The server's log says why.")
            )
        finally:
            with self._lock:
                self._end(job, status)
                self._start_next()

    def _end(self, job: Job, status: Status) -> None:
        # The work may hold a whole upload, which a finished job must not keep alive.
        job.work = None
        job.status = status
        self._jobs[job.id] = self._jobs.pop(job.id)
        job.ended.set()
