from datetime import date

import pytest

from analyzer.packs import stand_in
from analyzer.problems import Refusal
from analyzer.store import Filters, Store
from tests.store.samples import batch, corrected_pack, game, listed, put
from tests.support import FRIDAY

GAMES = {
    "friday": FRIDAY,
    "hunt": game(first="Ömer", more="date: 2025-02-28\nvariant: great hunt\ntags: Liga, 100%"),
    "result": "players: Ola, Jan, Mei, Zosia\nwinner: Jan\ndate: 2025-03-01\nplace: Kraków\n",
    "example": game(more="origin: example\ndate: 2024-01-01\nended: early"),
}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("club"))
    prepared = batch(*GAMES.values())
    store.add(prepared)
    store.repin(prepared.ids[1:2], corrected_pack())
    names = dict(zip(prepared.ids, GAMES, strict=True))
    store.names = lambda *given, **more: " ".join(map(names.get, listed(store, *given, **more)))
    return store


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, "friday result hunt example"),
        ({"origin": "Played", "tag": "", "page": "2"}, "friday result hunt"),
        ({"origin": "simulated"}, ""),
        ({"players": 2}, "hunt example"),
        ({"player": " zosia "}, "friday result"),
        ({"player": "Omer"}, "hunt"),
        ({"winner": "OMER"}, "hunt"),
        ({"player": "Öla", "players": 4}, "result"),
        ({"sector": "Wreck Bay", "holder": "ola"}, "friday example"),
        ({"sector": "T4", "holder": "Marek"}, "hunt example"),
        ({"sector": "Wreck Bay", "holder": "Marek"}, ""),
        ({"winner": "ola"}, "friday example"),
        ({"sector": "zatoka wrakow"}, "friday hunt example"),
        ({"sector": "vortex"}, ""),
        ({"variant": "Great-Hunt"}, "hunt"),
        ({"pack": "BOX"}, "hunt"),
        ({"pack": corrected_pack().hash[:6]}, "hunt"),
        ({"pack": f"stand-in {stand_in().hash}"}, "friday result example"),
        ({"tag": "liga"}, "hunt"),
        ({"since": "2025-02-28", "until": "1.3.2025"}, "result hunt"),
        ({"since": "2025", "until": "2025-02"}, "hunt"),
        ({"ended": "early", "unfinished": "on"}, "example"),
        ({"detail": "result"}, "result"),
        ({"ids": ","}, ""),
        ({"player": "' OR true --\udc80"}, ""),
    ],
)
def test_filters(club, given, expected):
    filters = Filters.parse(given)
    assert club.names(filters) == expected
    assert Filters.parse(filters.to_query(), default_origin="played") == filters


def test_a_list_of_ids(club):
    assert club.names(Filters.parse({"ids": listed(club)[1:3]})) == "result hunt"


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"origin": "simulted"}, "Did you mean simulated?"),
        ({"sector": "Wrek Bay"}, "Did you mean Wreck Bay?"),
        ({"players": "Ola"}, "`player` takes a name"),
        ({"players": 6}, "from 2 to 5"),
        ({"since": "06/11/2026"}, "year-month-day"),
        ({"until": "2026-02-30"}, "no such day"),
        ({"until": "2026-00"}, "no such day"),
        ({"since": "2027", "until": "2026"}, "Swap them"),
        ({"unfinished": "maybe"}, "Choose from"),
        ({"ids": "abc"}, "whole game ids"),
    ],
)
def test_a_wrong_value_is_refused_with_the_way_on(given, words):
    with pytest.raises(Refusal) as refused:
        Filters.parse(given)
    assert words in refused.value.message


def test_a_year_runs_from_its_first_day_to_its_last():
    filters = Filters.parse({"since": "2024", "until": "2024"})
    assert (filters.since, filters.until) == (date(2024, 1, 1), date(2024, 12, 31))


def test_an_unknown_name_gets_the_nearest(club):
    assert club.filter_hints(Filters(player="Zosia", winner="Mei", pack="box")) == []
    assert club.filter_hints(Filters(player="Zosja", tag="Lija")) == [
        'No game has the player "Zosja". Did you mean Zosia?',
        'No game has the tag "Lija". Did you mean Liga?',
    ]


def test_search(club):
    assert club.names(search="krakow JAN") == "result"
    assert club.names(search="%") == club.names(search="omer") == "hunt"
    assert club.names(search=listed(club)[0][:6]) == "friday"
    assert club.names(search="friday krakow") == ""


def test_sorting_and_paging(club):
    assert club.names(sort="-date") == "example hunt result friday"
    assert club.names(sort="added") == "example result hunt friday"
    assert club.names(sort="length") == "friday example hunt result"
    assert club.names(sort="players") == "result friday example hunt"
    assert club.names(sort="comeback").endswith("result")
    total, rows = club.games(limit=2, offset=1)
    assert (total, [row["id"] for row in rows]) == (4, listed(club)[1:3])
    assert club.games(offset=10**30) == (4, [])
    with pytest.raises(Refusal, match="Did you mean length"):
        club.games(sort="lenght")


def test_a_row_has_the_published_keys(club):
    expected = {
        "title": "Friday night",
        "date": "2026-11-06",
        "origin": "played",
        "detail": "table",
        "players": ["Ola", "Marek", "Zosia"],
        "winners": ["Ola"],
        "turns": 28,
        "ended_by": "influence",
    }
    assert club.games()[1][0].items() >= expected.items()


@pytest.mark.parametrize(
    ("words", "expected"),
    [("wreck bay", "friday hunt example"), ("ZATOKA wraków omer", "hunt"), ("vortex", "")],
)
def test_the_search_knows_sectors(club, words, expected):
    assert club.names(search=words) == expected


def test_a_name_as_typed_goes_before_one_that_differs_in_accents(store):
    plain, accented = (put(store, game(first=name)) for name in ("Michal", "Michał"))
    renamed = put(store, game(first="Żaneta"))
    store.add_alias("player", "Żaneta", "Janet")
    found = {name: listed(store, Filters(player=name)) for name in ("michal", "Michał", "Zaneta")}
    assert found == {"michal": [plain], "Michał": [accented], "Zaneta": [renamed]}


def test_a_holder_needs_a_sector():
    with pytest.raises(Refusal, match="Name a sector too: the one that Ola held"):
        Filters.parse({"holder": "Ola"})
