import json

import click
import pytest

from analyzer.cli import main, options
from analyzer.words import say
from analyzer.words.language import Language
from tests.support import add

WORDS = {
    "Error: {cause}": "Błąd: {cause}",
    "`tortuga games` lists the games.": "Partie wypisuje `tortuga games`.",
    "Say {what}.": "Podaj {what}.",
}


@pytest.fixture(autouse=True)
def _spoken(monkeypatch, store):
    add(store, "players: Ola, Marek\nwinner: Ola\n")
    made_up = Language("xx", {("", source): (said,) for source, said in WORDS.items()})
    known = options.language
    monkeypatch.setattr(options, "language", lambda code: made_up if code == "xx" else known(code))


def commands(command):
    yield command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name))


def test_every_command_takes_the_option_once():
    for command in [*commands(main), *commands(main)]:
        assert [one.name for one in command.params].count("lang") == 1, command.name


@pytest.mark.parametrize("line", ["--lang xx retract 0123abcd", "retract 0123abcd --lang XX"])
def test_a_refusal_and_its_advice_are_translated_and_its_code_is_not(tortuga, line):
    done = tortuga(*line.split(), "--json")
    error = json.loads(done.stdout)["error"]
    assert (done.exit_code, error["code"]) == (1, "no-such-game")
    assert error["message"].endswith(" Partie wypisuje `tortuga games`.")
    assert done.stderr == f"Błąd: {error['message']}\n"


@pytest.mark.parametrize("asked", [(), ("--lang", "tlh")])
def test_no_language_or_an_unknown_one_is_english(tortuga, asked):
    said = tortuga("retract", "0123abcd", *asked).stderr
    assert said.startswith("Error: ") and said.endswith(" `tortuga games` lists the games.\n")


@pytest.mark.parametrize(
    ("kind", "status"), [(click.ClickException, 1), (click.UsageError, 2), (click.BadParameter, 2)]
)
def test_a_subcommands_own_complaint_is_translated(tortuga, monkeypatch, kind, status):
    def complain(_store):
        raise kind(say("Say {what}.", what="NAME"))

    monkeypatch.setattr("analyzer.cli.alias.Store", complain)
    done = tortuga("alias", "list", "--lang", "xx")
    assert done.exit_code == status and done.stderr.endswith("Podaj NAME.\n")
