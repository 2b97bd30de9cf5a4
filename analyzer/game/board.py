"""The board that everyone at the table sees, and the small changes that the rules are made of."""

from analyzer.game.actions import NOBODY
from analyzer.game.events import (
    Arrival,
    CardGained,
    ControlChanged,
    Event,
    InfluenceCause,
    InfluenceChanged,
    Irregular,
    TurnEnded,
    Warned,
)
from analyzer.game.log import Header
from analyzer.game.map import Map, map_of
from analyzer.game.names import SYSTEM_FAILURE, SYSTEM_SHELL, TORTUGA
from analyzer.game.pack import Pack
from analyzer.problems import Refusal
from analyzer.words import listed, say, term


class Player:
    def __init__(self, seat: int, name: str, cards: dict[str, int]) -> None:
        self.seat = seat
        self.name = name
        self.ship = 0  # a sector's number; Tortuga is 0
        self.tokens = 0
        self.sector_influence = 0
        self.minerals = 0
        self.mine_tokens = 0
        self.cards = cards  # how many of each are owned, the starting deck included
        self.has_ship_card = True  # its name is printed on a card that we have not seen
        self.unnamed_hunts = 0  # how many of the cards `?` are Hunt cards
        self.left = False

    @property
    def influence(self) -> int:
        return max(0, self.tokens + self.sector_influence)

    @property
    def system_failures(self) -> int:
        return self.cards.get(SYSTEM_FAILURE, 0)

    def copy(self) -> "Player":
        other = Player(self.seat, self.name, self.cards.copy())
        other.ship = self.ship
        other.tokens = self.tokens
        other.sector_influence = self.sector_influence
        other.minerals = self.minerals
        other.mine_tokens = self.mine_tokens
        other.has_ship_card = self.has_ship_card
        other.unnamed_hunts = self.unnamed_hunts
        other.left = self.left
        return other


class Sector:
    def __init__(
        self, number: int, name: str, influence: int, defence: int, minerals: int, hunt_tokens: int
    ) -> None:
        self.number = number
        self.name = name
        self.influence = influence
        self.defence = defence
        self.minerals = minerals
        self.hunt_tokens = hunt_tokens
        self.controller = NOBODY
        self.fortified = 0  # all that `fortify` has added: known even where the defence is not
        self.mines: list[int] = []  # their owners, oldest first

    def copy(self) -> "Sector":
        other = Sector(
            self.number, self.name, self.influence, self.defence, self.minerals, self.hunt_tokens
        )
        other.controller = self.controller
        other.fortified = self.fortified
        other.mines = self.mines.copy()
        return other


class Board:
    """Mutable. Whatever happens to it is appended to `events`. Make one with `set_up`."""

    def __init__(
        self, header: Header, pack: Pack, layout: Map, players: list[Player], sectors: list[Sector]
    ) -> None:
        self.header = header
        self.pack = pack
        self.map = layout
        self.players = players
        self.sectors = sectors
        self.great_hunt = header.variant == "great hunt"
        self.has_shell = SYSTEM_SHELL in layout.index
        self.failure_bank = pack.values["system_failures"]
        self.mine_bank = pack.values["mine_tokens"] if self.has_shell else 0
        self.mines_removed = 0
        self.mineral_pool = 0
        self.removed: dict[str, int] = {}  # cards that have left the game
        self.hunt_cards: list[str] = []  # the names that a hunt has shown to be Hunt cards
        self.turn = 0
        self.seat = NOBODY
        self.abilities_used: list[str] = []  # this turn, by sector
        self.events: list[Event] = []
        self.warned: list[Warned] = []  # those of the events that are warnings

    def copy(self) -> "Board":
        """An independent board in the same position, with no events yet."""
        players = [player.copy() for player in self.players]
        sectors = [sector.copy() for sector in self.sectors]
        other = Board(self.header, self.pack, self.map, players, sectors)
        other.failure_bank = self.failure_bank
        other.mine_bank = self.mine_bank
        other.mines_removed = self.mines_removed
        other.mineral_pool = self.mineral_pool
        other.removed = self.removed.copy()
        other.hunt_cards = self.hunt_cards.copy()
        other.turn = self.turn
        other.seat = self.seat
        other.abilities_used = self.abilities_used.copy()
        return other

    def begin_turn(self, seat: int) -> None:
        self.turn += 1
        self.seat = seat
        self.abilities_used = []

    def end_turn(self) -> None:
        self.events.append(TurnEnded(self.turn, tuple([one.influence for one in self.players])))

    def sector(self, name: str) -> Sector:
        number = self.map.index.get(name, -1)
        if number < 0:
            raise Refusal(
                "sector-not-in-game",
                say(
                    "{sector} is not on this game's map, which has {sectors}. "
                    "Name one of those, or correct the `sectors` or `ring` line.",
                    sector=term(name),
                    sectors=listed(map(term, self.map.names)),
                ),
            )
        return self.sectors[number]

    def beneficiary(self, named: int) -> Player:
        """The player whom an action's `for` names, and else the one whose turn it is."""
        return self.players[self.seat if named == NOBODY else named]

    def is_decided(self) -> bool:
        """Whether the game has met one of its two endings."""
        goal = self.pack.values["winning_influence"]
        for player in self.players:
            if player.influence >= goal:
                return True
        return self.sectors[0].controller != NOBODY

    def warn(self, code: str, message: str) -> None:
        warning = Warned(code, message)
        self.events.append(warning)
        self.warned.append(warning)

    def forbid(self, irregular: bool, code: str, fault: str, remedy: str) -> None:
        """Refuses an action that breaks a certain rule, unless the table really did it."""
        if not irregular:
            raise Refusal(
                code,
                say("{fault} {remedy}, or end the action with `!`.", fault=fault, remedy=remedy),
            )
        self.events.append(Irregular(code, fault))

    def change_influence(
        self, player: Player, tokens: int, sectors: int, cause: InfluenceCause, subject: str = ""
    ) -> None:
        before = player.influence
        player.tokens += tokens
        player.sector_influence += sectors
        total = player.influence
        if total != before:
            self.events.append(InfluenceChanged(player.seat, total - before, total, cause, subject))

    def take_tokens(self, player: Player, count: int, cause: InfluenceCause) -> int:
        """Takes as many of `count` influence tokens as the player has, and says how many."""
        taken = max(0, min(count, player.tokens))
        self.change_influence(player, -taken, 0, cause)
        return taken

    def set_control(self, sector: Sector, seat: int, corrected: bool = False) -> None:
        previous = sector.controller
        if previous == seat:
            return
        sector.controller = seat
        self.events.append(ControlChanged(sector.name, previous, seat, corrected))
        if previous != NOBODY:
            self.change_influence(
                self.players[previous], 0, -sector.influence, "sector", sector.name
            )
        if seat != NOBODY:
            self.change_influence(self.players[seat], 0, sector.influence, "sector", sector.name)

    def raise_defence(self, sector: Sector, amount: int) -> None:
        sector.defence = min(sector.defence + amount, self.pack.max_defence[sector.name])

    def give_card(
        self, player: Player, card: str, how: Arrival, giver: int = NOBODY, inferred: bool = False
    ) -> None:
        player.cards[card] = player.cards.get(card, 0) + 1
        where = self.sectors[player.ship].name
        self.events.append(CardGained(player.seat, card, how, where, giver, inferred))

    def give_failure(self, player: Player, how: Arrival, giver: int) -> None:
        """A System Failure from the bank, which must have one."""
        self.failure_bank -= 1
        self.give_card(player, SYSTEM_FAILURE, how, giver)


def set_up(header: Header, pack: Pack) -> Board:
    """The board before the first turn."""
    layout = map_of(header.sectors, header.ring)
    minerals = pack.values["minerals_per_sector"]
    hunt_tokens = pack.values["hunt_tokens_per_sector"]
    sectors = [
        Sector(
            number,
            name,
            pack.influence[name],
            pack.defence[name],
            0 if name == TORTUGA else minerals,
            0 if name == TORTUGA else hunt_tokens,
        )
        for number, name in enumerate(layout.names)
    ]
    players = [
        Player(seat, name, pack.starting_deck.copy()) for seat, name in enumerate(header.players)
    ]
    return Board(header, pack, layout, players, sectors)
