import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from analyzer.analysis.play_on.opponents import OPPONENTS
from analyzer.sim.bots import BOTS
from dashboards.web.context import site_of
from tests.bot_games import pack_with
from tests.support import FRIDAY, add

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "reduced_motion": "reduce"}
NAME = "<b>%(name)s{0}"

expect.set_options(timeout=120_000)


@pytest.fixture
def site(app, serve):
    yield serve(app)
    site_of(app).jobs.close(600)


class Bully:
    """Plays its hand and attacks whoever is near. Otherwise it is the conqueror."""

    def __init__(self, dice):
        self.usual = BOTS["conqueror"](dice)

    def choose(self, sight, actions):
        eager = [one for verb in ("challenge", "play") for one in actions if one.verb == verb]
        return eager[0] if eager else self.usual.choose(sight, actions)


@pytest.fixture
def short_brawl(store, monkeypatch):
    store.add_pack(pack_with("brawl", winning_influence=4, fight_reward=2), default=True)
    monkeypatch.setitem(OPPONENTS, "middling", Bully)
    monkeypatch.setattr("analyzer.service.play.seating.secrets.randbits", lambda bits: 1)


def tap(page, button):
    button.tap()
    page.wait_for_selector("#play:not([data-busy])")


def fits_and_passes_axe(page):
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()


def test_a_whole_game_on_a_phone_through_a_fight_and_a_reload_to_its_review(
    new_page, site, short_brawl, monkeypatch
):
    page = new_page(**PHONE)
    page.add_init_script("IntersectionObserver.prototype.observe = () => {}")
    page.goto(f"{site}/play")
    page.get_by_label("Name of player 1").fill(NAME)
    fits_and_passes_axe(page)
    page.get_by_role("button", name="Start the game").tap()
    question, button = page.locator("#question"), lambda name: page.get_by_role("button", name=name)
    expect(question).to_have_text(f"{NAME}, it is your turn.")
    expect(button("End the turn")).to_be_in_viewport(ratio=1)

    tap(page, button("Play all resource cards"))
    fits_and_passes_axe(page)
    page.locator('g[data-sector="T1"] .hex').tap(force=True)
    expect(page.locator(".caption")).to_contain_text("flies to T1")
    tap(page, button("Undo"))
    expect(page.locator(".play-story")).not_to_contain_text("flies")

    page.get_by_label("Bots’ pace").select_option("2000")
    button("End the turn").tap()
    expect(page.locator(".caption")).to_contain_text("Middling bot")
    tap(page, button("Skip to my move"))
    page.get_by_label("Bots’ pace").select_option("0")

    fights = 0
    while "wins" not in question.text_content():
        if "attacks you" in question.text_content():
            fights += 1
            page.reload()
            expect(page.locator(".purse")).to_contain_text("Your strength")
            tap(page, button(re.compile("^Commit (?!no)")).first)
        tap(page, page.locator(".ending").or_(page.locator(".play-card:enabled")).last)
    assert fights

    page.get_by_role("link", name="Replay and review it").tap()
    expect(page.locator(".game-head")).to_contain_text("practice")
    monkeypatch.setattr("dashboards.analysis.what_if_routes.PLAYOUTS", 30)
    # One move each is kept for the full count, since what a review finds is tested elsewhere.
    monkeypatch.setattr("analyzer.analysis.what_if.review._SIFTINGS", ((1, 1),))
    button("Review this game").tap()
    expect(page.locator("#review-answer")).to_contain_text(NAME, timeout=600_000)


def test_the_browser_is_sent_only_the_cards_of_whoever_holds_it(new_page, site, client):
    players = [{"name": "Ola"}, {"name": "Marek"}, {"bot": "hunter"}]
    game = client.post("/api/play", json={"players": players, "seed": 1}).json["id"]
    page = new_page(**PHONE)
    page.goto(f"{site}/play/{game}")
    page.get_by_label("Bots’ pace").select_option("0")
    hands = page.locator(".player-panel .cards", has_text="Hand")
    for holder in ("Ola", None, "Marek", None, "Ola"):
        with page.expect_response(re.compile("/api/play/")) as answer:
            tap(page, page.get_by_role("button", name="I am" if holder else "End the turn"))
        cards = answer.value.json()["state"]["cards"]["players"]
        sent = [one["name"] for one in cards if set(one["hand"] + one["deck"]) != {"?"}]
        drawn = [
            one["name"] for at, one in enumerate(cards) if hands.nth(at).locator(".face").count()
        ]
        assert sent == drawn == ([holder] if holder else [])


def test_play_goes_on_from_a_table_log_and_a_stale_tap_changes_nothing(
    new_page, site, client, store
):
    page = new_page(**PHONE)
    page.add_init_script("IntersectionObserver.prototype.observe = () => {}")
    page.goto(f"{site}/games/{add(store, FRIDAY)[0]}?turn=25")
    page.get_by_role("link", name="Play from here").tap()
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator(".invented").first).to_contain_text("dealt at random")
    expect(page.locator("#question")).to_have_text("Marek, it is your turn.")

    address = "/api" + page.evaluate("location.pathname")
    elsewhere = client.post(address, json={"choice": client.get(address).json["choices"][0]["id"]})
    tap(page, page.get_by_role("button", name="End the turn"))
    expect(page.get_by_role("alert")).to_contain_text("nothing has changed")
    page.faults.clear()  # the browser reports the refusal's status
    assert client.get(address).json == elsewhere.json

    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(".hinted")).to_have_count(1)


def test_without_scripts_a_choice_loads_the_next_page(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site}/play")
    page.get_by_role("button", name="Start the game").click()
    expect(page.get_by_role("alert")).to_have_text("Player 1 needs a name.")
    page.faults.clear()
    page.get_by_label("Name of player 1").fill("Ola")
    page.get_by_role("button", name="Start the game").click()
    page.get_by_role("button", name="End the turn").click()
    expect(page.locator(".play-story")).to_contain_text("Middling bot")
