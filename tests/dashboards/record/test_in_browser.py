"""The recorder, on a phone."""

import json

import pytest
from playwright.sync_api import expect

from analyzer.service.recording import drafts
from tests.dashboards.record.recorder import (
    PHONE,
    PLAYERS,
    Recorder,
    drafted,
    forgive_lost_connections,
    running,
    turns,
)
from tests.support import CASES, FRIDAY, only_keys_of, read

expect.set_options(timeout=30_000)


@pytest.fixture
def phone(new_page):
    return Recorder(new_page(**PHONE))


def test_friday_night_by_taps_alone(phone, app, serve, store, record_property):
    log = read(FRIDAY)
    phone.start(serve(app), PLAYERS)
    for number, turn in enumerate(log.turns[1:], 1):
        phone.expect_turn(PLAYERS[turn.seat])
        for action in turn.actions:
            phone.record(action, log.header)
        if number < log.turn_count:
            phone.end_turn()
    phone.page.wait_for_url("**/games/*")

    game = store.game(phone.page.url.rpartition("/")[2]).replay()
    lines = (CASES / "valid" / "friday-night.states.jsonl").read_text().splitlines()
    expected = [json.loads(line) for line in lines]
    assert only_keys_of(expected, [state.to_json() for state in game.states()]) == expected
    assert not any(action.irregular for action in game.log.actions())
    assert drafts.in_progress(store) == []

    # Every tap counts, those for ending turns, scores and finishing too. Only real actions do.
    actions = sum(action.sheet is None for action in log.actions())
    record_property("taps", phone.taps)
    print(f"{phone.taps} taps for {actions} actions: {phone.taps / actions:.2f} an action")
    assert phone.taps <= 2.5 * actions


def test_a_turn_that_only_moves_or_conquers_takes_three_taps_at_most(phone, app, serve, store):
    phone.start(serve(app), PLAYERS)
    phone.fly("Wreck Bay")
    phone.press("Conquer Wreck Bay")
    phone.end_turn()
    assert (phone.taps, phone.score()) == (3, [2, 0, 0])
    phone.fly("Mines")
    phone.end_turn()
    assert phone.taps == 3 + 2
    assert drafted(store) == ["Ola: move Wreck Bay; conquer Wreck Bay", "Marek: move Mines"]

    # All that a turn needs is on the screen, and big enough for a thumb.
    for target in phone.page.locator(".table :is(.keys, .bar) button:visible, .hex").all():
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["y"] + box["height"] <= PHONE["viewport"]["height"]


def test_a_reload_a_lost_connection_and_a_restart_lose_nothing(phone, store):
    page = phone.page
    with running(store) as port:
        phone.start(f"http://127.0.0.1:{port}", PLAYERS)
        page.wait_for_selector("#recorder[data-kept]")
        phone.fly("T1")
        page.reload()
        phone.press("Conquer T1")
        phone.end_turn()

        page.context.set_offline(True)
        phone.online = False
        phone.fly("T4")
        phone.press("Conquer here")
        phone.press("Scout")
        phone.press("Undo")
        phone.end_turn()
        phone.expect_turn("Zosia")
        expect(page.locator(".connection")).to_contain_text("5 taps kept")
        assert drafted(store) == ["Ola: move T1; conquer T1"]
        page.context.set_offline(False)
        phone.online = True
        phone.settle()
        assert phone.score() == [1, 1, 0]

    # The server is gone, and the page is reloaded before it is back.
    phone.online = False
    phone.fly("Mines")
    phone.press("Buy", "Skip the name")
    page.reload()
    expect(page.locator(".connection")).to_contain_text("2 taps kept")
    assert phone.score() == [1, 1, 0]
    phone.press("Attack", "Beat Ola")

    with running(store, port):
        phone.online = True
        phone.settle()
        phone.tap(page.get_by_role("button", name="Finish"))
        phone.tap(page.get_by_role("button", name="Store the game"))
        page.wait_for_url("**/games/*")
    assert turns(store.game(page.url.rpartition("/")[2]).log) == [
        "Ola: move T1; conquer T1",
        "Marek: move T4; conquer",
        "Zosia: move Mines; buy ?; attack Ola won",
    ]
    page.goto("about:blank")
    forgive_lost_connections(page)


def test_a_tap_whose_answer_was_lost_counts_once(new_page, app, serve, store):
    phone = Recorder(new_page(**PHONE, service_workers="block"))
    phone.start(serve(app), PLAYERS)
    sent = []

    def lose_two_answers(route):
        taps = route.request.post_data_json["taps"]
        sent.extend(tap["id"] for tap in taps)
        if taps and len(sent) <= 2:
            route.fetch()
            route.abort()
        else:
            route.continue_()

    phone.page.route("**/taps*", lose_two_answers)
    phone.press("± Influence", "Gain 2")
    assert (len(sent), len(set(sent))) == (3, 1)
    assert (phone.score(), drafted(store)) == ([2, 0, 0], ["Ola: gain 2"])
    forgive_lost_connections(phone.page)


def test_putting_things_right_in_mid_game(phone, app, serve, store):
    page = phone.page
    phone.start(serve(app), PLAYERS)
    phone.fly("Wreck Bay")
    phone.end_turn()
    phone.tap(page.get_by_role("button", name="Buy", exact=True))
    page.locator("dialog[open] [name=card]").fill("<b>Barge</b>; 2")
    page.keyboard.press("Enter")
    phone.settle()
    phone.press("Undo")
    phone.press("Redo")
    phone.end_turn()
    phone.end_turn()

    # Nobody noted Ola's conquest, so her sabotage is against our count until it is added.
    phone.press("More…", "Something else", "Sabotage", "Marek")
    expect(page.locator(".said")).to_contain_text("nobody controls Wreck Bay")
    phone.tap(page.get_by_role("link", name="Ola move Wreck Bay"))
    expect(page.locator("#whose")).to_contain_text("Editing Ola's turn")
    phone.press("Conquer Wreck Bay")
    phone.tap(page.get_by_role("link", name="Back to the game"))
    expect(page.locator(".noted bdi")).to_have_text("sabotage Marek")

    phone.tap(page.locator(".scores"))
    phone.press("One more for Zosia", "Note the score")
    assert phone.score() == [2, 0, 1]
    assert drafted(store) == [
        "Ola: move Wreck Bay; conquer Wreck Bay",
        'Marek: buy "<b>Barge</b>; 2"',
        "Zosia: pass",
        "Ola: sabotage Marek",
    ]

    page.goto(page.url.rpartition("/")[0])
    expect(page.get_by_role("combobox", name="Player 3")).to_have_value("Zosia")
    phone.tap(page.get_by_role("link", name="Go on"))
    phone.expect_turn("Ola")


def test_the_result_form(phone, app, serve, store):
    page = phone.page
    page.goto(f"{serve(app)}/record/result")
    for seat, (name, score) in enumerate([("Ola", "15"), ("Marek", "14")], 1):
        page.get_by_role("combobox", name=f"Player {seat}").fill(name)
        page.get_by_label(f"Final score of player {seat}").fill(score)
    page.locator("[name='holds Wreck Bay']").select_option(label="Ola")
    page.get_by_text("After round 4, if").tap()
    page.locator("[name='midway Wreck Bay']").select_option(label="Marek")
    page.get_by_role("button", name="Store the result").tap()
    page.wait_for_url("**/games/*")

    log = store.game(page.url.rpartition("/")[2]).log
    assert [(one.verb, one.amount, one.sheet.holds) for one in log.actions()] == [
        ("after round", 4, (("Wreck Bay", 1),)),
        ("end", None, (("Wreck Bay", 0),)),
    ]
    assert (log.header.detail, log.header.order_known) == ("result", False)
