import pytest

from analyzer.analysis.play_on import hints
from analyzer.analysis.play_on.alternatives import alternatives
from analyzer.limits import Limits
from analyzer.problems import NotFound
from analyzer.service.play.playing import Practice
from analyzer.service.play.seating import Place, Seat, Wish, seat_players
from analyzer.sim.batches import Workers
from analyzer.sim.runner import Watcher
from tests.support import add, play

HEAD = "players: Ola, Marek\nsectors: Wreck Bay, Laboratory, System Shell, Mines\n"
# Ola's deck can only fly and conquer. Whoever takes one more sector wins.
CLOSE = HEAD + (
    "Ola: gain 14; move T1; buy 5x Galleon; " + "scrap Extract; " * 5 + "pass\n"
    "Marek: gain 14; buy 5x Galleon\n"
    + "Ola: pass\nMarek: pass\n" * 3
    + "Ola: pass\nMarek: conquer T2"
)


def test_a_sector_that_would_have_won_is_the_better_alternative():
    found = alternatives(play(CLOSE), 9, 30, Workers(), Watcher())
    best, *_, worst = found.alternatives
    assert best.wins == 1 and best.in_reach > 0.5 and not best.taken
    assert (worst.sector, worst.taken) == (None, True) and worst.wins < 0.5
    assert "did clearly better" in found.message and "pack stand-in" in found.note


@pytest.mark.parametrize("turn", [0, 11])
def test_only_a_turn_that_was_played_has_alternatives(turn):
    with pytest.raises(NotFound):
        alternatives(play(CLOSE), turn, 30, Workers(), Watcher())


def test_a_hint_finds_the_winning_move(store, monkeypatch):
    monkeypatch.setattr(hints, "PLAYOUTS", 8)
    wish = Wish([Seat("Ola"), Seat(bot="middling")], 1, Place(add(store, CLOSE)[0], 8))
    practice = Practice(store, seat_players(store, wish, "", Limits()))
    practice.begin(Limits())
    practice.choose(next(iter(practice.choices)), Limits())
    found = hints.hint(practice.opening, practice.session.actions, Workers(), Watcher())
    wins = {move.label: move.wins for move in found.moves}
    assert wins["Conquer T1"] == found.moves[0].wins == 1 > wins["End the turn"]
    assert practice.choices[practice.choice_id(found.moves[0].number)].label in found.message
