"""Every `tortuga` command that the README and the manual show, run in order, page by page."""

import json
import re
import shlex
import shutil
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from analyzer.cli import main
from tests.support import FRIDAY, ROOT


def commands_of(page):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    code = "".join(token.content for token in tokens if token.type in ("fence", "code_block"))
    return re.findall(r"(?m)^(?:\$ )?((?:tortuga|mv) .*)", code)


PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if commands_of(page)
]


def only_parse(arguments):
    """For what would not return, or needs a cluster. Those have tests of their own."""
    command = main.get_command(click.Context(main), arguments[0])
    command.make_context(arguments[0], arguments[1:]).close()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_of_a_page_work(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "logs" / "examples", "logs/examples")
    Path("friday.txt").write_text(FRIDAY, encoding="utf-8")
    Path("question.sql").write_text("SELECT count(*) FROM games")
    assert CliRunner().invoke(main, ["import", "logs/examples", "friday.txt"]).exit_code == 0
    for line in commands_of(page):
        line, _, source = re.sub(r"--games \d{3,}", "--games 30", line).partition(" < ")
        program, *arguments = shlex.split(line, comments=True)
        if program == "mv":
            shutil.move(*arguments)
        elif arguments[0] == "serve" or "--scheduler" in arguments:
            only_parse(arguments)
        else:
            given = Path(source).read_text() if source else None
            done = CliRunner().invoke(main, arguments, input=given, catch_exceptions=False)
            assert done.exit_code == 0, f"{line}\n{done.output}"


def test_the_readmes_game_is_a_whole_one(tortuga):
    log = (ROOT / "README.md").read_text(encoding="utf-8").split("```log\n")[1].split("```")[0]
    done = tortuga("check", "-", "--json", input=log)
    assert [(game["status"], game["winners"]) for game in json.loads(done.stdout)["games"]] == [
        ("valid", ["Ola"])
    ]
