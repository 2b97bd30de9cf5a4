"""Bots that pick the best goal in reach, by their own style, and go for it."""

from typing import Final

from analyzer.game.actions import Action
from analyzer.game.cards import pending
from analyzer.game.cards.rulebook import CardRule
from analyzer.game.rules.flight import rival_mine
from analyzer.sim.bots.answers import best_answer
from analyzer.sim.bots.goals import Appraiser, Goal, can_jump
from analyzer.sim.bots.styles import BUILDER, CONQUEROR, FIGHTER, HUNTER, Style
from analyzer.sim.chance import Dice
from analyzer.sim.sight import Sight

# Goals worth about the same are told apart by chance, so that no sector or seat is favoured.
_WHIM: Final = 0.15
# Where a pack makes moving free, nothing else would end a turn.
_MOST_GOALS: Final = 20


class Planner:
    def __init__(self, style: Style, dice: Dice) -> None:
        self.appraiser = Appraiser(style)
        self.goal: Goal | None = None
        self._dice = dice
        self._turn = -1
        self._goals_set = 0

    def choose(self, sight: Sight, actions: list[Action]) -> Action:
        kind = sight.pending.kind
        if kind in (pending.MOVE, pending.JUMP):
            return self._free_flight(sight, actions)
        if kind != pending.TURN:
            return best_answer(sight, actions, self.appraiser)
        if sight.turn != self._turn:
            self.follow(sight, None)
        action = self._free_gain(sight, actions)
        while action is None:
            if self.goal is None:
                if self._goals_set >= _MOST_GOALS:
                    return actions[-1]
                self._goals_set += 1
                self.goal = self.pick_goal(sight)
            action = self._step(sight, actions, self.goal)
        return action

    def follow(self, sight: Sight, goal: Goal | None) -> None:
        """Starts this turn's planning with a given goal."""
        self.goal, self._turn, self._goals_set = goal, sight.turn, 0

    def pick_goal(self, sight: Sight) -> Goal:
        return self._best(self.goals(sight))

    def goals(self, sight: Sight) -> list[Goal]:
        free_steps = len(sight.sectors) if can_jump(sight) else 0
        return self.appraiser.goals(sight, _budget(sight), free_steps)

    def _best(self, goals: list[Goal]) -> Goal:
        best, most = goals[0], -1e9
        for goal in goals:
            value = goal.value + self._dice.fraction() * _WHIM
            if value > most:
                best, most = goal, value
        return best

    def _free_gain(self, sight: Sight, actions: list[Action]) -> Action | None:
        """What costs nothing. A jump, and cards that would serve in a fight, wait until needed."""
        ability: list[Action] = []
        for action in actions:
            verb = action.verb
            if verb == "retrieve":
                return action
            if verb == "play" and not _is_held(sight.book.cards[action.cards[0]]):
                return _before(sight, action) if sight.book.cards[action.cards[0]].late else action
            if verb in ("sabotage", "survey") or (verb == "use ability" and not can_jump(sight)):
                ability.append(action)
        if not ability:
            return None
        # E7 may leave only good cards to give, which `done`, worth nothing, then beats.
        best = best_answer(sight, [*ability, actions[-1]], self.appraiser)
        return None if best is actions[-1] else best

    def _step(self, sight: Sight, actions: list[Action], goal: Goal) -> Action | None:
        """The next action towards the goal, or None once that is dropped."""
        here = sight.me.ship
        if goal.sector != here:
            shopping = self.appraiser.shopping
            if goal.verb != "challenge" and shopping(sight, here) >= shopping(sight, goal.sector):
                purchase = self._purchase(sight, actions)
                if purchase is not None:
                    return purchase
            jump = _find(actions, "use ability") if can_jump(sight) else None
            if jump is not None:
                return jump
            if sight.maneuvers >= sight.book.move_cost:
                return _find(actions, "move", _next_sector(sight, goal.sector))
            return self._pay_more(sight, actions)
        if not goal.verb:
            return self._wind_up(sight, actions)
        if sight.maneuvers < goal.need:
            return self._pay_more(sight, actions)
        self.goal = None
        for action in actions:
            if action.verb == goal.verb and _is_meant(action, goal):
                return action
        return None

    def _pay_more(self, sight: Sight, actions: list[Action]) -> Action | None:
        weakest: CardRule | None = None
        for card in sight.hand:
            rule = sight.book.cards[card]
            if rule.maneuvers and (weakest is None or _in_a_fight(rule) < _in_a_fight(weakest)):
                weakest = rule
        if weakest is None:
            self.goal = None
            return None
        return weakest.play

    def _purchase(self, sight: Sight, actions: list[Action]) -> Action | None:
        rule = self.appraiser.best_buy(sight, sight.me.ship)
        if rule is None:
            return None
        if rule.cost <= sight.crypto + sight.discount:
            return rule.buy
        for card in sight.hand:
            if sight.book.cards[card].crypto:
                return sight.book.cards[card].play
        return _find(actions, "spend mineral")

    def _wind_up(self, sight: Sight, actions: list[Action]) -> Action:
        action = self._purchase(sight, actions) or _find(actions, "fortify")
        return action or actions[-1]

    def _free_flight(self, sight: Sight, actions: list[Action]) -> Action:
        jump = sight.pending.kind == pending.JUMP
        here, steps = sight.me.ship, len(sight.sectors) if jump else sight.pending.amount
        goal = self.goal
        if not jump or goal is None or goal.sector == here:
            goal = self._best(self.appraiser.goals(sight, _budget(sight), steps))
            self.goal = None
        if goal.sector == here:
            return actions[-1]
        sector = sight.map.names[goal.sector] if jump else _next_sector(sight, goal.sector)
        return _find(actions, "push" if jump else "move", sector) or actions[-1]


def _is_held(rule: CardRule) -> bool:
    return rule.strength > 0 and not rule.clauses


def _before(sight: Sight, late: Action) -> Action:
    """A card that copies or counts the others waits until those are played."""
    for card in sight.hand:
        if not sight.book.cards[card].late:
            return sight.book.cards[card].play
    return late


def _in_a_fight(rule: CardRule) -> int:
    """Lowest for the card that is best spent on flying: one that gives crypto, and no combat."""
    return rule.strength * 3 - rule.maneuvers * 2 - rule.crypto


def _budget(sight: Sight) -> int:
    budget = sight.maneuvers
    for card in sight.hand:
        budget += sight.book.cards[card].maneuvers
    return budget


def _next_sector(sight: Sight, goal: int) -> str:
    """The first step of a shortest route, and of one without a rival's mine if there is one."""
    routes = sight.map.routes(sight.me.ship, goal)
    for route in routes:
        if rival_mine(sight.sectors[route[0]], sight.seat) < 0:
            return sight.map.names[route[0]]
    return sight.map.names[routes[0][0]]


def _find(actions: list[Action], verb: str, sector: str = "") -> Action | None:
    for action in actions:
        if action.verb == verb and (not sector or action.sectors[0] == sector):
            return action
    return None


def _is_meant(action: Action, goal: Goal) -> bool:
    if goal.verb == "pursue":
        return action.amount == goal.need
    return action.player == goal.rival and (not goal.card or action.cards[0] == goal.card)


def conqueror(dice: Dice) -> Planner:
    return Planner(CONQUEROR, dice)


def hunter(dice: Dice) -> Planner:
    return Planner(HUNTER, dice)


def fighter(dice: Dice) -> Planner:
    return Planner(FIGHTER, dice)


def builder(dice: Dice) -> Planner:
    return Planner(BUILDER, dice)
