"""From the source to a page, in a made-up language with the grammar of Polish."""

import ast
import json
import re
from html import unescape
from string import Formatter

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from flask import render_template_string

from analyzer.game.story import tell
from analyzer.words import language as languages
from analyzer.words import listed, number, say, say_n, term
from analyzer.words.language import ENGLISH, language
from dashboards import catalogues
from tests.support import play

AWKWARD = "<b>%(name)s{0}"
SOURCES = {
    "code.py": 'say_n("{n} moon", "{n} moons", 2); say("{who} sees {where}.", who=1, where=2)',
    "page.html": """{{ say('Ask <a href="{url}">{who}</a>.', url=1, who=2) }}""",
    "script.js": 'sayN("{n} file", "{n} files", 1); `${say("Bye, {who}.", { who })}`;',
}
MADE_UP = {
    "{n} moon": ("{n} lun", "{n} luny|fraction={n} luna", "{n} lunow"),
    "{who} sees {where}.": "{where:acc} vid {who}.",
    'Ask <a href="{url}">{who}</a>.': '<a href="{url}">{who}</a> pyt.',
    "{n} file": ("{n} fil", "{n} fily", "{n} filow"),
    "Bye, {who}.": "{who}, pa.",
    "{others} and {last}": "{others} et {last}",
    "Wreck Bay": "Vraka|acc=Vrake|gen=Vraki",
    "flies to {sector}": "vol do {sector:gen}",
    "conquers it": "kap",
}


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    sources = tmp_path_factory.mktemp("sources")
    for name, text in SOURCES.items():
        (sources / name).write_text(text)
    code = catalogues.PACKAGES[0]
    messages = catalogues.extract([sources, code / "words", code / "game" / "story"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(languages, "CATALOGUES", tmp_path_factory.mktemp("catalogues"))
        path = catalogues.update("pl", messages)
        with path.open("rb") as file:
            catalogue = read_po(file)
        for source, translation in MADE_UP.items():
            catalogue.get(source, "name" if source == "Wreck Bay" else None).string = translation
        with path.open("wb") as file:
            write_po(file, catalogue)
        catalogues.update("pl", messages)
        yield language("pl")


def test_each_count_takes_its_form(made_up):
    told = [made_up.render(say_n("{n} moon", "{n} moons", n)) for n in (1, 2, 5, 12, 22, 2.5)]
    assert told == ["1 lun", "2 luny", "5 lunow", "12 lunow", "22 luny", "2,5 luna"]
    assert made_up.render(number(12500.5)) == "12\xa0500,5"


def test_a_case_reaches_each_sector_of_a_list_and_never_a_player(made_up):
    where = listed([term("Wreck Bay"), term("T1"), "Wreck Bay"])
    message = say("{who} sees {where}.", who=AWKWARD, where=where)
    assert made_up.render(message) == f"Vrake, T1 et Wreck Bay vid {AWKWARD}."


def test_what_has_no_translation_stays_english(made_up):
    assert made_up.render(say_n("{n} sun", "{n} suns", 5)) == "5 suns"
    assert language("xx") is language("../pl") is ENGLISH


def test_the_story_is_told_in_it(made_up):
    game = play("players: Ola, Jan\nsectors: Wreck Bay\nOla: move T1; conquer Bay")
    told = made_up.render_all([line.to_json() for line in tell(game)])
    assert told[-1]["text"] == "Ola vol do Vraki et kap."


@pytest.mark.parametrize(
    ("template", "html"),
    [
        (
            """{{ say('Ask <a href="{url}">{who}</a>.', url='"', who=who) }}""",
            '<a href="&#34;">WHO</a> pyt.',
        ),
        ("{{ say('{who} sees {where}.', who=who, where='<i>x</i>'|safe) }}", "<i>x</i> vid WHO."),
        ("{{ [who, '<i>x</i>'|safe]|listed }}", "WHO et <i>x</i>"),
        ("{{ from_python }}", "Vrake vid WHO."),
    ],
)
def test_a_template_speaks_it_and_escapes_a_name(made_up, app, template, html):
    message = say("{who} sees {where}.", who=AWKWARD, where=term("Wreck Bay"))
    with app.test_request_context("/?lang=pl"):
        page = render_template_string(template, who=AWKWARD, from_python=message)
    assert page == html.replace("WHO", "&lt;b&gt;%(name)s{0}")


def test_a_page_carries_only_the_words_of_scripts(made_up, client):
    assert 'id="words"' not in client.get("/").text
    carried = re.search(r'id="words">(.*?)</script>', client.get("/?lang=pl").text)[1]
    assert set(json.loads(unescape(carried))["entries"]) == {"{n} file", "Bye, {who}."}


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("pl", ["1 fil", "22 fily", "112 filow", "1002 fily", f"{AWKWARD}, pa."]),
        ("en", ["1 file", "22 files", "112 files", "1,002 files", f"Bye, {AWKWARD}."]),
    ],
)
def test_a_script_speaks_it(made_up, app, serve, page, code, told):
    page.goto(f"{serve(app)}/?lang={code}")
    script = """async who => {
        const { say, sayN } = await import("/static/words.js");
        const files = [1, 22, 112, 1002].map(n => sayN("{n} file", "{n} files", n));
        return [...files, say("Bye, {who}.", { who })];
    }"""
    assert page.evaluate(script, AWKWARD) == told


def test_a_message_is_found_however_deep_it_stands_in_another(tmp_path):
    code = 'say("{a}.", a=listed([say_as("sky", "sun"), f(say_n("{n} star", "{n} stars", 2))]))'
    (tmp_path / "code.py").write_text(code)
    found = [entry for entry in catalogues.extract([tmp_path]) if "code.py" in str(entry.locations)]
    assert [(entry.context, entry.id) for entry in found] == [
        (None, "{a}."),
        ("sky", "sun"),
        (None, ("{n} star", "{n} stars")),
    ]


def calls():
    for path in [path for package in catalogues.PACKAGES for path in package.rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                yield f"{path}:{node.lineno}", node.func.id, node


def test_every_message_in_the_code_is_a_literal_with_its_blanks_filled():
    sources = {"say": slice(1), "phrase": slice(1), "say_n": slice(2), "say_as": slice(1, 2)}
    checked = 0
    for place, function, call in calls():
        for source in call.args[sources.get(function, slice(0))]:
            assert isinstance(source, ast.Constant), place
            blanks = {name for _, name, _, _ in Formatter().parse(source.value) if name is not None}
            given = {one.arg for one in call.keywords} | ({"n"} if function == "say_n" else set())
            assert all(name.isidentifier() for name in blanks), place
            assert function == "phrase" or None in given or blanks <= given, place
            checked += 1
    assert checked > 100


def test_no_refusal_or_flashed_message_is_plain_text():
    """The sweep of pages sees only the refusals that it provokes."""
    place_of_message = {"flash": 0, "Refusal": 1, "NotFound": 1, "Denied": 2, "Problem": 3}
    given = [
        (place, call.args[place_of_message[function]])
        for place, function, call in calls()
        if len(call.args) > place_of_message.get(function, 99)
    ]
    plain = ast.Constant | ast.JoinedStr | ast.BinOp
    assert len(given) > 100
    assert [place for place, message in given if isinstance(message, plain)] == []


@pytest.mark.parametrize(
    ("source", "translation", "cause"),
    [
        ("{who} sees {where}.", "{where:acc} vid {who}.", None),
        ("{who} sees {where}.", "", "has no translation"),
        ("{who} sees {where}.", "Vid {who}.", "has other blanks"),
        ("{who} sees {where}.", "{where} vid {who} {when}.", "has other blanks"),
        ("{who} sees {where}.", "{where} vid {who.", "has a stray brace"),
        ('Ask <a href="{url}">{who}</a>.', "{url} {who}", "has other tags"),
        ("Bye, {who}.", "{who:voc}, pa.", "has other blanks"),
        ("{n} moon", ("lun", "{n} luny", "{n} lunow"), None),
        ("{n} moon", ("{n} lun", "", "{n} lunow"), "has no translation"),
        ("{n} moon", ("{n} lun", "{n} luny|fraction={m}", "{n} lunow"), "has other blanks"),
    ],
)
def test_lint_finds_a_missing_or_garbled_entry(tmp_path, source, translation, cause):
    for name, text in SOURCES.items():
        (tmp_path / name).write_text(text)
    messages, catalogue = catalogues.extract([tmp_path]), Catalog(locale="pl")
    catalogue.update(messages)
    catalogue[source].string = translation
    found = [fault for fault in catalogues.faults(catalogue, messages) if repr(source) in fault]
    assert [cause in fault for fault in found] == ([True] if cause else [])
