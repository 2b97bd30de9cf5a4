"""Whole games, with their states worked out apart from the engine by a model-written program."""

import json

import pytest

from analyzer.formats import read_text
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from tests.support import CASES, only_keys_of, read


@pytest.mark.parametrize("path", sorted(CASES.glob("valid/*.txt")), ids=lambda path: path.stem)
def test_a_valid_game_has_the_expected_state_after_every_turn(path):
    game = replay(read(path.read_text(encoding="utf-8")), stand_in())
    lines = path.with_suffix(".states.jsonl").read_text(encoding="utf-8").splitlines()
    assert game.ok, game.problems
    for turn, (line, state) in enumerate(zip(lines, game.states(), strict=True)):
        expected = json.loads(line)
        assert only_keys_of(expected, state.to_json()) == expected
        assert game.state(turn) == state
    assert game.state() == state


@pytest.mark.parametrize("path", sorted(CASES.glob("refused/*.txt")), ids=lambda path: path.stem)
def test_a_refused_game_is_refused_on_its_marked_line(path):
    text = path.read_text(encoding="utf-8")
    (marked,) = [at for at, line in enumerate(text.splitlines(), 1) if "# refused here" in line]
    (reading,) = read_text(text)
    problems = reading.problems
    if reading.log is not None:
        problems = [*problems, *replay(reading.log, stand_in()).problems]
    assert [problem.line for problem in problems if problem.severity == "error"] == [marked]
