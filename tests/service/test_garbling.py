"""A name that a wrong encoding spoilt never becomes another player in silence."""

import pytest

from analyzer.formats import read_bytes
from analyzer.service.checking import PackFinder, examine
from benchmarks.sample_files import bgg, bgg_play, xlsx

RESULT = "date: 2026-03-07\nplayers: Ola, {0}\nwinner: {0}\n"


def warnings(data):
    (reading,) = read_bytes(data.encode() if isinstance(data, str) else data)
    entry, _ = examine(reading, PackFinder(None))
    return [(one.line, one.message) for one in entry.problems if one.code == "garbled-letters"]


@pytest.mark.parametrize("encoding", ["cp1250", "cp1252", "mac_roman"])
@pytest.mark.parametrize("name", ["Michał", "Józef", "Żaneta", "Jürgen", "Zoë", "Małgośka"])
def test_utf8_that_was_opened_in_another_encoding(name, encoding):
    spoilt = name.encode().decode(encoding)
    ((line, message),) = warnings(RESULT.format(spoilt))
    assert (line, f'"{spoilt}" looks like "{name}"' in message) == (2, True)


def test_the_cause_is_named_beside_a_refusal():
    ((line, message),) = warnings("players: Ola, Jan\nsectors: Zatoka WrakÃ³w\nend: Ola 1, Jan 2")
    assert (line, '"Wraków"' in message) == (2, True)


def test_a_workbook_names_the_row_and_an_app_no_line():
    rows = [["Our games"], [], ["players", "Ola", "MichaÅ‚"], ["winner", "Ola"]]
    assert [line for line, _ in warnings(xlsx(rows))] == [3]
    play = bgg_play('name="Ola" win="1"', 'name="JÃ³zef"')
    assert [line for line, _ in warnings(bgg(play))] == [None]


@pytest.mark.parametrize("name", ["Micha?", "?ukasz", "Ma?gorzata", "Micha\ufffd"])
def test_a_letter_that_was_lost(name):
    ((line, message),) = warnings(RESULT.format(name))
    assert (line, f'"{name}"' in message, "lost a letter" in message) == (2, True, True)


@pytest.mark.parametrize("name", ["Michał", "ŁÓDŹ", "PÓŁ", "Åsa", "JOÃO", "Ärger", "?1", "王芳"])
def test_sound_names_get_no_warning(name):
    assert warnings(RESULT.format(name) + "note: who won? Ola?\n") == []


def test_a_control_character_is_not_blamed_on_the_encoding():
    assert warnings(RESULT.format("Jan") + "note: " + "word " * 200 + "a\x01b\n") == []
