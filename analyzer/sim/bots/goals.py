"""What a player could do with this turn's maneuvers, and what each goal is worth in influence."""

from typing import Final

from analyzer.game.actions import NOBODY
from analyzer.game.board import Player, Sector
from analyzer.game.cards.qualifiers import BOUGHT, SCRAPPED
from analyzer.game.cards.rulebook import CardRule
from analyzer.game.names import FORTRESS, SYSTEM_FAILURE, VORTEX
from analyzer.sim.bots.styles import Style, card_worth, clauses_worth, trigger_worth
from analyzer.sim.sight import Sight

WIN: Final = 100.0
SAFE_MARGIN: Final = 4.0  # over the defence expected, in a fight
_MANEUVER: Final = 0.1  # one that is left over can still be used
_ABILITY: Final = 0.3
# What a flight to use an ability is worth, where it is less. Vortex's only saves another flight.
_ERRANDS: Final[dict[str, float]] = {VORTEX: 0.0, FORTRESS: 0.1}
_ONCE: Final = 0.3  # of what is gained a single time, as by buying or removing a card
_PROSPECT: Final = 0.25  # of a prize that the next turn could take from here


class Goal:
    """Fly to `sector` and `verb` there, or only be there if that is blank.

    `need` is the maneuvers that the verb takes, and `rival` or `card` is what it names.
    """

    def __init__(
        self, verb: str, sector: int, need: int, value: float, rival: int = NOBODY, card: str = ""
    ) -> None:
        self.verb = verb
        self.sector = sector
        self.need = need
        self.value = value
        self.rival = rival
        self.card = card


class Appraiser:
    """One style's opinion of cards and goals, for one game."""

    def __init__(self, style: Style) -> None:
        self.style = style
        self._worths: dict[str, float] = {}
        self._hunt_influence = -1.0

    def worth(self, rule: CardRule) -> float:
        worth = self._worths.get(rule.name)
        if worth is None:
            worth = self._worths[rule.name] = card_worth(rule, self.style)
        return worth

    def best_buy(self, sight: Sight, sector: int) -> CardRule | None:
        """The best card that the hand and the hold would buy there, if it beats a starting card."""
        funds = sight.crypto + sight.discount + sight.me.minerals * sight.book.mineral_value
        for card in sight.hand:
            funds += sight.book.cards[card].crypto
        best: CardRule | None = None
        most = 1.45
        for rule in sight.on_sale(sector, funds):
            worth = self.worth(rule) - rule.cost * 0.01
            if rule.triggers:
                worth += trigger_worth(rule, BOUGHT, self.style) * _ONCE
            if worth > most:
                best, most = rule, worth
        return best

    def shopping(self, sight: Sight, sector: int) -> float:
        rule = self.best_buy(sight, sector)
        if rule is None:
            return 0.0
        return (self.worth(rule) - 1.0) * self.style.building * (1.05 - progress(sight))

    def goals(self, sight: Sight, budget: int, free_steps: int = 0) -> list[Goal]:
        """Every goal that `budget` maneuvers reach, and for each sector that of only going."""
        me, found = sight.me, list[Goal]()
        shopping_here = self.shopping(sight, me.ship)
        usual = round(average_strength(sight, me) * sight.book.hand_size)
        for sector in sight.sectors:
            steps = sight.map.distance(me.ship, sector.number)
            left = budget - max(0, steps - free_steps) * sight.book.move_cost
            if steps < 0 or left < 0:
                continue
            trip = -0.01 * steps - _MANEUVER * (budget - left) * 0.5
            if steps:
                trip += max(0.0, self.shopping(sight, sector.number) - shopping_here)
            start = len(found)
            self._add_goals(sight, sector, left, found)
            found.append(Goal("", sector.number, 0, self._prospect(sight, sector, usual)))
            for index in range(start, len(found)):
                found[index].value += trip - _MANEUVER * found[index].need
        self._add_scraps(sight, budget, found)
        return found

    def _add_goals(self, sight: Sight, sector: Sector, left: int, found: list[Goal]) -> None:
        book, number = sight.book, sector.number
        prize = self.conquest(sight, sector)
        cost = sight.conquest_cost(sector)
        if prize > 0 and cost <= left and not sight.is_guarded(sector):
            found.append(Goal("conquer", number, cost, prize + 0.3))
        if sector.hunt_tokens and sight.hunt_cards_left:
            self._add_hunts(sight, number, left, found)
        if sector.minerals and book.mineral_cost <= left:
            found.append(Goal("take mineral", number, book.mineral_cost, 0.5 * self.style.crypto))
        special = sight.map.kinds[number] == "special"
        away = sector.controller == sight.seat and number != sight.me.ship
        if special and away and sight.ability_is_ready(sector):
            found.append(Goal("", number, 0, self._errand(sight, sector.name)))
        if book.fight_cost > left:
            return
        for rival in sight.players:
            if rival.ship == number and rival is not sight.me and not sight.has_fought(rival.seat):
                value = self._fight(sight, rival, left - book.fight_cost, prize)
                found.append(Goal("challenge", number, book.fight_cost, value, rival.seat))

    def _errand(self, sight: Sight, sector: str) -> float:
        given = sight.book.abilities.get(sector)
        if given is None:
            return _ERRANDS.get(sector, _ABILITY)
        return 0.0 if sector in sight.book.jumps else clauses_worth(given, self.style) * _ONCE

    def conquest(self, sight: Sight, sector: Sector) -> float:
        if sector.controller == sight.seat:
            return 0.0
        after = sight.me.influence + sector.influence
        if sector.number == 0:  # Tortuga ends the game, so it is taken only to win
            best = max([one.influence for one in sight.players if one is not sight.me])
            return WIN if after > best else 0.0
        if after >= sight.book.winning_influence:
            return WIN
        taken = 0.0 if sector.controller == NOBODY else 1 / (len(sight.players) - 1)
        value = (sector.influence * (1 + taken * 0.7) + _ABILITY) * self.style.conquest
        turret = sight.map.kinds[sector.number] == "turret"
        return value + (0.15 * self.style.fighting if turret else 0.0)

    def _hunt(self, sight: Sight) -> float:
        if self._hunt_influence < 0:
            deck = sight.book.decks["hunt"]
            total = sum([sight.book.cards[card].influence for card in deck])
            self._hunt_influence = total / max(1, len(deck))
        return (self._hunt_influence + (1.0 if sight.great_hunt else 0.0)) * self.style.hunting

    def _add_hunts(self, sight: Sight, sector: int, left: int, found: list[Goal]) -> None:
        book, prize, scouted = sight.book, self._hunt(sight), False
        for difficulty in sight.tokens(sector):
            if 0 < difficulty <= left:
                found.append(Goal("pursue", sector, difficulty, prize + 0.3))
            elif not difficulty and not scouted and book.scout_cost <= left:
                scouted = True
                easy = len([one for one in book.tokens if one <= left - book.scout_cost])
                value = prize * (0.12 + 0.65 * easy / len(book.tokens))
                found.append(Goal("scout", sector, book.scout_cost, value))

    def _fight(self, sight: Sight, rival: Player, left: int, prize: float) -> float:
        cards, me = sight.book.cards, sight.me
        held = sum([cards[card].maneuvers for card in sight.hand])
        spare = sum([cards[card].strength for card in sight.hand]) - held
        mine = min(left, held) + spare + sight.fight_bonus(me.seat, False)
        mine += sight.fortress_tokens(me.seat) * sight.book.fortress_strength
        margin = mine - defence_of(sight, rival)
        chance = (1 + max(-1.0, min(1.0, margin / SAFE_MARGIN))) / 2
        value = chance * (2.0 if rival.tokens else 1.0) - (1 - chance) * (2.0 if me.tokens else 0.7)
        value *= self.style.fighting
        if sight.sectors[rival.ship].controller == rival.seat:
            value += chance * min(prize, 6.0)
        return value - _MANEUVER * max(0.0, min(left, held) - max(0.0, margin - SAFE_MARGIN))

    def _prospect(self, sight: Sight, sector: Sector, usual: int) -> float:
        prize = 0.0
        if sector.defence <= usual + 1 and not sight.is_guarded(sector):
            prize = min(self.conquest(sight, sector), 4.0)
        if sector.hunt_tokens and sight.hunt_cards_left:
            for difficulty in sight.tokens(sector.number):
                if (difficulty or usual + 1) <= usual + 1:
                    prize = max(prize, self._hunt(sight) * (1.0 if difficulty else 0.3))
        return prize * _PROSPECT * 0.4

    def _add_scraps(self, sight: Sight, budget: int, found: list[Goal]) -> None:
        cost = sight.book.scrap_cost
        if cost > budget:
            return
        for card in sight.played(sight.seat) + sight.hand:
            rule = sight.book.cards[card]
            value = self.riddance(sight, rule) - _MANEUVER * cost
            if value > 0:
                found.append(Goal("scrap", sight.me.ship, cost, value + 0.2, card=card))

    def riddance(self, sight: Sight, rule: CardRule) -> float:
        """What removing a card from the game is worth."""
        influence = 1 if sight.great_hunt and rule.deck == "hunt" else rule.influence
        if influence and sight.me.influence + influence >= sight.book.winning_influence:
            return WIN
        ahead = 1.0 - progress(sight)
        value = influence * (1.0 - 0.6 * ahead) - (self.worth(rule) - 1.2) * ahead * 0.6
        parting = trigger_worth(rule, SCRAPPED, self.style) * _ONCE if rule.triggers else 0.0
        value += parting
        if rule.name == SYSTEM_FAILURE or influence or parting > 0:
            return value
        return value * self.style.building * 0.6 if sum(sight.me.cards.values()) > 11 else -1.0


def progress(sight: Sight) -> float:
    """How near the game is to its end, from 0 to 1."""
    most = 0
    for player in sight.players:
        most = max(most, player.influence)
    return min(1.0, most / sight.book.winning_influence)


def threat(sight: Sight, rival: Player) -> float:
    """How well placed a rival is, in influence.

    Early on, a sector will change hands again and a deck is everything. A bot that went by the
    score alone would send every System Failure to whoever happens to hold a sector.
    """
    late, stored = progress(sight), 0
    for card, copies in rival.cards.items():
        rule = sight.book.cards[card]
        stored += (1 if sight.great_hunt and rule.deck == "hunt" else rule.influence) * copies
    hand = average_strength(sight, rival) * sight.book.hand_size
    scored = rival.tokens + rival.sector_influence * late * late
    return scored + stored * 0.7 + hand * 1.2 * (1.0 - late)


def can_jump(sight: Sight) -> bool:
    """Whether the ability of the ship's sector would take it anywhere now."""
    here = sight.sectors[sight.me.ship]
    jumps = here.name in sight.book.jumps
    return jumps and here.controller == sight.seat and sight.ability_is_ready(here)


def average_strength(sight: Sight, player: Player) -> float:
    """Of the cards that a player owns: everyone saw them being gained."""
    total = count = 1  # the ship card
    for card, copies in player.cards.items():
        total += sight.book.cards[card].strength * copies
        count += copies
    return total / count


def defence_of(sight: Sight, rival: Player) -> float:
    """The strength that a rival is likely to put up."""
    cards = average_strength(sight, rival) * sight.hand_size(rival.seat)
    tokens = sight.fortress_tokens(rival.seat) * sight.book.fortress_strength
    return cards + tokens + sight.fight_bonus(rival.seat, True)
