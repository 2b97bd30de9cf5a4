import re
from base64 import b64encode
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.dashboards.replay.games import AWKWARD, MARKUP, RESULT, keep, simulated
from tests.support import FRIDAY, add

READ_DRAWING = Path(__file__).with_name("drawn_state.js").read_text(encoding="utf-8")
PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True}
PATIENCE = 60_000
PIXELS_OF_TORTUGA = """async (png) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
    await image.decode();
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    pen.fillStyle = getComputedStyle(document.querySelector(".tortuga .hex")).fill;
    pen.fillRect(0, 0, 1, 1);
    const pixels = new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
    return pixels.filter((pixel) => pixel === pixels[0]).length;
}"""

expect.set_options(timeout=PATIENCE)


@pytest.fixture
def visit(new_page, serve, app):
    """Opens a path. Plotly is slow to load, so no chart starts unless `charts` asks for it. Then
    the request for Plotly waits in `page.held`."""
    address = serve(app)

    def open_path(path, *, charts=False, **options):
        page = new_page(**{"reduced_motion": "reduce"} | options)
        page.held = []
        if charts:
            page.route("**/vendor/plotly.js*", lambda route: page.held.append(route))
        else:
            page.add_init_script("IntersectionObserver.prototype.observe = () => {}")
        assert page.goto(address + path).ok
        if options.get("java_script_enabled", True) and page.locator("#replay").count():
            page.wait_for_selector("#replay[data-ready]")
        return page

    return open_path


@pytest.fixture
def friday(store):
    return add(store, FRIDAY)[0]


def place(page):
    return page.evaluate("location.search.slice(1)")


def assert_drawn(page, state):
    drawn = page.evaluate(READ_DRAWING)
    for key in ("players", "sectors"):
        for shown, true in zip(drawn.pop(key), state[key], strict=True):
            true = true | {"mines": sorted(true.get("mines", ()))}
            assert shown == {name: true[name] for name in shown}, f"turn {state['turn']}"
    assert drawn.pop("banks").items() <= state["banks"].items()
    hands = [player["hand"] for player in state["cards"]["players"]] if "cards" in state else []
    assert drawn.pop("hands") == hands
    assert drawn.items() <= state.items()


@pytest.mark.parametrize("log", ["table", "five-player full"])
def test_what_is_drawn_at_every_turn_is_the_state_of_the_api(visit, client, store, log):
    game = add(store, FRIDAY)[0] if log == "table" else keep(store, simulated(5))
    page = visit(f"/games/{game}?turn=0")
    loads = []
    page.on("request", lambda request: loads.append(request.url))
    for turn in range(client.get(f"/api/games/{game}").json["turns"] + 1):
        assert_drawn(page, client.get(f"/api/games/{game}/turns/{turn}").json)
        page.keyboard.press("ArrowDown")
    assert loads == []
    expect(page).to_have_url(re.compile(rf"\?turn={turn}$"))


def test_keys_step_by_action_turn_round_and_moment(visit, friday):
    page = visit(f"/games/{friday}")
    for key, address in [
        ("Home", "turn=0"),
        ("ArrowLeft", "turn=0"),
        ("ArrowRight", "turn=1&action=1"),
        ("ArrowDown", "turn=1"),
        ("Shift+ArrowDown", "turn=3"),
        ("Shift+ArrowDown", "turn=6"),
        ("]", "turn=7&action=1"),
        ("ArrowUp", "turn=6"),
        ("End", "turn=28"),
        ("Shift+ArrowUp", "turn=27"),
    ]:
        page.keyboard.press(key)
        assert place(page) == address, key
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("A round back or on")
    page.keyboard.press("ArrowLeft")
    assert place(page) == "turn=27"


def test_buttons_slider_and_lines_go_there_and_the_address_follows(visit, client, friday):
    page = visit(f"/games/{friday}?turn=6")
    page.get_by_label("Next turn").click()
    assert place(page) == "turn=7"

    page.locator(".story").get_by_text("Marek flies through T5 to T4").click()
    assert place(page) == "turn=14&action=2"
    expect(page.locator(".caption")).to_contain_text("hits Zosia's mine: one System Failure")
    expect(page.locator(".marks .blast")).to_be_visible()
    page.reload()
    page.wait_for_selector("#replay[data-ready]")
    assert_drawn(page, client.get(f"/api/games/{friday}/turns/14?action=2").json)

    page.locator(".moments").get_by_text("Ola takes Wreck Bay").click()
    assert place(page) == "turn=7&action=1"

    page.get_by_role("tab", name="Ledger").click()
    page.locator(".ledger").get_by_text("Removed Kraken").click()
    assert place(page) == "turn=17&action=1"

    page.get_by_role("slider").fill("2")
    assert place(page) == "turn=1"
    assert_drawn(page, client.get(f"/api/games/{friday}/turns/1").json)
    page.get_by_role("slider").press("ArrowRight")
    assert place(page) == "turn=2&action=1"

    speed = page.get_by_label("Speed of autoplay")
    speed.select_option("4")
    speed.press("ArrowLeft")
    assert (place(page), speed.input_value()) == ("turn=1", "4")
    assert page.get_by_role("link", name="Play from here").evaluate("link => link.search") == (
        f"?turn=1&game={friday}"
    )


def test_back_leaves_the_replay_however_many_steps_were_taken(visit, friday):
    page = visit("/games")
    page.locator(f'a[href*="{friday}"]').first.click()
    page.wait_for_selector("#replay[data-ready]")
    for key in ("Home", "ArrowDown", "]"):
        page.keyboard.press(key)
    page.locator(".moments a").first.click()
    page.go_back()
    expect(page).to_have_url(re.compile("/games$"))


def test_until_the_positions_come_the_story_stays_with_the_board(visit, friday):
    page, held = visit("/games"), []
    page.route("**/frames*", lambda route: held.append(route))
    page.goto(f"{page.url}/{friday}?turn=6", wait_until="domcontentloaded")
    page.wait_for_selector("[data-tabbed]")
    current = page.locator(".story [aria-current]").first
    before = current.text_content()
    page.keyboard.press("ArrowDown")
    expect(page.get_by_text("Loading the positions")).to_be_visible()
    assert current.text_content() == before
    for route in held:
        route.continue_()
    page.unroute("**/frames*")
    expect(page.locator(".place")).to_contain_text("Turn 7 of")
    assert current.text_content() != before


def test_in_a_players_viewpoint_the_story_stops_at_the_position(visit, client, store):
    address = f"/games/{keep(store, simulated(2))}?turn=3&view=seat0"
    assert 'data-go-turn="4" tabindex' not in client.get(address).text
    page = visit(address)
    turns = page.locator(".story .turn-mark:visible")
    for key, shown in (("ArrowDown", 4), ("ArrowUp", 3), ("ArrowUp", 2)):
        page.keyboard.press(key)
        expect(turns).to_have_count(shown)
    last = page.locator(".story a.line:visible").last
    expect(last).to_have_attribute("aria-current", "step")


def test_autoplay_runs_to_the_end_and_stops(visit, friday):
    page = visit(f"/games/{friday}?turn=27")
    page.get_by_label("Speed of autoplay").select_option("8")
    page.get_by_role("button", name="Autoplay").click()
    expect(page).to_have_url(re.compile("turn=28$"))
    expect(page.get_by_role("button", name="Autoplay")).to_have_attribute("aria-pressed", "false")


def test_ships_fly_only_where_motion_is_welcome(visit, friday):
    step = """() => {
        document.querySelector('[data-move="next-action"]').click();
        return document.querySelector(".board-frame .ship").getAnimations().length;
    }"""
    for motion, flights in (("no-preference", 1), ("reduce", 0)):
        page = visit(f"/games/{friday}?turn=1&action=1", reduced_motion=motion)
        assert page.evaluate(step) == flights


def test_the_viewpoint_switch_keeps_the_position(visit, client, store):
    game = keep(store, simulated(5))
    page = visit(f"/games/{game}?turn=11")
    page.keyboard.press("ArrowDown")
    for view, open_hands in (("seat2", 1), ("table", 0), ("all", 5)):
        with page.expect_navigation(url=f"**?turn=12&view={view}"):
            page.locator(f'[data-view="{view}"]').click()
        page.wait_for_selector("#replay[data-ready]")
        assert_drawn(page, client.get(f"/api/games/{game}/turns/12?view={view}").json)
        assert page.locator(".cards:first-child:has(.face)").count() == open_hands
    markets = client.get(f"/api/games/{game}/turns/40").json["cards"]["markets"]
    page.get_by_role("tab", name="Story").click()
    page.locator('.story [data-go-turn="40"]').click()
    page.get_by_role("tab", name="Markets").click()
    on_sale = [offer["card"] for market in markets for offer in market["cards"]]
    assert page.locator(".markets li bdi").all_text_contents()[: len(on_sale)] == on_sale


def test_without_scripts_links_step_by_turn(visit, friday):
    page = visit(f"/games/{friday}?turn=6", java_script_enabled=False)
    page.get_by_label("Next turn").click()
    expect(page.locator(".place")).to_have_text("Round 3 · Turn 7 of 28")
    expect(page.locator('[data-sector="Wreck Bay"] .control.seat-0')).to_be_visible()
    expect(page.locator(".ledger")).to_be_visible()


def test_on_a_phone_the_board_and_its_buttons_share_the_first_screen(visit, store):
    page = visit(f"/games/{keep(store, simulated(5))}?turn=5", **PHONE)
    for part in (".board-frame", ".steps"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    # Five players' chips take three rows, which may put sharing just under the fold.
    assert page.locator("[data-copy]").bounding_box()["y"] < 720 + 100
    assert page.locator(".viewpoints bdi").first.bounding_box()["width"] > 30
    touch = page.context.new_cdp_session(page)

    def swipe(start, end):
        for kind, x in (("touchStart", start), ("touchMove", end), ("touchEnd", None)):
            points = [] if x is None else [{"x": x, "y": 350}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            # A finger that lifts at speed starts a fling, and Chromium spends the next tap on it.
            page.wait_for_timeout(300)

    swipe(250, 150)
    expect(page).to_have_url(re.compile("turn=6&action=1$"))
    swipe(330, 30)
    expect(page).to_have_url(re.compile("turn=6$"))
    page.get_by_label("Previous turn").tap()
    expect(page).to_have_url(re.compile("turn=5$"))


def test_the_board_works_before_the_charts_and_then_they_follow_it(visit, store):
    page = visit(f"/games/{add(store, AWKWARD)[0]}?turn=6", charts=True)
    page.keyboard.press("ArrowDown")
    expect(page.locator('[data-sector="Wreck Bay"] .control')).to_be_visible()
    assert page.evaluate("window.Plotly") is None

    page.locator("#race").scroll_into_view_if_needed()
    while not page.held:
        page.wait_for_timeout(20)
    page.held[0].continue_()
    page.wait_for_selector("#race .chart-plot[data-drawn]")
    tick = page.locator("#race .xtick", has_text="20").bounding_box()
    x, y = tick["x"] + tick["width"] / 2, tick["y"] - 60
    page.mouse.move(x, y)
    expect(page.locator("#race .hoverlayer")).to_contain_text(MARKUP)
    page.mouse.click(x, y)
    assert place(page) == "turn=20"
    assert page.locator("#race .chart-cursor").bounding_box()["x"] == pytest.approx(x, abs=3)


def test_the_position_downloads_as_a_picture(visit, store):
    (game,) = add(store, AWKWARD)
    page = visit(f"/games/{game}?turn=7")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a picture").click()
    name, picture = download.value.suggested_filename, download.value.path().read_bytes()
    assert re.fullmatch(rf"[a-z-]+{game[:8]}-turn-7\.png", name)
    assert picture.startswith(b"\x89PNG")
    assert page.evaluate(PIXELS_OF_TORTUGA, b64encode(picture).decode()) > 20_000


@pytest.mark.parametrize(
    "options", [{}, PHONE | {"color_scheme": "dark"}], ids=["desk, light", "phone, dark"]
)
def test_pages_fit_and_pass_axe_with_awkward_names(visit, store, options):
    games = [*add(store, AWKWARD), *add(store, RESULT), keep(store, simulated(2))]
    for path in ("/", "/games", *[f"/games/{game}?turn=12" for game in games]):
        page = visit(path, **options)
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width == page.viewport_size["width"], path
        # A full log's story is long, and like a table log's.
        context = {"exclude": [".story .turn"]} if games[-1] in path else None
        found = Axe().run(page, context)
        assert not found.violations_count, found.generate_report()
        page.close()
