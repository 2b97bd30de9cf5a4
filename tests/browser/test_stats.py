"""The statistics in a real browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe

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
    page.locator("#replay .board").wait_for()
    assert "/games/" in page.url


def test_a_name_in_a_chart_stays_text(page, store, app, serve):
    add(store, 'players: "<b>x</b>", "%{y}"\nwinner: "%{y}"\n')
    page.goto(serve(app) + "/players")
    ticks = page.locator(".chart-plot[data-drawn] .ytick")
    ticks.first.wait_for()
    assert ticks.all_text_contents() == ["%{y}", "<b>x</b>"]


@pytest.mark.parametrize(
    ("path", "scheme"),
    [
        ("/stats/sectors/wreck-bay", "light"),
        ("/stats/sectors?origin=example&compare=played", "dark"),
        ("/stats/cards", "light"),
        ("/stats/openings", "dark"),
        ("/players/Ola", "light"),
        ("/explore", "dark"),
        ("/stats/games?origin=example", "light"),
    ],
)
def test_a_page_fits_a_phone_and_passes_axe(new_page, site, path, scheme):
    page = new_page(viewport={"width": 360, "height": 740}, color_scheme=scheme)
    page.goto(site + path)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()
