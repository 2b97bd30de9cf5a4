import json
import unicodedata

import pytest

from tests.game.rules.table import START
from tests.support import FRIDAY, add

# A shared win, unless Wreck Bay is worth more than 2.
CLOSE = (
    "game: Close\n" + START + "Ola: conquer Wreck Bay; gain 7\nMarek: gain 6; conquer Tortuga\nend:"
)


@pytest.fixture
def corrected(tmp_path):
    path = tmp_path / "box.toml"
    path.write_text('name = "box"\n[figures]\ninfluence_wreck_bay = 3\n')
    return path


def test_a_template_is_edited_checked_and_compared(tortuga, tmp_path):
    path = tmp_path / "ours.csv"
    tortuga("pack", "template", "-o", path)
    path.write_bytes(path.read_bytes().replace(b"influence_t1,,,,,,1", b"influence_t1,,,,,,2"))
    checked = tortuga("pack", "check", path)
    assert checked.exit_code == 0
    assert "still marked `assumed`: influence_t1." in checked.stderr
    assert tortuga("pack", "diff", path).stdout == "influence_t1, value: 1 -> 2\n"


def test_a_template_never_overwrites_a_file(tortuga, corrected):
    typed = corrected.read_text()
    assert tortuga("pack", "template", "-o", corrected).exit_code == 1
    assert corrected.read_text() == typed


def test_a_faulty_pack_is_named_by_file_and_line_and_not_installed(tortuga, store, corrected):
    corrected.write_text(corrected.read_text().replace("3", "300"))
    done = tortuga("pack", "install", corrected)
    assert (done.exit_code, done.stderr.partition(" ")[0]) == (1, f"{corrected}:3:")
    assert [pack.name for pack in store.packs()] == ["stand-in"]


def test_installing_leaves_stored_games_pinned(tortuga, store, corrected):
    (game,) = add(store, CLOSE)
    tortuga("pack", "install", corrected, "--default")
    assert store.game(game).replay().state().winners == ["Ola", "Marek"]
    listed = json.loads(tortuga("pack", "list", "--json").stdout)["packs"]
    assert [(one["name"], one["default"]) for one in listed] == [("box", True), ("stand-in", False)]


def test_a_dry_run_reports_and_applying_makes_a_new_record(tortuga, store, corrected):
    close, friday = *add(store, CLOSE), *add(store, FRIDAY)
    version = store.version
    report = json.loads(tortuga("pack", "reread", corrected, "--json").stdout)["games"]
    assert report[0]["changes"][:2] == [
        "The win goes to Ola, not Ola and Marek.",
        "Ola ends on 10, not 9.",
    ]
    assert store.version == version

    assert tortuga("pack", "reread", corrected, "--apply").exit_code == 0
    assert store.game(close).replay().state().winners == ["Ola"]
    assert [one.pack.name for one in store.history(close)] == ["stand-in", "box"]
    game = store.game(friday).replay()
    sheets = [[player.influence for player in game.state(turn).players] for turn in (12, 24, 28)]
    assert sheets == [[3, 3, 3], [10, 9, 9], [15, 9, 12]]


def test_a_game_that_the_new_pack_would_refuse_keeps_its_own(tortuga, store, corrected):
    (game,) = add(store, START + "Ola: conquer Wreck Bay; gain 13")
    corrected.write_text(corrected.read_text().replace("3", "1"))
    done = tortuga("pack", "reread", corrected, "--apply")
    assert (done.exit_code, "Keeps its pack" in done.stdout) == (1, True)
    assert store.game(game).pack.name == "stand-in"


@pytest.mark.parametrize(("name", "file"), [("Our box", "box.csv"), ("box", "box.xlsx")])
def test_a_template_that_could_not_be_used_is_not_written(tortuga, tmp_path, name, file):
    assert tortuga("pack", "template", "--name", name, "-o", tmp_path / file).exit_code == 2
    assert not (tmp_path / file).exists()


def test_no_spelling_of_its_name_shadows_the_shipped_pack(tortuga, store, corrected):
    corrected.write_text(corrected.read_text().replace('"box"', '"Stand-In"'))
    assert "the shipped pack's name" in tortuga("pack", "install", corrected).stderr
    assert store.pack("stand-in").influence["Wreck Bay"] == 2


def test_installing_a_newer_edition_says_that_the_older_is_still_the_default(
    tortuga, store, corrected
):
    assert "It is the default." in tortuga("pack", "install", corrected, "--default").stdout
    older = store.default_pack().hash
    corrected.write_text(corrected.read_text().replace("3", "4"))
    assert f"still read under box {older}" in tortuga("pack", "install", corrected).stdout


def test_our_invented_cards_do_not_pass_for_printed_ones_in_silence(tortuga, tmp_path):
    path = tmp_path / "ours.csv"
    tortuga("pack", "template", "-o", path)
    assert "inventions" not in tortuga("pack", "check", path).stderr
    path.write_bytes(path.read_bytes().replace(b",assumed,", b",,"))
    assert "our inventions: Barracuda, Moray," in tortuga("pack", "check", path).stderr


def test_accents_give_one_pack_however_they_are_encoded(tortuga, corrected):
    text = 'name = "pudełko-ósme"\n[[cards]]\nname = "Żółw"\ndeck = "hunt"\n'
    packs = []
    for form in ("NFC", "NFD"):
        corrected.write_text(unicodedata.normalize(form, text), encoding="utf-8")
        packs.append(json.loads(tortuga("pack", "check", corrected, "--json").stdout)["pack"])
    assert packs[0] == packs[1] and packs[0]["name"] == "pudełko-ósme"
