"""The words of the notation, with the others that people reach for, in English and Polish."""

from typing import Final

from analyzer.game.actions import HIDDEN_VERBS, TABLE_VERBS
from analyzer.game.names import fold


def _spellings(words: dict[str, str]) -> dict[str, str]:
    """Each spelling, folded, with the word that it stands for."""
    others = {fold(one): word for word, text in words.items() for one in text.split(",") if one}
    return others | {word: word for word in words}


HEADER_KEYS: Final = _spellings(
    {
        "players": "gracze",
        "order": "kolejność",
        "ended": "ended by, zakończenie",
        "sectors": "sektory",
        "ring": "pierścień",
        "variant": "wariant",
        "date": "data",
        "winner": "winners, zwycięzca, zwycięzcy, zwyciężczyni",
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

_VERBS: Final = _spellings(
    {
        "move": "moves, moved, go, goes, went, fly, flies, flew, ruch, rusz, leć, idź",
        "conquer": "conquers, conquered, capture, captures, captured, take, takes, took, "
        "take control, takes control, took control, podbij, podbija, podbił, podbiła, podbój, "
        "zdobądź, przejmij",
        "fortify": "fortifies, fortified, umocnij, wzmocnij, fortyfikuj",
        "release": "releases, released, zwolnij, porzuć",
        "take mineral": "takes mineral, took mineral, take a mineral, takes a mineral, "
        "took a mineral, take the mineral, took the mineral, take minerals, "
        "weź minerał, zbierz minerał",
        "spend mineral": "spends mineral, spent mineral, spend a mineral, spends a mineral, "
        "spent a mineral, spend minerals, spends minerals, spent minerals, wydaj minerał, "
        "wydaj minerały",
        "buy": "buys, bought, purchase, purchased, kup, kupuje, kupił, kupiła, zakup",
        "scrap": "scraps, scrapped, trash, trashes, trashed, remove, removes, removed, usuń, "
        "złomuj",
        "scout": "scouts, scouted, zwiad",
        "hunt": "hunts, hunted, poluj, upoluj, polowanie, łowy",
        "attack": "attacks, attacked, fight, fights, fought, atak, atakuj, zaatakuj, walka, walcz",
        "sabotage": "sabotages, sabotaged, sabotaż, sabotuj",
        "survey": "surveys, surveyed, zbadaj, skanuj",
        "lay mine": "lays mine, laid mine, lay a mine, lays a mine, laid a mine, place mine, "
        "placed mine, drop mine, dropped mine, postaw minę, połóż minę, zaminuj",
        "herd": "herds, herded, przegoń, przesuń",
        "unleash": "unleashes, unleashed, poszczuj, napuść",
        "summon": "summons, summoned, przywołaj, przyzwij",
        "inflict": "inflicts, inflicted, uszkodź",
        "receive": "receives, received, otrzymaj, dostań",
        "push": "pushes, pushed, wypchnij, zepchnij",
        "gain": "gains, gained, zyskaj, zysk",
        "lose": "loses, lost, strać, strata",
        "pass": "passes, passed, pas, pasuj",
        "leave": "leaves, wyjdź, odejdź",
        "draw": "draws, drew, dobierz",
        "play": "plays, played, zagraj",
        "discard": "discards, discarded, odrzuć",
        "reserve": "reserves, reserved",
        "retrieve": "retrieves, retrieved",
        "refresh": "refreshes, refreshed",
        "reveal": "reveals, revealed",
    }
)

VERBS: Final = (
    {word: verb for word, verb in _VERBS.items() if verb in TABLE_VERBS or verb in HIDDEN_VERBS}
    | {verb: verb for verb in HIDDEN_VERBS}
    | {"left": "leave", "?": "unnoted"}
)

OUTCOMES: Final = _spellings(
    {
        "won": "win, wins, wygrana, wygrany, wygrał, wygrała, wygrywa",
        "lost": "lose, loses, loss, przegrana, przegrany, przegrał, przegrała, przegrywa",
        "tied": "tie, ties, draw, draws, drew, drawn, remis",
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
    "origin": _spellings({"played": "rozegrana", "example": "przykład", "simulated": "symulacja"}),
    "detail": _spellings({"result": "", "table": "", "full": ""}),
}

RING_KINDS: Final = _spellings({"trade": "trade terminal, handel", "turret": "wieżyczka"})

# Polish declines a sector's name after a verb.
DECLINED_SECTORS: Final = {
    spelling: sector
    for spelling, sector in _spellings(
        {
            "Wreck Bay": "zatoki wraków, zatokę wraków, zatoki, zatokę",
            "System Shell": "powłoki systemowej, powłokę systemową, powłoki, powłokę",
            "Vortex": "wiru",
            "Mines": "kopalni",
            "Fortress": "fortecy, fortecę, twierdzy, twierdzę",
            "Tortuga": "tortugi, tortugę",
        }
    ).items()
    if spelling.islower()
}

NOBODY_WORDS: Final = ("nobody", "no one", "none", "nikt")
NOTHING_WORDS: Final = ("nothing", "none", "nic", "-")
TO: Final = ("to", "do", "na", "->", "→")
FROM: Final = ("from", "od")
WITH: Final = ("with", "using", "karta")
THEN: Final = ("then", "potem")
AND_WORDS: Final = ("and", "i", "oraz")
LOSING: Final = ("losing", "tracac", "traci")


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
    return leading_verb(text.partition(";")[0].rstrip(".! ").split(None, 3))[1] > 0
