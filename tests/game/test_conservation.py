"""In a log with no warning and no `!`, no System Failure or mine token is made or lost."""

import random
from collections import Counter

from analyzer.game.actions import Action
from analyzer.game.board import set_up
from analyzer.game.events import Warned
from analyzer.game.log import Turn
from analyzer.game.replay import replay
from analyzer.game.rules.apply import apply_public
from analyzer.packs import stand_in
from analyzer.problems import Refusal
from tests.support import read

OPENING = (
    "players: Ola, Marek, Zosia\nsectors: Wreck Bay, Laboratory, System Shell, Mines\nOla: pass"
)


def any_action(chance):
    player = chance.randrange(3)
    sector = (chance.choice(["Wreck Bay", "System Shell", "T1", "T4", "Tortuga"]),)
    card = (chance.choice(["System Failure", "Drifting Mines", "Psychokinetic", "Extract", "?"]),)
    outcome = chance.choice(["won", "lost", "tied"])
    return chance.choice(
        [
            Action("move", sectors=sector),
            Action("conquer", sectors=("Wreck Bay",)),
            Action("push", player, sector),
            Action("buy", cards=card),
            Action("scrap", cards=card),
            Action("lay mine"),
            Action("inflict", player),
            Action("sabotage", player),
            Action("sabotage", player, cards=card),
            Action("receive", player, cards=card),
            Action("unleash", player, cards=card, outcome=outcome),
        ]
    )


def regular_log(seed):
    """Random actions, less those that are refused or warned of."""
    chance, log = random.Random(seed), read(OPENING)
    board = set_up(log.header, stand_in())
    del log.turns[1:]
    for turn in range(60):
        board.begin_turn(turn % 3)
        log.turns.append(Turn(turn % 3, [Action("pass")]))
        for _ in range(8):
            action, trial = any_action(chance), board.copy()
            try:
                apply_public(trial, action)
            except Refusal:
                continue
            if not any(isinstance(event, Warned) for event in trial.events):
                board = trial
                log.turns[-1].actions.append(action)
    return log


def test_no_system_failure_or_mine_token_is_created_or_lost():
    seen = Counter()
    for seed in range(40):
        game = replay(regular_log(seed), stand_in(), partial=True)
        assert game.problems == []
        for _, engine in game.walk():
            board = engine.board
            owned = sum(player.system_failures for player in board.players)
            assert board.failure_bank + owned + board.removed.get("System Failure", 0) == 10
            held = sum(player.mine_tokens for player in board.players)
            laid = sum(len(sector.mines) for sector in board.sectors)
            assert board.mine_bank + held + laid + board.mines_removed == 8
        seen.update(type(event).__name__ for event in game.events)
        seen.update(empty=not game.board.failure_bank)
    assert min(seen[key] for key in ("MineHit", "Sabotaged", "CardLost", "empty")) >= 20
