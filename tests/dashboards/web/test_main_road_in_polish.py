"""Record, upload, replay and statistics, on a phone whose browser asks for Polish."""

import re

from playwright.sync_api import expect

from tests.dashboards.main_road import PATIENCE
from tests.dashboards.record.recorder import PHONE, Recorder

# Invented.
NOTES = """gracze: Kasia, Łukasz
sektory: Zatoka Wraków, Laboratorium, Powłoka Systemowa, Kopalnie
Kasia: podbiła Zatokę Wraków
Łukasz: poleciał do Powłoki i kupił Dryfujące miny
koniec: Kasia 15, Łukasz 9
"""


def test_the_main_road_in_polish(new_page, app, serve):
    address, page = serve(app), new_page(**PHONE, locale="pl-PL")
    phone = Recorder(page)
    page.goto(f"{address}/record")
    for seat, name in enumerate(["Kasia", "Łukasz"], 1):
        page.get_by_role("combobox", name=f"Gracz {seat}").fill(name)
    page.get_by_role("button", name="Zacznij notować").tap()
    phone.settle()
    phone.fly("Wreck Bay")
    phone.press("Podbij Zatokę Wraków")
    phone.end_turn()
    phone.tap(page.get_by_role("button", name="Zakończ", exact=True))
    phone.tap(page.get_by_role("button", name="Zapisz partię"))
    page.wait_for_url("**/games/*")

    page.goto(f"{address}/upload")
    page.get_by_label("Wpisz albo wklej zapis").fill(NOTES)
    page.get_by_role("button", name="Sprawdź", exact=True).tap()
    page.get_by_role("button", name="Zapisz partię").tap()
    page.wait_for_url("**/games/*")
    page.locator("[data-move=first]").tap()
    page.get_by_role("link", name="Następna tura").tap()
    expect(page).to_have_url(re.compile(r"[?&]turn=1$"), **PATIENCE)
    expect(page.locator("main")).to_contain_text("podbija Zatokę Wraków", **PATIENCE)

    page.get_by_role("link", name="Statystyki").tap()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Wraków", **PATIENCE)
    # The recorded game ended early, and so is left out.
    expect(page.locator("main")).to_contain_text("Policzone: 1 zapis ze stołu", **PATIENCE)

    page.get_by_role("link", name="EN: English").tap()
    page.get_by_role("link", name="Games", exact=True).first.tap()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Games", **PATIENCE)
