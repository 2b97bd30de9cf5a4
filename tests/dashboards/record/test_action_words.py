"""The recorder lists a turn in words that can be typed back, in either language."""

from analyzer.formats import parse_actions
from analyzer.game.log import Header
from analyzer.words.language import language
from dashboards.record.action_words import action_words

HEADER = Header(("Ola", "Marek"))
TURN = (
    "move T1, Wreck Bay; conquer Mines; fortify T1 2; lower defence; release T2; take mineral; "
    "gain mineral 2 for Marek; spend mineral; buy Cutter, Afterburner; scrap Kraken +3; scout; "
    "hunt; attack Marek won; sabotage Marek with Maneuver!; survey Vortex; lay mine; "
    "herd T1 to Fortress; unleash Marek lost losing Extract; summon T3; inflict Marek; "
    "receive ? from Marek; push Marek to T2; gain 1; lose 2; attack Marek tied; pass; leave; ?"
)


def listed(code):
    actions = parse_actions(TURN, HEADER)
    return "; ".join(language(code).render(action_words(one, HEADER)) for one in actions)


def test_english_is_the_notation():
    assert listed("en") == TURN


def test_polish_declines_and_reads_back():
    assert listed("pl").startswith("leci do T1, Zatoki Wraków; podbija Kopalnie; ")
    assert parse_actions(listed("pl"), HEADER) == parse_actions(TURN, HEADER)
