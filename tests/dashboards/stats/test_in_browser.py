"""The statistics in a real browser."""

import pytest

from analyzer.service.examples import add_examples
from tests.support import add


@pytest.fixture
def site(store, app, serve):
    add_examples(store)
    return serve(app)


def click_first_point(page, section):
    page.locator(section).scroll_into_view_if_needed()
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
    page.goto(serve(app) + "/players")
    ticks = page.locator(".chart-plot[data-drawn] .ytick")
    ticks.first.wait_for()
    assert ticks.all_text_contents() == ["%{y}", "<b>x</b>"]


def test_wide_tables_scroll_by_themselves_on_a_phone(new_page, site):
    page = new_page(viewport={"width": 360, "height": 740}, java_script_enabled=False)
    page.goto(site + "/stats/sectors/wreck-bay?origin=example&compare=played")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
