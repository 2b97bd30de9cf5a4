"""A file's encoding is told from its bytes, said if it is a guess, and the user's to choose."""

import pytest

from analyzer.formats import Choices, pieces_of_bytes, read_bytes
from benchmarks.sample_files import zipped
from tests.support import CASES, FRIDAY, read

POLISH = FRIDAY.replace("Ola", "Łucja").replace("Marek", "Jędrek")
RESULT = "players: Ola, {0}\nwinner: {0}\n"


def chosen(data, encoding):
    cut = pieces_of_bytes(data, choices=Choices(encoding))
    return [reading for piece in cut for reading in piece.read()]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\u2028"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_needs_no_guess(encoding, ending):
    (reading,) = read_bytes(POLISH.replace("\n", ending).encode(encoding))
    assert (reading.problems, reading.log) == ([], read(POLISH))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *[
            (name, "Windows-1250")
            for name in ("Staś", "Kuźma", "Jędrek", "Bożena", "Paweł", "Łukasz")
        ],
        ("Søren", "Windows-1252"),
    ],
)
def test_a_guess_is_said_once_with_a_word_that_shows_it(name, encoding):
    first, second = read_bytes((FRIDAY.replace("Ola", name) * 2).encode(encoding))
    assert first.log.header.players[0] == second.log.header.players[0] == name
    (warning,) = first.problems + second.problems
    assert f'{encoding}, which gives "{name}"' in warning.message


@pytest.mark.parametrize("encoding", ["iso8859-2", "mac-latin2"])
def test_a_rarer_encoding_is_misread_but_never_in_silence(encoding):
    (reading,) = read_bytes(RESULT.format("Staś").encode(encoding))
    (warning,) = reading.problems
    assert f'"{reading.log.header.players[1]}"' in warning.message


def test_a_file_from_a_polish_notepad():
    (reading,) = read_bytes((CASES / "as-typed" / "notepad-polish.txt").read_bytes())
    assert reading.log.header.title == "Piątek u Oli"


def test_an_accent_far_into_a_file_is_found(monkeypatch):
    monkeypatch.setattr("analyzer.formats.containers.decoding.BLOCK", 1_000)
    *_, last = read_bytes((FRIDAY * 3 + RESULT.format("Paweł")).encode("cp1250"))
    assert last.log.header.players == ("Ola", "Paweł")
    assert [one.code for one in last.problems] == ["encoding-guessed"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Jaś", "latin2"), ("Jaś", "Mac-Latin2"), ("Ольга", "Windows-1251"), ("PÓŁ", "cp1250")],
)
def test_a_chosen_encoding_is_no_guess_and_reaches_into_archives(name, encoding):
    data = RESULT.format(name).encode(encoding)
    for file in (data, zipped({"a.txt": data})):
        (reading,) = chosen(file, encoding)
        assert (reading.log.header.players, reading.problems) == (("Ola", name), [])


@pytest.mark.parametrize(
    ("encoding", "code"), [("utf-8", "damaged-text"), ("rot13", "unknown-encoding")]
)
def test_a_choice_that_cannot_be_right_is_refused(encoding, code):
    (reading,) = chosen(RESULT.format("Paweł").encode("cp1250"), encoding)
    assert [one.code for one in reading.problems] == [code]
