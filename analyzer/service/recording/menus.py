"""Every action of a table log as a button, or as a short menu of buttons."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Final, Literal

from analyzer.game.actions import NOBODY, UNNOTED, Action
from analyzer.game.board import Board
from analyzer.game.names import PSYCHOKINETIC, SYSTEM_FAILURE, UNKNOWN_CARD
from analyzer.game.rules.deck import is_hunt_card, printed_influence
from analyzer.service.recording import card_names
from analyzer.service.recording.card_names import Remembered
from analyzer.words import say, say_as, term

NAMES_SHOWN: Final = 11
SKIP: Final = say("Skip the name")


@dataclass(frozen=True)
class Offer:
    """A button that records `action`, or else asks `question` and shows `choices`.

    With `typed`, a card's name may be typed in place of a choice, and it goes into that action.
    With `scored`, influence that was typed already answers the question, and goes into that one.
    """

    label: str
    action: Action | None = None
    question: str = ""
    choices: tuple["Offer", ...] = ()
    typed: Action | None = None
    seat: int = NOBODY  # whose mark the button bears
    columns: Literal[2, 3] = 2
    scored: Action | None = None


class Menus:
    """Builds the offers, and leaves out each action for which `fits` says no.

    `here` is the ship's sector, or None where the buttons must suit any player in any place.
    """

    def __init__(
        self, board: Board, earlier: Remembered, fits: Callable[[Action], bool], here: str | None
    ) -> None:
        self.board = board
        self.earlier = earlier
        self.fits = fits
        self.here = here
        # A button that names the sector records it, so no edit to an earlier move can change it.
        self.named = (here,) if here else ()
        self.players = [one for one in board.players if not (here and one.left)]
        self.sectors = board.map.names

    def all(self) -> dict[str, Offer]:
        """By a name for each kind, in the order that suits most turns."""
        offers = {
            "conquer": self.one(
                say("Conquer {sector}", sector=term(self.here))
                if self.here
                else say("Conquer here"),
                Action("conquer", sectors=self.named),
            ),
            "sabotage": self.sabotage(),
            "survey": self.by_sector(
                say_as("recorder", "Survey"), say("Which Hunt token was scouted?"), Action("survey")
            ),
            "lay mine": self.one(say("Lay a mine"), Action("lay mine")),
            "buy": self.buy(),
            "take mineral": self.one(say("Take mineral"), Action("take mineral")),
            "scout": self.one(say_as("recorder", "Scout"), Action("scout")),
            "hunt": self.hunt(),
            "attack": self.attack(),
            "scrap": self.scrap(),
            "psychokinetic": self.psychokinetic(),
            "spend mineral": self.one(say("Spend mineral"), Action("spend mineral", amount=1)),
            "fortify": self.fortify(),
            "influence": self.influence(),
            "inflict": self.by_player(
                say("Inflict a failure"), say("Who gets it?"), Action("inflict")
            ),
            "gain mineral": self.one(say("Gain a mineral"), Action("gain mineral", amount=1)),
            "lower defence": self.one(
                say("Lower the defence"), Action("lower defence", sectors=self.named, amount=1)
            ),
            "receive": self.receive(),
            "push": self.push(),
            "release": self.by_sector(
                say_as("recorder", "Release"), say("Which sector is nobody's?"), Action("release")
            ),
            "unnoted": self.one(say("Turn not noted"), UNNOTED),
            "leave": self.one(say("Goes home"), Action("leave")),
        }
        return {kind: offer for kind, offer in offers.items() if offer}

    def one(self, label: str, action: Action) -> Offer | None:
        return Offer(label, action, seat=action.player) if self.fits(action) else None

    def menu(
        self,
        label: str,
        question: str,
        choices: Iterable[Offer | None],
        typed: Action | None = None,
        seat: int = NOBODY,
        columns: Literal[2, 3] = 2,
    ) -> Offer | None:
        kept = tuple(choice for choice in choices if choice)
        return Offer(label, None, question, kept, typed, seat, columns) if kept else None

    def by_player(self, label: str, question: str, action: Action) -> Offer | None:
        rivals_first = sorted(self.players, key=lambda one: one.seat == self.board.seat)
        players = rivals_first if self.here else self.players
        choices = [self.one(one.name, action._replace(player=one.seat)) for one in players]
        return self.menu(label, question, choices)

    def by_sector(self, label: str, question: str, action: Action) -> Offer | None:
        choices = [
            self.one(term(name), action._replace(sectors=(*action.sectors, name)))
            for name in self.sectors
        ]
        return self.menu(label, question, choices, seat=action.player, columns=3)

    def by_card(
        self, label: str, question: str, action: Action, names: Iterable[str], skip: str = SKIP
    ) -> Offer | None:
        """`action` is what is recorded if the name is skipped."""
        named = [self.one(term(name), action._replace(cards=(name,))) for name in names]
        choices = [self.one(skip, action), *[one for one in named if one][:NAMES_SHOWN]]
        return self.menu(label, question, choices, action, action.player)

    def scoring(self, label: str, action: Action, nothing: int | None = None) -> Offer | None:
        """Asks what influence came with a card, which only the table can read off it."""
        choices = [self.one(f"+{count}", action._replace(amount=count)) for count in range(1, 6)]
        none = self.one(say_as("recorder", "None"), action._replace(amount=nothing))
        menu = self.menu(label, say("How much influence did it give?"), [none, *choices], columns=3)
        return replace(menu, scored=action) if menu else None

    def buy(self) -> Offer | None:
        names = card_names.for_sale(self.board, self.here, self.earlier)
        unnamed = Action("buy", cards=(UNKNOWN_CARD,))
        return self.by_card(
            say_as("recorder", "Buy"), say("Which card was bought?"), unnamed, names
        )

    def hunt(self) -> Offer | None:
        names = card_names.monsters(self.board, self.earlier)[:NAMES_SHOWN]
        choices = []
        for name in (None, *names):
            action = Action("hunt", cards=(name,) if name else ())
            scores = self.board.great_hunt and not (name and printed_influence(self.board, name))
            choices.append(
                (self.scoring if scores else self.one)(term(name) if name else SKIP, action)
            )
        return self.menu(
            say_as("recorder", "Hunt"), say("Which monster was caught?"), choices, Action("hunt")
        )

    def scrap(self) -> Offer | None:
        board = self.board
        unnamed = Action("scrap", cards=(UNKNOWN_CARD,))
        choices = [self.scoring(SKIP, unnamed, 0 if board.great_hunt else None)]
        for name in self.owned(board.seat):
            # In the Great Hunt a Hunt card gives 1 (E16), and a pack may know the figure.
            asks = is_hunt_card(board, name) and not board.great_hunt
            offer = self.scoring if asks and not printed_influence(board, name) else self.one
            choices.append(offer(term(name), Action("scrap", cards=(name,))))
        return self.menu(
            say_as("recorder", "Scrap"),
            say("Which card was removed from the game?"),
            choices,
            unnamed,
        )

    def owned(self, seat: int) -> list[str]:
        """Those most often parted with come first."""
        board = self.board
        holders = [board.players[seat]] if self.here else board.players
        names = dict.fromkeys(name for one in holders for name in one.cards if name != UNKNOWN_CARD)
        return sorted(names, key=lambda one: (not is_hunt_card(board, one), one != SYSTEM_FAILURE))

    def attack(self) -> Offer | None:
        choices = []
        for one in self.players:
            action = Action("attack", one.seat)
            choices += [
                self.one(say("Beat {player}", player=one.name), action._replace(outcome="won")),
                self.one(say("Lost to {player}", player=one.name), action._replace(outcome="lost")),
                self.one(
                    say("Tied with {player}", player=one.name), action._replace(outcome="tied")
                ),
            ]
        return self.menu(
            say_as("recorder", "Attack"), say("How did the attacker do?"), choices, columns=3
        )

    def sabotage(self) -> Offer | None:
        if self.board.failure_bank:
            return self.by_player(
                say_as("recorder", "Sabotage"),
                say("Who gets the System Failure?"),
                Action("sabotage"),
            )
        question, removed = say("Which removed card?"), list(self.board.removed)
        names = [name for name in removed if name != UNKNOWN_CARD]
        choices = [
            self.by_card(one.name, question, Action("sabotage", one.seat), names)
            for one in self.players
        ]
        return self.menu(
            say_as("recorder", "Sabotage"),
            say("The bank is empty. Who gets a removed card?"),
            choices,
        )

    def psychokinetic(self) -> Offer | None:
        choices = []
        for one in self.players:
            action = Action("unleash", one.seat)
            won = action._replace(outcome="won")
            question = say("Which card did {player} lose?", player=one.name)
            choices += [
                self.by_card(
                    say("Monster beat {player}", player=one.name),
                    question,
                    won,
                    self.owned(one.seat),
                    say_as("recorder", "None"),
                ),
                self.one(say("{player} beat it", player=one.name), action._replace(outcome="lost")),
                self.one(say("{player} tied", player=one.name), action._replace(outcome="tied")),
            ]
        origins = [
            self.by_sector(term(name), say("Where did it go?"), Action("herd", sectors=(name,)))
            for name in self.sectors
        ]
        choices += [
            self.menu(
                say("Move a token"), say("Where did the Hunt token lie?"), origins, columns=3
            ),
            self.by_sector(
                say("Bring one back"), say("Where does it come back?"), Action("summon")
            ),
        ]
        return self.menu(term(PSYCHOKINETIC), say("What did Psychokinetic do?"), choices, columns=3)

    def fortify(self) -> Offer | None:
        def amounts(*sectors: str) -> list[Offer | None]:
            action = Action("fortify", sectors=sectors)
            return [self.one(f"+{count}", action._replace(amount=count)) for count in (1, 2, 3)]

        others = [
            self.menu(
                term(name),
                say("How much did the defence of {sector} rise?", sector=term(name)),
                amounts(name),
                columns=3,
            )
            for name in self.sectors
            if name != self.here
        ]
        here = amounts(*self.named)
        question = say("How much here? Or choose a sector.")
        if self.here:
            question = say("How much in {sector}? Or choose a sector.", sector=term(self.here))
        asked = question if any(here) else say("Which sector?")
        return self.menu(say_as("recorder", "Fortify"), asked, here + others, columns=3)

    def influence(self) -> Offer | None:
        choices = [
            self.one(say("Gain {count}", count=count), Action("gain", amount=count))
            for count in range(1, 7)
        ]
        choices += [
            self.one(say("Lose {count}", count=count), Action("lose", amount=count))
            for count in (1, 2, 3)
        ]
        return self.menu(
            say("± Influence"), say("Influence for any other reason"), choices, columns=3
        )

    def receive(self) -> Offer | None:
        choices = [
            self.by_card(
                one.name,
                say("Which card came from {player}?", player=one.name),
                Action("receive", one.seat, cards=(UNKNOWN_CARD,)),
                self.owned(one.seat),
            )
            for one in self.players
        ]
        return self.menu(say("Receive a card"), say("Who gave the card?"), choices)

    def push(self) -> Offer | None:
        choices = [
            self.by_sector(
                one.name,
                say("Where is {player}'s ship now?", player=one.name),
                Action("push", one.seat),
            )
            for one in self.players
        ]
        return self.menu(say("Push a ship"), say("Whose ship retreated or was moved?"), choices)
