"""The process that unpacks a Parquet file: its start, its exit and its being stopped."""

import io
import threading

import pytest

from analyzer.formats.parquet import child as parquet_child
from analyzer.limits import Limits
from benchmarks.sample_files import FRIDAY_ID, exported, ids, refusal
from tests.support import FRIDAY, read

TWO_GAMES = exported([read(FRIDAY)] * 2, "parquet")


def test_no_thread_of_arrow_reads_the_python_file():
    readers = set()

    class Watched(io.BytesIO):
        def read(self, *size):
            readers.add(threading.get_ident())
            return super().read(*size)

    assert len(list(parquet_child.lines(Watched(TWO_GAMES), Limits(), 10**9))) == 2
    assert readers == {threading.get_ident()}


def test_an_abort_after_the_last_game_spoils_nothing(child_starts_with):
    child_starts_with("import atexit, os; atexit.register(os.abort)")
    assert ids(TWO_GAMES) == [FRIDAY_ID] * 2


@pytest.mark.parametrize(
    "code",
    [
        "sys.modules['pyarrow'] = None",
        "pq.read_metadata = lambda _: signal.raise_signal(signal.SIGKILL)",
        "pq.read_metadata = lambda _: signal.raise_signal(signal.SIGTERM)",
    ],
)
def test_a_child_that_cannot_start_or_is_stopped_does_not_blame_the_file(child_starts_with, code):
    child_starts_with(f"import signal, sys, pyarrow.parquet as pq; {code}")
    problem = refusal(TWO_GAMES)
    assert (problem.code, "Try again" in problem.message) == ("reading-stopped", True)
