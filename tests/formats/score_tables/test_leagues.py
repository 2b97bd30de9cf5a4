"""A random league, written in each layout with shuffled and extra columns, reads back the same."""

import random
from datetime import date, timedelta

import pytest

from benchmarks.sample_files import delimited, ods, xlsx
from tests.formats.score_tables.tables import games

NAMES = ["Iga", "Radek", "Tola", "Michał", "Żaneta", "Anna Maria", "Jo", "Max", "O'Neil"]
WORDS = [
    {"date": "Date", "id": "Game ID", "player": "Player", "players": "Players", "score": "Score"}
    | {"winner": "Winner", "total": "Total", "extras": ["Rounds", "Snacks", "Notes", "Rating"]},
    {"date": "Data", "id": "Nr", "player": "Gracz", "players": "Gracze", "score": "Punkty"}
    | {"winner": "Zwycięzca", "total": "Suma", "extras": ["Rundy", "Pogoda", "Uwagi", "Ocena"]},
]


def league(chance):
    """Each game is a date, the scores by name, and a winner among the highest."""
    names, day = chance.sample(NAMES, chance.randint(2, 7)), date(2026, 1, 1)
    for _ in range(chance.randint(3, 12)):
        day += timedelta(chance.choice([0, 0, 7]))
        playing = chance.sample(names, chance.randint(2, min(5, len(names))))
        scores = {name: chance.randint(6, 15) for name in playing} | {chance.choice(playing): 15}
        yield day, scores, chance.choice([name for name in playing if scores[name] == 15])


def column_a_player(played, words):
    return [{words["date"]: day, **scores, words["winner"]: won} for day, scores, won in played]


def pairs(played, words):
    return [
        {words["date"]: day, words["winner"]: won}
        | {f"{words['player']} {at}": name for at, name in enumerate(scores, 1)}
        | {f"{words['score']} {at}": score for at, score in enumerate(scores.values(), 1)}
        for day, scores, won in played
    ]


def listed(scores, won):
    return ", ".join(f"{name} {score}{'*' * (name == won)}" for name, score in scores.items())


def packed(played, words):
    return [{words["date"]: day, words["players"]: listed(it, won)} for day, it, won in played]


def numbered_rows(played, words):
    return [
        {words["id"]: at, words["date"]: day, words["player"]: name, words["score"]: score}
        | {words["winner"]: name == won}
        for at, (day, scores, won) in enumerate(played, 1)
        for name, score in scores.items()
    ]


def blocks_of_rows(played, words):
    rows = []
    for day, scores, won in played:
        block = [{words["player"]: name, words["score"]: score} for name, score in scores.items()]
        rows += [block[0] | {words["date"]: day, words["winner"]: won}, *block[1:], {}]
    return rows


def with_columns(layout):
    def write(played, words, chance):
        extras = dict(zip(words["extras"], [7, "crisps", "a close one", 8], strict=True))
        extras = dict(chance.sample(sorted(extras.items()), chance.randint(0, 4)))
        rows = [row and row | extras for row in layout(played, words)]
        headings = list(dict.fromkeys(heading for row in rows for heading in row))
        chance.shuffle(headings)
        title = chance.choice([[], [["League 2026"], []]])
        return [*title, headings, *([row.get(one, "") for one in headings] for row in rows)]

    write.__name__ = layout.__name__
    return write


def pads(played, words, chance):
    rows = []
    for day, scores, won in played:
        parts = [chance.randint(0, 5) for _ in scores]
        rest = [score - part for score, part in zip(scores.values(), parts, strict=True)]
        rows += [[day], ["", *scores], ["Hunts", *parts], ["Sectors", *rest]]
        rows += [[words["total"], *scores.values()]]
        rows += [[words["winner"], *("x" * (name == won) for name in scores)], []]
    return rows


def lines(played, words, chance):
    return [[f"{day}: {listed(scores, won)}"] for day, scores, won in played]


@pytest.mark.parametrize(
    "write",
    [
        *map(with_columns, [column_a_player, pairs, packed, numbered_rows, blocks_of_rows]),
        pads,
        lines,
    ],
)
def test_a_league_reads_back(write):
    for seed in range(20):
        chance = random.Random(seed)
        played = list(league(chance))
        rows = write(played, chance.choice(WORDS), chance)
        rows = [[str(cell) if isinstance(cell, bool) else cell for cell in row] for row in rows]
        save = chance.choice([",", ";", "\t", ",", ";", "\t", xlsx, ods])
        data = save(rows) if callable(save) else delimited(rows, save)
        expected = [
            f"{day} " + ", ".join(sorted(listed(scores, won).split(", ")))
            for day, scores, won in played
        ]
        assert games(data) == expected, f"seed {seed}"
