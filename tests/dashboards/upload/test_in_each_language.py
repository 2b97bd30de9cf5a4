"""The guide and the blank sheets of each language are ones that we read, and reports speak it."""

import csv
import html
import io
import re

import openpyxl
import pytest

from analyzer.formats import crib, read_bytes, read_text
from analyzer.game.identity import game_id
from analyzer.words.language import codes, language
from benchmarks.sample_files import delimited
from tests.support import CASES
from tests.words.made_up import CODE, bypassed, made_up_language

each_language = pytest.mark.parametrize("code", codes())
each_kind = pytest.mark.parametrize("kind", ["csv", "xlsx"])
TABLE = "players: Ada, Bartek\nsectors: Wreck Bay, Lab, Shell, Mines\n"


def id_of(data):
    (reading,) = read_bytes(data.encode() if isinstance(data, str) else data)
    assert reading.problems == []
    return game_id(reading.log)


@each_language
def test_the_guides_example_is_the_same_game(client, code):
    page = client.get(f"/upload?lang={code}").text
    example = html.unescape(re.search('"guide-example">(.*?)</pre>', page, re.DOTALL)[1])
    assert id_of(example) == id_of(crib.EXAMPLE)
    assert (example == crib.EXAMPLE) == (code == "en")


@each_language
def test_the_guides_actions_mean_the_same(code):
    def meant(action):
        (reading,) = read_text(f"{TABLE}Ada: ?\nBartek: {action.replace('KARTA', 'CARD')}\nend")
        assert reading.problems == [], action
        return reading.log.turns

    for _, actions in crib.ACTIONS:
        said = language(code).render(actions)
        assert list(map(meant, said.split(" · "))) == list(map(meant, actions.split(" · ")))


def filled_in(client, address, fill):
    """`fill` changes the rows of the blank file's first sheet."""
    with client.get(address) as answer:
        blank = answer.data
    if ".csv" in address:
        return delimited(fill(list(csv.reader(io.StringIO(blank.decode("utf-8-sig"))))), ";")
    book = openpyxl.load_workbook(io.BytesIO(blank))
    for number, row in enumerate(fill([[one or ""] for one, *_ in book.active.values]), 1):
        for column, value in enumerate(row, 1):
            book.active.cell(number, column, value)
    book.save(out := io.BytesIO())
    return out.getvalue()


@each_language
@each_kind
def test_a_blank_grid_once_filled_in_is_a_game(client, code, kind):
    said = language(code).render
    cells = {
        said(crib.LABELS["players"]): [["Ada", "Bartek"]],
        said(crib.LABELS["sectors"]): [["Zatoka Wraków", "Lab", "Shell", "Mines"]],
        "1": [["conquer Wreck Bay", "?"]],
        said(crib.LABELS["final score"]): [[15, 9]],
        said(crib.LABELS["holds"]): [[], ["Wreck Bay"]],
        said(crib.LABELS["nobody holds"]): [[], ["Mines"]],
    }

    def fill(rows):
        return [[key, *(cells.get(str(key)) or [[]]).pop(0)] for key, *_ in rows]

    turns = "Ada: conquer Wreck Bay\nBartek: ?\nend: Ada 15, Bartek 9\nholds: Ada Bay; nobody Mines"
    data = filled_in(client, f"/upload/blank.{kind}?lang={code}", fill)
    assert id_of(data) == id_of(TABLE + turns)


@each_language
@each_kind
def test_a_blank_season_once_filled_in_is_read_with_no_question(client, code, kind):
    row = ["2026-03-06", "Radek", 15, "Iga", 15, *[""] * 6, "Iga", "Radek", "nikt", "Bay", 90, "ok"]
    data = filled_in(client, f"/upload/season.{kind}?lang={code}", lambda rows: [rows[0], row])
    (reading,) = read_bytes(data)
    assert (reading.log.header.minutes, reading.log.header.notes) == (90, ("ok",))
    assert id_of(data) == id_of(
        "date: 2026-03-06\nplayers: Radek, Iga\nsectors: Bay\nafter round 4\nholds: Radek Bay\n"
        "end: Radek 15, Iga 15\nholds: nobody Bay\nwinner: Iga"
    )


def test_reports_bypass_no_catalogue(client, monkeypatch):
    spoken = made_up_language()
    monkeypatch.setattr("dashboards.web.language.language", lambda _: spoken)
    monkeypatch.setattr("dashboards.upload.routes._PATIENCE_SECONDS", 120)
    files = {
        "1": "Дата,Iga,Radek,Date\n?,3,2,3/6/2026",
        "2": "Лига\nDate,Iga,Radek\n2026-03-06,15,114\n2026-03-07,15,Ж\n2026-03-08,15,9",
        "3": (CASES / "apps" / "bgg-page1-quantity.xml").read_text(),
        "4": "%PDF-",
        "5": "players: Iga, Radek\nsectors: Lab\nIgaa: pass\nend",
    }
    for deed in ("check", "store", "check"):
        sent = [(io.BytesIO(text.encode()), name) for name, text in files.items()]
        form = {"file": sent, "do": deed}
        page = client.post(f"/upload?lang={CODE}", data=form, follow_redirects=True).text
        assert 'class="card report-game"' in page
        assert bypassed(page, {"Iga", "Igaa", "Radek", "Ada", "Borys", "Date"}) == []
