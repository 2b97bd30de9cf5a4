"""A recorded action in the few words of the notation, but in the reader's language."""

from typing import Final

from analyzer.game.actions import NOBODY, VERBS, Action, ScoreSheet
from analyzer.game.log import Header
from analyzer.words import joined, phrase, say, say_as, term

_ALONE: Final = {
    "conquer": say_as("notation", "conquer"),
    "fortify": say_as("notation", "fortify"),
    "lower defence": say_as("notation", "lower defence"),
    "take mineral": say_as("notation", "take mineral"),
    "gain mineral": say_as("notation", "gain mineral"),
    "spend mineral": say_as("notation", "spend mineral"),
    "scout": say_as("notation", "scout"),
    "hunt": say_as("notation", "hunt"),
    "lay mine": say_as("notation", "lay mine"),
    "pass": say_as("notation", "pass"),
    "leave": say_as("notation", "leave"),
    "won": say_as("notation", "won"),
    "lost": say_as("notation", "lost"),
    "tied": say_as("notation", "tied"),
}
# With what follows them, which a translation may decline.
_LEADING: Final = {
    "move": phrase("move {what}"),
    "conquer": phrase("conquer {what}"),
    "fortify": phrase("fortify {what}"),
    "lower defence": phrase("lower defence {what}"),
    "release": phrase("release {what}"),
    "buy": phrase("buy {what}"),
    "scrap": phrase("scrap {what}"),
    "hunt": phrase("hunt {what}"),
    "attack": phrase("attack {what}"),
    "sabotage": phrase("sabotage {what}"),
    "survey": phrase("survey {what}"),
    "herd": phrase("herd {what}"),
    "unleash": phrase("unleash {what}"),
    "summon": phrase("summon {what}"),
    "inflict": phrase("inflict {what}"),
    "receive": phrase("receive {what}"),
    "push": phrase("push {what}"),
    "gain": phrase("gain {what}"),
    "lose": phrase("lose {what}"),
    "to": phrase("to {what}"),
    "from": phrase("from {what}"),
    "with": phrase("with {what}"),
    "losing": phrase("losing {what}"),
}


def action_words(action: Action, header: Header) -> str:
    if action.sheet is not None:
        return _sheet_words(action.sheet, header)
    verb = VERBS[action.verb]
    counted = action.amount is not None and not (verb.counts_one and action.amount == 1)
    values: dict[str, list[str]] = {
        "player": [header.players[action.player]] if action.player != NOBODY else [],
        "outcome": [_ALONE[action.outcome]] if action.outcome else [],
        "sectors": list(map(term, action.sectors)),
        "cards": list(map(term, action.cards)),
        "amount": [str(action.amount)] if counted else [],
    }
    words = []
    for slot in verb.slots:
        if left := values[slot.field]:
            value = joined(left, ", ") if slot.many else left.pop(0)
            words.append(_led(slot.joint, f"+{value}" if slot.bonus else value))
    return joined([_led(verb.word, joined(words)), "!" if action.irregular else ""], "")


def _led(word: str, what: str) -> str:
    if what and word in _LEADING:
        return _LEADING[word](what=what)
    return joined([_ALONE.get(word, word), what])


def _sheet_words(sheet: ScoreSheet, header: Header) -> str:
    names = dict(enumerate(header.players)) | {NOBODY: say("nobody")}
    scores = [f"{names[seat]} {score:g}" for seat, score in sheet.scores]
    holds = [
        say("{player} holds {sector}", player=names[seat], sector=term(sector))
        for sector, seat in sheet.holds
    ]
    return say("score: {figures}", figures=joined([*scores, *holds], ", "))
