"""The product's main road, against any running server that has no played game yet."""

import re

from playwright.sync_api import expect

PATIENCE = {"timeout": 60_000}


def paste_step_and_count(page, address, friday_night):
    """Pastes the game, steps to turn 7, and finds it counted on the Wreck Bay page."""
    page.goto(f"{address}/upload")
    page.get_by_label("Type or paste a log").fill(friday_night)
    page.get_by_role("button", name="Check", exact=True).click()
    page.get_by_role("button", name="Store the game").click()
    page.wait_for_url("**/games/*")

    page.locator("[data-move=first]").click()
    for turn in range(1, 8):
        page.get_by_role("link", name="Next turn").click()
        expect(page).to_have_url(re.compile(rf"[?&]turn={turn}$"), **PATIENCE)
    bay = page.locator("[data-sector='Wreck Bay']")
    expect(bay.locator(".control.seat-0")).to_have_count(1, **PATIENCE)
    expect(page.locator("[data-slot=score-0]")).to_contain_text("3", **PATIENCE)

    page.get_by_role("link", name="Statistics").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Wreck Bay", **PATIENCE)
    expect(page.locator("main")).to_contain_text("Counted: 1 table log", **PATIENCE)
    figures = page.request.get(f"{address}/api/stats/sectors/wreck-bay").json()
    assert (figures["games"], figures["winner_held"]["count"]) == (1, 1)
