"""The words of headings, in English and Polish."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from analyzer.formats.notation.naming import find_sector
from analyzer.game.names import fold

# A topic is what a heading is about. The cells below it then settle the column's kind.
_TOPICS: Final = {
    "date": "date, data, day, dzień, when, kiedy, played, played on, date played, date time, "
    "datetime, timestamp, data i godzina, termin",
    "time": "time, czas",
    "clock": "start, start time, started, started at, time day, hour, godzina, godz, początek",
    "duration": "duration, length, minutes, mins, min, minuty, czas trwania, długość, playtime, "
    "playing time, play time, game time, czas gry, hours, godziny",
    "game": "game, gra, board game, boardgame, planszówka",
    "title": "title, tytuł, event, wydarzenie",
    "number": "#, nr, no, num, number, numer, id, lp, l p, match, play, partia, partii, mecz, "
    "rozgrywka, table, stół",
    "round": "round, runda, category, kategoria",
    "player": "player, players, p, name, names, who, gracz, gracze, gracza, g, imię, kto, "
    "uczestnik, uczestnicy, participant, participants, person, osoba, zawodnik, nick, who played, "
    "nickname, kto grał, skład, opponent, opponents, przeciwnik, przeciwnicy, others, pozostali",
    "score": "score, scores, s, points, pts, vp, vps, victory points, influence, wynik, wyniki, "
    "point, punkty, pkt, punktów, pz, wpływy, result, results, rezultat, outcome",
    "total": "total, sum, suma, razem, łącznie, total score, total points, total point, "
    "suma punktów",
    "winner": "winner, winners, won, win, who won, won by, victor, victory, w l, zwycięzca, "
    "zwycięzcy, wygrał, wygrała, wygrany, wygrana, kto wygrał, zwycięstwo, winning",
    "loser": "loser, losers, losing, przegrany, przegrani, przegrał, przegranego",
    "place": "place, places, rank, ranks, ranking, placement, placing, finish, finishing position, "
    "finish position, finishing order, miejsce, miejsca, lokata",
    "position": "position, pos, pozycja",
    "seat": "seat, seats, seat order, seating, order, turn order, play order, player order, turn, "
    "start position, starting position, start order, kolejność, kolejność graczy, "
    "players in turn order, players turn order, players in order, gracze w kolejności",
    "starter": "starter, start player, starting player, first player, went first, who started, "
    "who went first, zaczynał, zaczyna, kto zaczynał, kto zaczął, pierwszy gracz, rozpoczynający",
    "ship": "ship, ships, statek, statki",
    "sectors": "sectors, sektory, special sectors",
    "holds": "holds, held, sectors held, controls, kontrola, kontroluje",
    "expansion": "expansion, expansions, dodatek, dodatki",
    "variant": "variant, wariant, mode, tryb, great hunt, wielkie łowy",
    "location": "location, where, venue, gdzie, lokalizacja, u kogo",
    "note": "note, notes, comment, comments, remarks, uwagi, notatki, notatka, komentarz, opis",
    "origin": "origin, pochodzenie",
    "standing": "games, games played, plays, wins, losses, win rate, average, avg, mean, gry, "
    "partie, wygrane, zwycięstwa, średnia, rozegrane",
    "other": "rounds, turns, rundy, tury, year, rok, month, miesiąc, week, tydzień, weekday, "
    "season, sezon, session, sesja, night, margin, różnica, difference, diff, rating, ocena, "
    "elo, count, "
    "liczba, ilość, host, gospodarz, colour, color, kolor, index, unnamed, end, end time, koniec, "
    "high score, top score, best, cost, koszt",
    # In a score pad, these are parts of the score.
    "tally": "hunts, monsters, cards, minerals, sabotages, attacks, łowy, potwory, karty, "
    "minerały, sabotaże",
}
_TOPIC_OF: Final = {
    fold(phrase): topic for topic, phrases in _TOPICS.items() for phrase in phrases.split(",")
}
_ORDINALS: Final = {
    word: number
    for number, words in enumerate(
        (
            "first one pierwszy pierwsze",
            "second two drugi drugie runner runners",
            "third three trzeci trzecie",
            "fourth four czwarty czwarte",
            "fifth five piaty piate",
        ),
        1,
    )
    for word in words.split()
}
_FILLER: Final = ("of", "the", "final", "is", "koncowy", "st", "nd", "rd", "th", "up")
# Words that only say what a heading with other words is about: "game date", "player score".
_CONTEXT: Final = (
    "game",
    "gry",
    "play",
    "match",
    "partii",
    "name",
    "nazwa",
    "player",
    "gracza",
    "p",
)
_WORD: Final = re.compile(r"\b[Tt][1-6]\b|[^\W\d_]+|[0-9]{1,9}|#")
_ASIDE: Final = re.compile(r"\([^)]*\)|\[[^\]]*\]|['’]s\b|\b(?:in|w) min\w*")
_SUMMARY: Final = re.compile(
    r"(?:grand |final )?(?:totals?|sum|suma|razem|lacznie|ogolem)(?: (?:score|points|punktow))?"
    r"|(?P<other>averages?|avg|mean|median|mediana|sredni[aeo]?|wins|win rate|win %|wygrane"
    r"|zwyciestwa|games played|standings)(?: .{1,20})?"
)


class Heading(NamedTuple):
    topic: str = ""
    number: int = 0  # of `Player 2`, `2nd place` or `after round 2`
    of: str = ""  # a sector, `winner` or `loser`, or the other words of `Iga's score`
    ordinal: bool = False  # it counts as `2nd` does


@lru_cache(maxsize=1024)
def read_heading(text: str) -> Heading:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:120])
    typed = _WORD.findall(_ASIDE.sub(" ", spaced)) or _WORD.findall(spaced)
    words = [word for word in map(fold, typed) if word not in _FILLER]
    if topic := _TOPIC_OF.get(" ".join(words)):
        return Heading(topic)
    numbers = [_number(word, at) for at, word in enumerate(words)]
    number = next(filter(None, numbers), 0)
    ordinal = bool(numbers and numbers[0])
    words = [word for word, counts in zip(words, numbers, strict=True) if not counts]
    if not words:
        is_place = 0 < number <= 5 and not "".join(typed).isdigit()
        return Heading("place", number, "", True) if is_place else Heading()
    bare = [word for word in words if word not in _CONTEXT]
    if topic := _TOPIC_OF.get(" ".join(words)) or _TOPIC_OF.get(" ".join(bare)):
        return Heading(topic, number, "", ordinal)
    topics = [_TOPIC_OF.get(word, "") if len(word) > 1 else "" for word in words]
    if not bare:
        return Heading("player" if "player" in topics else "game", number, "", ordinal)
    if sector := _sector_in(words):
        return Heading("holder", number, sector) if "score" not in topics else Heading("tally")
    if "tally" in topics:
        return Heading("tally")
    if "other" in topics or "standing" in topics or {"number", "player"} <= set(topics):
        return Heading("other")
    for topic in ("score", "total", "place", "winner"):
        if topic not in topics:
            continue
        role = next((one for one in ("loser", "winner") if one in topics and one != topic), "")
        if role or all(topics):
            return Heading(topic, number, role, ordinal)
        rest = [one for one in re.split(r"[\s_]+", _ASIDE.sub(" ", spaced)) if one.strip(":-")]
        name = " ".join(one for one in rest if _TOPIC_OF.get(fold(one).strip(":")) != topic)
        return Heading(topic, 0, name.strip(": "))
    return Heading("date") if {"date", "data"} & set(words) else Heading(number=number)


def _number(word: str, at: int) -> int:
    if word.isascii() and word.isdigit():
        return int(word)
    return "abcde".find(word) + 1 if at and len(word) == 1 else _ORDINALS.get(word, 0)


def _sector_in(words: list[str]) -> str:
    runs = (" ".join(words[at : at + size]) for size in (2, 1) for at in range(len(words)))
    return next(filter(None, (find_sector(run) for run in runs if len(run) > 1)), "")


def summary_of(cell: str) -> str:
    """`total` or `other`, if the cell is the label of a row that sums others up."""
    found = _SUMMARY.fullmatch(fold(cell[:60]).strip(" :.*"))
    return "" if not found else "other" if found["other"] else "total"
