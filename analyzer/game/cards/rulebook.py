"""A pack made ready for play: its effects parsed, and its figures at hand."""

from functools import lru_cache

from analyzer.game.actions import Action
from analyzer.game.cards.effect_syntax import parse_effect
from analyzer.game.cards.effects import STEPS, Clause, Step, steps_of
from analyzer.game.cards.events import Played
from analyzer.game.cards.playable import DECKS, faults
from analyzer.game.figures import DIFFICULTIES, token_figure
from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import SYSTEM_FAILURE, VORTEX
from analyzer.game.pack import Card, Pack
from analyzer.problems import Refusal
from analyzer.words import joined, say, say_n


class CardRule:
    """One card. `crypto` and `maneuvers` are what it always gives, and `clauses` is the rest.

    `copied` is what a copy of it does beside those resources, and `triggers` holds its `when`
    clauses. `scaled` are the clauses whose strength in a fight depends on the position.
    """

    def __init__(self, card: Card) -> None:
        self.name: str = card.name
        self.deck: str = card.deck
        self.cost: int = card.cost
        self.influence: int = card.influence
        self.crypto = 0
        self.maneuvers = 0
        self.strength = 0  # in a fight: the best option of each clause without a condition
        self.clauses: list[Clause] = []
        self.scaled: list[Clause] = []
        self.triggers: dict[str, list[Clause]] = {}
        for clause in parse_effect(card.effect):
            self._add(clause)
        self.copied: list[Clause] = _without_copy(self.clauses)
        # It gains from the cards that are played before it.
        self.late: bool = any(
            step.kind == "copy" or "played" in step.per for step in steps_of(tuple(self.clauses))
        )
        # Made once, since they are needed millions of times.
        named = (card.name,)
        self.play = Action("play", cards=named)
        self.buy = Action("buy", cards=named)
        self.played = [Played(seat, card.name) for seat in range(MAX_PLAYERS)]
        self.reserve = Action("reserve", cards=named)
        self.retrieve = Action("retrieve", cards=named)
        self.refresh = Action("refresh", cards=named)
        self.commit = Action("commit", cards=named)
        self.defence = [Action("commit", seat, cards=named) for seat in range(MAX_PLAYERS)]
        self.scrap = Action("scrap", cards=named, amount=card.influence or None)
        # E16: the Great Hunt has scored a Hunt card already, and gives 1 for removing it.
        self.great_hunt_scrap = self.scrap._replace(amount=1) if card.deck == "hunt" else self.scrap

    def _add(self, clause: Clause) -> None:
        if clause.trigger:
            self.triggers.setdefault(clause.trigger, []).append(clause)
            return
        if clause.condition is None:
            if any(step.per for step in steps_of((clause,))):
                self.scaled.append(clause)
            else:
                self.strength += max([_strength(option) for option in clause.options])
        if clause.condition is not None or len(clause.options) > 1:
            self.clauses.append(clause)
            return
        for step in clause.options[0]:
            if step.kind == "crypto" and not step.per:
                self.crypto += step.amount
            elif step.kind == "maneuvers" and not step.per:
                self.maneuvers += step.amount
            elif STEPS[step.kind].agency != "inert":
                self.clauses.append(Clause(None, ((step,),)))


def _without_copy(clauses: list[Clause]) -> list[Clause]:
    """A copy does not copy in its turn, or two such cards would never end."""
    kept: list[Clause] = []
    for clause in clauses:
        options = [
            tuple([step for step in option if step.kind != "copy"]) for option in clause.options
        ]
        if any(options):
            filled = tuple([option or (Step("nothing", 1),) for option in options])
            kept.append(Clause(clause.condition, filled))
    return kept


def _strength(option: tuple[Step, ...]) -> int:
    return sum([step.amount for step in option if step.kind in ("maneuvers", "combat")])


class Rulebook:
    """Shared by all games of a pack, so leave it unchanged."""

    def __init__(self, pack: Pack) -> None:
        self.cards: dict[str, CardRule] = {card.name: CardRule(card) for card in pack.cards}
        self.cards.setdefault(SYSTEM_FAILURE, CardRule(Card(SYSTEM_FAILURE, "failure")))
        # Those that the pack gives, by sector. The trigger says that they come from no played card.
        self.abilities: dict[str, list[Clause]] = {
            sector: [one._replace(trigger="ability") for one in parse_effect(ability.effect)]
            for sector, ability in pack.abilities.items()
        }
        # The sectors whose ability is a jump and nothing more.
        self.jumps: list[str] = [] if VORTEX in self.abilities else [VORTEX]
        for sector, ability in pack.abilities.items():
            if parse_effect(ability.effect) == parse_effect("jump"):
                self.jumps.append(sector)
        self.decks: dict[str, list[str]] = {deck: [] for deck in DECKS}
        for card in pack.cards:
            self.decks[card.deck] += [card.name] * card.copies
        self.piles: list[CardRule] = [rule for rule in self.cards.values() if rule.deck == "T"]
        values = pack.values
        self.tokens: list[int] = [
            difficulty
            for difficulty in DIFFICULTIES
            for _ in range(values[token_figure(difficulty)])
        ]
        self.hand_size: int = values["hand_size"]
        self.market_size: int = values["market_size"]
        self.move_cost: int = values["move_cost"]
        self.mineral_cost: int = values["mineral_cost"]
        self.scout_cost: int = values["scout_cost"]
        self.scrap_cost: int = values["scrap_cost"]
        self.fight_cost: int = values["fight_cost"]
        self.refresh_cost: int = values["refresh_cost"]
        self.reserve_cost: int = values["reserve_cost"]
        self.fortify_cost: int = values["fortify_cost"]
        self.mineral_value: int = values["mineral_value"]
        self.terminal_crypto: int = values["terminal_crypto"]
        self.turret_strength: int = values["turret_strength"]
        self.home_bonus: int = values["home_bonus"]
        self.fortress_tokens: int = values["fortress_tokens"]
        self.fortress_strength: int = values["fortress_strength"]
        self.winning_influence: int = values["winning_influence"]


@lru_cache(maxsize=16)
def rulebook_of(pack: Pack) -> Rulebook:
    """Raises `Refusal` for a pack that cannot be played."""
    found = faults(pack)
    if found:
        lead = say('The pack "{pack}" cannot be used for full games.', pack=pack.name)
        more = say_n("(and {n} more)", "(and {n} more)", len(found) - 3) if found[3:] else ""
        raise Refusal("pack-not-playable", joined([lead, *found[:3], more]))
    return Rulebook(pack)
