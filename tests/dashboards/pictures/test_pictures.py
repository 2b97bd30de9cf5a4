import html
import re
import struct

import pytest

from dashboards.app import build_app
from dashboards.pictures import drawing, routes
from dashboards.web.settings import Settings
from tests.dashboards.league.club import CLUB
from tests.support import FRIDAY, add


@pytest.fixture
def texts(monkeypatch):
    """The texts of each whole picture that is drawn."""
    found, draw = [], drawing._drawn

    def watched(svg):
        if 'width="1200"' in svg:
            found.append([html.unescape(one) for one in re.findall(r"<text[^>]*>([^<]+)", svg)])
        return draw(svg)

    monkeypatch.setattr(drawing, "_drawn", watched)
    return found


def size_of(reply):
    assert reply.mimetype == "image/png" and reply.data.startswith(b"\x89PNG")
    return struct.unpack_from(">II", reply.data, 16)


def test_pages_name_their_picture_by_the_public_address(store):
    *_, result, _ = add(store, CLUB)
    (friday,) = add(store, FRIDAY)
    client = build_app(store.path, Settings(url="https://club.example")).test_client()
    for page, picture in {
        f"/games/{result}": f"/games/{result}/picture.png",
        f"/games/{friday}?turn=7": f"/games/{friday}/picture.png?turn=7",
        "/nights/2026-11-06": "/nights/2026-11-06/picture.png?",
        "/standings?tag=Liga": "/standings/picture.png?",
    }.items():
        (named,) = re.findall(
            r'og:image" content="https://club.example(.*?)"', client.get(page).text
        )
        assert named.startswith(picture) and ("tag=Liga" in named) == ("Liga" in page)
        assert size_of(client.get(html.unescape(named))) == (1200, 630)


def test_a_game_at_its_end_and_after_a_turn(client, store, texts):
    (game,) = add(store, FRIDAY)
    client.get(f"/games/{game}/picture.png")
    client.get(f"/games/{game}/picture.png?turn=12")
    assert texts[0][2:8] == ["Ola", "15", "Zosia", "12", "Marek", "9"]
    assert texts[1][1:8] == ["After turn 12 of 28", "Ola", "3", "Marek", "3", "Zosia", "3"]
    assert client.get(f"/games/{game}/picture.png?turn=29").status_code == 404
    assert client.get(f"/games/{game}/picture.png?turn=x").status_code == 400


def test_a_map_has_no_small_words_and_says_who_holds_wreck_bay(client, store, texts):
    (game,) = add(store, FRIDAY)
    for turn in (6, 7):
        client.get(f"/games/{game}/picture.png?turn={turn}")
    assert texts[1][8:] == ["Wreck Bay: Ola", "6 November 2026", "Tortuga 2199"]
    assert texts[0][8:] == texts[1][9:]


def test_a_picture_is_named_drawn_and_kept_in_the_readers_language(client, store, texts):
    add(store, CLUB)
    for code in ("pl", "en", "pl"):
        page = client.get("/nights/2026-11-06", headers={"Accept-Language": code}).text
        assert ("/nights/2026-11-06?lang=pl</pre>" in page) == (code == "pl")
        client.get(html.unescape(re.search(r'og:image" content="(.*?)"', page)[1]))
    assert [drawn[0] for drawn in texts] == [
        "Wieczór gier, 6 listopada 2026",
        "Game night, 6 November 2026",
    ]


def test_names_stay_text_and_a_long_one_is_cut(client, store, texts):
    tag, long = "<image href='x'/>", "W" * 100
    (game,) = add(store, f'players: "{tag}", {long}\norigin: example\nend: "{tag}" 15, {long} 3')
    assert size_of(client.get(f"/games/{game}/picture.png")) == (1200, 630)
    assert tag in texts[0] and "Invented example" in texts[0]
    assert re.fullmatch("W{10,20}…", texts[0][4])
    assert "<image" not in client.get(f"/games/{game}").text


def test_the_font_has_polish_letters():
    def drawn(letter):
        return drawing._drawn(
            f'<svg xmlns="http://www.w3.org/2000/svg"><text y="20">{letter}</text></svg>'
        )

    letters = "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ\U000f0000"  # no font has the last
    assert len(set(map(drawn, letters))) == len(letters)


def test_a_picture_is_drawn_once_until_the_store_changes(client, store, texts):
    first, *_ = add(store, CLUB)
    tag = client.get("/standings/picture.png").headers["ETag"]
    assert (
        client.get("/standings/picture.png?v=1", headers={"If-None-Match": tag}).status_code == 304
    )
    assert len(texts) == 1
    store.retract(first)
    assert client.get("/standings/picture.png").headers["ETag"] != tag


def test_drawing_counts_as_costly_work_and_obeys_a_private_server(store):
    (game,) = add(store, FRIDAY)
    routes._picture.cache_clear()
    client = build_app(store.path, Settings(auth=True, work_rate=2)).test_client()
    asked = [client.get(f"/games/{game}/picture.png?turn={turn}") for turn in (1, 2, 1, 3)]
    assert [reply.status_code for reply in asked] == [200, 200, 200, 429]
    private = build_app(store.path, Settings(private=True)).test_client()
    for page in (f"/games/{game}", "/nights/2026-11-06", "/standings"):
        assert private.get(f"{page}/picture.png").status_code == 401
