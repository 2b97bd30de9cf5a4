import pytest

from analyzer.game.log import Placement, RingSector
from analyzer.game.pack import Pack, UsualMap
from analyzer.packs import stand_in
from analyzer.store import Filters


def simulated(store, tortuga, *options):
    run = tortuga("simulate", "--games", 1, "--seed", 1, "--workers", 1, *options)
    assert run.exit_code == 0, run.stderr
    (game,) = store.stored_games(Filters())
    assert game.replay().result.ended_by != "early"
    return game.log.header


def test_places_and_a_ring_are_read_as_in_a_log(store, tortuga):
    sectors = "Wreck Bay at T1-T2, Wir (T3); Mines, Fortress @ T6-T1"
    header = simulated(store, tortuga, "--sectors", sectors, "--ring", "T1 turret, T2-T3")
    assert header.sectors == (
        Placement("Wreck Bay", "T1-T2"),
        Placement("Vortex", "T3"),
        Placement("Mines"),
        Placement("Fortress", "T6-T1"),
    )
    assert header.ring == (RingSector("T1", "turret"), RingSector("T2"), RingSector("T3"))


def test_bots_start_from_the_packs_usual_map_and_a_named_place_stands(store, tortuga):
    ring = tuple(RingSector(name) for name in ("T1", "T2", "T3", "T4"))
    usual = UsualMap(ring, ("T1-T2", "T2-T3", "T3-T4", "T4"), "box")
    store.add_pack(Pack("our-box", stand_in().figures, stand_in().cards, maps={2: usual}), True)
    header = simulated(store, tortuga, "--sectors", "Bay,V at T1-T2,M,F")
    assert header.ring == ring
    assert [one.place for one in header.sectors] == ["T2-T3", "T1-T2", "T3-T4", "T4"]


def test_the_sectors_not_named_are_drawn_by_lot(store, tortuga):
    header = simulated(store, tortuga, "--sectors", "Wreck Bay at T3")
    assert len(header.sectors) == 4 and Placement("Wreck Bay", "T3") in header.sectors
    assert header.ring == ()


@pytest.mark.parametrize(("players", "sectors"), [(2, "Bay"), (5, "Bay,Shell,V,M")])
def test_an_exact_map_may_be_of_any_size(store, tortuga, players, sectors):
    header = simulated(store, tortuga, "--players", players, "--sectors", sectors, "--exact-map")
    assert len(header.sectors) == sectors.count(",") + 1


def test_a_sector_that_no_route_reaches_stops_no_game(store, tortuga):
    simulated(store, tortuga, "--sectors", "Bay at T4,V,M,F", "--ring", "T1,T2")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--sectors", "Bay at T1-T3"), "is not a place"),
        (("--sectors", "Bay at T1,Mines at T1"), "cannot both lie at T1"),
        (("--sectors", "Wrek Bay at T1"), "Wreck Bay"),
        (("--ring", "T1,T9"), "is not a T sector"),
        (("--exact-map",), "Name the sectors"),
    ],
)
def test_a_faulty_layout_says_why(store, tortuga, options, said):
    run = tortuga("simulate", "--games", 1, *options)
    assert run.exit_code == 1 and said in run.stderr
    assert not store.path.exists()
