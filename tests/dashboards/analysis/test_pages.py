import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from analyzer.game.story.timeline import Timeline
from dashboards.web.context import site_of
from tests.support import add

AWKWARD = "<b>%{y}</b> & O'Neil"
GAME = f"""players: Ola, "{AWKWARD}"
sectors: Wreck Bay, Laboratory, System Shell, Mines
Ola: conquer T1
"{AWKWARD}": conquer Wreck Bay; gain 4
Ola: conquer Wreck Bay; gain 9
"{AWKWARD}": pass
Ola: gain 3
"""
SLOW = {"timeout": 600_000}


@pytest.fixture
def site(app, serve):
    yield serve(app)
    site_of(app).jobs.close(600)


def test_a_turning_point_is_a_jump_and_other_hands_follow_the_position(store, site, page):
    (game,) = add(store, GAME)
    page.goto(f"{site}/games/{game}")
    page.locator("#analysis .turning-points a", has_text="Turn 2").click()
    expect(page).to_have_url(re.compile("turn=2"), **SLOW)
    page.get_by_text("What if a sector were in other hands?").click()
    expect(page.locator("#other-hands .as-it-was")).to_contain_text(AWKWARD, **SLOW)
    page.locator("#analysis .turning-points a", has_text="Turn 3").click()
    expect(page.locator("#other-hands .as-it-was th")).to_contain_text("Ola", **SLOW)
    expect(page.locator("#other-hands")).to_contain_text("model's estimate")
    expect(page.locator("#what-if")).to_have_count(0)


def test_a_move_is_compared_from_the_replay(missed_win, keep, site, page):
    game, number = missed_win
    turn, action = Timeline(game).place_of(number - 1)
    address = f"{site}/games/{keep(game)}?turn={turn}&action={action + 1}"
    page.goto(address)
    expect(page.locator("#compared-move")).to_contain_text("End the turn", **SLOW)
    with page.expect_response(re.compile(r"/what-if\?")) as started:
        page.get_by_role("button", name="Compare this move").click()
    assert started.value.request.post_data_json == {"action": number}
    page.reload()
    expect(page.locator("#what-if-answer")).to_contain_text("better than “End the turn”", **SLOW)
    found = Axe().run(page, "#compare, #analysis")
    assert not found.violations_count, found.generate_report()
    page.goto(f"{address}&view=table")
    expect(page.locator("#what-if")).to_have_count(0)


def test_an_experiment_goes_from_the_form_to_its_result(store, sprint, site, page):
    store.add_pack(sprint, default=True)
    page.goto(f"{site}/experiments")
    page.get_by_label("The map with a sector").check()
    expect(page.get_by_label("The other sector")).to_be_hidden()
    page.get_by_label("Games of each kind").fill("30")
    page.get_by_label("Players").select_option("5")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("alert")).to_contain_text("all six special sectors", **SLOW)
    page.faults.clear()  # the browser reports the refusal's status
    page.get_by_label("Players").select_option("2")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("h1")).to_contain_text("The map with and without Wreck Bay", **SLOW)
    expect(page.locator("main")).to_contain_text("30 games of each kind")


def test_a_sectors_page_loads_its_swings_late(store, site, page):
    add(store, "origin: example\n" + GAME)
    page.goto(f"{site}/stats/sectors/wreck-bay")
    expect(page.locator("#swings")).to_contain_text("It was taken 2 times, not counting", **SLOW)
    expect(page.locator("#swings")).to_contain_text("invented example")


def test_a_turning_point_reads_one_way_only(store, client):
    name = "עמית"
    turns = f"Ola: conquer T1\n{name}: conquer T1; conquer T2; gain 9\nOla: gain 15"
    (game,) = add(store, f"players: Ola, {name}\nsectors: Wreck Bay\n{turns}")
    points = client.get(f"/api/games/{game}/analysis").json["turning_points"]
    (point,) = [one for one in points if one["turn"] == 2]
    assert point["player"] == name
    assert point["text"].startswith(f"\u2068{name}\u2069 conquers T2, takes T1 from Ola")
