"""Notes in Polish. All the games are invented."""

from datetime import date

import pytest

from analyzer.formats import read_text, write_text
from analyzer.game.identity import game_id
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.service.renaming import renamed
from tests.formats.notation.test_slips import clicked, repaired, same
from tests.support import CASES, read

SECTORS = "sektory: Zatoka, Wir, Kopalnie, Powłoka\n"
HEAD = f"gracze: Kasia, Łukasz, Marek\n{SECTORS}"
TWO = f"gracze: Ola, Marek\n{SECTORS}"


def notes(name):
    return (CASES / "polish" / f"{name}.txt").read_text(encoding="utf-8")


def test_a_club_night_gives_its_right_result():
    game = replay(read(notes("notatki")), stand_in())
    after = game.state(9)
    assert game.log.header.date == date(2026, 12, 18)
    assert after.sector("Wreck Bay").controller == "Michał"
    assert [one.system_failures for one in after.players] == [0, 1, 1]
    assert "Michał: move System Shell; buy Drifting Mines" in write_text(game.log)
    assert (game.result.winners, game.result.scores) == ((0,), (13, 9, 12))


@pytest.mark.parametrize(
    ("name", "winner", "turn"),
    [
        ("piatek", "Paweł", "Tomek: conquer Wreck Bay; sabotage Ania"),
        ("klub", "Agnieszka", "Agnieszka: move Wreck Bay; attack Michał won"),
        ("rozkazy", "Ewa", "Jacek: conquer Mines; spend mineral; buy Blackbeard"),
        ("telefon", "gosia", "gosia: take mineral; move Wreck Bay"),
        ("opowiesc", "Iza", "Iza: move System Shell; buy Drifting Mines; lay mine"),
    ],
)
def test_first_notes_go_in_once_they_have_their_sectors(name, winner, turn):
    text = notes(name)
    if "ektory" not in text:
        problem, text = clicked(text)
        assert problem.code == "no-sectors"
    game = replay(read(text), stand_in())
    assert game.ok and game.log.header.date and game.state().winners == [winner]
    assert turn in write_text(game.log)


@pytest.mark.parametrize(
    ("name", "clicks", "scores", "turn"),
    [
        ("wedlug-sciagi", 1, (15, 12, 8), "Grzesiek: move T3; lay mine; move T2"),
        ("u-marka", 0, (15, 13, 6), "Marek: conquer Wreck Bay; sabotage Kasia"),
        ("skroty", 5, (11, 15), "zuza: unleash michal won\nmichal: gain 2"),
        ("rzeczowniki", 0, (15, 10, 9, 7), "Bartek: move Mines; scout; hunt\n"),
        ("o-sobie", 1, (12, 9), "Wojtek: move System Shell; scout  # wpada na minę"),
    ],
)
def test_second_notes_go_in_with_the_repairs_that_are_offered(name, clicks, scores, turn):
    text = notes(name)
    for _ in range(clicks):
        (reading,) = read_text(text)
        text = repaired(text, reading.problems[0])
    game = replay(read(text), stand_in())
    assert game.ok and game.log.header.date and game.result.scores == scores
    assert turn in write_text(game.log)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "idę na T1; biorę minerał i podbijam, stawiam minę",
            "go T1; take mineral; take; lay mine",
        ),
        ("biję się z Markiem i wygrywam", "attack Marek won"),
        ("kupno Kuter, zabranie minerału, obrona T1 +2", "buy Kuter; take mineral; fortify T1 2"),
        ("przejęcie Wiru, minerał, potem awaria dla Marka", "take V; take mineral; inflict Marek"),
        ("kupiła Kuter, Wzmocnienie, Mina", "buy Kuter, Wzmocnienie, Mina"),
        ("kupuje coś; zakup karty (nie wiem jakiej); kupiła dwie karty", "buy ?; buy ?; buy ?, ?"),
        ("kupiła kartę Kuter; usunięcie karty Kraken (+3 PW)", "buy Kuter; scrap Kraken +3"),
        ("odkrywa żeton Polowania, polowanie na Krakena (udane)", "scout; hunt Kraken"),
        ("+2 wpływu; -1 pkt", "gain 2; lose 1"),
        ("kupiła Szturm na Tortugę; kupiła Kuter na T2", "buy Szturm na Tortugę; go T2; buy Kuter"),
        ("kupiła Kuter na Tortudze", "move Tortuga; buy Kuter"),
        ("kupuje sobie Kuter, potem Dopalacz, koniec tury", "buy Kuter, Afterburner"),
        ("usuwa z ręki Manewr i usuwa awarię z gry", "scrap Maneuver; scrap System Failure"),
        ("upolowała jakiegoś potwora i zdobyła punkt", "hunt; gain 1"),
        ("leci z T1 przez T2 do Wiru i przejmuje sektor", "move T1, T2, Vortex; conquer"),
        ("nic", "pass"),
        ("nie pamiętam", "?"),
        (
            "podbij Wir; podbija T1; podbił T2; zdobyłam Kopalnie",
            "take V; take T1; take T2; take M",
        ),
        ("poszła do Wiru i go przejęła", "move Vortex; conquer"),
        ("leci do T1, T2, a potem wzięła minerał z Kopalni", "go T1, T2; go M; take mineral"),
        ("kupiła Kuter, Dopalacza i zrobiła zwiad", "buy Kuter, Afterburner; scout"),
        ("kupiła Kuter, Wraca smok", 'buy Kuter, "Wraca smok"'),
        ("KUPIŁA DOPALACZ I ZDOBYŁA WIR", "buy Afterburner; conquer Vortex"),
        ("kup Kuter i podbij", "buy Kuter; conquer"),
        ("kupiła kartę w Wirze; potem usunęła Awarię", "go V; buy ?; scrap System Failure"),
        ("poluje na Krakena +2; pokonała potwora", "hunt Kraken +2; hunt"),
        ("zaatakowała Marka, ale przegrała walkę", "attack Marek lost"),
        ("pokonała Łukasza, zremisowała z Markiem", "attack Łukasz won; attack Marek tied"),
        ("zdobyła 2 punkty wpływów i straciła 1 pkt", "gain 2; lose 1"),
        ("wydała 2 minerały, wzmocniła obronę Zatoki o 2", "spend mineral 2; fortify Z 2"),
        ("przegoniła potwora z T1 do Zatoki", "herd T1 to Wreck Bay"),
        ("wypchnęła Marka do Wiru", "push Marek to Vortex"),
        ("dostała Manewr od Łukasza", "receive Maneuver from Łukasz"),
        ("dała Markowi awarię", "inflict Marek"),
        (
            "zajęła Zatokę, dała awarię Markowi i wrzuciła Awarię systemu Łukaszowi",
            "conquer Z; sabotage Marek; inflict Łukasz",
        ),
    ],
)
def test_actions_are_read_as_meant(typed, meant):
    same(f"{HEAD}Kasia: {typed}", f"{HEAD}Kasia: {meant}")


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("Kasia K.", "Kasię K., Kasi K., Kasią K."),
        ("Agnieszka", "Agnieszkę, Agnieszce, Agnieszki"),
        ("Marta", "Marcie, Marty"),
        ("Maja", "Mai, Maję"),
        ("Maria", "Marii"),
        ("Kuba", "Kubie, Kubę, kube"),
        ("Paweł", "Pawła, Pawłowi, Pawłem"),
        ("Maciek", "Maćka, Maćkowi, Maćkiem"),
        ("Kacper", "Kacpra"),
        ("Staś", "Stasia, Stasiowi"),
        ("Jerzy", "Jerzego, Jerzemu"),
        ("Antoni", "Antoniego"),
        ("Mieszko", "Mieszka"),
    ],
)
def test_a_player_is_known_in_any_case(name, forms):
    for form in forms.split(", "):
        log = read(f"gracze: Ada, {name}, Bo\n{SECTORS}Ada: zaatakowała {form} i wygrała")
        assert log.turns[1].actions[0].player == 1, form


@pytest.mark.parametrize(
    ("players", "form", "fits"),
    [
        ("Ola, Olek", "Olka", ["Ola", "Olek"]),
        ("Ola, Olek", "Olę", ["Ola"]),
        ("Michał, Michalina", "Michała", ["Michał"]),
        ("Michał, Michalina", "Michalinie", ["Michalina"]),
        ("Aleksander, Aleksandra", "Aleksandrze", ["Aleksander", "Aleksandra"]),
        ("Aleksander, Aleksandra", "Aleksandra", ["Aleksandra"]),
    ],
)
def test_a_form_that_fits_two_is_refused_with_both(players, form, fits):
    text = f"gracze: Ada, {players}\n{SECTORS}Ada: kupiła Kuter i dała awarię {form}"
    if len(fits) == 2:
        problem, text = clicked(text)
        assert problem.code == "ambiguous-player" and " or ".join(fits) in problem.message
    log = read(text)
    assert log.header.players[log.turns[1].actions[1].player] == fits[0]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("kupiła Kuter i podbiła T9", '"T9" is not a sector'),
        ("kupiła Kuter i zaatakowała Marka", "does not say how the fight went"),
        ("dała Kuter Markowi", "names no System Failure"),
        ("polowanie (nieudane)", "A hunt that failed"),
        ("poluje bez skutku", "A hunt that failed"),
        ("podbój T1 (nieudany)", "Only what happened is noted"),
        ("podgląda żeton w T2", "does not say where the ship was"),
        ("Wir", "`move Wir` or `conquer Wir`"),
        ("zdobła Wir", "Did you mean zdobyła?"),
    ],
)
def test_a_slip_is_never_taken_for_a_card(typed, said):
    (reading,) = read_text(f"{HEAD}Kasia: {typed}")
    assert reading.log is None and said in reading.problems[0].message


@pytest.mark.parametrize(
    "typed", ["kupiła Kuter, minerał", "kupiła Kuter (za drogi)", "kupiła Kuter za 3 krypto"]
)
def test_a_card_that_may_be_something_else_gets_a_warning(typed):
    problem, mended = clicked(f"{HEAD}Kasia: {typed}")
    assert problem.severity == "warning" and read(mended).turns[1].actions[0].cards == ("Kuter",)


def test_a_name_on_a_polish_players_line_is_corrected_throughout():
    text = "Grali: Ola i Marek\nOla leci do T1\nMarke: pas"
    assert renamed(text, ["Ola", "Marke"]) == (text.replace("Marke", "Marek"), {"Marke": "Marek"})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("stan: Ola 1, Marek 0", "score: Ola 1, Marek 0"),
        ("Po 2 rundach: Ola 1, Marek 0", "after round 2\nscore: Ola 1, Marek 0"),
        ("Wynik po rundzie 2: Ola 1 PW, Marek 0 PW", "after round 2\nscore: Ola 1, Marek 0"),
        ("3. runda\nOla: pas", "round 3\nOla: pass"),
    ],
)
def test_rounds_and_standings_are_read_as_meant(typed, meant):
    same(f"{TWO}Ola: pas\nMarek: pas\n{typed}", f"{TWO}Ola: pas\nMarek: pas\n{meant}")


def test_a_player_may_be_called_like_a_polish_word():
    log = read(f"players: Stan, Mina, Nic\n{SECTORS}Stan: pass\nend:\nStan: 15\nMina: 2\nNic: 1")
    assert replay(log, stand_in()).result.scores == (15, 2, 1)


@pytest.mark.parametrize("told", ["Wygrał Marek!", "Marek wygrał", "zwyciężył: Marek"])
def test_a_told_winner_settles_a_tie_and_stays_with_its_game(told):
    first, second = read_text(f"{TWO}koniec: Ola 9, Marek 9\n{told}\n\nGrali: A i B\nWygrali A i B")
    assert (first.log.header.winners, second.log.header.winners) == ((1,), (0, 1))


@pytest.mark.parametrize(
    ("text", "released"),
    [
        (
            f"Piątek, 18 grudnia 2026\n{TWO}Ola: podbiła Zatokę; kupiła Kuter, Zwiad\n"
            "Marek: kup Kuter, atak z flanki; kup Szukaj i zniszcz\n"
            "koniec: Ola 15, Marek 3\nWygrała Ola",
            "f0f91953f456aafb",
        ),
        (f"{TWO}Ola: podbij Tortugę\nkoniec\nWygrała Ola", "c2cfbc35966a961b"),
        (
            f'{TWO}Ola: kup "Krakena", "Zasadzka w Wirze"; poszczuj Marek wygrana, traci Manewr\n'
            "koniec: Ola 15, Marek 3",
            "0d5e7ec6407ce54a",
        ),
    ],
)
def test_what_the_release_read_rightly_keeps_its_id(text, released):
    assert game_id(read(text)) == game_id(read(write_text(read(text)))) == released
