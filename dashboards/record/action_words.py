"""A recorded action in the few words of the notation, but in the reader's language."""

from typing import Final

from analyzer.game.actions import NOBODY, VERBS, Action, ScoreSheet
from analyzer.game.log import Header
from analyzer.words import joined, say, say_as, term

_WORDS: Final = {
    str(word): word
    for word in (
        say_as("notation", "move"),
        say_as("notation", "conquer"),
        say_as("notation", "fortify"),
        say_as("notation", "lower defence"),
        say_as("notation", "release"),
        say_as("notation", "take mineral"),
        say_as("notation", "gain mineral"),
        say_as("notation", "spend mineral"),
        say_as("notation", "buy"),
        say_as("notation", "scrap"),
        say_as("notation", "scout"),
        say_as("notation", "hunt"),
        say_as("notation", "attack"),
        say_as("notation", "sabotage"),
        say_as("notation", "survey"),
        say_as("notation", "lay mine"),
        say_as("notation", "herd"),
        say_as("notation", "unleash"),
        say_as("notation", "summon"),
        say_as("notation", "inflict"),
        say_as("notation", "receive"),
        say_as("notation", "push"),
        say_as("notation", "gain"),
        say_as("notation", "lose"),
        say_as("notation", "pass"),
        say_as("notation", "leave"),
        say_as("notation", "won"),
        say_as("notation", "lost"),
        say_as("notation", "tied"),
        say_as("notation", "to"),
        say_as("notation", "from"),
        say_as("notation", "with"),
        say_as("notation", "losing"),
    )
}


def action_words(action: Action, header: Header) -> str:
    if action.sheet is not None:
        return _sheet_words(action.sheet, header)
    verb = VERBS[action.verb]
    counted = action.amount is not None and not (verb.counts_one and action.amount == 1)
    values: dict[str, list[str]] = {
        "player": [header.players[action.player]] if action.player != NOBODY else [],
        "outcome": [_WORDS[action.outcome]] if action.outcome else [],
        "sectors": list(map(term, action.sectors)),
        "cards": list(map(term, action.cards)),
        "amount": [str(action.amount)] if counted else [],
    }
    words = [_WORDS.get(verb.word, verb.word)]
    for slot in verb.slots:
        if left := values[slot.field]:
            value = joined(left, ", ") if slot.many else left.pop(0)
            words += [_WORDS.get(slot.joint, slot.joint), f"+{value}" if slot.bonus else value]
    return joined([joined(words), "!" if action.irregular else ""], "")


def _sheet_words(sheet: ScoreSheet, header: Header) -> str:
    names = dict(enumerate(header.players)) | {NOBODY: say("nobody")}
    scores = [f"{names[seat]} {score:g}" for seat, score in sheet.scores]
    holds = [
        say("{player} holds {sector}", player=names[seat], sector=term(sector))
        for sector, seat in sheet.holds
    ]
    return say("score: {figures}", figures=joined([*scores, *holds], ", "))
