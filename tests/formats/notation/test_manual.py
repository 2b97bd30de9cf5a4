"""The logs in the manual are read as it says, and it leaves out no key or verb."""

import re

import pytest

from analyzer.formats import read_text
from analyzer.formats.notation.vocabulary import KEYS, VERBS
from analyzer.game.actions import TABLE_VERBS
from analyzer.game.names import fold
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from tests.support import ROOT

NOTATION, FORMATS = (
    (ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("notation.md", "formats.md")
)
EXAMPLES = re.findall(r"```(?:log|csv|json)\n(.*?)```", NOTATION + FORMATS, re.DOTALL)


@pytest.mark.parametrize("text", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_is_a_whole_game_that_ada_wins(text):
    (reading,) = read_text(text)
    assert reading.problems == []
    game = replay(reading.log, stand_in())
    assert game.ok and game.result.winners == (0,)


def test_every_key_and_table_verb_is_described():
    for word in {*KEYS.values(), *TABLE_VERBS} - {"unnoted", "setup"}:
        assert re.search(rf"(?m)(?:`|^){word}\b", NOTATION), word


def test_each_other_word_for_a_verb_is_read():
    rows = re.findall(r"(?m)^\| `(.+?)` \| `(.+?)` \|", NOTATION.partition("## Actions")[2])
    assert len(rows) > 20
    for action, others in rows:
        verb = VERBS[fold(others.partition("`")[0].removesuffix(" to"))]
        assert action.startswith(verb)
