from analyzer.game.log import Placement, RingSector
from analyzer.game.map import map_of, placed


def touching(layout, name):
    return [layout.names[number] for number in layout.neighbours[layout.index[name]]]


def test_a_special_sector_touches_what_its_place_says():
    places = {"Wreck Bay": "T1", "Mines": "T6-T1", "Vortex": "T3-T4", "Fortress": "T4-T5"}
    layout = map_of(tuple(Placement(*pair) for pair in places.items()), ())
    assert touching(layout, "Tortuga") == ["T1", "T2", "T3", "T4", "T5", "T6"]
    assert touching(layout, "Wreck Bay") == ["T1", "Mines"]
    assert touching(layout, "Mines") == ["T1", "T6", "Wreck Bay"]
    assert touching(layout, "Vortex") == ["T3", "T4"]


def test_a_gap_in_the_ring_is_crossed_through_tortuga():
    layout = map_of((), tuple(RingSector(name) for name in ("T1", "T2", "T4", "T5")))
    (route,) = layout.routes(layout.index["T2"], layout.index["T4"])
    assert [layout.names[step] for step in route] == ["Tortuga", "T4"]


def test_a_sector_without_a_place_takes_its_usual_one_or_the_first_free():
    noted = (Placement("Mines"), Placement("Vortex"), Placement("Fortress", "T1"))
    assert [one.place for one in placed((*noted, Placement("Wreck Bay")))] == [
        "T4",
        "T2",
        "T1",
        "T5",
    ]
