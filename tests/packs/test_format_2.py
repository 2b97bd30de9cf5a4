"""Notes, abilities and maps, and the format's version."""

from pathlib import Path

import pytest

from analyzer.formats.packs.carried_packs import pack_from_json, pack_json
from analyzer.formats.packs.pack_files import pack_as_csv, pack_as_toml
from analyzer.game.log import Placement
from analyzer.packs.coverage import coverage
from analyzer.service import own_box
from tests.formats.packs.test_pack_files import faults, read
from tests.packs.test_release_1 import imported

# As this format first wrote them. Never write them anew: users keep theirs for good.
FILES = Path(__file__).with_name("format-2")

TYPED = """kind,name,deck,effect,value,note,ring,places
pack,ours
format,,,,"2,0"
card,Hak,start,1 crypto,,Swap  two ships.
ability,Wir,,move 2
map,3 players,,,,,"t1 handel; T2-T6","t2 – t1, T3, T4/T5, T6"
"""


def test_a_typed_pack_has_them_tidy():
    pack = read(TYPED)
    assert pack.card("Hak").note == "Swap two ships."
    assert pack.abilities == {"Vortex": ("move 2", "box", "")}
    assert pack.maps[3].to_data() == {
        "ring": "T1 trade, T2, T3, T4, T5, T6",
        "places": "T1-T2, T3, T4-T5, T6",
        "source": "box",
    }
    assert coverage(pack).words().endswith("1 card is approximate: Hak.")


def test_they_survive_every_file_and_the_store(store):
    pack = read(TYPED)
    store.add_pack(pack)
    store.folder.loaded_packs.clear()
    copies = [read(write(pack, pack.name)) for write in (pack_as_csv, pack_as_toml)]
    copies += [pack_from_json(pack_json(pack)), store.pack("ours")]
    assert [(one.hash, one.to_data()) for one in copies] == [(pack.hash, pack.to_data())] * 4


def test_a_blank_format_is_not_stated():
    assert read(TYPED.replace('"2,0"', "")).hash == read(TYPED).hash


def test_a_kept_file_export_and_draft_open_as_they_were(tortuga, store):
    assert tortuga("pack", "install", FILES / "box.csv").exit_code == 0
    assert store.pack("nasze").hash == "6ef4ef161088"
    assert imported(tortuga, FILES / "export.txt") == [("c383f561fec16de5", "stored")]
    store.write_file("box-entries.json", (FILES / "box-entries.json").read_bytes())
    entered = own_box.entries(store).over(store.default_pack())
    assert (entered.card("Hak").cost, entered.influence["Wreck Bay"]) == (3, 3)
    assert (entered.abilities["Vortex"].effect, len(entered.maps[2].places)) == ("move 2", 4)


def test_the_usual_places_go_to_the_sectors_that_have_none():
    sectors = Placement("Mines"), Placement("Vortex", "T1-T2"), Placement("Wreck Bay")
    assert [one.place for one in read(TYPED).maps[3].lay(sectors)] == ["T3", "T1-T2", "T4-T5"]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('"2,0"', "3", 3, "in format 3, and we read up to 2"),
        ("Wir", "Wreck Bay", 5, '"Wreck Bay" has no ability that a pack can give'),
        ("move 2", "mvoe 2", 5, 'Ability of Vortex, effect: "mvoe 2" is not an effect. Did you'),
        ("move 2", "when bought: jump", 5, "`when` is for cards"),
        ("3 players", "6", 6, "for 2 to 5 players"),
        ("3 players", "5", 6, "give six places"),
        (", T6", "", 6, "3 places are given"),
        ("T4/T5", "T4/T6", 6, '"t4-t6" is not a place'),
        ("T4/T5", "T3", 6, "listed twice"),
        ("T2-T6", "T2-T5", 6, "No route leads to the place T6"),
        ("t1 handel", "t1 fort", 6, "is not a T sector"),
    ],
)
def test_a_fault_names_its_row_and_its_cause(old, new, line, words):
    ((at, message),) = faults(TYPED.replace(old, new))
    assert at == line and words in message, message
