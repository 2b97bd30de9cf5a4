import json
import shlex

import pytest

from tests.store.samples import flip, game, listed, put, segment_file
from tests.support import FRIDAY, add


def test_games(store, tortuga):
    assert "tortuga import" in tortuga("games").stderr
    assert json.loads(tortuga("games", "--json").stdout) == {"total": 0, "games": []}
    friday = put(store, FRIDAY, game(more="origin: example\ndate: 2020-01-01"))
    lines = tortuga("games").stdout.splitlines()
    assert lines[1].startswith(friday) and lines[1].endswith("Ola*, Marek, Zosia  (Friday night)")
    assert "example" in lines[2]
    answer = json.loads(tortuga("games", "--limit", 1, "--json").stdout)
    assert (answer["total"], [row["id"] for row in answer["games"]]) == (2, [friday])
    assert friday not in tortuga("games", "--origin", "example").stdout
    assert "Did you mean Zosia?" in tortuga("games", "--player", "Zosja").stderr


@pytest.mark.parametrize(
    "call", ["--origin simulted", "--limit -1", "--player A --player B", "--retracted --tag x"]
)
def test_a_wrong_call_of_games(tortuga, call):
    assert tortuga("games", *call.split()).exit_code == 2


def test_retract_and_undo(store, tortuga):
    one = put(store, game())
    assert f"retract --undo {one}" in tortuga("retract", one[:6]).stdout
    assert listed(store) == [] and one in tortuga("games", "--retracted").stdout
    assert json.loads(tortuga("retract", one, "--undo", "--json").stdout)["changed"]
    assert listed(store) == [one]


def test_purge(store, tortuga):
    one = put(store, game())
    assert "is erased" in tortuga("purge", one).stdout
    again = tortuga("purge", one)
    assert again.exit_code == 1 and "was purged" in again.stderr


def test_verify_fails_on_damage_and_passes_after_a_rebuild(store, tortuga, tmp_path):
    put(store, game(1)), put(store, game(2))
    assert "2 games (1 segment" in tortuga("compact").stdout
    flip(path := segment_file(store, "turns.parquet"))
    failed = tortuga("verify")
    assert failed.exit_code == 1 and str(path) in failed.stderr
    assert tortuga("rebuild").exit_code == 0
    assert tortuga("backup", tmp_path / "copy").exit_code == 0
    answer = json.loads(tortuga("verify", "--json", "--store", tmp_path / "copy").stdout)
    assert (answer["ok"], answer["games"]) == (True, 2)


@pytest.mark.parametrize("command", ["verify", "compact", "rebuild"])
def test_a_mistyped_folder_is_not_taken_for_a_sound_store(store, tortuga, command):
    result = tortuga(command)
    assert result.exit_code == 1 and "There is no store" in result.stderr
    assert not store.path.exists()


def test_a_suggested_alias_command_works_as_printed(store, tortuga):
    put(store, game(1, "O'Neil"), game(2, "O'Neil"), game(3, "O Neil"))
    program, *arguments = shlex.split(tortuga("alias", "suggest").stdout, comments=True)
    assert program == "tortuga" and tortuga(*arguments).exit_code == 0
    (alias,) = json.loads(tortuga("alias", "list", "--json").stdout)["aliases"]
    assert (alias["name"], alias["target"]) == ("O Neil", "O'Neil")
    assert tortuga("alias", "remove", "o neil").exit_code == 0
    assert store.aliases() == []


def test_slips_with_an_alias_get_a_hint(store, tortuga):
    add(store, FRIDAY)
    assert "`--card`" in tortuga("alias", "add", "Smuggler", "Smugler").stderr
    assert tortuga("alias", "add", "--card", "Smuggler", "Smugler").stderr == ""
    assert "`--card`" in tortuga("alias", "remove", "Smuggler").stderr
    assert "Did you mean Ola?" in tortuga("alias", "add", "Marek", "Olaa").stderr
