"""Times each step of the replay page in Chromium, on the longest of many simulated games.

python -m benchmarks.replay_frames [GAMES_TO_CHOOSE_FROM]

A step's cost is the CPU time of the page's main thread from the key press until the frame is
painted: script, style, layout and paint. Rasterising runs on other threads, and is not counted.
"""

import json
import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from analyzer.packs import stand_in
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game
from analyzer.store import Store, prepare
from benchmarks.served import served

FRAME_MS = 1000 / 60
STRETCHES = 10  # spread evenly over the game
# A message posted from an animation frame arrives once that frame has been painted.
PRESS = """async (presses) => {
    const painted = () => new Promise((done) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = done;
        port2.postMessage(null);
    }));
    for (const press of presses) {
        if (typeof press === "number") {
            document.dispatchEvent(new CustomEvent("replay:go", { detail: { turn: press } }));
            await painted();
            continue;
        }
        const before = document.getElementById("replay").dataset.step;
        performance.mark("pressed");
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: press, bubbles: true }));
        await painted();
        performance.mark("painted");
        if (document.getElementById("replay").dataset.step === before) throw Error("No step");
    }
}"""
LOADING = """() => ({
    board: performance.getEntriesByName("first-contentful-paint")[0].startTime,
    plotly: performance.getEntriesByType("resource").find((one) => one.name.includes("plotly")),
})"""


def longest_game(games):
    """Random bots play the longest games, and five of them fill the most panels."""
    lineup, pack = Lineup(players=5, bots=("random",)), stand_in()
    headers = [lineup.header(1, number) for number in range(games)]
    played = (play_game(one, pack, one.bots, one.seed).replay for one in headers)
    return max(played, key=lambda game: game.log.action_count)


def costs(page, presses):
    """Milliseconds for each key. A number among them goes to that turn, and is not timed."""
    browser = page.context.browser
    browser.start_tracing(page=page, categories=["blink.user_timing"])
    page.evaluate(PRESS, presses)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    pressed, painted = (
        sorted(event["tts"] for event in events if event["name"] == mark)
        for mark in ("pressed", "painted")
    )
    return [(end - start) / 1000 for start, end in zip(pressed, painted, strict=True)]


def report(what, found):
    high = statistics.quantiles(found, n=100, method="inclusive")[98]
    within = sum(cost < FRAME_MS for cost in found)
    print(
        f"{what}: median {statistics.median(found):.1f} ms "
        f"({statistics.median(found) / FRAME_MS:.2f} of a frame), 99th percentile {high:.1f} ms, "
        f"most {max(found):.1f} ms; {within} of {len(found)} within a frame",
        flush=True,
    )


def measure(page, address, game):
    page.goto(f"{address}?turn=0")
    page.wait_for_selector("#replay[data-ready]")
    # The charts follow the position, so they are part of a step's cost.
    for chart in page.locator(".chart-plot").all():
        chart.scroll_into_view_if_needed()
        page.wait_for_function("plot => 'drawn' in plot.dataset", arg=chart.element_handle())
    page.evaluate("scrollTo(0, 0)")
    times = page.evaluate(LOADING)
    print(f"Board painted at {times['board']:.0f} ms", end="; ")
    print(f"Plotly asked for at {times['plotly']['startTime']:.0f} ms")
    starts = range(5, game.log.turn_count - 5, game.log.turn_count // STRETCHES)
    for what, keys in (("By action", ["ArrowRight"] * 30), ("By turn", ["ArrowUp"] * 5)):
        report(what, costs(page, [press for turn in starts for press in (turn, *keys)]))
    report("From end to end", costs(page, ["End", "Home"] * 5))


def main(games=50):
    game = longest_game(games)
    print(f"Longest of {games}: {game.log.action_count} actions, {game.log.turn_count} turns")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        store, batch = Store(Path(folder, "store")), prepare([(game, "")])
        store.add(batch)
        found = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(
            executable_path=found, args=["--disable-gpu", "--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(120_000)
        with served(store.path, "--quiet") as server:
            measure(page, f"{server.url}/games/{batch.ids[0]}", game)
        browser.close()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
