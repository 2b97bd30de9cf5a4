"""The headline figure, on invented games worked out by hand. Wreck Bay is worth 2."""

import json

import pytest

from analyzer.game.pack import Figure, Pack
from analyzer.packs import stand_in
from analyzer.stats.topics import about_sector
from analyzer.store import Filters
from tests.support import add

HEAD = "players: Ola, Marek, Zosia\nsectors: Wreck Bay, Laboratory, System Shell, Mines\n"
NO_BAY = HEAD.replace("Wreck Bay", "Vortex")


def ola_holds(ola, marek):
    return f"{HEAD}Ola: conquer Wreck Bay; gain {ola - 2}\nMarek: gain {marek}\nend\n"


def report(store, text, pack=None, **filters):
    add(store, text, pack)
    return about_sector(store, Filters(**filters), "Wreck Bay").to_json()


def counts(found):
    figures = found["decided"], found["winner_held"]
    return [figure and (figure["count"], figure["games"]) for figure in figures]


@pytest.mark.parametrize(
    ("text", "decided", "held"),
    [
        pytest.param(ola_holds(15, 14), (1, 1), (1, 1), id="margin 1: 13 is behind 14"),
        pytest.param(ola_holds(15, 13), (1, 1), (1, 1), id="margin 2: 13 only ties"),
        pytest.param(ola_holds(15, 12), (0, 1), (1, 1), id="margin 3: 13 still leads"),
        pytest.param(ola_holds(15, 15), (1, 1), (1, 1), id="a shared win"),
        pytest.param(ola_holds(14, 15), (0, 1), (0, 1), id="the holder loses"),
        pytest.param(f"{HEAD}Ola: gain 15\n", (0, 1), (0, 1), id="nobody holds it"),
        pytest.param(f"{NO_BAY}Ola: gain 15\n", None, None, id="a map without it"),
        pytest.param(
            f"{HEAD}end: Ola 15, Marek 14, Zosia 3\nholds: Ola Wreck Bay\n",
            (1, 1),
            (1, 1),
            id="a result that notes the holder",
        ),
        pytest.param(
            "players: Ola, Marek\nend: Ola 15, Marek 14\nholds: Ola Wreck Bay\n",
            (1, 1),
            (1, 1),
            id="and has no sectors line",
        ),
        pytest.param(
            f"{HEAD}end: Ola 15, Marek 14, Zosia 3\nholds: nobody Wreck Bay\n",
            (0, 1),
            (0, 1),
            id="a result that notes nobody",
        ),
        pytest.param(
            f"{HEAD}end: Ola 15, Marek 14, Zosia 3\nholds: Ola Mines\n",
            None,
            None,
            id="a result that does not note it",
        ),
        pytest.param(
            f"{HEAD}winner: Ola\nend\nholds: Ola Wreck Bay\n",
            None,
            (1, 1),
            id="a result without scores",
        ),
        pytest.param(
            f"{HEAD}winner: Ola\nend: Ola 8, Marek 13, Zosia 3\nholds: Ola Wreck Bay\n",
            (0, 1),
            (1, 1),
            id="a named winner who finished behind",
        ),
        pytest.param(
            ola_holds(15, 15).replace("Ola: conq", "winner: Marek\nOla: conq"),
            (0, 1),
            (0, 1),
            id="the holder loses the tie",
        ),
    ],
)
def test_decided_and_winner_held(store, text, decided, held):
    found = report(store, text)
    assert counts(found) == [decided, held]
    assert found["games"] == (held is not None)
    assert ("reason" in found) == (decided is None)


def test_the_games_own_pack_says_what_the_sector_is_worth(store):
    figures = stand_in().figures | {"influence_wreck_bay": Figure(3, "box")}
    text = f"{HEAD}end: Ola 15, Marek 12, Zosia 3\nholds: Ola Wreck Bay\n"
    found = report(store, text, Pack("ours", figures, stand_in().cards))
    assert counts(found) == [(1, 1), (1, 1)]
    assert found["influence"] == [{"value": 3, "source": "box"}]


def test_unfinished_games_are_left_out_and_counted(store):
    left = f"{HEAD}Ola: conquer Wreck Bay\nMarek: leave\nZosia: pass\nOla: gain 13\n"
    found = report(store, "\n".join([ola_holds(15, 14), ola_holds(5, 4), left]))
    assert (found["games"], found["scope"]["unfinished_left_out"]) == (1, 2)
    assert counts(about_sector(store, Filters(unfinished=True), "Z").to_json()) == [(2, 3), (3, 3)]


def test_the_raw_effect_is_the_mean_win_share_above_par(store):
    def noted(players, holder, end):
        return f"players: {players}\nafter round 4\nholds: {holder} Wreck Bay\nend: {end}\n"

    games = [
        noted("A, B", "A", "A 15, B 3"),  # 1 - 1/2
        noted("A, B, C, D", "A", "A 15, B 15, C 1, D 1"),  # 1/2 - 1/4
        noted("A, B, C, D", "B", "A 15, B 9, C 1, D 1"),  # 0 - 1/4
        noted("A, B", "nobody", "A 15, B 4"),
        ola_holds(15, 14),  # over in round 1
    ]
    effect = report(store, "\n".join(games))["effect"]
    assert effect["games"] == 3 and effect["raw"]["estimate"] == pytest.approx(0.5 / 3)
    assert effect["left_out"] == {"nobody_held": 1, "over_or_not_noted": 1}
    assert effect["adjusted"] is None and "influence" in effect["reason"]


@pytest.mark.parametrize(("turns", "games"), [(12, 0), (13, 1)])
def test_a_game_counts_for_a_round_only_if_it_goes_on_past_it(store, turns, games):
    names = ["Ola", "Marek", "Zosia"]
    rest = "".join(f"{names[turn % 3]}: pass\n" for turn in range(1, turns))
    text = f"{HEAD}Ola: conquer Wreck Bay\n{rest}end: Ola 15, Marek 1, Zosia 1\n"
    assert report(store, text)["effect"]["games"] == games


def test_the_command_and_the_route_give_one_answer(store, tortuga, client):
    add(
        store,
        ola_holds(15, 14) + "\n" + ola_holds(15, 3) + "\norigin: example\n" + ola_holds(15, 13),
    )
    answer = json.loads(tortuga("stats", "sector", "Zatoka Wraków", "--round", 3, "--json").stdout)
    assert answer == client.get("/api/stats/sectors/wreck-bay?round=3").json
    assert (answer["sector"], answer["games"], answer["effect"]["round"]) == ("Wreck Bay", 2, 3)
    assert answer["answer"].startswith("Wreck Bay was the margin of victory in 1 of 2 games (50%)")
    page = client.get("/stats/sectors/wreck-bay").text
    assert answer["answer"] in page and "assumed figure" in page and 'href="/rules#' in page
