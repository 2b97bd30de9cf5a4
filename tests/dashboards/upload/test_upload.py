"""The upload page as a browser without scripts uses it, and `POST /api/games`."""

import html
import json
import re
from io import BytesIO
from threading import Event
from zipfile import ZipFile

import pytest

from analyzer.formats import read_bytes
from benchmarks.sample_files import bgg, bgg_play
from dashboards.jobs import starting as jobs
from dashboards.upload import routes as upload
from dashboards.upload import waiting
from tests.support import CASES, FRIDAY, add, play

MISTYPED = FRIDAY.replace("Ola: conquer; take", "Olla: conquer; take")
GRID = (CASES / "as-typed" / "grid.csv").read_bytes()


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    monkeypatch.setattr(upload, "_PATIENCE_SECONDS", 120)


def send(client, *files, **fields):
    fields["file"] = [(BytesIO(data), name) for name, data in files]
    return client.post("/upload", data=fields, follow_redirects=True)


def field(page):
    return html.unescape(re.search("<textarea[^>]*>\n(.*)</textarea>", page.text, re.DOTALL)[1])


def values(page, name):
    return [
        html.unescape(one) for one in re.findall(f'name="{name}" value="(.*?)"', page.text, re.S)
    ]


@pytest.mark.parametrize(
    "kind",
    ["application/x-www-form-urlencoded", "text/plain", "application/json", "multipart/form-data"],
)
def test_a_raw_body_is_read_whatever_its_content_type(client, kind):
    answer = client.post("/api/games", data=FRIDAY, content_type=kind)
    assert (answer.status_code, answer.json["games"][0]["status"]) == (201, "stored")


def test_the_status_of_an_upload(client, store):
    assert client.post("/api/games?check=1", data=FRIDAY).status_code == 200
    assert store.is_empty
    files = [(BytesIO(MISTYPED.encode()), "a.txt"), (BytesIO(GRID), "b.txt")]
    answer = client.post("/api/games", data={"file": files})
    refused, stored = answer.json["games"]
    assert (answer.status_code, stored["status"]) == (422, "stored")
    assert (refused["file"], refused["id"], refused["problems"][0]["line"]) == ("a.txt", None, 10)
    assert client.post("/api/games", data=FRIDAY).status_code == 200
    assert client.post("/api/games", data=b"").status_code == 422
    answer = client.post("/api/games", data={"log": (BytesIO(GRID), "b.csv")})
    assert (answer.status_code, answer.json["error"]["code"]) == (400, "no-file")


def test_a_long_report_arrives_whole(client):
    with client.post("/api/games", data="players: Ola\n\n" * 3000) as answer:
        assert len(answer.data) > 2**20
        assert (answer.status_code, len(answer.json["games"])) == (422, 3000)


def test_a_check_previews_and_stores_nothing(client, store):
    page = send(client, text=FRIDAY, do="check")
    assert "Store the game" in page.text and "28 turns" in page.text
    assert store.is_empty
    stored = send(client, text=field(page), do="store", checked=values(page, "checked"))
    assert stored.request.path.startswith("/games/")


def test_check_and_store_shows_the_warnings_that_check_would(client, store):
    warnings = send(client, text=FRIDAY, do="check").text.count("<b>Warning")
    page = send(client, text=FRIDAY, do="store")
    assert page.text.count("<b>Warning") == warnings > 0
    assert not store.is_empty


def test_a_refused_text_is_kept_and_its_suggestion_repairs_it(client, store):
    typed = "\n" + MISTYPED.replace("game: Friday night", "game: </textarea><b>x")
    page = send(client, text=typed.replace("\n", "\r\n"), do="store")
    assert (field(page), store.is_empty) == (typed, True)
    assert 'data-line="11"' in page.text and "<mark>Olla</mark>" in page.text
    page = send(client, text=field(page), fix=values(page, "fix")[0])
    assert field(page) == typed.replace("Olla", "Ola")
    assert "Store the game" in page.text


def test_a_suggestion_goes_to_the_action_at_fault_and_never_to_an_edited_line(client):
    typed = FRIDAY.replace("sabotage Zosia; attack Marek won", "sabotage Marek; attack Marek")
    fix = values(send(client, text=typed), "fix")[0]
    assert "sabotage Marek; attack Marek won;" in field(send(client, text=typed, fix=fix))
    assert field(send(client, text="\n" + typed, fix=fix)) == "\n" + typed


def test_a_text_file_opens_in_the_field_and_gives_way_to_the_next_unless_edited(client):
    page = send(client, ("a.txt", MISTYPED.encode("utf-16")))
    (loaded,) = values(page, "loaded")
    assert field(page) == MISTYPED
    assert field(send(client, ("a.txt", FRIDAY.encode()), text=MISTYPED, loaded=loaded)) == FRIDAY
    edited = MISTYPED + "# mine"
    assert field(send(client, ("a.txt", FRIDAY.encode()), text=edited, loaded=loaded)) == edited


def test_a_checked_batch_is_stored_without_being_sent_again(client, store):
    with ZipFile(data := BytesIO(), "w") as archive:
        archive.writestr("grid.csv", GRID)
        archive.writestr("typo.txt", MISTYPED)
        archive.writestr("photo.jpg", b"\xff\xd8\xff\xe0")
    page = send(client, ("all.zip", data.getvalue()))
    assert "1 valid, 2 refused" in page.text and "a picture" in page.text and store.is_empty
    page = send(client, held=values(page, "held")[0], do="store")
    assert "1 stored, 2 refused" in page.text and store.games()[0] == 1
    assert MISTYPED.strip() in [text.strip() for text in values(page, "text")]


def test_a_checked_file_is_its_senders_alone_and_expires(club, monkeypatch):
    (held,) = values(send(club["ola"], ("grid.csv", GRID)), "held")
    assert "Choose it again" in send(club["marek"], held=held, do="store").text
    monkeypatch.setattr(waiting, "KEPT_SECONDS", -1)
    page = send(club["ola"], held=held, text="my notes", do="store")
    assert "Choose it again" in page.text and field(page) == "my notes"


def test_the_rest_of_an_apps_export_is_never_shown(client):
    export = {
        "games": [{"id": 1, "name": "Tortuga 2199", "bggId": 265017}, {"id": 2, "name": "Secret"}],
        "players": [
            {"id": 1, "name": "Ola"},
            {"id": 2, "name": "Marek"},
            {"id": 3, "name": "Secret"},
        ],
        "plays": [
            {
                "gameRefId": game,
                "playerScores": [{"playerRefId": 1, "winner": True}, {"playerRefId": 1 + game}],
            }
            for game in (1, 2)
        ],
    }
    page = send(client, ("export.json", json.dumps(export).encode()))
    assert "1 valid" in page.text and "Secret" not in page.text


def test_long_work_shows_its_progress_and_then_its_report(app, client, monkeypatch):
    go_on, run = Event(), upload._run
    monkeypatch.setattr(upload, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(upload, "_run", lambda *how: go_on.wait(120) and run(*how))
    page = send(client, ("grid.csv", GRID))
    go_on.set()
    assert "<progress" in page.text and 'http-equiv="refresh"' in page.text
    with app.app_context():
        job = jobs.get(page.request.path.rpartition("/")[2])
    assert job.wait(120) and job.done > 0
    assert "1 valid" in client.get(page.request.path).text


def test_the_same_date_and_players_offer_a_replacement(client, store):
    (old,) = add(store, FRIDAY)
    page = send(client, text=FRIDAY.replace("Smuggler", "Tug"), do="store")
    assert store.games()[0] == 2
    action = re.search('formaction="(.*?)"', page.text)[1]
    client.post(action, data={"text": values(page, "text")[0], "do": "store"})
    assert [game.id for game in store.stored_games()] == [store.game(old).replaced_by]


def test_the_guide_holds_a_valid_game(client):
    example = re.search('"guide-example">(.*?)</pre>', client.get("/upload").text, re.DOTALL)[1]
    assert play(example).result.winners == (0,)


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_the_blank_spreadsheet_is_one_that_we_read(client, kind):
    with client.get(f"/upload/blank.{kind}") as answer:
        (reading,) = read_bytes(answer.data)
    assert "players" in " ".join(problem.message for problem in reading.problems)


def test_skipped_plays_stand_together_after_the_games(client):
    empty = [bgg_play(about=f'id="{day}" date="2026-01-0{day}"') for day in range(1, 6)]
    whole = bgg_play('name="Ola" win="1"', 'name="Marek" win="0"')
    page = send(client, ("plays.xml", bgg(*empty, whole)), do="check")
    games, reasons = page.text.split("Why 5 were skipped")
    assert re.findall('data-status="(.*?)"', games) == ["valid"]
    assert reasons.count("It lists no players") == 5


def test_a_problem_in_a_spreadsheet_is_marked_in_its_row(client):
    page = send(client, ("grid.csv", GRID.replace(b"Cutter; conquer T4", b"Cutter; conqer T4")))
    assert "Error, row 8:" in page.text
    assert "Zosia: buy Cutter; <mark>conqer</mark> T4" in page.text


def test_storing_a_checked_file_twice_says_that_it_is_stored(client, store):
    (held,) = values(send(client, ("grid.csv", GRID)), "held")
    send(client, held=held, do="store")
    assert "1 already stored" in send(client, held=held, do="store").text
    assert store.games()[0] == 1


def test_a_guessed_encoding_is_chosen_again_without_sending_the_file(client):
    data = "players: Ola, Jaś\nwinner: Ola\n".encode("mac-latin2")
    guessed = send(client, ("old.txt", data))
    assert "does not say its encoding" in guessed.text and "<details open>" in guessed.text
    chosen = send(client, held=values(guessed, "held")[0], encoding="mac-latin2")
    assert "Jaś" in chosen.text and "does not say" not in chosen.text
    assert 'value="mac-latin2" selected' in chosen.text
    (game,) = client.post("/api/games?encoding=mac-latin2", data=data).json["games"]
    assert game["players"] == ["Ola", "Jaś"]


def test_a_name_corrected_on_the_players_line_is_so_throughout(client):
    named = values(send(client, text=FRIDAY, do="check"), "named")
    page = send(client, text=FRIDAY.replace("Ola, Marek,", "Ola, Marcin,", 1), named=named)
    assert "Store the game" in page.text and "Marek is now Marcin" in page.text
    assert "Marek" not in field(page) and "attack Marcin won" in field(page)


def test_storing_says_which_records_were_broken(client):
    sheet = "Date,Iga,Radek\n2026-03-06,15,11\n"
    assert client.post("/api/games", data=sheet).json["records"] == []
    answer = client.post("/api/games", data=f"{sheet}2026-03-13,14,17\n").json
    assert [(one["key"], one["value"], one["game"]) for one in answer["records"]] == [
        ("highest_score", 17, answer["games"][1]["id"])
    ]
    for text, score in ((f"{sheet}2026-03-20,18,16", 18), ("Iga,Radek\n17,19", 19)):
        assert f"Highest score: {score} influence" in send(client, text=text, do="store").text


def test_dates_are_asked_about_once_for_a_file(client, store):
    page = send(client, ("a.csv", b"Date,Iga,Radek\n3/6/2026,15,11\n4/6/2026,9,15\n"), do="store")
    assert page.text.count("can be read in more than one way") == 1 and store.is_empty
    assert "We need an answer" in page.text
    send(client, held=values(page, "held"), dates="month-first", do="store")
    assert sorted(game.log.header.date.month for game in store.stored_games()) == [3, 4]


def test_a_corrected_row_replaces_its_game_if_the_box_is_ticked(client, store):
    sheet = b"Date,Iga,Radek\n2026-03-06,15,11\n2026-03-13,9,15\n"
    send(client, ("a.csv", sheet), do="store")
    page = send(client, ("a.csv", sheet.replace(b"11", b"12")), do="check")
    assert "Let 1 corrected row replace" in page.text
    page = send(client, held=values(page, "held"), update="1", do="store")
    assert "1 updated, 1 already stored" in page.text and store.games()[0] == 2


def test_a_text_file_with_no_last_line_end_opens_in_the_field_too(client):
    assert field(send(client, ("a.txt", MISTYPED.rstrip().encode()))) == MISTYPED.rstrip()
