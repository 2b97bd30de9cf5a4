"""The recorder when a thumb slips, or when a second phone has the same game open."""

import time

import pytest
from playwright.sync_api import expect

from tests.dashboards.record.recorder import (
    PAUSE_SECONDS,
    PHONE,
    PLAYERS,
    Recorder,
    drafted,
    middle,
)

expect.set_options(timeout=30_000)


@pytest.fixture
def phone(new_page, app, serve):
    phone = Recorder(new_page(**PHONE))
    phone.start(serve(app), PLAYERS)
    return phone


@pytest.fixture
def other(phone, new_page):
    """Opens the game on a second phone, which is never told of changes until it sends a tap."""

    def open_it():
        other = Recorder(new_page(**PHONE))
        other.page.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")
        with other.page.expect_response("**/taps*"):
            other.page.goto(phone.page.url)
        other.settle()
        return other

    return open_it


def button(phone, name):
    return phone.page.get_by_role("button", name=name, exact=True).last


def double_tap(phone, target):
    """The screen answers in between, and yet the touches are stamped 270 ms apart."""
    time.sleep(PAUSE_SECONDS + 0.3)
    x, y = middle(target)
    screen, now = phone.page.context.new_cdp_session(phone.page), time.time()
    for at, slip in ((now - 0.27, 0), (now, 4)):
        for kind, points in (("touchStart", [{"x": x + slip, "y": y}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": at}
            screen.send("Input.dispatchTouchEvent", touch)
        phone.page.evaluate("new Promise(requestAnimationFrame)")
        phone.settle()
    phone.last_place = x, y


def test_a_double_tap_counts_once_whatever_comes_under_the_thumb(phone, store):
    phone.fly("Wreck Bay")
    double_tap(phone, button(phone, "Conquer Wreck Bay"))
    expect(phone.page.locator("dialog[open]")).to_have_count(0)
    phone.press("Attack")
    double_tap(phone, button(phone, "Tied with Zosia"))
    phone.expect_turn("Ola")
    double_tap(phone, phone.page.locator(".next"))
    phone.expect_turn("Marek")
    assert drafted(store) == ["Ola: move Wreck Bay; conquer Wreck Bay; attack Zosia tied"]


def test_undo_redo_the_steppers_and_the_keyboard_repeat_at_any_speed(phone):
    phone.page.locator(".next").focus()
    for _ in range(2):
        phone.page.keyboard.press("Enter")
    phone.expect_turn("Zosia")
    double_tap(phone, button(phone, "Undo"))
    phone.expect_turn("Ola")
    double_tap(phone, button(phone, "Redo"))
    phone.expect_turn("Zosia")
    phone.tap(phone.page.locator(".scores"))
    double_tap(phone, button(phone, "One more for Ola"))
    expect(phone.page.locator("dialog[open] [name=score]").first).to_have_value("2")


def test_typed_influence_goes_with_a_suggested_name(phone, store):
    phone.fly("T1")
    for menu in ("Hunt", "Scrap"):  # Scrap would go on to ask for the influence
        phone.press(menu)
        phone.page.locator("dialog[open] [name=amount]").fill("3")
        phone.press("Skip the name")
    assert drafted(store) == ["Ola: move T1; hunt +3; scrap ? +3"]


def test_a_corrected_holder_takes_the_sectors_influence(phone):
    phone.fly("T1")
    phone.tap(phone.page.locator(".scores"))
    phone.tap(phone.page.get_by_text("Who holds what"))
    phone.page.locator("[data-holds=T1]").select_option(label="Marek")
    phone.press("Note the score")
    assert phone.score() == [0, 1, 0]


def test_back_closes_a_menu_and_otherwise_leaves(phone):
    page, address = phone.page, phone.page.url
    phone.press("Buy")
    page.evaluate("history.back()")
    expect(page.locator("dialog[open]")).to_have_count(0)
    assert page.url == address
    phone.press("Buy", "Cancel")
    page.evaluate("history.back()")
    page.wait_for_url("**/record")


def test_a_second_phone_that_is_behind_stores_nothing_stale(phone, other, store):
    phone.fly("T1")
    second = other()
    phone.end_turn()
    second.press("Conquer T1")
    assert drafted(store) == ["Ola: move T1; conquer T1"]

    second.tap(button(second, "Close"))
    second.press("Finish")
    phone.press("± Influence", "Gain 3")
    with second.page.expect_event("load"):
        second.tap(button(second, "Store the game"))
    expect(second.page.locator("dialog[open]")).to_contain_text("Check these new scores")
    expect(second.page.get_by_text("Check these new scores")).to_be_visible()
    assert store.is_empty
    second.tap(button(second, "Store the game"))
    second.page.wait_for_url("**/games/*")
    assert store.game(second.page.url.rpartition("/")[2]).replay().result.scores == (1, 3, 0)


def test_a_discarded_recording_is_not_a_lost_connection(phone, other):
    second = other()
    phone.tap(button(phone, "Discard"))
    phone.tap(button(phone, "Discard it"))
    phone.page.wait_for_url("**/record")
    second.tap(second.page.locator(".next"))
    expect(second.page.get_by_text("was discarded elsewhere")).to_be_visible()
    expect(second.page.get_by_text("No connection")).to_have_count(0)
    second.page.goto("about:blank")
    second.page.faults[:] = [fault for fault in second.page.faults if "404" not in fault]


def test_taps_before_the_script_has_loaded_count_and_the_screen_stays_awake(phone, new_page, store):
    page, held = new_page(**PHONE, service_workers="block"), []
    page.add_init_script(
        "navigator.wakeLock.request = async (kind) => (window.locks = [kind], new EventTarget())"
    )
    page.route("**/record/play.js", lambda route: held.append(route))
    page.goto(phone.page.url, wait_until="commit")
    for target in ("[data-sector=T1]", ".next", "[data-sector=T4]"):
        page.locator(target).wait_for()
        page.wait_for_timeout(1000 * PAUSE_SECONDS)
        page.locator(target).tap()
    expect(page.get_by_text("Your taps are noted")).to_be_visible()
    held[0].continue_()
    expect(page.locator(".table")).to_have_attribute("data-here", "T4")
    assert drafted(store) == ["Ola: move T1", "Marek: move T4"]
    assert page.evaluate("window.locks") == ["screen"]
    expect(page.get_by_text("Your taps are noted")).to_be_hidden()
