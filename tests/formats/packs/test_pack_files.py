import csv
import io
import json
import re

import openpyxl
import pytest

from analyzer.formats.packs.pack_files import pack_as_csv, pack_as_toml, read_pack
from analyzer.game.cards.effect_syntax import parse_effect
from analyzer.game.cards.effects import STEPS
from analyzer.game.cards.qualifiers import CONDITIONS
from analyzer.limits import Limits
from analyzer.packs import checked_pack, stand_in
from analyzer.problems import Refusal
from tests.game.rules.table import START
from tests.support import ROOT, play

# Invented, and typed as a Polish spreadsheet saves it.
OWNERS = """Nasze pudełko;;;;;;;
;;;;;;;
Kind;Name;Deck;Copies;Cost;Effect;Influence;Value
pack;nasze-pudełko;;;;;;
figure;Influence Wreck Bay;;;;;;3,0
card;Wydobyć;Start;5;;1 krypto;;
card;Manewr;start;4;;1 manewr;;
card;Płaszczka;ship;5;;+1 crypto, +1 maneuver;;
card;Awaria systemu;failure;10;;;;
;Holownik;T;12;2;2 maneuvers;;
;Łajba;t;12;3.0;"2 crypto; Draw a card.";;
;Abordaż;Zatoka Wraków;10;4;3 maneuvers or inflict 1 and 1 influence;;
;Dryfujące miny;Powłoka;4;3;"1 maneuver; lay mine";;
;Kraken;hunt;14;;if own sector: 2 maneuvers;3;
"""


def read(data):
    return read_pack(data if isinstance(data, bytes) else data.encode(), Limits())


def faults(data):
    return [(problem.line, problem.message) for problem in read(data)]


@pytest.mark.parametrize("write", [pack_as_csv, pack_as_toml])
@pytest.mark.parametrize("pack", [stand_in(), read(OWNERS.replace("Holownik", '"=A1 ""x"""'))])
def test_a_template_reads_back_as_the_same_pack(write, pack):
    assert read(write(pack, pack.name)).hash == pack.hash


def test_a_template_holds_no_formula():
    cells = pack_as_csv(read(OWNERS.replace("Holownik", "=A1")), "x").decode()
    assert "'=A1" in cells
    assert not [
        cell for row in csv.reader(io.StringIO(cells)) for cell in row if cell[:1] in ("=", "+")
    ]


def test_an_owner_types_a_pack_in_csv_and_simulates_with_it(tortuga, store, tmp_path):
    path = tmp_path / "pudełko.csv"
    path.write_bytes(OWNERS.replace("\n", "\r\n").encode("cp1250"))
    assert json.loads(tortuga("pack", "install", path, "--json").stdout)["problems"] == []
    done = tortuga("simulate", "--games", 4, "--pack", "nasze-pudełko", "--workers", 1, "--seed", 1)
    assert done.exit_code == 0, done.output
    games = [stored.replay() for stored in store.stored_games()]
    assert [(game.problems, game.pack.influence["Wreck Bay"]) for game in games] == [([], 3)] * 4
    bought = {
        card
        for game in games
        for one in game.log.actions()
        if one.verb == "buy"
        for card in one.cards
    }
    assert bought and bought <= {"Holownik", "Łajba", "Abordaż", "Drifting Mines"}


def test_a_workbook_gives_the_same_pack():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(OWNERS), delimiter=";"):
        book.active.append([float(cell) if cell.isdigit() else cell for cell in row])
    book.save(out)
    assert read(out.getvalue()).hash == read(OWNERS).hash


def test_only_what_was_typed_counts_as_from_the_box():
    pack = read(OWNERS)
    assert pack.figures["influence_wreck_bay"] == (3, "box")
    assert pack.figures["influence_mines"] == (2, "assumed")
    turn = "Ola: move T1; hunt Kraken; scrap Kraken"
    assert play(START + turn, pack).player("Ola").influence == 3
    assert play(START + "variant: great hunt\n" + turn, pack).player("Ola").influence == 4
    assert play(START + turn + " +2", pack).player("Ola").influence == 2


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("12;2;2 maneuvers", "12;two;2 maneuvers", 10, 'Card Holownik, cost: "two" must be'),
        (
            "12;2;2 maneuvers",
            "12;2;2 manuvers",
            10,
            "Card Holownik, effect: .* Did you mean maneuvers",
        ),
        ("Holownik;T;", "Holownik;Fortres;", 10, "Card Holownik, deck: .* Did you mean Fortress"),
        ("Łajba", "holownik", 11, "Card holownik, name: it is listed twice"),
        ("Influence Wreck Bay", "influence_wrek_bay", 5, "Did you mean influence_wreck_bay"),
        (";3,0", ";2,5", 5, 'Figure influence_wreck_bay, value: "2,5" must be a whole number'),
        (";3,0", ";3;x", 5, "under no heading"),
        ("nasze-pudełko", "our box", 4, "must be one word"),
        ("nasze-pudełko", "stand-in", 4, "the shipped pack's name"),
        ("card;Manewr", "crad;Manewr", 7, "kind must be one of"),
        ("Copies", "Copys", 3, "Did you mean copies"),
    ],
)
def test_a_fault_names_the_row_the_card_and_the_field(old, new, line, words):
    ((at, message),) = faults(OWNERS.replace(old, new))
    assert at == line
    assert re.search(words, message), message


def test_faults_in_toml_come_at_once_with_their_lines():
    text = (
        'name = "x"\n[figures]\nmine_tokens = -1\n\n[[cards]]\nname = "A"\ndeck = "T"\ncots = 2\n'
    )
    assert faults(text) == [
        (3, 'Figure mine_tokens, value: "-1" must be a whole number from 0 to 99.'),
        (5, 'Card A, "cots": there is no such field. Did you mean cost?'),
    ]
    assert faults('name = "x"\n\nfigures = “”\n')[0][0] == 3


def test_a_changed_figure_cannot_claim_the_rulebook():
    ((_, message),) = faults(
        'name = "x"\n[figures]\nmine_tokens = {value = 9, source = "rulebook"}'
    )
    assert "9 is not rulebook" in message


@pytest.mark.parametrize("data", [b"", b"%PDF-1.4", b"players: Ola, Marek", b"PK\x03\x04junk"])
def test_what_is_no_pack_is_refused_in_words(data):
    ((_, message),) = faults(data)
    assert message.endswith(".")


@pytest.mark.parametrize(
    "change",
    [
        {"name": 3},
        {"figures": []},
        {"figures": {}},
        {"cards": [1]},
        {"cards": [{"name": "A", "deck": []}]},
    ],
)
def test_a_pack_that_an_export_carries_is_checked(change):
    assert checked_pack(stand_in().to_data()).hash == stand_in().hash
    with pytest.raises(Refusal, match="faulty"):
        checked_pack(stand_in().to_data() | change)


def test_the_manual_has_the_whole_vocabulary_and_its_examples_parse():
    manual = (ROOT / "docs" / "packs.md").read_text(encoding="utf-8")
    assert [
        term for term in (*STEPS.values(), *CONDITIONS.values()) if term.meaning not in manual
    ] == []
    examples = manual.split("```effects\n")[1].split("```")[0].splitlines()
    assert [len(parse_effect(example)) for example in examples] == [2, 1, 2, 1]
