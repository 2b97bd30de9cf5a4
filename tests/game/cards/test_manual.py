"""The manual's pages on rules and full logs say what the engine does."""

import re

from analyzer.game.actions import HIDDEN_VERBS
from tests.support import ROOT, play

RULES = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
FULL_LOGS = (ROOT / "docs" / "full-logs.md").read_text(encoding="utf-8")


def test_every_rule_names_tests_that_exist():
    tests = "".join(path.read_text("utf-8") for path in (ROOT / "tests" / "game").rglob("*.py"))
    rows = re.findall(r"(?m)^\|(.*)\| (?:rulebook|reported|assumed) \|(.*)\|$", RULES)
    assert [rule.split()[0] for rule, _ in rows[:16]] == [f"E{n}" for n in range(1, 17)]
    for rule, named in rows:
        names = re.findall(r"`(\w+)`", named)
        assert names and all(f"def {name}(" in tests for name in names), rule


def test_every_hidden_verb_is_documented():
    assert [verb for verb in HIDDEN_VERBS if f"`{verb}" not in FULL_LOGS] == []


def test_the_example_is_a_valid_full_log():
    game = play(re.search(r"```text\n(.*?)```", FULL_LOGS, re.S)[1])
    assert (game.problems, game.log.header.detail) == ([], "full")
