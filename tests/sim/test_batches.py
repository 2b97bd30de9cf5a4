import inspect
import os
import time

import pytest

from analyzer.problems import Refusal
from analyzer.sim import batches
from analyzer.sim.batches import Watcher, Workers, started


def die_while_answering(_item):
    (pool,) = [one.frame.f_locals for one in inspect.stack() if one.function == "_process_worker"]
    os.write(pool["result_queue"]._writer.fileno(), (10**6).to_bytes(4, "big") + b"the start")
    os._exit(1)


def test_a_worker_that_dies_half_way_through_its_answer_is_noticed():
    with pytest.raises(Refusal, match="was killed"), started(Workers(2), Watcher()) as runner:
        list(runner.map(die_while_answering, [1]))


class StopsAtTheFirstResult(Watcher):
    has_result = False

    def stopped(self):
        return self.has_result


def test_a_stop_does_not_wait_for_a_background_worker_that_gets_no_turn(monkeypatch):
    monkeypatch.setattr(batches, "BACKGROUND_STOP_SECONDS", 0.1)
    watcher, results = StopsAtTheFirstResult(), []
    with started(Workers(1, background=True), watcher) as runner:
        for result in runner.map(time.sleep, [0, 300]):
            results.append(result)
            watcher.has_result = True
    assert results == [None]
