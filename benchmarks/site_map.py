"""A store with something for every route to show, and an address for each route in the map."""

import re
from io import BytesIO
from itertools import product

import msgspec

from analyzer.analysis.experiments import runs as experiments
from analyzer.formats import pieces_of_bytes
from analyzer.limits import Limits
from analyzer.packs import stand_in
from analyzer.service.examples import add_examples
from analyzer.service.intake import import_games
from analyzer.service.play.playing import Practice
from analyzer.service.play.seating import Seat, Wish, seat_players
from analyzer.service.recording import drafts, live_links
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game
from analyzer.store import prepare
from benchmarks.sample_games import FRIDAY, read
from dashboards.manual.manual_pages import pages
from dashboards.web.context import site_of

OWNER = "ola"
RESULT = "players: Ola, Marek\ndate: 2026-11-07\nwinner: Marek\n"
VARIABLE = re.compile(r"<(?:(\w+)(?:\((.*?)\))?:)?(\w+)>")


def furnish(store):
    """Fills the store, and gives values for the routes' variables. The first of each is OWNER's."""
    add_examples(store)
    played = [
        entry.id
        for text in (FRIDAY, RESULT)
        for entry in import_games(store, pieces_of_bytes(text.encode(), "game.txt"), by=OWNER)
    ]
    header = Lineup(players=2).header(1, 0)
    full = play_game(header, stand_in(), header.bots, header.seed)
    batch = prepare([(full.replay, "")])
    store.add(batch)
    shipped = next(iter(experiments.shipped().values()))
    kept = experiments.keep(store, msgspec.structs.replace(shipped, id="a1b2c3d4e5f6"), OWNER)
    session = seat_players(store, Wish([Seat("Ola"), Seat(bot="easy")], 1), OWNER, Limits())
    Practice(store, session).begin(Limits())
    draft = drafts.start(store, read(FRIDAY).header, OWNER)
    return {
        "play_id": [session.id],
        "game_id": [*played, *batch.ids],
        "draft_id": [draft.id],
        "key": [live_links.share(store, draft).key],
        "experiment_id": [kept.id],
        "turn": ["7"],
        "day": ["2026-11-06"],
        "slug": ["wreck-bay", "system-shell"],
        "token_id": ["marek"],
        "filename": ["site.css"],
        "docs/name": list(pages()),
        "players/name": ["Ola"],
        "sectors/name": ["wreck-bay", "system-shell"],
    }


def with_a_job(app, values, headers=None):
    """Has two files checked, which is the quickest real job."""
    form = {"file": [(BytesIO(text.encode()), "game.txt") for text in (FRIDAY, "players: Ola")]}
    app.test_client().post("/upload", data=form, headers=headers)
    (job,) = [job for job in site_of(app).jobs.all() if job.owner]
    assert job.wait(60)
    return values | {"job_id": [job.id]}


def routes(app):
    """Each method of each route, those that only read first."""
    found = [
        (method, route)
        for route in app.url_map.iter_rules()
        for method in route.methods - {"HEAD", "OPTIONS"}
    ]
    return sorted(found, key=lambda pair: (pair[0] != "GET", pair[1].rule, pair[0]))


def choices(route, values):
    """The values to try for each of a route's variables."""
    found = {}
    for converter, listed, name in VARIABLE.findall(route.rule):
        own = route.rule.partition("/<")[0].rpartition("/")[2] + f"/{name}"
        found[name] = (
            re.findall(r"[\w-]+", listed)
            if converter == "any"
            else values.get(own) or values.get(name)
        )
        assert found[name], f"Give furnish() a value for <{name}> in {route.rule}."
    return found


def addresses(route, values):
    options = choices(route, values)
    return [
        route.build(dict(zip(options, chosen, strict=True)))[1]
        for chosen in product(*options.values())
    ]
