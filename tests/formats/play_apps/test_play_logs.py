"""The exports of BG Stats and BoardGameGeek. All of these plays are invented."""

import pytest

from analyzer.formats import read_bytes
from analyzer.formats.play_apps.plays import score_of
from analyzer.service.intake import import_text
from benchmarks.sample_files import bgg, bgg_play, bgstats, bgstats_play, ids, refusal

OLA_WINS = ((1, "8+7", True), (2, "9", False))
POSTED = ('name="Ola" score="15" win="1"', 'name="" username="Marek" score="9" win="0"')
EXPANSION = 'name="Tortuga 2199: Shipwreck Bay" objectid="1"'


def test_a_play_is_a_result_and_nothing_else_is_kept():
    other = bgstats_play((4, "1", True), (1, "2", False), gameRefId=2)
    (reading,) = read_bytes(bgstats(other, bgstats_play(*OLA_WINS)))
    assert reading.log.header.detail == "result"
    assert reading.source == (
        "date: 2026-03-07\nplayers: Ola, Marek\ntime: 19:30\norder: unknown\n"
        "ref: aaaa0000-0000-4000-8000-000000000001\nwinner: Ola\nend: Ola 15, Marek 9\n"
    )


@pytest.mark.parametrize(
    ("text", "score"),
    [
        *[("3+4-8", -1), ("13,5", 13.5), ("-2", -2), ("2+3*4", 14), ("0.1 + 0.2", 0.3)],
        *[("", None), ("won", None), ("1/0", None), ("nan", None), ("9**9", None), ("1 2", None)],
    ],
)
def test_scores(text, score):
    assert score_of(text) == score


def test_people_unknown_and_namesakes_are_kept_apart():
    seats = [(who, None, who == 1) for who in (3, 1, 3, 5, 99)]
    (reading,) = read_bytes(bgstats(bgstats_play(*seats)))
    assert reading.log.header.players == ("?1", "Ola", "?2", "ola (2)", "?3")


@pytest.mark.parametrize(
    ("score", "won", "codes"),
    [("0", False, ["all-scores-zero"]), ("0", True, []), ("1", False, [])],
)
def test_a_play_with_only_zeros_is_kept_with_a_warning(score, won, codes):
    (reading,) = read_bytes(bgstats(bgstats_play((1, score, won), (2, "0", False))))
    assert reading.log is not None
    assert [problem.code for problem in reading.problems] == codes


def test_a_uuid_tells_plays_apart_in_either_case():
    plays = [bgstats_play(*OLA_WINS, uuid=uuid) for uuid in ("AB", "ab", "cd")]
    for bgg_id in (0, 77):
        first, same, other = ids(bgstats(*[play | {"bggId": bgg_id} for play in plays]))
        assert first == same != other


def test_one_play_by_both_roads_is_one_game():
    assert ids(bgstats(bgstats_play(*OLA_WINS, bggId=77))) == ids(bgg(bgg_play(*POSTED)))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (bgstats(bgstats_play(*OLA_WINS, ignored=True)), "ignored"),
        (bgstats(bgstats_play((1, "5", True))), "1 player,"),
        (bgstats(bgstats_play(*OLA_WINS * 3)), "6 players"),
        (bgstats(bgstats_play((1, "5", False), (2, "", False))), "neither a winner"),
        (bgstats(bgstats_play(*OLA_WINS, gameRefId=2)), "no play of Tortuga 2199"),
        (bgg(bgg_play()), "no players"),
        (bgg(bgg_play(*POSTED, about='incomplete="1"')), "incomplete"),
        (bgg(bgg_play(*POSTED, about='nowinstats="1"')), "win statistics"),
        (bgg(bgg_play(*POSTED, item=EXPANSION)), "expansion alone"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_play_with_no_usable_result_is_skipped_with_its_reason(data, words):
    (reading,) = read_bytes(data)
    assert (reading.skipped, reading.log, reading.source) == (True, None, "")
    assert words in reading.problems[0].message


@pytest.mark.parametrize(
    "data",
    [
        bgstats(bgstats_play(*OLA_WINS, expansionPlays=[{"gameRefId": 3}])),
        bgg(bgg_play(*POSTED, comments="With [thing=1]Zatoka Wraków[/thing]")),
        bgg(bgg_play(*POSTED, item=EXPANSION), bgg_play(*POSTED)),
    ],
    ids=range(3),
)
def test_the_expansion_is_a_tag_and_neither_a_game_nor_a_guess_at_the_map(data):
    (reading,) = read_bytes(data)
    assert (reading.log.header.tags, reading.log.header.sectors) == (("wreck bay expansion",), ())


def test_start_positions_give_the_turn_order():
    players = [f'{player} startposition="{2 - at}"' for at, player in enumerate(POSTED)]
    header = next(read_bytes(bgg(bgg_play(*players, about='date="0000-00-00"')))).log.header
    assert (header.players, header.order_known, header.winners) == (("Marek", "Ola"), True, (1,))
    assert header.date is None


def test_a_date_in_another_form_is_read_or_refused_but_never_lost():
    plays = [
        bgstats_play(*OLA_WINS, playDate=day) for day in ("7.3.2026", "2026-03-07", "07/03/2026")
    ]
    first, same, (problem,) = ids(bgstats(*plays))
    assert (first, problem.code) == (same, "ambiguous-date")


def test_pages_joined_with_their_declarations():
    pages = [b"\xef\xbb\xbf" + bgg(bgg_play(*POSTED, about=f'id="{at}"')) for at in (1, 2)]
    assert [one.log.header.ref for one in read_bytes(b"".join(pages))] == ["bgg-1", "bgg-2"]


def test_exports_that_are_cut_short_or_declare_entities_are_refused():
    assert refusal(bgg(bgg_play(*POSTED))[:-12]).code == "bad-xml"
    assert refusal(bgstats(bgstats_play(*OLA_WINS))[:-12]).code == "bad-json"
    assert "document type" in refusal(b'<!DOCTYPE p [<!ENTITY a "b">]><plays>&a;</plays>').message


def test_a_play_that_was_posted_since_the_last_export_is_not_stored_again(store):
    def imported(**fields):
        (entry,) = import_text(store, bgstats(bgstats_play(*OLA_WINS, **fields)).decode())
        return entry.status, entry.id

    status, first = imported()
    assert (status, imported(bggId=77)) == ("stored", ("duplicate", first))
    assert imported(bggId=78, uuid="another")[0] == "stored"
