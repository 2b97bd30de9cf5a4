"""Where cards and Hunt tokens lie. A face-down pile is a multiset: its order means nothing."""

from typing import Final

# A token's `seen` once it is turned up for the whole table: more bits than there are seats.
FACE_UP: Final = 0xFF


class Pile:
    """A deck and its discard pile, which becomes the deck when that runs out.

    `top` names the cards of the deck that were put on top of it, the next to come up first.
    """

    def __init__(self, deck: list[str], discard: list[str], top: tuple[str, ...] = ()) -> None:
        self.deck = deck
        self.discard = discard
        self.top = top

    def size(self) -> int:
        return len(self.deck) + len(self.discard)

    def next_cards(self) -> list[str]:
        """The cards of which one comes up next."""
        if self.top:
            return [self.top[0]]
        return self.deck if self.deck else self.discard

    def put_on_top(self, card: str) -> None:
        self.deck.append(card)
        self.top = (card, *self.top)

    def take(self, cards: tuple[str, ...]) -> bool:
        """Takes cards off the top, in any order, or changes nothing if they cannot come up."""
        if self.top:
            taken = list(cards)
            for card in self.top[: len(cards)]:
                if not take_out(taken, card):
                    return False
        deck = self.deck.copy()
        later: list[str] = []
        for card in cards:
            if not take_out(deck, card):
                later.append(card)
        if later:
            if deck:
                return False
            deck = self.discard.copy()
            for card in later:
                if not take_out(deck, card):
                    return False
            self.discard = []
        self.deck = deck
        if self.top:
            self.top = self.top[len(cards) :]
        return True

    def copy(self) -> "Pile":
        return Pile(self.deck.copy(), self.discard.copy(), self.top)


class Crew:
    """What a player has beside what the board shows."""

    def __init__(self, pile: Pile) -> None:
        self.pile = pile
        self.hand: list[str] = []
        self.played: list[str] = []
        self.reserve: list[str] = []
        self.committed: list[str] = []
        self.ship_card = ""
        self.fortress_tokens = 0

    def cards(self) -> list[str]:
        in_use = self.hand + self.played + self.reserve + self.committed
        return self.pile.deck + self.pile.discard + in_use

    def copy(self) -> "Crew":
        other = Crew(self.pile.copy())
        other.hand = self.hand.copy()
        other.played = self.played.copy()
        other.reserve = self.reserve.copy()
        other.committed = self.committed.copy()
        other.ship_card = self.ship_card
        other.fortress_tokens = self.fortress_tokens
        return other


class Market:
    def __init__(self, pile: Pile, face_up: list[str]) -> None:
        self.pile = pile
        self.face_up = face_up

    def copy(self) -> "Market":
        return Market(self.pile.copy(), self.face_up.copy())


class HuntToken:
    """`difficulty` is 0 until someone looks. A `summoned` token is one of those removed (E15)."""

    def __init__(self, summoned: bool) -> None:
        self.summoned = summoned
        self.difficulty = 0
        self.seen = 0  # one bit for each seat that has looked

    def seen_by(self, seat: int) -> bool:
        return seat >= 0 and self.seen >> seat & 1 == 1

    def copy(self) -> "HuntToken":
        other = HuntToken(self.summoned)
        other.difficulty = self.difficulty
        other.seen = self.seen
        return other


class Fight:
    """A fight under way. With a `monster`, Psychokinetic's token is the attacker (E13)."""

    def __init__(self, defender: int, monster: bool) -> None:
        self.defender = defender
        self.monster = monster
        self.attack_boosts = 0
        self.defence_boosts = 0
        self.reactions = 0  # the strength that `when attacked` clauses gave the defender

    def copy(self) -> "Fight":
        other = Fight(self.defender, self.monster)
        other.attack_boosts = self.attack_boosts
        other.defence_boosts = self.defence_boosts
        other.reactions = self.reactions
        return other


def take_out(cards: list[str], card: str) -> bool:
    """Removes one such card, and says whether there was one."""
    for index in range(len(cards)):
        if cards[index] == card:
            cards.pop(index)
            return True
    return False


def holds(cards: list[str], card: str) -> bool:
    """`in`, which compiles to a slower comparison of any two objects."""
    return any(one == card for one in cards)


def distinct(cards: list[str]) -> list[str]:
    """Each name once, in the order of its first copy."""
    names: list[str] = []
    for card in cards:
        if not holds(names, card):
            names.append(card)
    return names
