"""The statistics in a real browser."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from analyzer.service.examples import add_examples
from tests.stats.club import club_logs
from tests.support import add


@pytest.fixture
def site(store, app, serve):
    add_examples(store)
    return serve(app)


def click_first_point(page, section):
    if page.locator(section).get_attribute("open") is None:
        page.locator(f"{section} > summary").click()
    page.locator(f"{section} .chart").scroll_into_view_if_needed()
    point = page.locator(f"{section} .chart-plot[data-drawn] .point").first
    point.scroll_into_view_if_needed()
    box = point.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.locator(f"{section} .chart-plot.picks").wait_for()
    page.mouse.click(x, y)
    page.wait_for_url("**/stats/games?*")


@pytest.mark.parametrize(
    ("path", "section", "title"),
    [
        (
            "/stats/sectors/wreck-bay",
            "#beside",
            "Games in which Wreck Bay was the margin of victory",
        ),
        ("/explore?measure=length&dimension=players", "#explore", "Games behind “Player count: 2”"),
    ],
)
def test_from_a_chart_to_its_games_to_a_replay(page, site, path, section, title):
    page.goto(site + path)
    click_first_point(page, section)
    assert page.locator("h1").inner_text() == title and "origin=example" in page.url
    page.locator("table.games tbody tr:not(:has-text('result only')) th a").first.click()
    page.locator("#replay .board").first.wait_for()
    assert "/games/" in page.url


def test_a_name_in_a_chart_stays_text(page, store, app, serve):
    add(store, 'players: "<b>x</b>", "%{y}"\nwinner: "%{y}"\n')
    page.goto(serve(app) + "/explore")
    assert page.locator(".picture .name").all_text_contents() == ["%{y}", "<b>x</b>"]
    page.locator("#explore .chart").scroll_into_view_if_needed()
    ticks = page.locator(".chart-plot[data-drawn] .ytick")
    ticks.first.wait_for()
    assert ticks.all_text_contents() == ["%{y}", "<b>x</b>"]


def test_wide_tables_scroll_by_themselves_on_a_phone(new_page, site):
    page = new_page(viewport={"width": 360, "height": 740}, java_script_enabled=False)
    page.goto(site + "/stats/sectors/wreck-bay?origin=example&compare=played")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def bottom(element):
    box = element.bounding_box()
    return box["y"] + box["height"]


def test_a_clubs_first_phone_screen_answers_and_its_tables_conclude(new_page, store, app, serve):
    add(store, club_logs())
    page, site = (
        new_page(viewport={"width": 375, "height": 667}, java_script_enabled=False),
        serve(app),
    )
    topics = ("sectors/wreck-bay", "sectors", "cards", "openings", "strategies", "seats")
    for path in (*[f"/stats/{one}" for one in topics], "/players", "/players/Ola", "/explore"):
        page.goto(site + path)
        assert "may be luck" in page.locator(".certainty").inner_text(), path
        assert bottom(page.locator(".picture ul")) < 667, path
        words = page.locator("main").inner_text()
        assert len(words.split()) <= 1400 / 3 and words.count("95%") <= 2, path
        page.evaluate(
            "document.querySelectorAll('details.stat').forEach((one) => (one.open = true))"
        )
        edges = page.evaluate(
            "[...document.querySelectorAll('.figures td:nth-child(2)')]"
            ".map((cell) => cell.getBoundingClientRect().right)"
        )
        assert 0 < max(edges) <= 375, path


def test_long_labels_in_a_chart_do_not_overprint(new_page, site):
    page = new_page(viewport={"width": 375, "height": 667})
    page.goto(site + "/explore?measure=games&dimension=opening")
    page.locator("#explore .chart").scroll_into_view_if_needed()
    ticks = page.locator(".chart-plot[data-drawn] .ytick text")
    ticks.first.wait_for()
    boxes = sorted((one.bounding_box()["y"], bottom(one)) for one in ticks.all())
    assert len(boxes) > 3 and all(upper[1] <= lower[0] for upper, lower in pairwise(boxes))


def test_an_sql_error_is_on_a_phones_screen(new_page, site):
    page = new_page(viewport={"width": 375, "height": 667})
    page.goto(site + "/sql")
    page.fill("#query", "SELECT\n" * 30 + "nothing")
    page.locator("#sql-form button.primary").click()
    expect(page.locator("#problem")).to_be_in_viewport(ratio=0.9)
    page.faults[:] = [fault for fault in page.faults if "status of 400" not in fault]
