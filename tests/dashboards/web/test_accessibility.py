"""Every page in the application's map, in Chromium: axe-core, a phone's width, and the keyboard."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from benchmarks.site_map import addresses, routes, with_a_job
from tests.support import FRIDAY, read

LOOKS = {
    "light, on a desk": {"color_scheme": "light"},
    "dark, on a phone": {"color_scheme": "dark", "viewport": {"width": 360, "height": 740}},
}
# Pages that no route's bare address shows.
STATES = (
    "/nowhere",
    "/games?players=many",
    "/games?player=Nobody",
    "/stats/cards?origin=all",
)

# Only the faults are sent back: the list of what passed takes longer to send than to make.
AXE_FAULTS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], selectors: false });
  return violations;
}"""
UNFOLD = "document.querySelectorAll('main details').forEach((one) => (one.open = true))"
TOO_WIDE = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# What invites a click but can be neither focused nor reached through a part that can. A chart is
# one picture, whose table holds the same links.
MOUSE_ONLY = """() => {
  const keyed = "a[href], button, input, select, textarea, summary, label, [tabindex], [role=img]";
  return [...document.querySelectorAll("main *")]
    .filter((one) => one.checkVisibility() && getComputedStyle(one).cursor === "pointer")
    .filter((one) => !one.closest(keyed.replace("[tabindex]", "[tabindex]:not(main)")))
    .filter((one) => !one.querySelector(keyed))
    .map((one) => one.outerHTML.slice(0, 100)).slice(0, 3);
}"""


def faults_of(page):
    page.wait_for_load_state("networkidle")
    page.evaluate(UNFOLD)
    page.evaluate(AXE_SCRIPT)
    found = [
        f"{fault['id']} ({fault['impact']}): {[node['html'][:150] for node in fault['nodes'][:2]]}"
        for fault in page.evaluate(AXE_FAULTS)
    ]
    if (over := page.evaluate(TOO_WIDE)) > 0:
        found.append(f"{over} px wider than the screen")
    found += [f"for the mouse only: {html}" for html in page.evaluate(MOUSE_ONLY)]
    return [f"{page.url.split('/', 3)[3] or '/'}: {fault}" for fault in found]


def pages_of(app, values, headers):
    client = app.test_client()
    for method, route in routes(app):
        if method == "GET" and not route.rule.startswith("/api/"):
            for path in addresses(route, values):
                with client.get(path, headers=headers) as reply:
                    assert reply.status_code < 500, path
                    if reply.status_code == 200 and reply.data.lstrip().startswith(b"<!doctype"):
                        yield path


@pytest.mark.parametrize("look", LOOKS)
def test_every_page_is_clean(hosted, values, bearer, serve, new_page, look):
    app = hosted(auth=True)
    paths = list(pages_of(app, with_a_job(app, values, bearer.ola), bearer.admin))
    replays = {f"/games/{game}" for game in values["game_id"]}
    assert {"/", "/record", "/sql", "/members", "/stats/sectors/wreck-bay", *replays} <= set(paths)
    # Polish has the longer words, so it is the one to try at the width of a phone.
    locale = "pl-PL" if "phone" in look else "en-GB"
    url, page = serve(app), new_page(extra_http_headers=bearer.admin, locale=locale, **LOOKS[look])
    faults = []
    for path in [*STATES, *paths]:
        page.goto(url + path)
        faults += faults_of(page)
        if path in STATES:
            page.faults[:] = [fault for fault in page.faults if "status of 40" not in fault]
    assert not faults, "\n".join(faults)


def tab_to(page, target):
    """Presses Tab until the target has the focus, which must then be visible."""
    for _ in range(60):
        if target.evaluate("(one) => one === document.activeElement"):
            assert target.evaluate("(one) => getComputedStyle(one).outlineStyle") != "none"
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {target}")


def press(page, name):
    tab_to(page, page.get_by_role("button", name=name, exact=True))
    with page.expect_navigation():
        page.keyboard.press("Enter")


@pytest.mark.parametrize("look", LOOKS)
def test_an_admin_invites_a_phone_by_keyboard_alone(hosted, secrets, serve, new_page, look):
    url, desk, phone = serve(hosted(private=True)), new_page(**LOOKS[look]), new_page(**LOOKS[look])
    desk.goto(url + "/members")
    faults = faults_of(desk)
    desk.faults.clear()  # the 401
    tab_to(desk, desk.get_by_label("Token or sign-in link"))
    desk.keyboard.type(secrets["admin"])
    press(desk, "Sign in")
    tab_to(desk, desk.get_by_label("Name", exact=True))
    desk.keyboard.type("Zosia")
    press(desk, "Show a QR code")
    faults += faults_of(desk)
    assert desk.get_by_alt_text("QR code").evaluate("(picture) => picture.naturalWidth") > 200

    phone.goto(desk.locator("#secret").inner_text())
    phone.get_by_text("Your invitation is filled in").wait_for()
    assert "#" not in phone.url
    with phone.expect_navigation():
        phone.keyboard.press("Enter")
    assert phone.get_by_role("link", name="Your account: Zosia").is_visible()
    assert not faults


@pytest.mark.parametrize("look", LOOKS)
def test_a_query_is_written_and_run_by_keyboard_alone(app, values, serve, new_page, look):
    page = new_page(**LOOKS[look])
    page.goto(serve(app) + "/sql")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.textContent") == "Skip to the content"
    tab_to(page, page.get_by_role("textbox", name="Query"))
    page.keyboard.press("Control+a")
    page.keyboard.type("FROM (FROM games WHERE turns AND origin = 'played') SELECT turns, ")
    tab_to(page, page.locator(".schema summary").first)
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("button", name="Insert game_id"))
    page.keyboard.press("Enter")
    with page.expect_navigation():
        page.keyboard.press("Control+Enter")
    assert page.get_by_role("cell").all_inner_texts() == [
        str(read(FRIDAY).turn_count),
        values["game_id"][0],
    ]
    assert not faults_of(page)
