"""Openings that the rule tests start from. Ola and Marek play; Wreck Bay lies at T1, System Shell
at T4."""

START = "players: Ola, Marek\nsectors: Wreck Bay, Laboratory, System Shell, Mines\n"
NO_EXPANSION = "players: Ola, Marek\nsectors: Vortex, Laboratory, Fortress, Mines\n"
# Ola has five System Failures and Marek five. It is Ola's turn, and it may go on.
BANK_EMPTY = START + "Ola: " + "inflict Ola; inflict Marek; " * 5 + "\n"
MINED_TWICE = START + "Ola: move System Shell; buy Drifting Mines; lay mine; lay mine\n"
PSYCHOKINETIC = START + "Ola: move System Shell; buy Psychokinetic\n"


def warnings(game):
    assert game.ok, game.problems
    return [problem.code for problem in game.problems]


def error(game):
    (problem,) = [problem for problem in game.problems if problem.severity == "error"]
    return problem
