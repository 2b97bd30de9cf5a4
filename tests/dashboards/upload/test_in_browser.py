"""The upload page, in a real browser."""

import re

from playwright.sync_api import expect

from analyzer.service.examples import add_examples
from tests.dashboards.main_road import PATIENCE, paste_step_and_count
from tests.formats.score_tables.tables import told
from tests.support import CASES, FRIDAY, add

MISTYPED = FRIDAY.replace("Ola: conquer; take", "Olla: conquer; take")

DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "friday.txt"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_paste_step_to_turn_7_and_find_it_counted(page, app, serve, store):
    add_examples(store)
    paste_step_and_count(page, serve(app), FRIDAY)


def test_a_dropped_file_has_its_line_marked_and_a_click_repairs_it(page, app, serve):
    page.goto(f"{serve(app)}/upload")
    page.evaluate(DROP, MISTYPED)
    expect(page.locator(".backdrop .error")).to_have_text("Olla: conquer; take mineral", **PATIENCE)
    page.get_by_role("button", name="Write Ola").click()
    expect(page.get_by_role("button", name="Store the game")).to_be_visible(**PATIENCE)
    expect(page.get_by_label("Type or paste a log")).to_have_value(FRIDAY)


def test_a_spreadsheet_is_checked_and_stored_without_javascript(new_page, app, serve, store):
    page = new_page(java_script_enabled=False)
    page.goto(f"{serve(app)}/upload")
    page.locator("#file").set_input_files(CASES / "as-typed" / "grid.csv")
    page.get_by_role("button", name="Check", exact=True).click()
    page.get_by_role("button", name="Store the game").click()
    page.wait_for_url("**/games/*")
    assert store.games()[0] == 1


def test_the_sheet_prints_on_one_page(page, app, serve):
    page.goto(f"{serve(app)}/upload/sheet?players=5")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def checked_beside_friday(page, address, store, text):
    add(store, FRIDAY)
    page.goto(f"{address}/upload")
    page.get_by_label("Type or paste a log").fill(text)
    page.get_by_role("button", name="Check", exact=True).click()
    expect(replacing := page.get_by_role("button", name="Replace")).to_be_visible(**PATIENCE)
    return replacing


def test_replacing_takes_what_was_typed_since_the_check(page, app, serve, store):
    replacing = checked_beside_friday(page, serve(app), store, FRIDAY.replace("Smuggler", "Tgu"))
    page.get_by_label("Type or paste a log").fill(FRIDAY.replace("Smuggler", "Tug"))
    replacing.click()
    page.wait_for_url("**/games/*")
    assert ["buy Tug" in game.source for game in store.stored_games()] == [True]


def test_replacing_one_game_of_two_loses_neither_the_other_nor_an_edit(page, app, serve, store):
    text = f"{FRIDAY.replace('Smuggler', 'Tug')}\nplayers: Ada, Borys\nwinner: Ada\n"
    replacing = checked_beside_friday(page, serve(app), store, text)
    page.get_by_label("Type or paste a log").fill(text.replace("Tug", "Barge"))
    expect(replacing).to_be_disabled(**PATIENCE)
    page.get_by_label("Type or paste a log").fill(text)
    with page.expect_popup() as tab:
        replacing.click()
    expect(tab.value.get_by_text("The correction is stored")).to_be_visible(**PATIENCE)
    page.get_by_role("button", name="Store 2 games").click()
    expect(page.get_by_text("1 stored, 1 already stored")).to_be_visible(**PATIENCE)
    assert store.games()[0] == 2


def test_an_edit_made_before_the_script_came_is_guarded_too(page, app, serve, store):
    add(store, FRIDAY)
    text = f"{FRIDAY.replace('Smuggler', 'Tug')}\nplayers: Ada, Borys\nwinner: Ada\n"
    page.goto(f"{serve(app)}/upload")
    page.get_by_label("Type or paste a log").fill(text)
    held = []
    page.route("**/upload.js*", lambda route: held.append(route))
    page.get_by_role("button", name="Check", exact=True).click()
    expect(replacing := page.get_by_role("button", name="Replace")).to_be_enabled(**PATIENCE)
    page.get_by_label("Type or paste a log").fill(text.replace("Tug", "Barge"))
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(replacing).to_be_disabled(**PATIENCE)


def choose(page, address, text):
    page.goto(f"{address}/upload")
    sheet = {"name": "season.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("#file").set_input_files(sheet)


def test_unclear_headings_are_asked_about_once(page, app, serve, store):
    address, sheet = serve(app), "When,Iga,Radek,Champ\n2026-03-06,15,15,Radek\n"
    choose(page, address, sheet)
    page.get_by_label("Champ").select_option(label="The winner's name", **PATIENCE)
    assert store.is_empty
    page.get_by_role("button", name="Read it this way").click()
    page.get_by_role("button", name="Store the game").click(**PATIENCE)
    page.wait_for_url("**/games/*")

    choose(page, address, f"{sheet}2026-03-13,16,16,Iga\n")
    page.get_by_role("button", name="Store the game").click(**PATIENCE)
    expect(page.get_by_role("heading", name="1 stored, 1 already stored")).to_be_visible(**PATIENCE)
    assert sorted(told(game.log) for game in store.stored_games()) == [
        "2026-03-06 Iga 15, Radek 15*",
        "2026-03-13 Iga 16*, Radek 16",
    ]


def test_typed_text_survives_a_reload_until_it_is_stored(page, app, serve):
    address, text = serve(app), "players: Ada, Borys\nwinner: Ada\n"
    page.goto(f"{address}/upload")
    page.get_by_label("Type or paste a log").fill(text)
    page.reload()
    expect(page.get_by_label("Type or paste a log")).to_have_value(text)
    page.get_by_role("button", name="Check and store").click()
    page.wait_for_url("**/games/*")
    page.goto(f"{address}/upload")
    expect(page.get_by_label("Type or paste a log")).to_have_value("")
