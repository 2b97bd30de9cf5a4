"""Names what a verb or a card effect still lacks. `docs/extending.md` has the recipes."""

import json
import re
from collections import defaultdict
from types import SimpleNamespace

import pytest

from analyzer.formats import action_text, parse_actions
from analyzer.formats.notation.vocabulary import JOINTS
from analyzer.game.actions import VERBS, Action
from analyzer.game.board import set_up
from analyzer.game.cards.effects import STEPS
from analyzer.game.cards.legality import INSTANT_RULES, PENDING_RULES
from analyzer.game.events import Event
from analyzer.game.log import Header
from analyzer.game.rules.apply import RULES
from analyzer.game.story import tell
from analyzer.packs import stand_in
from analyzer.service.recording.card_names import Remembered
from analyzer.service.recording.menus import Menus
from analyzer.sim.bots.styles import STEP_WORTH
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game
from tests.game.cards.scripted import having
from tests.support import CASES, FRIDAY, ROOT, play, read

# The verbs that no other sample game has.
SAMPLE = """players: Ola, Marek
sectors: Wreck Bay, Laboratory, System Shell, Mines
Ola: move T1; gain mineral; lower defence
Marek: leave
"""
# What needs no part of some kind, by design.
NOT_IN_FULL_LOGS = {"release", "pass", "leave", "unnoted"}
NOT_ON_A_BUTTON = {"move", "pass"}  # the map and Next record these
NOT_FOR_PLANNERS = {"reserve", "retrieve", "refresh"}
NOT_IN_THE_STAND_IN = {"gain mineral", "lower defence", "copy"}  # see `test_random_packs.py`
TOO_RARE_TO_SEE = {"lose", "herd", "unleash", "summon", "receive"}  # in ten games between bots
NOT_COUNTED = {
    "DefenceLowered",
    *("Fortified", "Hunted", "Irregular", "Left", "MineTokensTaken", "MineralsSpent", "Warned"),
}


def source(*places):
    paths = [path for place in places for path in ROOT.glob(place)]
    assert paths, places
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def recorded(offers):
    return {verb for one in offers for verb in (recorded(one.choices) or [one.action.verb])}


@pytest.fixture(scope="module")
def seen():
    """What each verb did in the sample logs and in some games between bots."""
    paths = [*(CASES / "valid").glob("*.txt"), *(ROOT / "logs" / "examples").glob("*.txt")]
    games = [play(path.read_text(encoding="utf-8")) for path in sorted(paths)]
    games += [play(SAMPLE), having("copy", "Ola: play Guard, Trick; copy Guard").replayed()]
    planned = set()
    for number in range(12):
        header = Lineup(5, bots=() if number < 10 else ("random",)).header(1, number)
        games.append(play_game(header, stand_in(), header.bots, header.seed).replay)
        if number < 10:
            planned |= {action.verb for action in games[-1].log.actions()}
    events, untold = defaultdict(set), set()
    for game in games:
        told = {line.step: line.text for line in tell(game) if line.kind in ("action", "hidden")}
        for step in game.steps():
            verb = step.action.verb
            events[verb] |= {type(event) for event in step.events}
            if f"`{verb}`" in told.get(step.number, ""):
                untold.add(verb)
    menus = Menus(set_up(read(FRIDAY).header, stand_in()), Remembered(), lambda _: True, None)
    buttons = recorded(menus.all().values())
    return SimpleNamespace(events=events, untold=untold, planned=planned, buttons=buttons)


def reads_back(verb):
    header = Header(("Ola", "Marek"))
    values = {"player": 1, "amount": 2, "outcome": "won", "cards": ("Cutter",)}
    action = Action(
        verb.name,
        sectors=("T1", "T2")[: len(verb.slots_of("sectors"))],
        **{field: value for field, value in values.items() if verb.slots_of(field)},
    )
    return list(parse_actions(action_text(action, header), header)) == [action]


def verb_lacks(verb, seen):
    name = verb.name
    if any(slot.joint and slot.joint not in JOINTS for slot in verb.slots):
        yield "its joining word, in JOINTS of formats/notation/vocabulary.py"
    elif not reads_back(verb):
        yield "a form that reads back as it is written"
    if not verb.hidden and name not in RULES:
        yield "a rule under game/rules, named in rules/apply.py"
    offered = re.search(rf'[Aa]ction\(\s*"{name}"', source("analyzer/game/cards/*.py"))
    if not offered and name not in NOT_IN_FULL_LOGS:
        yield "legality: nothing under game/cards offers it, see cards/legality.py"
    if name not in seen.events:
        yield "a line in SAMPLE above, to check its story and facts by"
    if name in seen.untold:
        yield "words in game/story"
    if not verb.hidden and name not in seen.buttons | NOT_ON_A_BUTTON:
        yield "a button in service/recording/menus.py"
    unseen = NOT_IN_FULL_LOGS | NOT_FOR_PLANNERS | NOT_IN_THE_STAND_IN | TOO_RARE_TO_SEE
    if name not in seen.planned | unseen:
        yield "a planning bot that takes it, in sim/bots"
    tally = source("analyzer/store/facts/*.py")
    for event in seen.events.get(name, ()):
        public = event.__module__ == Event.__module__ and event.__name__ not in NOT_COUNTED
        if public and not re.search(rf"\b{event.__name__}\b", tally):
            yield f"a count of {event.__name__} in store/facts/tally.py"
    page = "docs/full-logs.md" if verb.hidden else "docs/notation.md"
    if f"`{verb.word}" not in source(page):
        yield f"a row in {page}"
    if json.dumps(name) not in source("docs/log.schema.json"):
        yield "its name in docs/log.schema.json"


def effect_lacks(kind, term):
    pending = kind.removeprefix("rivals ")
    if term.agency != "inert" and pending not in {*PENDING_RULES, *INSTANT_RULES, "draw"}:
        yield "a rule, named in PENDING_RULES or INSTANT_RULES of game/cards/legality.py"
    if kind in PENDING_RULES and not term.due:
        yield "`due`: what a full log is told while it waits"
    if kind not in STEP_WORTH:
        yield "its worth to a bot, in sim/bots/styles.py"
    if f"| `{term.form}` | {term.meaning} |" not in source("docs/packs.md"):
        yield "a row in docs/packs.md"
    if term.agency in ("must", "may") and f"`{kind}`" not in source("docs/bots.md"):
        yield "its place among the values of `pending.kind` in docs/bots.md"
    form = re.escape(term.form).replace("N", r"\d+").removesuffix("s")
    if not re.search(rf'"[^"\n]*{form}', source("tests/game/cards/*.py")):
        yield "a test in tests/game/cards that plays it"


@pytest.mark.parametrize("name", VERBS)
def test_a_verb_lacks_nothing(name, seen):
    lacks = list(verb_lacks(VERBS[name], seen))
    assert not lacks, "\n".join([f"`{name}` still lacks:", *lacks])


@pytest.mark.parametrize("kind", STEPS)
def test_an_effect_lacks_nothing(kind):
    lacks = list(effect_lacks(kind, STEPS[kind]))
    assert not lacks, "\n".join([f"`{kind}` still lacks:", *lacks])
