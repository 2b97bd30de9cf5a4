"""What to say of a line that is missing or has no known key, and the repair for it."""

import re
from typing import Final

from analyzer.formats.notation.action_syntax import ActionParser
from analyzer.formats.notation.lines import BARE, NAMED, Line, without_bullet
from analyzer.formats.notation.loose_lines import JOINT
from analyzer.formats.notation.naming import NOT_PLAYING, unknown
from analyzer.formats.notation.quoting import restore, shown
from analyzer.formats.notation.vocabulary import (
    BODY_KEYS,
    FAILED_WORDS,
    HEADER_KEYS,
    KEYS,
    opens_with_verb,
)
from analyzer.game.names import SPECIAL_SECTORS, fold
from analyzer.problems import Fix, Refusal
from analyzer.words import joined, phrase, say

_BRACKETED: Final = re.compile(r" \(([^()]{1,200})\)")


def by_its_brackets(refusal: Refusal, part: str, turn: str, parser: ActionParser) -> Refusal:
    """For an action that only its brackets spoil. They are never skipped: they may say `failed`."""
    found = _BRACKETED.search(part)
    if found is None or refusal.code == "not-a-card":
        return refusal
    try:
        parser.parse(part.replace(found[0], "", 1))
    except Refusal:
        return refusal
    if fold(found[1]) in FAILED_WORDS:
        message = say("Only what happened is noted. Leave this action out.")
        return Refusal("not-done", message, (Fix(restore(part).strip(), "pass"),))
    message = say(
        "{text} in brackets is no part of an action. If it is a remark, put it at the end of "
        "the line, after `#`.",
        text=shown(found[1]),
    )
    after = turn[turn.index(part) + found.end() :]
    fix = Fix(restore(found[0] + after), restore(f"{after} # {found[1]}"))
    return Refusal("remark-in-brackets", message, (fix,))


def no_sectors(listing: Line, named: set[str]) -> Refusal:
    message = say(
        "A log with turns needs its special sectors. Add a line such as "
        "`sectors: Wreck Bay, Laboratory, System Shell, Mines`."
    )
    typed = restore(listing.value)
    known = ", ".join([one for one in SPECIAL_SECTORS if one in named])
    return Refusal(
        "no-sectors", message, (Fix(typed, f"{typed}\nsectors: {known}"),) if known else ()
    )


def colon_after(key: str, line: Line) -> Fix:
    """In place of a dash, if there is one."""
    joint = JOINT.match(line.value.partition(key)[2])
    typed = restore(key)
    return Fix(typed + (joint.group().rstrip() if joint else ""), f"{typed}:")


def unknown_key(line: Line, parser: ActionParser) -> Refusal:
    players = list(parser.roster.players)
    keys = [] if opens_with_verb(line.value) else [*HEADER_KEYS.values(), *BODY_KEYS.values()]
    advice = say(
        "The players are {players}. Start a remark with `#`.", players=joined(players, ", ")
    )
    fault = phrase("{text} is neither a player in this game nor a key.") if keys else NOT_PLAYING
    name = without_bullet(line.key)
    return unknown("unknown-key" if keys else "unknown-player", name, fault, players + keys, advice)


def no_players(lines: list[Line]) -> tuple[Refusal, int]:
    advice = say("A game starts with a line such as `players: Ola, Marek`.")
    for line in lines[:50]:
        word = without_bullet(line.key or line.value.partition(" ")[0])
        if line.kind == BARE and KEYS.get(fold(word)) == "players":
            fix = colon_after(word, line)
            return Refusal(
                "no-players", joined([say("A colon is missing."), advice]), (fix,)
            ), line.number
        near = unknown("no-players", word, phrase("{text} is not a key."), ["players"], advice)
        if line.kind == NAMED and near.fixes:
            return near, line.number
    first = lines[0].number if lines else 1
    return Refusal("no-players", joined([say("There is no `players` line here."), advice])), first
