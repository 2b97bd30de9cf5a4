"""Full logs written a turn a line, on a small pack in which every card is always drawn."""

from dataclasses import replace

import pytest

from analyzer.formats import parse_actions, write_text
from analyzer.game.actions import Action
from analyzer.game.cards import new_game
from analyzer.game.log import Log, Turn
from analyzer.game.pack import Card, Figure, Pack
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.problems import Refusal
from tests.support import read

CARDS = (
    Card("Surge", "start", effect="20 crypto; 20 maneuvers"),
    Card("Guard", "start", effect="3 maneuvers"),
    Card("Sloop", "ship", copies=4, effect="1 crypto"),
    Card("Stingray", "ship", effect="1 crypto"),
    Card("System Failure", "failure", copies=10),
    Card("Tug", "T", copies=2, cost=2, effect="1 maneuver"),
    Card("Blackbeard", "Tortuga", cost=6, effect="4 maneuvers", influence=2),
    Card("Hulk", "Wreck Bay", copies=9, cost=3, effect="2 crypto"),
    Card("Raider", "Wreck Bay", cost=4, effect="inflict 1"),
    Card("Drifting Mines", "System Shell", copies=9, cost=3, effect="lay mine"),
    Card("Psychokinetic", "System Shell", cost=4, effect="psychokinetic"),
    Card("Kraken", "hunt", copies=12, effect="3 maneuvers", influence=4),
    Card("Shadow Hacker", "hunt", effect="2 crypto", influence=3),
)
# Wreck Bay lies beyond T1, System Shell beyond T2, and the others beyond T4 and T5.
TWO = "players: Ola, Marek\nsectors: Wreck Bay, System Shell, Laboratory, Mines"
OTHERS = "players: Ola, Marek\nsectors: Vortex, Fortress, Laboratory, Mines"
THREE = TWO.replace("Marek", "Marek, Zosia")


def small_pack(*cards, **figures):
    hands = {"hand_size": 20, **{f"opening_hand_{seat}": 20 for seat in range(1, 6)}}
    changed = {key: Figure(value, "assumed") for key, value in (hands | figures).items()}
    return Pack("small", stand_in().figures | changed, (*CARDS, *cards))


class Script:
    """Fills in the draws and market cards that a line leaves out, and the end of each turn."""

    def __init__(self, turns="", header=TWO, pack=None):
        self.pack = pack or small_pack()
        header = replace(read(f"{header}\nOla: pass").header, detail="full", pack=self.pack.ref)
        self.log = Log(header)
        self.game = new_game(header, self.pack)
        self._fill_in()
        self.then(turns)

    def then(self, turns):
        """A line by the player whose turn it is goes on with it. Idle players are left out."""
        for line in turns.strip().splitlines():
            name, _, text = line.strip().partition(": ")
            while self.game.board.seat != self.log.header.players.index(name):
                self._next_turn()
            for action in parse_actions(text, self.log.header):
                self._fill_in(unless=action.verb)
                self._apply(action)
            self._fill_in()
        return self

    def new_turn(self, line):
        self._next_turn()
        return self.then(line)

    def refusal(self, text):
        """Why an action is refused now. It must leave the game as it was."""
        (action,) = parse_actions(text, self.log.header)
        before = self.game.legal_actions(), self.game.crypto, len(self.game.board.events)
        with pytest.raises(Refusal) as refused:
            self.game.apply(action)
        assert (self.game.legal_actions(), self.game.crypto, len(self.game.board.events)) == before
        return refused.value.message

    def legal(self, verb):
        return [action for action in self.game.legal_actions() if action.verb == verb]

    def replayed(self):
        """The log as text, read and checked afresh. Its table export must give the same board."""
        game = replay(read(write_text(self.log)), self.pack, partial=True)
        table = replay(self.log.as_table(), self.pack, partial=True)
        assert game.problems == table.problems == []
        assert game.state().players == table.state().players
        assert game.state().banks == table.state().banks
        return game

    def _next_turn(self):
        if not self.game.between_turns:
            self._apply(Action("done"))
            self._fill_in()
        self.game.end_turn()
        seat = (self.game.board.seat + 1) % len(self.log.header.players)
        self.game.begin_turn(seat)
        self.log.turns.append(Turn(seat, []))

    def _fill_in(self, unless=""):
        while (due := self.game.pending).kind in {"deal", "draw", "reveal"} - {unless}:
            shown = self.game.markets[due.sector].face_up if due.kind == "reveal" else []
            self._apply(min(self.game.legal_actions(), key=lambda one: one.cards[0] in shown))

    def _apply(self, action):
        self.game.apply(action)
        self.log.turns[-1].actions.append(action)


def having(effect, turns, *cards, **figures):
    """Three players, who each start with the card Trick."""
    return Script(
        turns, THREE, small_pack(Card("Trick", "start", effect=effect), *cards, **figures)
    )
