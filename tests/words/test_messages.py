import json
import pickle
from datetime import date

import pytest

from analyzer.problems import Refusal, with_suggestion
from analyzer.words import date_words, either, joined, listed, number, percent, say, say_n, term
from analyzer.words.message import from_wire, to_wire


@pytest.mark.parametrize(
    ("message", "english"),
    [
        (listed([]), ""),
        (listed("a"), "a"),
        (listed("ab"), "a and b"),
        (listed("abc", most=3), "a, b and c"),
        (listed("abcde", most=3), "a, b, c and 2 more"),
        (either("abc"), "a, b or c"),
        (joined(["{a}", "", "b"], "}"), "{a}}b"),
        (term("{0}"), "{0}"),
        (say_n("{n} game", "{n} games", 1), "1 game"),
        (say_n("{n} game", "{n} games", 0), "0 games"),
        (say_n("{n} game", "{n} games", 1.5), "1.5 games"),
        (number(1250), "1,250"),
        (number(-2.54), "−2.5"),
        (number(-0.01), "0"),
        (date_words(date(2026, 11, 6)), "6 November 2026"),
        (with_suggestion("No.", "olla", ["Ola"]), "No. Did you mean Ola?"),
        (with_suggestion("No.", "x", ["Ola"]), "No."),
    ],
)
def test_a_message_is_its_english(message, english):
    assert message == english
    assert json.loads(json.dumps(message)) == english


def test_only_certainty_reads_as_certain():
    shares = (0, 0.001, 0.005, 0.37, 0.995, 1)
    assert [percent(one) for one in shares] == ["0%", "<1%", "<1%", "37%", ">99%", "100%"]


def test_a_message_keeps_its_blanks_between_processes():
    message = say("{who} took {sectors}.", who="{0}", sectors=listed(map(term, ["T1", "Mines"])))
    pickled = pickle.loads(pickle.dumps(Refusal("code", message))).message
    wired = from_wire(json.loads(json.dumps(to_wire(message))))
    for copy in (pickled, wired):
        assert copy == "{0} took T1 and Mines."
        assert copy.blanks["sectors"].blanks["last"].context == "name"
