"""`tortuga check` and `tortuga import`."""

import json

from analyzer.problems import Refusal
from analyzer.service import intake
from analyzer.store import Store
from tests.support import CASES, FRIDAY

FILE = CASES / "valid" / "friday-night.txt"
MISTYPED = CASES / "refused" / "mistyped-first-player.txt"


def report(result):
    return [(one["status"], one["id"]) for one in json.loads(result.stdout)["games"]]


def test_check_then_import_then_import_again(tortuga, store):
    checked = tortuga("check", FILE, "--json")
    ((status, game),) = report(checked)
    assert (checked.exit_code, status, store.path.exists()) == (0, "valid", False)
    assert report(tortuga("import", FILE, "--json")) == [("stored", game)]
    again = tortuga("import", "-", "--json", input=FRIDAY.encode("utf-16"))
    assert (again.exit_code, report(again)) == (0, [("duplicate", game)])


def test_what_is_refused_is_named_by_file_and_line_and_stops_nothing(tortuga, store, tmp_path):
    (tmp_path / "empty.txt").touch()
    (tmp_path / "scan.txt").write_bytes(b"%PDF-1.7\n\x00\x01")
    bad = [MISTYPED, tmp_path / "empty.txt", tmp_path / "scan.txt", tmp_path / "gone.txt"]
    result = tortuga("import", *bad, FILE)
    assert result.exit_code == 1
    assert f'{MISTYPED}:3: error: "Olla" is not in this game. Did you mean Ola?' in result.stdout
    for cause in ("empty", "PDF", "cannot be opened"):
        assert cause in result.stdout.replace("empty.txt", "")
    assert result.stdout.endswith("1 stored, 4 refused.\n")
    assert store.games()[0] == 1


def test_replace(tortuga, store):
    ((_, old),) = report(tortuga("import", FILE, "--json"))
    result = tortuga("import", "-", "--replace", old[:6], input=FRIDAY.replace("Smuggler", "Tug"))
    assert result.exit_code == 0
    assert f"stored {store.game(old).replaced_by} in place of {old}" in result.stdout
    assert tortuga("import", FILE, "--replace", "ffff").exit_code == 1


def test_a_wrong_call_exits_with_2(tortuga):
    assert tortuga("import").exit_code == 2
    assert tortuga("check", FILE, env={"TORTUGA_MAX_GAME_ACTIONS": "many"}).exit_code == 2


def test_progress_goes_to_standard_error_and_only_for_a_big_input(tortuga, monkeypatch):
    assert tortuga("check", FILE, "--json").stderr == ""
    monkeypatch.setattr(intake, "BATCH_BYTES", 100)
    result = tortuga("check", FILE, FILE, "--json")
    assert result.stderr.startswith("Checking: 1 game")
    assert len(report(result)) == 2


def test_a_failure_part_way_still_reports_what_was_stored(tortuga, store, monkeypatch):
    monkeypatch.setattr(intake, "BATCH_BYTES", 100)
    add = Store.add

    def add_until_full(self, *arguments):
        if not self.is_empty:
            raise Refusal("store-full", "The disk is full.")
        return add(self, *arguments)

    monkeypatch.setattr(Store, "add", add_until_full)
    result = tortuga("import", FILE, CASES / "valid" / "shared-win.txt", "--json")
    assert (result.exit_code, [status for status, _ in report(result)]) == (1, ["stored"])
    assert "The disk is full." in result.stderr


def test_a_file_name_cannot_steer_the_terminal(tortuga, tmp_path):
    path = tmp_path / "a\x1b[2J\nb.txt"
    path.write_text(FRIDAY)
    lines = tortuga("check", path).stdout.splitlines()
    assert all(line.startswith(str(tmp_path)) and "\x1b" not in line for line in lines[:-1])


def test_a_guessed_encoding_is_said_and_can_be_overruled(tortuga):
    data = "players: Ola, Jaś\nwinner: Ola\n".encode("mac-latin2")
    assert "--encoding" in tortuga("check", "-", input=data).stdout
    chosen = tortuga("import", "-", "--encoding", "Mac-Latin2", input=data)
    assert ("Ola, Jaś" in chosen.stdout, "warning" in chosen.stdout) == (True, False)
    unknown = tortuga("check", "-", "--encoding", "klingon", input=data)
    assert (unknown.exit_code, "ISO-8859-2" in unknown.stderr) == (2, True)


def test_the_columns_are_printed_taken_back_and_remembered(tortuga):
    sheet = "Date,Iga,Radek,Champ\n2026-03-06,15,15,Radek\n"
    asked = tortuga("import", "-", input=sheet)
    assert asked.exit_code == 1 and "score:Radek" in asked.stdout
    option = asked.stdout.partition("--columns ")[2].split()[0]
    assert tortuga("import", "-", "--columns", option, input=sheet).stdout.endswith("1 stored.\n")
    longer = tortuga("import", "-", input=f"{sheet}2026-03-13,17,15,Iga\n").stdout
    assert longer.endswith("1 stored, 1 already stored.\n")
    assert "Highest score: 17 influence" in longer


def test_warnings_are_summed_up_unless_all_are_wanted(tortuga):
    sheet = "Iga,Radek\n" + "".join(f"{score},11\n" for score in range(100, 130))
    summed = tortuga("check", "-", input=sheet).stdout
    assert summed.count(": warning: ") == 10 and "20 more warnings like this" in summed
    assert tortuga("check", "-", "--all-warnings", input=sheet).stdout.count(": warning: ") == 30
