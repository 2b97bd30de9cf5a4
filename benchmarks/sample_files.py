"""Invented files of every kind that we read, built in memory."""

import csv
import io
import json
import zipfile
from xml.sax.saxutils import escape

import openpyxl

from analyzer.formats import read_bytes
from analyzer.formats.registry import EXPORTS
from analyzer.formats.writing import Exported
from analyzer.game.identity import game_id
from benchmarks.sample_games import CASES, FRIDAY, read

HEAD = "players: Ola, Marek, Zosia\nsectors: Wreck Bay, Laboratory, System Shell, Mines\n"
FRIDAY_ID = game_id(read(FRIDAY))


def ids(data, **options):
    """Each game's id, or the problems of one that was not read."""
    readings = read_bytes(data.encode() if isinstance(data, str) else data, "sample", **options)
    return [game_id(one.log) if one.log else one.problems for one in readings]


def refusal(data, **options):
    """The one problem of a file that holds nothing else."""
    ((problem,),) = ids(data, **options)
    assert problem.severity == "error"
    return problem


def exported(logs, name, pack=None):
    out = io.BytesIO()
    EXPORTS[name].write([Exported(log, None if at else pack) for at, log in enumerate(logs)], out)
    return out.getvalue()


def case_rows(name, separator):
    text = (CASES / "as-typed" / name).read_text(encoding="utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=separator))


GRID = case_rows("grid.csv", ";")
TWO_COLUMNS = case_rows("two-columns.csv", ",")


def delimited(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue().encode()


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def xlsx(*sheets):
    book = openpyxl.Workbook()
    for at, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Part {at + 1}") if at else book.active
        for row in rows:
            sheet.append([cell if cell != "" else None for cell in row])
    return saved(book)


def ods_of(body):
    content = (
        '<office:document-content xmlns:office="urn:o" xmlns:table="urn:t" xmlns:text="urn:x">'
        f'<office:body><office:spreadsheet><table:table table:name="Game">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content})


def ods(rows):
    """As LibreOffice saves it: each row, and the sheet, padded with empty repeats."""

    def cell(value):
        if hasattr(value, "isoformat"):
            typed, value = f' office:date-value="{value.isoformat()}"', f"{value:%m/%d/%y}"
        else:
            typed = "" if isinstance(value, str) else f' office:value="{value}"'
        return f"<table:table-cell{typed}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    pad = '<table:table-cell table:number-columns-repeated="16000"/>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell, row))}{pad}</table:table-row>" for row in rows
    )
    return ods_of(
        f'{body}<table:table-row table:number-rows-repeated="1048000">{pad}</table:table-row>'
    )


def bgstats_play(*scores, **fields):
    """Each score is a player's id, their score, and whether they won."""
    return {
        "uuid": "AAAA0000-0000-4000-8000-000000000001",
        "gameRefId": 1,
        "bggId": 0,
        "playDate": "2026-03-07 19:30:00",
        "comments": "a private remark",
        "playerScores": [
            {"playerRefId": who, "score": score, "winner": won, "seatOrder": 0}
            for who, score, won in scores
        ],
    } | fields


def bgstats(*plays):
    games = [
        {"id": 1, "name": "Tortuga 2199", "bggId": 265017},
        {"id": 2, "name": "Tortuga 1667", "bggId": 218530},
        {"id": 3, "name": "Tortuga 2199: Zatoka Wraków", "bggId": 0},
    ]
    players = [
        {"id": 1, "name": "Ola"},
        {"id": 2, "name": "Marek"},
        {"id": 3, "name": "Anonymous player", "isAnonymous": True},
        {"id": 4, "name": "A Private Person"},
        {"id": 5, "name": "ola"},
    ]
    return json.dumps({"games": games, "players": players, "plays": plays}).encode()


def bgg_play(*players, about='id="77" date="2026-03-07"', item=None, comments=""):
    """Each player is the attributes of a `<player>`."""
    item = item or 'name="Tortuga 2199" objectid="265017"'
    listed = "".join(f"<player {player}/>" for player in players)
    return (
        f'<play {about} quantity="2">\n<item objecttype="thing" {item}/>'
        f"<comments>{comments}</comments><players>{listed}</players></play>\n"
    )


def bgg(*plays):
    return f'<?xml version="1.0" encoding="utf-8"?>\n<plays>\n{"".join(plays)}</plays>\n'.encode()
