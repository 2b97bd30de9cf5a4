"""Effects as a Polish owner types them. Every card here is invented."""

import pytest

from analyzer.game.cards import effect_polish as polish
from analyzer.game.cards.effect_syntax import parse_effect
from analyzer.game.cards.effects import STEPS
from analyzer.game.cards.qualifiers import CONDITIONS, COUNTS, TRIGGERS
from analyzer.game.names import fold
from analyzer.problems import Refusal
from analyzer.words.language import codes, language
from tests.game.cards.scripted import having

TYPED = {
    "dobierz 1": "draw 1",
    "+2 krypto, dobierz kartę": "2 crypto and draw 1",
    "Zyskaj +5 manewrów. Dobierz dwie karty, a następnie odrzuć jedną kartę.": "5 maneuvers; "
    "draw 2 and discard 1",
    "2 krypto albo 1 punkt wpływów": "2 crypto or 1 influence",
    "1 manewr za każdy kontrolowany sektor": "1 maneuver per sector",
    "1 krypto za każdą zagraną kartę": "1 crypto per card played",
    "Następna kupiona karta kosztuje o 2 mniej": "2 discount",
    "Połóż następną kupioną kartę na wierzchu swojej talii": "next buy on top",
    "Możesz usunąć do 2 kart ze swojego stosu kart odrzuconych": "scrap 2 from discard",
    "Każdy przeciwnik otrzymuje kartę Awaria systemu": "inflict all",
    "Podrzuć każdemu rywalowi Awarię systemu": "inflict all",
    "podrzuć 2 Awarie i leć o 1 sektor": "inflict 2 and move 1",
    "+2 pkt wpływów lub 1 PW": "2 influence or 1 influence",
    "Każdy inny gracz odrzuca kartę": "rivals discard 1",
    "Zmniejsz obronę sektora o 2": "lower defence 2",
    "Weź żeton minerału i rozpoznaj żeton Polowania": "1 mineral and scout 1",
    "Gdy kupisz tę kartę, zyskaj 2 punkty wpływów": "when bought: 2 influence",
    "Po usunięciu z gry: dobierz 2": "when scrapped: draw 2",
    "Kiedy jesteś atakowana: +3 manewry w potyczce": "when attacked: 3 combat",
    "Jeśli kontrolujesz Zatokę Wraków, to dobierz kartę": "if control Wreck Bay: draw 1",
    "Jeżeli jesteś w Powłoce Systemowej: 2 krypto": "if in System Shell: 2 crypto",
    "jeśli kontrolujesz co najmniej 3 sektory: 1 wpływ": "if 3 sectors: 1 influence",
    "when bought: dobierz 1 or 2 krypto": "when bought: draw 1 or 2 crypto",
}


@pytest.mark.parametrize("typed", TYPED)
def test_an_effect_reads_with_or_without_its_accents(typed):
    assert parse_effect(typed) == parse_effect(fold(typed)) == parse_effect(TYPED[typed])


@pytest.mark.parametrize(
    ("terms", "spellings", "in_polish", "in_english"),
    [
        (STEPS, polish.STEPS, "{}", "{}"),
        (COUNTS, polish.COUNTS, "1 krypto {}", "1 crypto {}"),
        (CONDITIONS, polish.CONDITIONS, "jeśli {}: nic", "if {}: nothing"),
        (TRIGGERS, polish.TRIGGERS, "{}: nic", "{}: nothing"),
    ],
)
def test_every_word_has_spellings_that_mean_it(terms, spellings, in_polish, in_english):
    def read(frame, form):
        return parse_effect(frame.format(form.replace("N", "1").replace("SECTOR", "T1")))

    for kind, term in terms.items():
        for one in spellings[kind].split(", "):
            assert read(in_polish, one) == read(in_english, term.form), one


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("dobież 1", "Did you mean dobierz? Write `dobierz N`."),
        ("obniż obrne o 2", "Write `obniż obronę o N`."),
        ("gdy kupisz dobierz 1", "needs a colon"),
        ("dobierz 1 jeśli własny sektor", "open a clause"),
        ("możesz odrzucić kartę", "as a choice"),
        ("każdy gracz odrzuca kartę", "not an effect"),
    ],
)
def test_a_faulty_effect_is_answered_with_the_polish_word(typed, said):
    with pytest.raises(Refusal) as refused:
        parse_effect(typed)
    assert said in refused.value.message


@pytest.mark.parametrize("code", codes()[1:])
def test_each_form_that_a_catalogue_offers_can_be_typed(code):
    for terms, frame in [
        (STEPS, "{}"),
        (COUNTS, "1 crypto {}"),
        (CONDITIONS, "if {}: jump"),
        (TRIGGERS, "{}: jump"),
    ]:
        for term in terms.values():
            offered, english = (
                parse_effect(frame.format(form.replace("N", "2").replace("SECTOR", "T1")))
                for form in (language(code).render(term.form), term.form)
            )
            assert offered == english, term.form


def test_a_card_in_polish_is_played():
    game = having("3 krypto i 1 punkt wpływów", "Ola: play Trick; gain 1").replayed()
    assert (game.engine.crypto, game.player("Ola").influence) == (3, 1)
