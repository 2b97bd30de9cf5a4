"""Files as people save them, and files that are no logs."""

import io
import pickle
import re
import unicodedata
import zipfile

import pytest

from analyzer.formats import pieces, pieces_of_stream, read_bytes, read_path, read_text
from analyzer.formats.notation.splitting import split_games
from analyzer.game.identity import game_id
from analyzer.limits import Limits
from benchmarks.sample_files import FRIDAY_ID, GRID, delimited, exported, ids, refusal, xlsx, zipped
from tests.support import CASES, FRIDAY, read

POLISH = FRIDAY.replace("Ola", "Łucja").replace("Marek", "Jędrek")


@pytest.mark.parametrize("path", sorted((CASES / "as-typed").iterdir()), ids=lambda path: path.name)
def test_each_file_as_typed_is_friday_night(path):
    (reading,) = read_path(path)
    assert game_id(reading.log) == FRIDAY_ID
    assert {one.code for one in reading.problems} <= {"encoding-guessed"}


@pytest.mark.parametrize("title", ["[]", '["Friday"]', "[Friday]", "<3", "Players, welcome"])
def test_a_title_does_not_make_a_text_another_format(title):
    assert ids(f"{title}\n{FRIDAY}") == [FRIDAY_ID]


def test_decomposed_accents():
    assert read(unicodedata.normalize("NFD", POLISH)) == read(POLISH)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "picture"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"%PDF-1.7\n", "PDF"),
        (b"{\\rtf1 players: A, B}", "plain text"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "xlsx"),
        (b"\x1f\x8b\x08", "Unpack"),
        (bytes(range(256)) * 9, "binary"),
        (bytes(500), "binary"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "office document"),
        (zipped({}), "no files"),
        (zipped({"a.txt": FRIDAY})[:-30], "cut short"),
        (zipped({"a.txt": FRIDAY}, zipfile.ZIP_BZIP2), "compression"),
        (FRIDAY.encode("utf-16")[:-1], "cut short"),
        (b'<?xml version="1.0"?>\n\n<office:document/>', "Save it as xlsx"),
        (b'<?xml version="1.0"?>\n<?mso-application progid="Excel.Sheet"?>', "Save it as xlsx"),
        (b"<notes><a/></notes>", "BoardGameGeek"),
        (b'{"a": 1}', "neither"),
        (b"[]", "no game"),
        (b'// mine\n{\n"players": []}', "comment"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_log_is_refused_in_words(data, words):
    assert words in refusal(data).message


def test_an_archive_is_read_file_by_file():
    files = {
        "games/a.json": FRIDAY,
        "games/photo.txt": b"\x89PNG",
        "__MACOSX/games/._a.json": b"\0\5",
        "games/.DS_Store": b"\0",
        "more.zip": zipped({"b": xlsx(GRID)}),
    }
    found = [
        (one.file, one.log and game_id(one.log)) for one in read_bytes(zipped(files), "all.zip")
    ]
    assert found == [
        ("all.zip/games/a.json", FRIDAY_ID),
        ("all.zip/games/photo.txt", None),
        ("all.zip/more.zip/b", FRIDAY_ID),
    ]


def test_a_folder_is_read_in_order_without_its_clutter(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    for name in ("b/two.csv", "a.txt", "~$a.xlsx", "Thumbs.db"):
        (tmp_path / name).write_text(FRIDAY)
    assert [one.file for one in read_path(tmp_path)] == [
        f"{tmp_path}/a.txt",
        f"{tmp_path}/b/two.csv",
    ]


def test_a_missing_path_and_an_empty_folder_are_refused(tmp_path):
    codes = [
        one.problems[0].code for path in (tmp_path / "no", tmp_path) for one in read_path(path)
    ]
    assert codes == ["unreadable", "empty-file"]


def test_pasted_cells_and_json_are_recognised():
    for data in (delimited(GRID, "\t"), exported([read(FRIDAY)], "json")):
        assert [game_id(one.log) for one in read_text(data.decode())] == [FRIDAY_ID]


@pytest.mark.parametrize("name", ["text", "csv", "json", "jsonl"])
def test_a_big_file_comes_in_pieces_that_another_process_can_read(name, tmp_path, monkeypatch):
    monkeypatch.setattr("analyzer.formats.containers.decoding.BLOCK", 5_000)
    (tmp_path / "big").write_bytes(data := exported([read(FRIDAY)] * 200, name))
    cut = [pickle.loads(pickle.dumps(piece)) for piece in pieces(tmp_path / "big")]
    readings = [reading for piece in cut for reading in piece.read()]
    assert len(cut) > 1
    assert [one.log for one in readings] == [read(FRIDAY)] * 200
    assert b"Marek" in data.split(b"\n")[readings[-1].log.lines["players"] - 1]
    assert len(list(pieces_of_stream(io.BytesIO(data)))) == len(cut)


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_where_blocks_end_makes_no_difference(size):
    text = f"{FRIDAY}winner: Ola\n\nA title\nplayers: A, B\nwinner: A\n{FRIDAY}"
    blocks = [text[at : at + size] for at in range(0, len(text), size)]
    assert list(split_games(blocks, Limits())) == list(split_games([text], Limits()))


@pytest.mark.parametrize(
    "data",
    [
        f"{FRIDAY}\nplayers: , Ada, Borys\n- winner: Ada\n",
        f"{FRIDAY}\n<!-- the second -->\nplayers: Ada, Borys\nwinner: Ada\n",
        f"{FRIDAY}\n[[Night two]]\n- players: Ada, Borys\nwinner: Ada\n",
        'players,", Ada, Borys"\n- winner,Ada\n',
    ],
    ids=range(4),
)
def test_the_text_kept_of_a_game_reads_alone_as_it_did_in_its_file(data):
    reading = list(read_bytes(data.encode()))[-1]
    assert reading.log.header.players == ("Ada", "Borys")
    assert read(reading.source) == reading.log


@pytest.mark.parametrize("form", [r"**\1:**", r"**\1**:", r"*\1:*", r"- **\1:**"])
def test_bold_keys_are_keys(form):
    assert ids(re.sub(r"(?m)^(\w+):", form, FRIDAY * 2)) == [FRIDAY_ID] * 2


def test_a_log_quoted_in_a_mail():
    assert ids(re.sub("(?m)^", "> ", FRIDAY)) == [FRIDAY_ID]


def test_a_game_whose_text_alone_would_pass_for_binary_is_kept_as_we_write_it():
    _, reading = read_bytes(f"{FRIDAY}\nA\x1cB\x1cC\x1cD\nplayers: A, B\nwinner: A\n".encode())
    assert reading.log.header.title == "A B C D"
    assert [one.log for one in read_bytes(reading.source.encode())] == [reading.log]
