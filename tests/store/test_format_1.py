"""A store that the first release wrote, of invented games. Never write it anew or edit it.

If a test here fails, users' stores would no longer open as they were: change the code.
"""

import json
import shutil
from pathlib import Path

import pytest

from analyzer.game.identity import game_id
from analyzer.store import Store, facts, packs
from tests.store.samples import corrected_pack, game, listed, put

FIXTURE = Path(__file__).with_name("format-1")


def position(state):
    """The published keys of a state, on one line."""
    players = [
        f"{p.name}@{p.ship} {p.influence}/{p.system_failures}/{p.mine_tokens}/{p.minerals}"
        for p in state.players
    ]
    sectors = [
        f"{one.controller or '-'}/{one.hunt_tokens}/{'+'.join(one.mines)}" for one in state.sectors
    ]
    banks = f"{state.banks.system_failures}/{state.banks.mine_tokens}"
    return " | ".join([", ".join(players), " ".join(sectors), banks, ", ".join(state.winners)])


def described(store, one):
    stored = store.game(one)
    replayed, header = stored.replay(), stored.log.header
    return {
        "id": game_id(stored.log),
        "header": [header.title, header.detail, header.origin, list(header.tags), header.seed],
        "standing": [stored.standing, stored.replaced_by, stored.by, stored.added.isoformat()],
        "pack": list(stored.pack.ref),
        "source_length": len(stored.source),
        "comments": [comment.text for turn in stored.log.turns for comment in turn.comments],
        "history": [f"{step.change} by {step.changed_by}" for step in store.history(one)],
        "result": [list(replayed.result.winners), list(replayed.result.scores)],
        "states": [] if header.detail == "result" else [*map(position, replayed.states())],
    }


def as_listed(store):
    return [[row["id"], row["players"], row["winners"], row["pack"]] for row in store.games()[1]]


@pytest.fixture
def old(tmp_path):
    return Store(shutil.copytree(FIXTURE, tmp_path / "store"))


@pytest.mark.parametrize(
    "since", ["nothing", "new facts", "a new shipped pack", "a lost manifest", "a rebuild"]
)
def test_it_opens_whole_with_the_same_ids_and_states(old, since, monkeypatch):
    expected = json.loads(FIXTURE.with_suffix(".json").read_text(encoding="utf-8"))
    if since in ("new facts", "a new shipped pack"):
        monkeypatch.setattr(facts, "VERSION", facts.VERSION + 1)
    if since == "a new shipped pack":
        monkeypatch.setattr(packs, "stand_in", lambda: corrected_pack("stand-in", 9))
    if since == "a lost manifest":
        old.folder.manifest.unlink()
    if since == "a rebuild":
        assert old.rebuild().ok
    assert [described(old, one["id"]) for one in expected["games"]] == expected["games"]
    assert as_listed(old) == expected["list"]
    assert [list(alias[:3]) for alias in old.aliases()] == expected["aliases"]
    assert old.default_pack().name == "box"
    assert old.read_file("note.txt") == b"A side file."
    report = old.verify()
    assert (report.faults, report.revisions) == (
        [],
        sum(len(g["history"]) for g in expected["games"]),
    )


def test_it_takes_new_games(old):
    before = listed(old, sort="added")
    new = put(old, game())
    assert old.compact().segments == 1
    assert listed(old, sort="added") == [new, *before]


def test_the_first_spares_that_were_written_restore_a_store_by_themselves(store):
    """That fixture is a store of invented games with all but `spares` and `records` deleted."""
    shutil.copytree(FIXTURE.with_name("format-1-spares"), store.path)
    assert store.rebuild().faults == []
    (one,) = listed(store)
    history = [(step.change, step.changed_by) for step in store.history(one)]
    assert history == [("added", "Ola"), ("retracted", "Marek"), ("restored", "Ola")]
    assert (store.game(one).source, store.game(one).pack.name) == (game(), "box")
    assert (store.folder.files / "note.txt").read_bytes() == b"A side file."
    assert store.verify().ok
