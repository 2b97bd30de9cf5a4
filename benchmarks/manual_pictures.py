"""Takes the screenshots of docs/start.md and docs/po-polsku.md again, of invented games.

Run it as `python -m benchmarks.manual_pictures`.
It needs Chromium. Set CHROMIUM to its path if Playwright's own is not installed.
"""

import json
import os
import shutil
import subprocess
import tempfile

from playwright.sync_api import Page, sync_playwright

from analyzer.words import say
from analyzer.words.language import language
from benchmarks.served import ROOT, TORTUGA, served
from dashboards.manual.manual_pages import FIRST_PAGES

DOCS = ROOT / "docs"
PHONE = {"width": 360, "height": 640}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
SCORES = {"Ola": 15, "Marek": 9, "Zosia": 12}


def take(page: Page, name: str) -> None:
    page.wait_for_timeout(500)  # for scripts to draw
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    code = page.get_attribute("html", "lang")
    name += "" if code == "en" else f"-{code}"
    page.screenshot(path=DOCS / f"{name}.png", animations="disabled")
    print(f"docs/{name}.png")


def name_players(page: Page) -> None:
    for seat, name in enumerate(SCORES):
        page.fill(f"[name=player{seat}]", name)


def noting_a_result(page: Page) -> None:
    page.goto("/record/result")
    name_players(page)
    for seat, score in enumerate(SCORES.values()):
        page.fill(f"[name=score{seat}]", str(score))
    page.select_option("[name='holds Wreck Bay']", "0")
    take(page, "start-result")


def tapping(page: Page) -> None:
    page.goto("/record")
    name_players(page)
    spoken = language(page.get_attribute("html", "lang"))
    page.get_by_role("button", name=spoken.render(say("Start recording"))).click()
    for target in ("[data-sector='Wreck Bay']", "button[data-text='conquer Wreck Bay']:visible"):
        page.wait_for_timeout(600)  # a quicker tap is taken for a bounce
        page.locator(target).first.click()
        page.wait_for_selector("#recorder[data-waiting='0']")
    take(page, "start-tapping")


def main() -> None:
    with tempfile.TemporaryDirectory() as store, sync_playwright() as playwright:
        report = subprocess.check_output(
            [*TORTUGA, "import", "logs/examples", "--json", "--store", store], cwd=ROOT
        )
        friday = json.loads(report)["games"][0]["id"]
        found = os.environ.get("CHROMIUM") or shutil.which("chromium")
        with (
            served(store) as server,
            playwright.chromium.launch(executable_path=found, args=QUIET) as browser,
        ):
            for code in FIRST_PAGES:
                page = browser.new_page(base_url=server.url, viewport=PHONE, locale=code)
                page.goto(f"/games/{friday}?turn=19")
                take(page, "start-replay")
                page.goto("/stats/sectors/wreck-bay?origin=example")
                take(page, "start-answer")
                page.goto("/standings?origin=example")
                take(page, "start-standings")
                noting_a_result(page)
                tapping(page)


if __name__ == "__main__":
    main()
