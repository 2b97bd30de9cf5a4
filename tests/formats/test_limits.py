"""Up to each limit input is read. Past it, the refusal names the limit's setting."""

import json
import random

import openpyxl
import pytest

from analyzer.formats.registry import EXPORTS
from analyzer.limits import Limits
from benchmarks.fuzz_mutations import mutated
from benchmarks.fuzz_readers import try_file
from benchmarks.fuzz_seeds import seeds
from benchmarks.sample_files import (
    FRIDAY_ID,
    HEAD,
    TWO_COLUMNS,
    delimited,
    exported,
    ids,
    ods,
    ods_of,
    refusal,
    saved,
    xlsx,
    zipped,
)
from tests.support import FRIDAY, read


def assert_past(limit, data, **limits):
    assert Limits.setting(limit) in refusal(data, limits=Limits(**limits)).message


def is_read(data, **limits):
    return all(isinstance(one, str) for one in ids(data, limits=Limits(**limits)))


def test_a_line():
    assert is_read(HEAD + "#" * 10_000)
    assert_past("line_characters", HEAD + "#" * 10_001)
    assert is_read(HEAD + "#" * 10_001, line_characters=10_001)


@pytest.mark.parametrize("save", [delimited, xlsx, ods])
def test_a_cell(save):
    assert is_read(save([*TWO_COLUMNS, ["note", "x" * 10_000]]))
    assert_past("line_characters", save([*TWO_COLUMNS, ["note", "x" * 10_001]]))


@pytest.mark.parametrize("text", ["players: Ola, {}", HEAD + "Ola: buy {}", HEAD + "tags: {}"])
def test_a_name(text):
    assert is_read(text.format("x" * 100))
    assert_past("name_characters", text.format("x" * 101))


@pytest.mark.parametrize("name", EXPORTS)
def test_actions_in_every_format(name):
    data = exported([read(HEAD + "Ola: scout\n" * 300)], name)
    assert is_read(data, game_actions=300)
    assert_past("game_actions", data, game_actions=299)


def test_unnoted_turns_and_copies_count_as_actions():
    assert_past("game_actions", HEAD + "Ola: pass\nround 9999")
    assert_past("game_actions", HEAD + "Ola: buy 200x A\n" * 101)


@pytest.mark.parametrize(
    "filler", ["Ola: pass\n" * 300_000, "x" * 3_000_000 + "\n"], ids=["lines", "line"]
)
def test_the_games_round_one_that_is_far_too_long_are_read(filler):
    text = f"{FRIDAY}{HEAD}{filler}\n{FRIDAY}{HEAD}Olla: pass"
    first, (problem,), third, (last,) = ids(text, limits=Limits(game_actions=500))
    assert (first, third, last.line) == (FRIDAY_ID, FRIDAY_ID, text.count("\n") + 1)
    assert "past the limit" in problem.message


def test_nesting():
    def app_export(depth):
        nested = "[" * (depth - 1) + "]" * (depth - 1)
        return json.dumps({"games": [], "players": [], "plays": [], "x": "?"}).replace(
            '"?"', nested
        )

    assert ids(app_export(64))[0][0].code == "play-skipped"
    assert_past("nesting", app_export(65))
    assert_past("nesting", "[" * 100_000)
    assert ids("<plays>" * 64 + "</plays>" * 64)[0][0].code == "play-skipped"
    assert_past("nesting", "<plays>" * 65)


def test_an_archive():
    files = {f"{at}.txt": FRIDAY for at in range(5)}
    assert is_read(zipped(files), archive_files=5)
    assert_past("archive_files", zipped(files), archive_files=4)
    assert_past("archive_files", zipped({"in.zip": zipped(files)}), archive_files=5)
    assert_past("unpacked_mb", zipped({"a.txt": "\n" * (2**20 + 1)}), unpacked_mb=1)
    assert (
        refusal(zipped({"1": zipped({"2": zipped({"3": zipped(files)})})})).code
        == "nested-too-deep"
    )


def test_a_workbook():
    assert_past("archive_files", xlsx(TWO_COLUMNS), archive_files=3)
    assert_past("unpacked_mb", xlsx([["x" * 9_000]] * 200), unpacked_mb=1)


def test_a_cell_in_the_far_corner_costs_nothing():
    book = openpyxl.Workbook()
    book.active.append(["players", "A", "B"])
    book.active["XFD1048576"] = "# far out"
    assert is_read(saved(book))


def test_a_row_that_is_said_to_repeat():
    cell = '<table-cell number-columns-repeated="16000"><p>a</p></table-cell>'
    row = '<table:table-row table:number-rows-repeated="{}">' + cell + "</table:table-row>"
    assert_past("game_actions", ods_of(row.format(1_000_000)))
    assert_past("unpacked_mb", ods_of(row.format(19_000)))


def test_parquet_that_unpacks_to_too_much():
    assert_past("unpacked_mb", exported([read(FRIDAY)] * 200, "parquet"), unpacked_mb=1)


@pytest.mark.parametrize("name", seeds())
def test_mutated_files_are_only_accepted_or_refused(name):
    chance, files = random.Random(6), seeds()[name]
    assert all(try_file(name, file)[0] for file in files)
    for _ in range({"parquet": 3, "full": 20}.get(name, 150)):
        try_file(name, mutated(chance.choice(files), chance))
