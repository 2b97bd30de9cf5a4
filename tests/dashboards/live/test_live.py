"""The live link, on a private server."""

import logging
import re

import pytest
from playwright.sync_api import expect

from analyzer.service.recording import drafts
from dashboards.live import scene
from tests.dashboards.record.recorder import (
    PHONE,
    PLAYERS,
    Recorder,
    forgive_lost_connections,
    running,
)
from tests.support import FRIDAY, add, read

expect.set_options(timeout=30_000)


class Shared:
    """A recording of Ola's with a link, and a visitor who has no token."""

    def __init__(self, app, store, bearer, text=FRIDAY):
        self.app, self.store, self.bearer = app, store, bearer
        self.member, self.visitor = app.test_client(), app.test_client()
        self.draft = drafts.start(store, read(text).header, "ola").id
        self.recorder = f"/record/{self.draft}"
        self.link = self.share()

    def post(self, path, who="ola", **body):
        return self.member.post(self.recorder + path, headers=getattr(self.bearer, who), **body)

    def share(self):
        self.post("/live")
        page = self.member.get(f"{self.recorder}/live", headers=self.bearer.ola).text
        return re.search(r"/live/\w+", page.partition('id="address"')[2])[0]

    def tap(self, text):
        self.post("/taps", json={"taps": [{"id": text, "do": "act", "text": text}]})

    def finish(self):
        revision = drafts.load(self.store, self.draft).revision
        return self.post("/finish", data={"revision": revision}).location


@pytest.fixture
def shared(hosted, store, bearer):
    return Shared(hosted(private=True), store, bearer)


def chances(html):
    return [int(one) for one in re.findall(r">(\d+)%</span>", html)]


def test_a_viewer_gets_each_change_once_and_it_is_drawn_once(shared):
    before = shared.visitor.get(f"{shared.link}/scene").json
    assert shared.visitor.get(f"{shared.link}/scene?seen={before['tag']}").json == {}
    shared.tap("conquer Wreck Bay; gain 6")
    drawn = scene._draw.cache_info().misses
    after = [shared.visitor.get(f"{shared.link}/scene?seen={before['tag']}").json for _ in range(3)]
    assert scene._draw.cache_info().misses == drawn + 1 and after[0] == after[2]
    assert "Wreck Bay" in after[0]["html"].partition("latest first")[2]
    assert chances(after[0]["html"])[0] > chances(before["html"])[0]
    assert 98 <= sum(chances(after[0]["html"])) <= 102


def test_names_stay_text(hosted, store, bearer):
    shared = Shared(hosted(), store, bearer, 'players: "<b>x</b>", B\nsectors: Mines\nB: pass')
    shared.tap('buy "<i>y</i>"')
    page = shared.visitor.get(shared.link).text
    assert "&lt;b&gt;x" in page and "<b>x" not in page and "<i>y" not in page


def test_the_key_opens_that_game_alone_until_it_is_withdrawn(shared, store):
    (other,) = add(store, FRIDAY)
    shared.tap("conquer T1")
    assert shared.visitor.get(shared.recorder).status_code == 401
    game = shared.finish()
    assert shared.visitor.get(game).status_code == 401
    assert shared.visitor.get(shared.link).location == game
    assert {shared.visitor.get(game + one).status_code for one in ("", "/frames")} == {200}
    shared.visitor.set_cookie("tortuga_live", shared.link.rpartition("/")[2])
    for path in (f"/games/{other}", "/games", "/", f"{game}/history", f"/api{game}"):
        assert shared.visitor.get(path).status_code == 401, path
    assert "/live/withdraw" in shared.member.get("/record", headers=shared.bearer.ola).text
    shared.post("/live/withdraw")
    assert [shared.visitor.get(one).status_code for one in (shared.link, game)] == [404, 401]


def test_the_link_follows_a_correction_but_not_into_hiding(shared):
    shared.tap("conquer T1")
    game = shared.finish().rpartition("/")[2]
    ola = shared.bearer.ola
    new = shared.member.post(f"/api/games?replace={game}", data=FRIDAY, headers=ola)
    corrected = f"/games/{new.json['games'][0]['id']}"
    assert shared.visitor.get(shared.link, follow_redirects=True).request.path == corrected
    shared.member.post(f"{corrected}/retract", headers=ola)
    assert [shared.visitor.get(one).status_code for one in (shared.link, corrected)] == [404, 401]


def test_only_a_whole_and_current_key_shows_anything(shared):
    old = shared.link
    assert shared.share() == old
    shared.post("/live/withdraw")
    new = shared.share()
    altered = new[:-1] + ("0" if new[-1] != "0" else "1")
    for link in (old, altered, new[:-1], f"/live/{shared.draft}", f"{new}ż"):
        for answer in (shared.visitor.get(link), shared.visitor.get(f"{link}/scene")):
            assert answer.status_code == 404 and "Zosia" not in answer.text
    assert shared.visitor.get(new).status_code == 200
    shared.post("/discard")
    assert shared.visitor.get(new).status_code == 404 and shared.store.list_files("live") == []


def test_another_member_is_led_to_watch_and_may_not_share(shared):
    marek = shared.bearer.marek
    assert shared.member.get(shared.recorder, headers=marek).location == shared.link
    assert shared.link in shared.member.get("/record", headers=marek).text
    assert {shared.post(path, "marek").status_code for path in ("/live", "/live/withdraw")} == {403}
    shared.post("/live/withdraw")
    refused = shared.member.get(shared.recorder, headers=marek)
    assert refused.status_code == 403 and "Share live" in refused.text


def test_the_key_stays_out_of_the_log(shared, caplog):
    with caplog.at_level(logging.DEBUG, "dashboards.requests"):
        shared.visitor.get(shared.link)
    assert "/live/" in caplog.text and shared.link[-20:] not in caplog.text


def test_a_signed_out_phone_follows_an_undo_a_restart_and_the_finish(new_page, store, bearer):
    phone, viewer = Recorder(new_page(**PHONE, extra_http_headers=bearer.ola)), new_page(**PHONE)
    scores = viewer.locator("td.influence")

    def share():
        phone.tap(phone.page.get_by_role("button", name="Make a link"))
        viewer.goto(phone.page.locator("#address").inner_text())

    with running(store, private=True) as port:
        phone.start(f"http://127.0.0.1:{port}", PLAYERS)
        phone.tap(phone.page.get_by_role("link", name="Share live"))
        share()
        expect(scores).to_have_text(["0", "0", "0"])
        link = viewer.url
        viewer.goto(link[:-1] + ("0" if link[-1] != "0" else "1"))
        assert "Zosia" not in viewer.content()
        viewer.goto(link)
        phone.tap(phone.page.get_by_role("button", name="Withdraw it"))
        expect(viewer.get_by_role("heading", name="No game to watch")).to_be_visible()
        assert "Zosia" not in viewer.locator("body").text_content()
        share()
        phone.tap(phone.page.get_by_role("link", name="Back to the game"))
        phone.fly("T1")
        phone.press("Conquer T1")
        expect(scores).to_have_text(["1", "0", "0"])
        phone.press("Undo")
        expect(scores).to_have_text(["0", "0", "0"])
    expect(viewer.get_by_text("No connection")).to_be_visible()

    with running(store, port, private=True):
        phone.press("Redo")
        phone.end_turn()
        expect(viewer.get_by_role("heading", level=1).last).to_contain_text("Marek to play")
        expect(viewer.get_by_text("No connection")).to_be_hidden()
        phone.tap(phone.page.get_by_role("button", name="Finish"))
        phone.tap(phone.page.get_by_role("button", name="Store the game"))
        phone.page.wait_for_url("**/games/*")
        viewer.wait_for_url(phone.page.url)
        expect(viewer.get_by_role("heading", name="How it was won")).to_be_visible()
        viewer.wait_for_load_state("networkidle")
        for page in (phone.page, viewer):
            page.goto("about:blank")
            forgive_lost_connections(page)
    viewer.faults[:] = [one for one in viewer.faults if "status of 404" not in one]
