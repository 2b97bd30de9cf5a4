"""The words of an effect in Polish, with the rulebook's terms. They mix freely with the English.

Each table has the keys of its English one. The first spelling is the one that we suggest.
"""

from typing import Final

from analyzer.game.names import fold

STEPS: Final = {
    "crypto": "N krypto, kryptowaluta",
    "maneuvers": "N manewr",
    "combat": "N w potyczce, w walce, manewr w potyczce, manewr w walce",
    "influence": "N wpływ, żeton wpływów, PW",
    "lose": "strać N wpływ, tracisz wpływ",
    "minerals": "N minerał, żeton minerału",
    "fortress tokens": "N żeton Twierdzy, żeton Fortecy",
    "discount": "zniżka N, następna kosztuje mniej, następny zakup kosztuje mniej, "
    "następna kupiona kosztuje mniej, następna kupiona w turze kosztuje mniej",
    "next buy on top": "następny zakup na wierzch, następny zakup na wierzch talii, "
    "następna kupiona na wierzch talii, połóż następną kupioną na wierzchu talii, "
    "umieść następną kupioną na wierzchu talii",
    "draw": "dobierz N, dobierasz, dobrać, dociągnij",
    "discard": "odrzuć N, odrzuć z ręki",
    "rivals discard": "rywale odrzucają N, każdy rywal odrzuca",
    "scrap": "usuń N, usuń z gry",
    "scrap from discard": "usuń N z odrzuconych, usuń ze stosu odrzuconych, "
    "usuń z gry ze stosu odrzuconych",
    "copy": "skopiuj, skopiuj efekt, skopiuj zagraną, skopiuj inną zagraną, "
    "skopiuj efekt zagranej, skopiuj efekt innej zagranej, skopiuj efekt innej zagranej w turze",
    "move": "ruch N, przemieść się, przemieść się o sektor, leć, leć o sektor, poleć o sektor",
    "jump": "skok, skocz, przemieść się do dowolnego sektora",
    "scout": "rozpoznaj N, zwiad, rozpoznaj żeton, rozpoznaj żeton Polowania, "
    "rozpoznaj żeton Polowania bez ponoszenia kosztów",
    "raise defence": "podnieś obronę o N, zwiększ obronę, podnieś obronę sektora, "
    "zwiększ obronę sektora",
    "lower defence": "obniż obronę o N, zmniejsz obronę, obniż obronę sektora, "
    "zmniejsz obronę sektora",
    "inflict": "podrzuć N Awarię, zadaj Awarię, zadaj Awarię systemu, daj rywalowi Awarię, "
    "daj rywalowi Awarię systemu, rywal otrzymuje Awarię, rywal otrzymuje Awarię systemu, "
    "podrzuć Awarię systemu, podrzuć rywalowi Awarię, "
    "podrzuć rywalowi Awarię systemu, podrzuć wybranemu rywalowi Awarię systemu",
    "inflict all": "Awaria dla każdego rywala, Awaria systemu dla każdego rywala, "
    "każdy rywal otrzymuje Awarię, każdy rywal otrzymuje Awarię systemu, zadaj Awarię wszystkim, "
    "podrzuć każdemu rywalowi Awarię, podrzuć każdemu rywalowi Awarię systemu",
    "lay mine": "postaw minę, umieść minę, umieść żeton Dryfujących min",
    "psychokinetic": "psychokinetyk",
    "nothing": "nic, brak, brak efektu",
}

TRIGGERS: Final = {
    "scrapped": "po usunięciu, po usunięciu z gry, gdy usuniesz, gdy usuniesz z gry, gdy usuwasz, "
    "gdy usuwasz z gry",
    "bought": "przy zakupie, po kupieniu, gdy kupisz, gdy kupujesz",
    "attacked": "gdy cię atakują, gdy jesteś atakowany, gdy zostaniesz zaatakowany, "
    "gdy się bronisz, przy obronie",
}

CONDITIONS: Final = {
    "own sector": "własny sektor, kontrolujesz ten sektor, jesteś we własnym sektorze",
    "rival here": "jest tu rywal, rywal jest tutaj, rywal jest w tym sektorze",
    "in": "jesteś w SECTOR",
    "control": "kontrolujesz SECTOR",
    "sectors": "masz N sektory, kontrolujesz sektory",
    "minerals": "masz N minerały",
    "played": "zagrano N karty, zagrałeś, zagrałaś, zagrano inne, zagrałeś inne, zagrałaś inne",
}

COUNTS: Final = {
    "sector": "za każdy sektor, za każdy kontrolowany sektor",
    "mineral": "za każdy minerał, za każdy minerał w ładowni, za każdy posiadany minerał",
    "card played": "za każdą zagraną kartę, za każdą zagraną w turze",
    "other card played": "za każdą inną zagraną kartę, za każdą inną zagraną w turze",
}

# The rest is folded, as the text is by the time that it is read.
WHEN: Final = "gdy|kiedy|po|przy"
IF: Final = "jesli|jezeli"
PER: Final = "za kazd[yae]"
MAY: Final = "mozesz"
FILLER: Final = (
    *("kart", "zyskaj", "zyskujesz", "otrzymaj", "otrzymujesz", "wez", "dodaj", "punkt", "o"),
    *("swoj", "swoim", "swoich", "twoj", "twoim", "te", "tej", "masz", "co", "najmniej", MAY),
)
NUMBERS: Final = {
    **dict.fromkeys(("jeden", "jedna", "jedno"), "1"),
    "dwa": "2",
    "dwie": "2",
    "trzy": "3",
    "cztery": "4",
    "piec": "5",
    "szesc": "6",
}

_ENDINGS: Final = ("", "a", "e", "i", "u", "y", "ej", "ow", "ym", "ego", "ych", "owi", "ach", "ii")
_STEMS: Final = (
    "kart punkt swoj twoj manewr wplyw mineral zeton sektor obron awari rywal kazd znizk "
    "polowan polowani zagran kupion nastepn kontrolowan posiadan atakowan zaatakowan wlasn inn "
    "kryptowalut"
)
# Each form of a word, with the one that stands for it.
_WORDS: Final = {
    **{stem + ending: stem for stem in _STEMS.split() for ending in _ENDINGS},
    **{"przeciwnik" + ending: "rywal" for ending in _ENDINGS},
    **{"kolejn" + ending: "nastepn" for ending in _ENDINGS},
    **dict.fromkeys(("polowan", "polowania"), "polowan"),
    "usunac": "usun",
    "skopiowac": "skopiuj",
    "rozpoznac": "rozpoznaj",
    "postawic": "postaw",
    "przemiescic": "przemiesc",
    "umiescic": "umiesc",
    "skoczyc": "skocz",
    "odrzucic": "odrzuc",
    "dostaje": "otrzymuje",
    "zakupie": "zakup",
    "pkt": "punkt",
}
_SECTORS: Final = {
    "zatoka": "zatoce zatoke",
    "powloka": "powloce powloke",
    "systemowa": "systemowej",
    "wir": "wirze",
    "kopalnie": "kopalniach",
    "forteca": "fortecy fortece twierdzy twierdze",
    "tortuga": "tortudze tortuge",
}
_NOMINATIVES: Final = {form: name for name, forms in _SECTORS.items() for form in forms.split()}


def stem(word: str) -> str:
    """What stands for every form of a folded word. A word that is not ours is left as it is."""
    return _WORDS.get(word, word)


def nominative(sector: str) -> str:
    """`Zatoce Wraków` as `zatoka wrakow`."""
    return " ".join([_NOMINATIVES.get(word, word) for word in fold(sector).split()])


def form(spellings: str) -> str:
    return spellings.partition(", ")[0]
