"""Files as the first release wrote them. Never write them anew: users keep theirs for good."""

import json
from pathlib import Path

import analyzer

FILES = Path(__file__).with_name("release-1")
IDS = ["720efbd2f30e3795", "27bd4b2599bf3959"]  # an invented table log, and a simulated full log


def imported(tortuga, path, *options):
    report = json.loads(tortuga("import", path, "--json", *options).stdout)
    return [(game["id"], game["status"]) for game in report["games"]]


def test_an_export_with_its_pack_imports_and_can_be_passed_on(tortuga, store, tmp_path):
    stored = [(one, "stored") for one in IDS]
    assert imported(tortuga, FILES / "export.txt") == stored
    assert [store.game(one).pack.hash for one in IDS] == ["91c4c98bd633"] * 2
    tortuga("export", "--format", "text", "-o", tmp_path / "again.txt")
    assert imported(tortuga, tmp_path / "again.txt", "--store", tmp_path / "other") == stored


def test_a_typed_pack_installs(tortuga, store):
    assert tortuga("pack", "install", FILES / "box.csv").exit_code == 0
    assert store.pack("box").influence["Wreck Bay"] == 3


def test_the_api_replays_an_export_under_the_pack_that_it_carries():
    text = (FILES / "export.txt").read_text(encoding="utf-8")
    first_game = text[: text.index("\n", text.index("\nend:") + 1)]
    assert analyzer.replay(first_game).sector("Wreck Bay").influence == 3
