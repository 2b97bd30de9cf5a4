"""The words of the notation, with the others that people reach for, in English and Polish."""

import re
from typing import Final

from analyzer.formats.notation import polish_words
from analyzer.game import actions
from analyzer.game.names import fold


def _spellings(words: dict[str, str]) -> dict[str, str]:
    """Each spelling, folded, with the word that it stands for."""
    others = {fold(one): word for word, text in words.items() for one in text.split(",") if one}
    return others | {word: word for word in words}


HEADER_KEYS: Final = _spellings(
    {
        "players": "gracze, grali",
        "order": "kolejność",
        "ended": "ended by, zakończenie",
        "sectors": "special sectors, sektory, sektory specjalne",
        "ring": "pierścień",
        "variant": "wariant",
        "date": "data",
        "winner": "winners, zwycięzca, zwycięzcy, zwyciężczyni",
        "places": "ranking, miejsca",
        "time": "start time, godzina",
        "duration": "length, play time, czas, czas gry",
        "origin": "pochodzenie",
        "detail": "",
        "pack": "pakiet",
        "pack data": "",
        "ref": "",
        "game": "title, gra, tytuł",
        "place": "location, miejsce",
        "ships": "statki",
        "tags": "tag, tagi",
        "note": "notes, notatka, notatki, uwaga, uwagi",
        "bots": "boty",
        "seed": "",
    }
)

BODY_KEYS: Final = _spellings(
    {
        "score": "scores, wynik, wyniki, punkty",
        "holds": "kontrola, kontroluje, posiada",
        "end": "koniec, koniec gry, game over, final score",
        "round": "runda",
        "after round": "po rundzie",
        "setup": "set-up, przygotowanie",
    }
)

KEYS: Final = HEADER_KEYS | BODY_KEYS
# Every spelling of `players`, for the patterns that look for a log in a file.
PLAYERS_KEY: Final = (
    r"(?:players|gracze|grali)(?: \(?(?:in (?:turn )?order|(?:w |po )?kole[ij]\w*+)\)?)?"
)
PLAYERS: Final = re.compile(PLAYERS_KEY)
# These keys give way to a player of that name, and to a title that only looks like one of them.
SOFT_KEYS: Final = ("places", "time", "duration")

# Each spelling of a verb, folded, with the verb's name.
VERBS: Final = {
    fold(one): verb.name for verb in actions.VERBS.values() for one in verb.spellings
} | polish_words.VERBS

OUTCOMES: Final = _spellings(
    {
        "won": "win, wins, wygrana, wygrany, wygrał, wygrała, wygrywa, wygrałem, wygrałam, "
        "wygrywam",
        "lost": "lose, loses, loss, przegrana, przegrany, przegrał, przegrała, przegrywa, "
        "przegrałem, przegrałam, przegrywam",
        "tied": "tie, ties, draw, draws, drew, drawn, remis, remisuje, zremisował, zremisowała, "
        "zremisowałem, zremisowałam",
    }
)

# The values of the header keys that take one of a few.
CHOICES: Final = {
    "order": _spellings({"unknown": "nieznana, ?", "known": "znana"}),
    "ended": _spellings({"influence": "wpływy", "tortuga": "", "early": "wcześniej"}),
    "variant": _spellings(
        {
            "great hunt": "the great hunt, great-hunt, wielkie łowy",
            "standard": "none, no, nie, podstawowy",
        }
    ),
    "origin": _spellings(
        {
            "played": "rozegrana",
            "example": "przykład",
            "simulated": "symulacja",
            "practice": "trening",
        }
    ),
    "detail": _spellings({"result": "", "table": "", "full": ""}),
}

RING_KINDS: Final = _spellings({"trade": "trade terminal, handel", "turret": "wieżyczka"})

NOBODY_WORDS: Final = ("nobody", "no one", "none", "nikt")
NOTHING_WORDS: Final = ("nothing", "none", "nic", "-")
THEN: Final = ("then", "potem")
AND_WORDS: Final = ("and", "i", "oraz")
JOINERS: Final = (*THEN, *AND_WORDS)
NO_CARD_WORDS: Final = (*NOTHING_WORDS, "no card")
FAILED_WORDS: Final = ("failed", "fails", "fail", "missed", "nieudane", "nieudany", "porazka")
# Above the scores, these mean `end`. They are no keys, since they make good titles too.
FINAL_SCORE_WORDS: Final = (
    "final scores",
    "final",
    "result",
    "results",
    "total",
    "totals",
    "wynik koncowy",
    "wyniki koncowe",
)
# The words that may stand for each joining word of a verb's form, folded.
JOINTS: Final[dict[str, tuple[str, ...]]] = {
    "to": ("to", "do", "na", "->", "→"),
    "from": ("from", "od"),
    "with": ("with", "using", "karta"),
    "losing": ("losing", "tracac", "traci"),
    "at": ("at",),
    "for": ("for",),
}


_ALSO_NAMES: Final = ("Traci", "Dal", "Dala")  # alone, they are no action


def leading_verb(words: list[str]) -> tuple[str, int]:
    """The verb that the words open with and how many of them it takes, or nothing and 0."""
    for count in range(min(3, len(words)), 0, -1):
        verb = VERBS.get(fold(" ".join(words[:count])))
        if verb is not None:
            return verb, count
    return "", 0


def inner_verbs(words: list[str]) -> list[int]:
    """Where, after the first of some words, an action may start that lacks its semicolon."""
    last = len(words) - 1
    return [
        at
        for at in range(1, min(len(words), 12))
        if leading_verb(words[at : at + 3])[1]
        and (at < last or _leads_to_action(words[at - 1], words[at]))
    ]


def _leads_to_action(before: str, verb: str) -> bool:
    """Of a last word. With its capital, `Divide and Conquer` may well be a card."""
    joined = verb.islower() and fold(before) in AND_WORDS
    return joined or before.endswith((".", ":")) or fold(before) in THEN


def opens_with_verb(text: str) -> bool:
    words = text.partition(";")[0].rstrip(".! ").split(None, 3)
    return leading_verb(words)[1] > 0 and text not in _ALSO_NAMES
