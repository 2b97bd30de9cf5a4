"""Rates, turns and the job queue: one user cannot starve the rest."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from analyzer.problems import Refusal
from dashboards.auth.access import member
from dashboards.jobs import starting as jobs
from dashboards.jobs.queue import FINISHED_KEPT, Job, JobQueue
from dashboards.web.context import current_store, site_of
from dashboards.web.rates import Rate, Turns
from dashboards.web.refusals import TryLater
from tests.support import FRIDAY


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_a_rate_counts_each_asker_over_the_last_minute():
    now = [0.0]
    rate = Rate(2, clock=lambda: now[0])
    assert rate.spend("ola") == 0
    now[0] = 20
    assert [rate.spend("ola"), rate.spend("ola"), rate.spend("marek")] == [0, 40, 0]
    now[0] = 60
    assert [rate.spend("ola"), rate.spend("ola")] == [0, 20]


def test_costly_requests_are_rated_for_each_member_and_pages_are_not(hosted, bearer):
    client = hosted(auth=True, work_rate=2).test_client()
    replies = [client.post("/api/games", data=FRIDAY, headers=bearer.ola) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [201, 200, 429]
    assert "TORTUGA_WORK_RATE" in replies[-1].json["error"]["message"]
    assert (
        client.post("/api/sql", json={"query": "FROM games"}, headers=bearer.ola).status_code == 429
    )
    assert client.get("/games", headers=bearer.ola).status_code == 200
    assert client.post("/api/games", data=FRIDAY, headers=bearer.marek).status_code == 200


def test_a_flood_from_one_user_leaves_another_a_turn():
    turns, release = Turns(at_once=2, room=9), threading.Event()

    def hold():
        with turns.take("ola"):
            release.wait(60)

    with ThreadPoolExecutor(6) as pool:
        flood = [pool.submit(hold) for _ in range(6)]
        until(lambda: sum(one.done() for one in flood) >= 2)
        with turns.take("marek", patience=0):
            release.set()
    refused = [one.exception().code for one in flood if one.exception()]
    assert refused == ["too-many-requests"] * 2


def test_a_turn_is_given_up_on_an_error_and_a_wait_has_an_end():
    turns = Turns(at_once=1, room=3)
    with pytest.raises(KeyError), turns.take("ola"):
        with pytest.raises(TryLater, match="busy"), turns.take("marek", patience=0.01):
            pass
        raise KeyError
    with turns.take("marek", patience=0):
        pass


def endless(job):
    while True:
        job.progress(3, 10, "Playing")
        time.sleep(0.005)


@pytest.fixture
def queue():
    queue = JobQueue(workers=2, size=8, shared=True)
    yield queue
    queue.close(60)


def test_each_user_has_one_job_running_and_a_share_of_the_queue(queue):
    first, second = (queue.add(Job("", "ola", endless)) for _ in range(2))
    with pytest.raises(TryLater, match=r"Your share.*TORTUGA_QUEUE"):
        queue.add(Job("", "ola", endless))
    other = queue.add(Job("", "marek", lambda job: 42))
    assert other.wait(60) and other.result == 42
    assert (first.status, second.status) == ("running", "queued")
    queue.cancel(first)
    assert first.wait(60) and first.status == "cancelled"
    until(lambda: second.status == "running")


def test_the_queue_is_bounded_and_closing_it_ends_every_job(queue):
    held = [queue.add(Job("", f"user {n}", endless)) for n in range(8)]
    assert [job.status for job in held] == ["running"] * 2 + ["queued"] * 6
    with pytest.raises(TryLater, match="The queue is full"):
        queue.add(Job("", "late", endless))
    queue.close(60)
    assert {job.status for job in held} == {"cancelled"}


def test_the_same_work_is_not_queued_twice(queue):
    first = queue.add(Job("", "ola", endless, key="review"))
    assert queue.add(Job("", "marek", endless, key="review")) is first
    queue.cancel(first)
    assert queue.add(Job("", "marek", endless, key="review")) is not first


def test_old_jobs_are_forgotten(queue):
    for _ in range(FINISHED_KEPT + 20):
        assert queue.add(Job("", "ola", lambda job: None)).wait(60)
    assert len(queue.all()) == FINISHED_KEPT + 1


@pytest.mark.parametrize(
    ("error", "code"), [(Refusal("odd", "Odd."), "odd"), (KeyError("inside"), "internal-error")]
)
def test_a_failed_job_says_why_in_the_error_shape(queue, error, code):
    def fail(job):
        raise error

    job = queue.add(Job("", "ola", fail))
    assert job.wait(60)
    shown = job.to_json()
    assert (shown["status"], shown["error"]["code"]) == ("failed", code)
    assert "inside" not in shown["error"]["message"]


def test_a_job_is_followed_by_anyone_with_its_address_and_cancelled_by_its_owner(hosted, bearer):
    def work(job):
        job.progress(0, note=current_store().path.name)
        endless(job)

    app = hosted(auth=True)
    app.post("/api/start")(member(lambda: jobs.accepted(jobs.submit("Experiment", work))))
    client = app.test_client()
    started = client.post("/api/start", headers=bearer.ola)
    assert started.status_code == 202
    until(lambda: client.get(started.location).json["done"] == 3)

    totals = [
        client.get("/api/jobs", headers=who).json["total"] for who in (bearer.ola, bearer.marek)
    ]
    assert totals == [1, 0]
    assert client.delete(started.location, headers=bearer.marek).status_code == 403
    assert client.delete(started.location, headers=bearer.ola).status_code == 200
    assert site_of(app).jobs.get(started.json["id"]).wait(60)
    assert client.get(started.location).json["status"] == "cancelled"
    assert client.get("/api/jobs/none").status_code == 404
