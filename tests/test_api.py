import doctest
import json
import pickle

import pytest

import analyzer
from analyzer.cli.stats import stats
from analyzer.formats import read_text
from tests.support import CASES, FRIDAY, ROOT, add


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False)
    assert (result.failed, result.attempted > 10) == (0, True)


def test_text_bytes_and_a_path_give_one_log():
    log = analyzer.read_log(FRIDAY)
    assert analyzer.read_log(FRIDAY.encode("utf-16")) == log
    assert analyzer.read_log(CASES / "valid" / "friday-night.txt") == log
    assert analyzer.read_log(analyzer.write_log(log)) == log


def test_a_files_name_given_as_text_is_pointed_out():
    with pytest.raises(analyzer.Refusal, match=r"use Path\('friday.txt'\)"):
        analyzer.read_log("friday.txt")


def test_a_bad_log_raises_with_its_line():
    with pytest.raises(analyzer.LogError, match=r"first-player.txt:3: .*Did you mean Ola"):
        analyzer.read_log(CASES / "refused" / "mistyped-first-player.txt")
    with pytest.raises(analyzer.LogError) as caught:
        analyzer.replay(CASES / "refused" / "sabotage-from-afar.txt")
    assert [(one.line, one.code) for one in caught.value.problems] == [(5, "ship-elsewhere")]


def test_a_log_is_never_replayed_under_a_pack_that_it_does_not_name():
    with pytest.raises(analyzer.Refusal, match="names the rules pack our-box"):
        analyzer.replay("pack: our-box\n" + FRIDAY)


def test_a_store_keeps_examples_apart_and_names_a_mistyped_filter(tmp_path):
    store = analyzer.open_store(tmp_path)
    (entry,) = store.add(analyzer.read_log(FRIDAY))
    store.add(ROOT / "logs" / "examples")
    assert store.table("games")["game_id"].to_pylist() == [entry["id"]]
    assert store.table("games", origin="all", players=2).num_rows == 3
    assert store.replay(entry["id"][:8]).state().winners == ["Ola"]
    with pytest.raises(TypeError, match="Did you mean origin"):
        store.table("games", orign="all")


def test_a_replay_has_the_readers_warnings_too():
    text = FRIDAY.replace("Marek:", "# Marek:", 1)
    (reading,) = read_text(text)
    assert reading.problems and set(reading.problems) < set(analyzer.replay(text).problems)


def test_a_table_log_that_names_an_earlier_stand_in_still_replays():
    game = analyzer.replay("pack: stand-in 0123456789ab\n" + FRIDAY)
    assert (game.problems[0].code, game.state().winners) == ("other-stand-in", ["Ola"])


def test_a_log_error_names_its_file_and_survives_the_way_back_from_a_worker():
    with pytest.raises(analyzer.LogError, match=r"sabotage-from-afar.txt:5: ") as caught:
        analyzer.replay(CASES / "refused" / "sabotage-from-afar.txt")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.message, copy.problems) == (caught.value.message, caught.value.problems)


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    analyzer.open_store("~/games").add(FRIDAY)
    assert analyzer.open_store(tmp_path / "games").table("games").num_rows == 1


@pytest.mark.parametrize("number", [0, "4", 4.5])
def test_a_round_that_the_command_would_refuse_is_refused(tmp_path, number):
    with pytest.raises(analyzer.Refusal, match="round cannot be"):
        analyzer.open_store(tmp_path).sector("Wreck Bay", round=number)


@pytest.mark.parametrize(
    ("method", "given", "command"),
    [
        *[
            (name, (), ("stats", name))
            for name in (
                "sectors",
                "cards",
                "strategies",
                "seats",
                "players",
                "standings",
                "records",
                "night",
            )
        ],
        ("sector", ("Vortex",), ("stats", "sector", "Vortex")),
        ("openings", ("buy in Tortuga",), ("stats", "openings", "--after", "buy in Tortuga")),
        ("player", ("Ola",), ("stats", "players", "Ola")),
        ("explore", ("margin", "players"), ("stats", "explore", "margin", "players")),
    ],
)
def test_each_statistic_is_what_its_command_prints(store, tortuga, method, given, command):
    add(store, FRIDAY)
    found = getattr(analyzer.open_store(store.path), method)(*given, origin="all")
    assert found["scope"]["games"] == (method != "sector")
    assert found == json.loads(tortuga(*command, "--origin", "all", "--json").stdout)


def test_every_statistic_of_the_command_has_a_method():
    assert set(stats.commands) <= set(dir(analyzer.GameStore))


def test_win_chances_are_what_the_command_prints(store, tortuga):
    (game,) = add(store, FRIDAY)
    found = analyzer.open_store(store.path).win_chances(game[:8])
    printed = json.loads(tortuga("analyse", game, "--json").stdout)
    assert found["win_chance"] and found.items() <= printed.items()
