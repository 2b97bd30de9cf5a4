"""Works the recorder as a person would: by tapping what is on the screen, and counting the taps."""

import math
import threading
import time
from contextlib import contextmanager

from playwright.sync_api import expect
from werkzeug.serving import make_server

from analyzer.formats import action_text, write_text
from analyzer.service.recording import drafts
from dashboards import create_app
from dashboards.web.settings import Settings

PLAYERS = ["Ola", "Marek", "Zosia"]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# A little more than the page takes for a bounce. Waiting longer, as a busy machine does, is safe.
PAUSE_SECONDS = 0.45
THUMB = 40

# The fewest buttons that lead from the screen to one of these actions.
SHORTEST_WAY = """wanted => {
  const buttons = (box) => [...box.querySelectorAll("[data-menu], [data-do=act][data-text]")];
  const start = [...document.querySelectorAll(".offers")].find((box) => box.offsetParent);
  let ways = buttons(start).map((button) => [button]);
  for (let depth = 0; depth < 5; depth++) {
    for (const text of wanted) {
      const way = ways.find((way) => way.at(-1).dataset.text === text);
      if (way) return way.map((button) => button.textContent.trim());
    }
    ways = ways.filter((way) => way.at(-1).dataset.menu).flatMap((way) =>
      buttons(document.querySelector(`#menu-${way.at(-1).dataset.menu}`)).map((b) => [...way, b]));
  }
}"""


@contextmanager
def running(store, port=0, **settings):
    """A server that knows nothing but what is on the disk."""
    app = create_app(store.path, Settings(**settings))
    server = make_server("127.0.0.1", port, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True)
    thread.start()
    try:
        yield server.server_port
    finally:
        server.shutdown()
        thread.join()


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Recorder:
    def __init__(self, page):
        self.page = page
        self.taps = 0
        self.online = True
        self.last_place = None

    def start(self, address, players):
        self.page.goto(f"{address}/record")
        for seat, name in enumerate(players, 1):
            self.page.get_by_role("combobox", name=f"Player {seat}").fill(name)
        self.page.get_by_role("button", name="Start recording").tap()
        self.settle()

    def settle(self):
        self.page.wait_for_selector("#recorder[data-waiting='0']" if self.online else "#recorder")

    def tap(self, target):
        """As a person does, it looks before it taps a new page, or the same place again."""
        self.page.wait_for_load_state("domcontentloaded")  # until then, no script hears a tap
        target.scroll_into_view_if_needed()
        place = middle(target)
        age = self.page.evaluate("performance.now()") / 1000
        if age < PAUSE_SECONDS or (self.last_place and math.dist(place, self.last_place) < THUMB):
            time.sleep(PAUSE_SECONDS)
        target.tap()
        self.last_place = place
        self.taps += 1

    def press(self, *labels):
        """Each button is on the screen, or in the menu that the one before it opened."""
        for label in labels:
            menus = self.page.locator("dialog[open]")
            box = menus.last if menus.count() else self.page.locator(".table")
            self.tap(box.get_by_role("button", name=label, exact=True))
        self.settle()

    def fly(self, sector):
        self.tap(self.page.locator(f"[data-sector='{sector}']"))
        self.settle()

    def end_turn(self):
        self.tap(self.page.locator(".next"))
        self.settle()

    def score(self):
        return [int(one) for one in self.page.locator(".score b").all_inner_texts()]

    def expect_turn(self, name):
        expect(self.page.locator("#whose")).to_contain_text(f"{name}'s turn")

    def record(self, action, header):
        """A card whose name is not offered goes without it, since typing is not tapping."""
        if action.verb in ("move", "conquer"):
            for sector in action.sectors:
                if sector != self.page.locator(".table").get_attribute("data-here"):
                    self.fly(sector)
        if action.verb == "move":
            return
        if action.verb in ("conquer", "fortify") and not action.sectors:
            here = self.page.locator(".table").get_attribute("data-here")
            action = action._replace(sectors=(here,))
        if action.sheet:
            self.tap(
                self.page.locator(".scores" if action.verb == "score" else "[data-key=finish]")
            )
            assert self.score() == [score for _, score in action.sheet.scores]
            self.tap(self.page.locator("dialog[open] .primary"))
            if action.verb == "score":
                self.settle()
            return
        unnamed = action._replace(cards=("?",) if action.verb in ("buy", "scrap") else ())
        wanted = [action_text(one, header) for one in (action, unnamed)]
        way = self.page.evaluate(SHORTEST_WAY, wanted)
        assert way, f"no buttons lead to {wanted}"
        self.press(*way)


def turns(log):
    return [line for line in write_text(log).splitlines() if line.startswith(tuple(PLAYERS))]


def drafted(store):
    (draft,) = drafts.in_progress(store)
    log = draft.log()
    log.turns = [turn for at, turn in enumerate(log.turns) if turn.actions or not at]
    return turns(log)


def forgive_lost_connections(page):
    page.faults[:] = [fault for fault in page.faults if "net::ERR_" not in fault]
