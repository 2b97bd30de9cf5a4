"""Standings and records against a plain count, over random leagues.

Set TORTUGA_LEAGUES to try more of them.
"""

import os
import random
from collections import Counter, defaultdict
from itertools import permutations
from typing import NamedTuple

import pytest

from analyzer.stats.league import topics
from analyzer.store import Filters
from tests.support import add

PEOPLE = ["Ola", "Marek", "Żaneta", "Łukasz", "Iga", "Tola", "Radek"]
OTHER_NAMES = {"Ola": "Aleksandra", "Łukasz": "Luke"}


class Game(NamedTuple):
    people: list[str]
    scores: list[int | None]
    places: list[int] | None
    winners: list[int]
    date: str
    time: str
    minutes: int | None
    tag: str
    finished: bool

    def standing(self, seat):
        """Greater is better."""
        if self.places:
            return -self.places[seat]
        if seat in self.winners:
            return 1000
        return 0 if None in self.scores else self.scores[seat]

    def known(self):
        return [(seat, name) for seat, name in enumerate(self.people) if name[0] != "?"]


def invented(dice):
    people = dice.sample([*PEOPLE, "?1", "?2"], dice.randint(2, 5))
    seats = range(len(people))
    scores, places = [dice.randint(11, 16) for _ in seats], None
    winners = [seat for seat in seats if scores[seat] == max(scores)]
    kind = dice.choice(["scores", "scores", "scores", "tie-break", "gaps", "winner", "places"])
    if kind == "tie-break":
        winners = winners[:1]
    elif kind == "gaps":
        scores[dice.choice(seats)] = None
    elif kind == "winner":
        scores = [None for _ in seats]
    elif kind == "places":
        places = [1 + sum(other > score for other in scores) for score in scores]
        scores = [None for _ in seats]
    return Game(
        *(people, scores, places, winners),
        date=f"{dice.choice([2025, 2026])}-03-0{dice.randint(1, 4)}",
        time=dice.choice(["", "18:00", "20:30"]),
        minutes=dice.choice([None, 45, 60, 90]),
        tag=dice.choice(["", "liga"]),
        finished=dice.random() > 0.1,
    )


def written(game, number, dice):
    names = [dice.choice([one, OTHER_NAMES.get(one, one)]) for one in game.people]
    by_seat = lambda values: ", ".join(  # noqa: E731
        f"{name} {value}" for name, value in zip(names, values, strict=True) if value is not None
    )
    lines = {
        "players": ", ".join(names),
        "ref": f"g{number}",
        "date": game.date,
        "time": game.time,
        "duration": game.minutes and f"{game.minutes} min",
        "tags": game.tag,
        "ended": "" if game.finished else "early",
        "places": game.places and by_seat(game.places),
        "winner": "" if game.places else ", ".join(names[seat] for seat in game.winners),
        "end": by_seat(game.scores),
    }
    return "".join(f"{key}: {value}\n" for key, value in lines.items() if value)


def table_of(games):
    played, wins, points, scores, met = (
        Counter(),
        Counter(),
        Counter(),
        defaultdict(list),
        Counter(),
    )
    for game in games:
        for seat, name in game.known():
            played[name] += 1
            wins[name] += (seat in game.winners) / len(game.winners)
            scores[name] += [game.scores[seat]] * (game.scores[seat] is not None)
        for one, other in permutations(range(len(game.people)), 2):
            mine, theirs = game.standing(one), game.standing(other)
            points[game.people[one]] += 1 if mine > theirs else 0.5 * (mine == theirs)
            met[game.people[one], game.people[other]] += mine > theirs
    lines = {
        name: pytest.approx(
            [
                1 + sum(points[other] > points[name] for other in played),
                played[name],
                wins[name],
                wins[name] / played[name],
                points[name],
                sum(scores[name]) / len(scores[name]) if scores[name] else None,
            ],
            abs=1e-5,
        )
        for name in played
    }
    return lines, {pair: count for pair, count in met.items() if set(pair) <= set(played)}


def records_of(games):
    """Each record's value, holders and games. `games` are in the order of play."""
    feats, runs = defaultdict(list), defaultdict(list)
    for game_id, game in games.items():
        for seat, name in game.known():
            won, score = seat in game.winners, game.scores[seat]
            runs[name] = [*runs[name], game_id] if won else []
            if won:
                feats["longest_streak"].append((len(runs[name]), name, runs[name]))
            if score is not None:
                feats["highest_score"].append((score, name, [game_id]))
            if won and None not in game.scores:
                margin = score - max(game.scores[:seat] + game.scores[seat + 1 :])
                feats["biggest_margin"] += [(margin, name, [game_id])] * (margin > 0)
            for key in ("shortest_game", "longest_game") if game.minutes else ():
                feats[key].append((game.minutes, name, [game_id]))
    found = {}
    for key, tried in feats.items():
        if tried:
            best = (min if key == "shortest_game" else max)(value for value, _, _ in tried)
            ties = [one for one in tried if one[0] == best]
            found[key] = (best, {one[1] for one in ties}, {id_ for one in ties for id_ in one[2]})
    return found


@pytest.mark.parametrize("seed", range(int(os.environ.get("TORTUGA_LEAGUES", "3"))))
def test_standings_and_records_equal_a_plain_count(store, seed):
    dice = random.Random(seed)
    games = [invented(dice) for _ in range([25, 60, 12][seed % 3])]
    ids = add(store, "\n".join(written(game, at, dice) for at, game in enumerate(games)))
    seen = set(store.query("SELECT player FROM seats")["player"].to_pylist())
    for name, other in OTHER_NAMES.items():
        if other in seen:
            store.add_alias("player", other, name)
    stored = dict(zip(ids, games, strict=True))
    for hidden in dice.sample(ids, 2):
        store.retract(hidden)
        del stored[hidden]
    in_order = sorted(stored.items(), key=lambda one: (one[1].date, one[1].time or "late"))
    seasons = [
        ({}, lambda game: True),
        ({"since": "2026", "until": "2026"}, lambda game: game.date > "2026"),
        ({"tag": "Liga"}, lambda game: game.tag),
    ]
    for given, belongs in seasons:
        filters = Filters.parse(given, "played")
        counted = {id_: game for id_, game in in_order if game.finished and belongs(game)}
        lines, met = table_of(counted.values())
        table = topics.about_standings(store, filters).result
        assert {
            one.player: [
                one.place,
                one.games,
                one.wins,
                one.win_rate,
                one.points,
                one.average_score,
            ]
            for one in table.standings
        } == lines
        places = [one.place for one in table.standings]
        assert places == sorted(places)
        assert {(one.player, one.rival): one.ahead for one in table.head_to_head} == met
        for line in table.standings:
            own = [id_ for id_, game in counted.items() if line.player in game.people]
            assert [one.game for one in line.form] == own[-5:]
        records = topics.about_records(store, filters).result.records
        assert {
            one.key: (one.value, set(one.players), set(one.games)) for one in records
        } == records_of(counted)
