"""The story with the real Polish catalogue: its plurals, its cases, and names left as they are."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from analyzer.game import events as ev
from analyzer.game import story
from analyzer.game.actions import Action
from analyzer.game.cards import events as hidden
from analyzer.game.cards import new_game, pending
from analyzer.game.story.moves import question
from analyzer.game.story.narrator import Narrator
from analyzer.game.story.position import describe_sector
from analyzer.game.story.summary import summarise
from analyzer.game.story.words import card_words, hidden_cards
from analyzer.words import Message
from analyzer.words.language import language
from tests.support import FRIDAY, add, play

NAME = "<b>%(name)s{0}"
HEAD = f'players: "{NAME}", Marek\nsectors: Wreck Bay, Laboratory, System Shell, Mines\n'
# Which of the three forms each count takes.
FORMS = {1: 0, 2: 1, 5: 2, 12: 2, 22: 1}
POINTS = "1 punkt|# punkty|# punktów"


def polish(text):
    return language("pl").render(text)


def told(*events):
    return Narrator([NAME, "Marek"]).tell(0, Action("pass"), events)


def sector_with(**pieces):
    state = play(HEAD + f'"{NAME}": pass').state()
    bare = replace(state.sectors[1], minerals=0, hunt_tokens=0)
    return describe_sector(state, replace(bare, **pieces))


def asked_to_discard(count):
    log = play(HEAD + f'"{NAME}": pass')
    game = new_game(log.log.header, log.pack)
    game.stack.append(pending.Pending(pending.DISCARD, 0, True, count))
    return question(game)


# How to make a sentence for a count, what stands around the count, and its three forms.
COUNTED = {
    "gain": (
        lambda n: told(ev.InfluenceChanged(0, n, n, "other", "")),
        "@ zdobywa _ wpływów.",
        POINTS,
    ),
    "loss": (
        lambda n: told(ev.InfluenceChanged(0, -n, 0, "other", "")),
        "@ traci _ wpływów.",
        POINTS,
    ),
    "score": (
        lambda n: summarise(play(HEAD + f'end: "{NAME}" {n}, Marek 0'))[0],
        "Wygrywa @: _ wpływów, o # więcej niż Marek.",
        POINTS,
    ),
    "mine tokens": (
        lambda n: told(ev.MineTokensTaken(0, n)),
        "@ bierze _.",
        "1 żeton miny|# żetony min|# żetonów min",
    ),
    "minerals spent": (
        lambda n: told(ev.MineralsSpent(0, n)),
        "@ wydaje _.",
        "minerał|# minerały|# minerałów",
    ),
    "cards bought": (
        lambda n: told(*[ev.CardGained(0, "?", "bought", "T1", -1, False)] * n),
        "@ kupuje _.",
        "niezanotowaną kartę|# niezanotowane karty|# niezanotowanych kart",
    ),
    "cards drawn": (
        lambda n: told(hidden.Drew(0, ("?",) * n, False)),
        "@ dobiera _.",
        "kartę|# karty|# kart",
    ),
    "hidden cards": (
        lambda n: card_words(["?"] * n, hidden_cards),
        "_",
        "zakryta karta|# zakryte karty|# zakrytych kart",
    ),
    "discards": (asked_to_discard, "@: odrzuć _.", "1 kartę|# karty|# kart"),
    "minerals": (lambda n: sector_with(minerals=n), "; _.", "1 minerał|# minerały|# minerałów"),
    "Hunt tokens": (
        lambda n: sector_with(hunt_tokens=n),
        "; _ Polowania.",
        "1 żeton|# żetony|# żetonów",
    ),
    "mines": (lambda n: sector_with(mines=[NAME] * n), "; _ gracza @.", "1 mina|# miny|# min"),
}


@pytest.mark.parametrize("count", FORMS)
@pytest.mark.parametrize("thing", COUNTED)
def test_a_counted_thing_takes_its_form(thing, count):
    sentence, frame, forms = COUNTED[thing]
    wanted = frame.replace("_", forms.split("|")[FORMS[count]]).replace("#", str(count))
    assert polish(sentence(count)).endswith(wanted.replace("@", NAME))


def plurals_in(text):
    if not isinstance(text, Message):
        return set()
    return {text.plural}.union(*map(plurals_in, text.blanks.values())) - {""}


def test_those_are_all_the_things_that_the_story_counts():
    source = "".join(path.read_text("utf-8") for path in Path(story.__file__).parent.glob("*.py"))
    counted = set(re.findall(r'say_n\(\s*"[^"]+",\s*"([^"]+)"', source))
    assert counted == set().union(*[plurals_in(make(2)) for make, _, _ in COUNTED.values()])


@pytest.mark.parametrize(
    ("turn", "sentence"),
    [
        ("conquer Wreck Bay", "@ leci przez T1 (trasa domniemana) do Zatoki Wraków i podbija ten"),
        ("move T1, Tortuga, T5, Mines", "@ leci przez T1, Tortugę i T5 do Kopalń."),
        ("move Shell; conquer", "@ podbija Powłokę Systemową."),
        ("move Mines; take mineral", "@ bierze minerał w Kopalniach."),
        ("conquer Bay; release Bay", "@ traci kontrolę nad Zatoką Wraków."),
        ("move Bay; hunt Kraken", "@ łowi Krakena w Zatoce Wraków."),
        ("move T1; hunt", "@ łowi potwora w T1."),
        ("buy Blackbeard, Cutter", "@ kupuje Czarnobrodego i Cutter."),
        (f'pass\nMarek: attack "{NAME}" won', "Marek atakuje gracza @ w Tortudze i wygrywa."),
        (f'pass\nMarek: inflict "{NAME}"', "Marek podrzuca Awarię systemu graczowi @."),
    ],
)
def test_sectors_and_cards_take_their_cases_and_a_player_takes_none(turn, sentence):
    lines = [one for one in story.tell(play(f'{HEAD}"{NAME}": {turn}')) if one.kind == "action"]
    assert polish(lines[-1].text).startswith(sentence.replace("@", NAME))


def test_a_cards_option_is_told_in_words():
    sentence = polish(told(hidden.Chose(0, "Prototype", "5 maneuvers")))
    assert sentence.startswith(f"{NAME} wybiera „") and "5 manewrów" in sentence


def test_the_page_and_the_commands_tell_it_so(store, client, tortuga):
    (game,) = add(store, FRIDAY.replace("Ola", f'"{NAME}"'))
    page = client.get(f"/games/{game}?lang=pl").text
    assert "&lt;b&gt;%(name)s{0} leci do Zatoki Wraków" in page and NAME not in page
    assert ">Kopalnie</text>" in page and 'data-sector="Mines"' in page
    printed = tortuga("replay", game, "--lang", "pl").stdout
    assert f"{NAME} leci do Zatoki Wraków" in printed and "2 Awarie systemu" in printed
    debriefed = tortuga("analyse", game, "--debrief", "--lang", "pl").stdout
    assert "Tura 16, chyba na minus: Lot do T3 trafia w Tortudze" in debriefed
