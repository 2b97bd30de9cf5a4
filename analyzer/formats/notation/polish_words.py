"""The forms that Polish gives to verbs, sectors, the rulebook's cards and players' names.

A morphological dictionary would weigh more than the product, and would not know a nickname.
"""

from functools import lru_cache
from typing import Final

from analyzer.game.names import fold

_LOOKING: Final = (
    "rozpoznaje, rozpoznał, odkrywa (żeton), odkrył (żeton), podgląda (żeton), podejrzał (żeton), "
    "sprawdza (żeton), sprawdził (żeton)"
)
# For each verb: its orders and nouns, and then its present and masculine past, with the first
# person where no rule gives it. A group in brackets gives the words of which one must follow.
_VERBS: Final = {
    "move": (
        "ruch, rusz, leć, idź, poleć, przeleć, lot",
        "leci, leciał, poleciał, przelatuje, przeleciał, doleciał, wleciał, rusza, ruszył, "
        "rusza (się), ruszył (się), przesuwa (się), przesunął (się), idzie, poszedł, "
        "przechodzi, przeszedł, wraca, wrócił, lecę, idę, przechodzę",
    ),
    "conquer": (
        "podbij, podbój, zdobądź, przejmij, zajmij, odbij",
        "podbija, podbił, zdobywa, zdobył, przejmuje, przejął, zajmuje, zajął, odbija, odbił",
    ),
    "fortify": (
        "umocnij, wzmocnij, fortyfikuj",
        "umacnia, umocnił, wzmacnia, wzmocnił, fortyfikuje, ufortyfikował, zwiększa (obronę), "
        "zwiększył (obronę), podnosi (obronę), podniósł (obronę), podnoszę (obronę)",
    ),
    "lower defence": ("obniż (obronę)", "obniża (obronę), obniżył (obronę)"),
    "release": ("zwolnij, porzuć", "zwalnia, zwolnił, porzuca, porzucił"),
    "take mineral": (
        "weź (minerał), zbierz (minerał), zabierz (minerał)",
        "bierze (minerał), wziął (minerał), zbiera (minerał), zebrał (minerał), zabiera (minerał), "
        "zabrał (minerał), zdobywa (minerał), zdobył (minerał), wydobył (minerał), "
        "wydobywa (minerał), biorę (minerał)",
    ),
    "gain mineral": (
        "zyskaj (minerał minerały)",
        "zyskuje (minerał minerały), zyskał (minerał minerały), dostaje (minerał minerały), "
        "dostał (minerał minerały)",
    ),
    "spend mineral": (
        "wydaj (minerał minerały)",
        "wydaje (minerał minerały), wydał (minerał minerały), zużywa (minerał minerały), "
        "zużył (minerał minerały)",
    ),
    "buy": ("kup, zakup", "kupuje, kupił, zakupił, dokupuje, dokupił"),
    "scrap": ("usuń, złomuj", "usuwa, usunął, złomuje, złomował, zezłomował"),
    "scout": (
        "zwiad, zrób (zwiad), rozpoznaj",
        "robi (zwiad), zrobił (zwiad), wykonuje (zwiad), wykonał (zwiad), przeprowadził (zwiad), "
        f"robię (zwiad), {_LOOKING}",
    ),
    "hunt": ("poluj, upoluj, polowanie, łowy", "poluje, polował, upolował, zapolował"),
    "attack": (
        "atak, atakuj, zaatakuj, walka, walcz, potyczka",
        "atakuje, atakował, zaatakował, walczy, walczył, walczę, bije (się), bił (się)",
    ),
    "sabotage": ("sabotaż, sabotuj", "sabotuje, sabotował, robi (sabotaż), zrobił (sabotaż)"),
    "survey": ("zbadaj, skanuj", "bada, zbadał, skanuje, zeskanował, przeskanował"),
    "lay mine": (
        "postaw (minę), połóż (minę), podłóż (minę), zaminuj",
        "stawia (minę), postawił (minę), kładzie (minę), położył (minę), podkłada (minę), "
        "podłożył (minę), zostawia (minę), zostawił (minę), zaminował, kładę (minę)",
    ),
    "herd": ("przegoń, przesuń", "przegania, przegonił, przesuwa, przesunął"),
    "unleash": ("poszczuj, napuść", "szczuje, poszczuł, napuszcza, napuścił"),
    "summon": ("przywołaj, przyzwij", "przywołuje, przywołał, przyzywa, przyzwał"),
    "inflict": ("uszkodź", "uszkadza, uszkodził"),
    "receive": ("otrzymaj, dostań", "otrzymuje, otrzymał, dostaje, dostał"),
    "push": ("wypchnij, zepchnij", "wypycha, wypchnął, spycha, zepchnął"),
    "gain": ("zyskaj, zysk", "zyskuje, zyskał"),
    "lose": ("strać, strata", "traci, stracił, tracę"),
    "pass": ("pas, pasuj", "pasuje, pasował, spasował"),
    "leave": ("wyjdź, odejdź", "wychodzi, wyszedł, odchodzi, odszedł"),
    "draw": ("dobierz", "dobiera, dobrał"),
    "play": ("zagraj", "zagrywa, zagrał"),
    "discard": ("odrzuć", "odrzuca, odrzucił"),
}


def _spelled_out(text: str, told: bool = True) -> list[str]:
    """Each entry of a list above. What is `told` is also told by a woman, and of oneself."""
    found: list[str] = []
    for entry in text.split(", "):
        word, _, objects = entry.partition(" (")
        forms = [word]
        if word.endswith("ł"):
            stem = word.replace("szedł", "szł").replace("ósł", "osł")
            hers = stem.replace("ął", "ęł") + "a"
            forms += [hers, f"{word}em", f"{hers}m"]
        elif told and word.endswith("a"):
            forms.append(f"{word}m")
        found += [f"{one} {what}".strip() for one in forms for what in objects[:-1].split(" ")]
    return found


def _folded(text: str) -> list[str]:
    return [fold(one) for one in _spelled_out(text)]


def _forms(orders: str, told: str) -> list[str]:
    return _spelled_out(orders, told=False) + _spelled_out(told)


_GIVING: Final = "daje, dał, wrzuca, wrzucił, podrzuca, podrzucił, wysyła, wysłał, dołożył"
GIVING: Final = frozenset(["daj", "podrzuc", *_folded(_GIVING)])
# These do not say whether the ship flew to the token, or System Shell showed it.
LOOKING: Final = frozenset(["rozpoznaj", *_folded(_LOOKING)])
BEATING: Final = frozenset(_folded("pokonuje, pokonał"))
# The verbs that say how a fight went, as in `przegrał walkę z Izą`.
FIGHT_OUTCOMES: Final = {
    f"{verb}{fight} {joint}": outcome
    for outcome, verbs in (
        ("won", "wygrywa, wygrał"),
        ("lost", "przegrywa, przegrał"),
        ("tied", "remisuje, zremisował"),
    )
    for verb in _folded(verbs)
    for fight in ("", " walke", " potyczke")
    for joint in ("z", "ze")
}
WINNING: Final = frozenset(
    _folded("wygrywa, wygrał, wygrali, wygrały, zwycięża, zwyciężył, zwyciężyli, zwyciężyły")
)

# Each folded form of `_VERBS` as it is written.
WRITTEN: Final = {fold(one): one for texts in _VERBS.values() for one in _forms(*texts)}
# Each folded form with its verb.
VERBS: Final = (
    {fold(one): verb for verb, texts in _VERBS.items() for one in _forms(*texts)}
    | dict.fromkeys(GIVING, "inflict")
    | dict.fromkeys([*BEATING, *FIGHT_OUTCOMES], "attack")
)
# The forms that tell what someone did. Unlike an order or a noun, none is part of a card's name.
TOLD: Final = frozenset(VERBS) - {one for texts in _VERBS.values() for one in _folded(texts[0])}


def _cases(names: dict[str, str]) -> dict[str, str]:
    return {fold(form): name for name, forms in names.items() for form in forms.split(", ")}


SECTORS: Final = _cases(
    {
        "Wreck Bay": "zatoki, zatoce, zatokę, zatoki wraków, zatoce wraków, zatokę wraków",
        "System Shell": "powłoki, powłoce, powłokę, powłoki systemowej, powłoce systemowej, "
        "powłokę systemową",
        "Vortex": "wiru, wirze, wirowi, wirem",
        "Laboratory": "labu, labie",
        "Mines": "kopalnia, kopalni, kopalń, kopalniach, kopalniom, kopalniami",
        "Fortress": "fortecy, fortecę, twierdzy, twierdzę",
        "Tortuga": "tortugi, tortudze, tortugę",
    }
)
CARDS: Final = _cases(
    {
        "System Failure": "awaria, awarii, awarię, awarii systemu, awarię systemu",
        "Drifting Mines": "dryfujących min, dryfującymi minami, dryfujących minach",
        "Psychokinetic": "psychokinetyka, psychokinetykiem, psychokinetykowi",
        "Blackbeard": "czarnobrodego, czarnobrodemu, czarnobrodym",
        "Shadow Hacker": "hakera cienia, hakerem cienia, hakerowi cienia",
        "Stingray": "płaszczki, płaszczce, płaszczkę",
        "Maneuver": "manewru, manewrem",
        "Afterburner": "dopalacza, dopalaczem",
        "Kraken": "krakena, krakenem, krakenowi",
    }
)

# How the end of a stem softens in the dative and the locative, folded.
_SOFTENED: Final = (
    ("st", "scie"),
    ("ch", "sze"),
    ("k", "ce"),
    ("g", "dze"),
    ("r", "rze"),
    ("t", "cie"),
    ("d", "dzie"),
    ("l", "le"),
)


@lru_cache(maxsize=1024)
def cases_of(word: str) -> frozenset[str]:
    """A folded word of a name in every case. Some forms are no Polish, but nobody types those."""
    if len(word) < 3:
        return frozenset([word])
    if word.endswith("a"):
        stem = word[:-1]
        forms = [stem + ending for ending in ("y", "i", "e", "o", "u")]
        forms += [stem] if stem.endswith("i") else [_softened(stem)]  # Kasi, Marcie
        forms += [f"{stem[:-1]}i"] if stem.endswith("j") else []  # Mai
    elif word.endswith(("y", "i")):
        stem = word.removesuffix("y")
        forms = [f"{stem}ego", f"{stem}emu", f"{word}m"]
    else:
        stems = [word.removesuffix("o")]
        if word.endswith(("ek", "el", "er", "ec")):  # the e drops out: Marka, Pawła, Maćka
            stems.append(word[:-2].removesuffix("i") + word[-1])
        if word.endswith(("s", "n", "c")):  # Stasia
            stems.append(f"{word}i")
        forms = [stem + ending for stem in stems for ending in ("a", "owi", "em", "iem", "u")]
        forms += [_softened(stem) for stem in stems if not stem.endswith(("k", "g", "ch"))]
    return frozenset([word, *forms])


def pet_form(word: str) -> str:
    """`Olka` for Ola, which is also a case of Olek."""
    return f"{word[:-1].removesuffix('i')}ka" if word.endswith("a") else word


def _softened(stem: str) -> str:
    for hard, soft in _SOFTENED:
        if stem.endswith(hard):
            return stem[: -len(hard)] + soft
    return f"{stem}ie"
