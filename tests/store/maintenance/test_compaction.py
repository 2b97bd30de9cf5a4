import subprocess
import sys
from contextlib import nullcontext

import pytest

from analyzer.store import Store
from analyzer.store.maintenance import compaction
from analyzer.store.maintenance.compaction import MAX_ROWS, merges
from analyzer.store.maintenance.rewriting import Rewrite
from analyzer.store.segments.manifest import Segment
from benchmarks.store_compaction import scattered
from tests.store.samples import batch, flip, game, listed, put, segment_file
from tests.support import ROOT


def test_single_uploads_are_joined_by_themselves(store):
    ids = [put(store, game(n)) for n in range(17)]
    assert len(store.folder.segment_names()) == store.size().segments < compaction.SMALL_RUN
    assert [one.id for one in store.stored_games()] == ids


def test_compaction_keeps_the_version(store):
    put(store, game(1)), put(store, game(2))
    version = store.version
    assert store.compact().segments == 1
    assert store.version == version


@pytest.mark.parametrize(
    ("size", "commits", "copies"), [(1, 3000, 12), (50, 1000, 4), (250, 400, 2)]
)
def test_segments_stay_few_and_a_game_is_seldom_copied(size, commits, copies):
    segments, copied = [], 0
    for number in range(commits):
        segments.append(Segment(f"{number:06}", size, 0, "", {}))
        while runs := merges(segments):
            inputs = runs[0]
            rows = sum(one.rows for one in inputs)
            at = segments.index(inputs[0])
            segments[at : at + len(inputs)] = [Segment(inputs[0].name, rows, 0, "", {})]
            copied += rows
            assert rows <= MAX_ROWS
        assert len(segments) <= compaction.LONG_RUN + 2 * number * size // MAX_ROWS
    assert copied <= copies * size * commits


def test_an_upload_and_a_retraction_get_through_in_the_middle_of_a_compaction(store, monkeypatch):
    first, second = put(store, game(1)), put(store, game(2))
    copy, late = Rewrite.copy, []

    def copy_while_others_write(self, writer):
        monkeypatch.undo()
        segment = copy(self, writer)
        late.append(put(Store(store.path), game(3)))
        Store(store.path).retract(first)
        return segment

    monkeypatch.setattr(Rewrite, "copy", copy_while_others_write)
    store.compact()
    assert listed(store) == [*late, second]
    assert store.verify().faults == []


READER = """
import sys
from analyzer.store import Store

with Store(sys.argv[1]).snapshot() as snapshot:
    print(snapshot.rows("SELECT count(*) FROM games"), flush=True)
    input()
    print(snapshot.rows("SELECT count(*) FROM games JOIN actions USING (game_id)"), flush=True)
    input()
"""


def test_a_reader_in_another_process_keeps_its_files_until_it_is_killed(store):
    put(store, game(1)), put(store, game(2))
    command = [sys.executable, "-c", READER, store.path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, cwd=ROOT, **pipes) as reader:
        try:
            assert reader.stdout.readline() == "[(2,)]\n"
            store.compact()
            put(store, game(3))
            assert store.compact().segments == 1
            print(file=reader.stdin, flush=True)
            assert reader.stdout.readline() == "[(10,)]\n"
            assert len(store.folder.segment_names()) > 1
        finally:
            reader.kill()
    store.compact()
    assert len(store.folder.segment_names()) == 1


def test_a_query_survives_a_compaction_between_two_of_its_rows(store):
    ids = [put(store, game(n)) for n in range(3)]
    games = store.stored_games()
    first = next(games)
    assert Store(store.path).compact().segments == 1
    assert [first.id, *(one.id for one in games)] == ids


def test_a_damaged_segment_is_named_and_left_alone_while_the_rest_are_joined(store):
    for n in range(3):
        store.add(batch(game(n)))
    path = segment_file(store, "actions.parquet", 1)
    flip(path)
    report = store.compact()
    assert report.segments == 2 and path.exists()
    assert str(path) in report.faults[0]


def test_a_compaction_that_is_stopped_after_each_step_gets_there(store, monkeypatch):
    monkeypatch.setattr(compaction.Compactor, "consider", lambda *_: None)
    ids = [put(store, game(n)) for n in range(11)]
    left, copied = [], []

    def stop(rows):
        copied.append(rows)
        raise KeyboardInterrupt

    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            Store(store.path).compact(stop)
        left.append(store.size().segments)
    assert (left, copied) == ([4, 1], [8, 11])
    assert [one.id for one in store.stored_games()] == ids


def test_each_game_is_copied_a_few_times_however_many_segments_wait():
    segments, passes = [Segment(f"{number:06}", 2, 0, "", {}) for number in range(3000)], 0
    while runs := merges(segments, thorough=True):
        assert max(map(len, runs)) <= compaction.STEP
        segments = [Segment(run[0].name, sum(one.rows for one in run), 0, "", {}) for run in runs]
        passes += 1
    assert (passes, segments[0].rows) == (3, 6000)


@pytest.mark.parametrize("stuck", [False, True])
def test_a_writer_lets_a_backlog_be_joined_first_but_not_for_ever(store, monkeypatch, stuck):
    scattered(store.path, count := compaction.BACKLOG + 1)
    monkeypatch.setattr(compaction, "GIVE_WAY_SECONDS", 0.2 if stuck else 600)
    found = []
    monkeypatch.setattr(
        "analyzer.store.store.append_new",
        lambda catalog, *_: found.append(len(catalog.manifest.segments)) or set(),
    )
    with store.folder.caring() if stuck else nullcontext():
        store.add(batch(game()))
        store.wait()
    assert (found[0] == count) is stuck
