"""Whatever is written reads back as the same games."""

from dataclasses import replace
from datetime import time

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from analyzer.formats import read_bytes, read_text, write_text
from analyzer.formats.notation.quoting import NOT_TEXT, tidy
from analyzer.formats.notation.vocabulary import KEYS, VERBS
from analyzer.formats.registry import EXPORTS
from analyzer.game.actions import HIDDEN_VERBS, NOBODY, TABLE_VERBS, Action, ScoreSheet
from analyzer.game.identity import game_id
from analyzer.game.log import (
    MAX_MINUTES,
    Comment,
    Header,
    Log,
    PackRef,
    Placement,
    RingSector,
    Turn,
)
from analyzer.game.map import PLACES
from analyzer.game.names import SPECIAL_SECTORS, T_SECTORS, card_key, card_name, person_key
from analyzer.game.result import ranked
from benchmarks.sample_files import exported, ids
from tests.support import FRIDAY, read

AWKWARD = [
    *["Won", "Max Gain", "Player 2", "O'Neil", "J.R.", "Kasia (host)", "Jan, Jr", "a: b", "#1"],
    *["x; y", 'Jan "Hook" K', '"', "“Ola”", "nobody", "Nikt", "?1", "?", "=1+1", "'=1", "-5", "@a"],
    *["+2", "Map +2", "2x Map", "Map x2", "Yahoo!", "Letter from Ola", "Ola with Map", "A at T1"],
    *[
        "Gift for Ola",
        "Ola to T1",
        "Ola won",
        "X losing Y",
        "(late)",
        "1. FC",
        "7",
        "round 3",
        "T1",
    ],
    *["Wreck", "Wreck Bay", "Ola", "Olą", "Ola.", "Ola and Jan", "Kraken 4", "players:", "a|b"],
    *[
        "A move T1",
        "A then conquer",
        "move T1",
        "attack Ola won",
        "Take Cover",
        "_x0041_",
        "<b>&amp;",
        "😀",
        "deadbeef",
        "sep=;",
    ],
]
WORDS = sorted({*KEYS, *VERBS})

names = st.one_of(
    st.sampled_from(AWKWARD),
    st.sampled_from(AWKWARD),
    st.sampled_from(WORDS),
    st.text(" \"'“”,;:#!.?+-()=x2aŁ", min_size=1, max_size=6),
    st.text(min_size=1, max_size=8),
)
names = names.map(tidy).filter(lambda name: name and not NOT_TEXT.search(name))


def some(strategy, least=0, most=2, **options):
    return st.lists(strategy, min_size=least, max_size=most, **options).map(tuple)


def actions(draw, verbs, seats, sectors, cards):
    verb = draw(st.sampled_from(verbs))
    action = Action(verb, irregular=draw(st.integers(0, 5)) == 5)
    for slot in (TABLE_VERBS | HIDDEN_VERBS)[verb].slots:
        count = draw(st.integers(not slot.optional, 2 if slot.many else 1))
        if count and slot.field == "sectors":
            action = action._replace(sectors=action.sectors + draw(some(sectors, count, count)))
        elif count and slot.field == "cards":
            action = action._replace(cards=draw(some(cards, count, count)))
        elif count or (slot.field == "amount" and (TABLE_VERBS | HIDDEN_VERBS)[verb].counts_one):
            outcomes = st.sampled_from(["won", "lost", "tied"])
            values = {"player": seats, "amount": st.integers(0, 20), "outcome": outcomes}
            action = action._replace(**{slot.field: draw(values[slot.field])})
    return action._replace(cards=()) if (verb, action.cards) == ("hunt", ("?",)) else action


@st.composite
def logs(draw):
    detail = draw(st.sampled_from(["table", "full", "result"]))
    players = draw(some(names, 2, 5, unique_by=person_key))
    specials = draw(some(st.sampled_from(SPECIAL_SECTORS), 1, 6, unique=True))
    places = draw(st.permutations([*PLACES, *[""] * 12]))
    seats, sectors = st.integers(0, len(players) - 1), st.sampled_from([*specials, "T1", "Tortuga"])
    cards = st.sampled_from(draw(some(names.map(card_name), 1, 4, unique_by=card_key)))
    text = st.just("") | names
    header = Header(
        players,
        tuple(map(Placement, specials, places)),
        draw(st.sampled_from([(), (RingSector("T1", "turret"), RingSector(T_SECTORS[3]))])),
        variant=draw(st.sampled_from(["standard", "great hunt"])),
        order_known=detail != "result" or draw(st.booleans()),
        date=draw(st.none() | st.dates()),
        winners=tuple(sorted(draw(st.sets(seats)))),
        ended=draw(st.sampled_from([None, "influence", "tortuga", "early"])),
        origin=draw(st.sampled_from(["played", "example", "simulated"])),
        detail=detail,
        pack=draw(st.none() | st.builds(PackRef, names, st.sampled_from(["", "0123456789ab"]))),
        ref=draw(text),
        title=draw(text),
        place=draw(text),
        ships=draw(some(names)),
        tags=draw(some(names, unique=True)),
        notes=draw(some(names)),
        bots=draw(some(names)),
        seed=draw(st.none() | st.integers(0, 2**63 - 1)),
        minutes=draw(st.none() | st.integers(1, MAX_MINUTES)),
        time=draw(st.none() | st.builds(time, st.integers(0, 23), st.integers(0, 59))),
    )
    if detail == "result" and draw(st.booleans()):
        order = [0 if at in header.winners else draw(seats) for at in range(len(players))]
        header = replace(header, ranks=ranked(order))

    def sheet(least):
        finite = st.floats(-1e9, 1e9)
        points = finite if detail == "result" else st.integers(0, 30).map(float)
        scores = draw(st.dictionaries(seats, points, min_size=least))
        holds = draw(st.dictionaries(sectors, seats | st.just(NOBODY), max_size=3))
        return ScoreSheet().then(ScoreSheet(tuple(scores.items()), tuple(holds.items())))

    turns = [Turn(NOBODY, [])]
    if detail == "result":
        for number in sorted(draw(st.sets(st.integers(1, 9), max_size=2))):
            turns[0].actions.append(Action("after round", amount=number, sheet=sheet(1)))
    else:
        verbs = [*TABLE_VERBS, *(HIDDEN_VERBS if detail == "full" else ())]
        if detail == "full":
            turns[0].actions.append(actions(draw, list(HIDDEN_VERBS), seats, sectors, cards))
        for at in range(draw(st.integers(1, 6))):
            if at and draw(st.integers(0, 4)) == 4:
                turns[-1].actions.append(Action("score", sheet=sheet(1)))
            done = [
                actions(draw, verbs, seats, sectors, cards) for _ in range(draw(st.integers(1, 4)))
            ]
            turns.append(Turn(at % len(players), done))
    if draw(st.booleans()):
        turns[-1].actions.append(Action("end", sheet=sheet(0)))
    for turn in turns:
        noted = draw(some(st.builds(Comment, st.integers(0, len(turn.actions)), names)))
        turn.comments = sorted(noted, key=lambda comment: comment.after)
    return Log(header, turns)


@settings(max_examples=150, phases=[Phase.generate])
@given(logs())
def test_a_written_log_reads_as_the_same_log(log):
    (reading,) = read_text(write_text(log))
    assert (reading.problems, reading.log) == ([], log)


@settings(max_examples=40, phases=[Phase.generate])
@given(st.lists(logs(), min_size=1, max_size=3))
def test_every_format_gives_the_same_games_back(games):
    for name in EXPORTS.keys() - {"parquet"}:
        readings = list(read_bytes(exported(games, name)))
        assert [(one.problems, one.log) for one in readings] == [([], log) for log in games], name


def test_parquet_gives_the_same_games_back():
    # In one file, as each costs a process.
    games = []
    settings(max_examples=60)(given(logs())(lambda log: games.append(log)))()
    assert {log.header.detail for log in games} == {"result", "table", "full"}
    assert [one.log for one in read_bytes(exported(games, "parquet"))] == games


@pytest.mark.parametrize("name", ["text", "csv", "json"])
def test_each_awkward_word_can_name_a_player_and_a_card(name):
    friday, games = read(FRIDAY), []
    for word in (*AWKWARD, *WORDS):
        card = (card_name(word),)
        done = [
            Action("buy", cards=card * 2),
            Action("scrap", cards=card, amount=2),
            Action("receive", 0, cards=card),
            Action("sabotage", 0, cards=card),
            Action("unleash", 0, cards=card, outcome="won"),
            Action("push", 0, ("T1",)),
            Action("draw", 0, cards=card),
            Action("draw", cards=card),
            Action("challenge", 0),
        ]
        end = Action(
            "end", sheet=ScoreSheet(((0, 15.0),), (("Mines", 1), ("T1", 0), ("T2", NOBODY)))
        )
        players = (word, "Jan" if word == "Ola" else "Ola")
        header = replace(friday.header, players=players, title=word, notes=(word,), winners=(0,))
        setup = Turn(NOBODY, [Action("draw", 0, cards=card)])
        games.append(Log(header, [setup, Turn(0, done), Turn(1, [*done, end])]))
    readings = read_bytes(exported(games, name))
    for log, reading in zip(games, readings, strict=True):
        assert (reading.problems, reading.log) == ([], log), log.header.title


@pytest.mark.parametrize("name", EXPORTS)
def test_two_games_that_differ_in_one_card_are_two_games(name):
    games = [read(FRIDAY), read(FRIDAY.replace("buy Smuggler", "buy Smugglers"))]
    first, second = ids(exported(games, name))
    assert first == game_id(games[0]) != second == game_id(games[1])


def test_a_very_long_turn_is_written_within_the_limit_on_a_line():
    log = read(
        FRIDAY.replace("Ola: buy Freighter", f"Ola: buy 200x {'Long ' * 19}; {'scout; ' * 900}")
    )
    assert read(write_text(log)) == log


def test_a_results_loose_scores_do_not_become_a_rounds():
    log = read("players: A, B\nscore: A 9, B 8\nafter round 4\nscore: A 3, B 4")
    assert [action.verb for action in log.actions()] == ["score", "after round"]
    assert read(write_text(log)) == log


def test_a_player_called_setup_does_not_take_the_set_up():
    log = read('players: "Setup", B\nsectors: Z\nsetup: draw A for B\n"Setup": pass')
    assert [[one.verb for one in turn.actions] for turn in log.turns] == [["draw"], ["pass"]]
    assert read(write_text(log)) == log
    assert read("players: Setup, B\nsectors: Z\nSetup: pass").turn_count == 1
