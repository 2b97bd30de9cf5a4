"""The analyses' long work as background jobs. The playing and fitting is in other processes."""

from collections.abc import Callable, Hashable
from contextlib import suppress

from analyzer.analysis.win_chance import learning
from analyzer.analysis.win_chance.model import Model
from analyzer.game.log import Origin
from analyzer.game.pack import Pack
from analyzer.problems import Refusal
from analyzer.sim.batches import Watcher, Workers, in_background
from analyzer.words import say
from dashboards.jobs import starting as jobs
from dashboards.web.context import current_site, current_store
from dashboards.web.refusals import TryLater

_REFIT = "refit"


class _JobWatcher(Watcher):
    def __init__(self, job: jobs.Job) -> None:
        self._job = job

    def progress(self, done: int, total: int) -> None:
        self._job.progress(done, total)

    def stopped(self) -> bool:
        return self._job.cancelling


def start(
    title: str, work: Callable[[Workers, Watcher], object], key: Hashable, system: bool = False
) -> jobs.Job:
    def watched(job: jobs.Job) -> object:
        try:
            result = work(in_background(), _JobWatcher(job))
        except Refusal:
            job.progress(job.done)  # work that gave up because it was cancelled has not failed
            raise
        job.progress(job.done)
        return result

    return jobs.submit(title, watched, key=key, system=system)


def jobs_of(*prefix: str) -> list[jobs.Job]:
    """Those whose key starts so, the oldest first."""
    everything = current_site().jobs.all()
    return [
        job for job in everything if isinstance(job.key, tuple) and job.key[: len(prefix)] == prefix
    ]


def serving_model(origin: Origin, pack: Pack | None = None) -> Model:
    """The model in use now. A page never waits for the next one."""
    if origin != "simulated":
        with suppress(Refusal):  # a damaged file elsewhere in the store must not close this game
            refit_if_due()
    return learning.model_for(current_store(), origin, pack)


def refit_if_due() -> jobs.Job | None:
    """The refit that is under way, if any."""
    store, earlier = current_store(), jobs_of(_REFIT)
    if unfinished := [job for job in earlier if not job.ended.is_set()]:
        return unfinished[0]
    if not learning.refit_due(store):
        return None
    key = (_REFIT, learning.played_games(store).fingerprint)
    # What failed or was cancelled is tried again when the games change, not on every page.
    if any(job.key == key and job.status != "done" for job in earlier):
        return None

    def refit(workers: Workers, watcher: Watcher) -> None:
        learning.refit(store, workers, watcher)

    with suppress(TryLater):
        return start(say("Fitting the win-chance model"), refit, key, system=True)
    return None
