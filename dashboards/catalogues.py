"""Starts, updates and checks the languages' catalogues: `python -m dashboards.catalogues [pl]`.

It stands above both packages because it reads both. There is no template file to keep in step.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from string import Formatter
from typing import IO, Any, Final

import click
from babel import localedata
from babel.messages import Catalog
from babel.messages import Message as Entry
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from analyzer.game.names import CARD_ALIASES, SPECIAL_SECTORS, TORTUGA
from analyzer.words import language
from analyzer.words.message import NAME
from dashboards.rules.rule_tables import rule_texts

_ROOT: Final = Path(__file__).parents[1]
PACKAGES: Final = (_ROOT / "analyzer", _ROOT / "dashboards")

_TAG: Final = re.compile(r"</?[a-z][^<>]*>")
_WAY_ON: Final = "Run `make words TO=CODE`, and put these entries right in that catalogue."
_OPTIONS: Final[dict[str, dict[str, Any]]] = {
    "**.html": {"silent": "false"},
    "**.js": {"parse_template_string": True},
}
_CALLS: Final[dict[str, Any]] = {
    "say": None,
    "phrase": None,
    "say_n": (1, 2),
    "sayN": (1, 2),
    "say_as": ((1, "c"), 2),
}


def extract(folders: Iterable[Path] = PACKAGES) -> Catalog:
    """Every message in the code, templates and scripts, the rulebook's names and the rules."""
    found = Catalog(project="Tortuga Analyzer")
    for name in (TORTUGA, *SPECIAL_SECTORS, *CARD_ALIASES):
        found.add(name, context=NAME)
    for text in rule_texts():
        found.add(text, locations=[("docs/rules.md", 1)])
    readers: list[Any] = [("**.py", _in_python), ("**.html", "jinja2"), ("**.js", "javascript")]
    for folder in folders:
        for file, line, source, _, context in extract_from_dir(folder, readers, _OPTIONS, _CALLS):
            found.add(source, locations=[(f"{folder.name}/{file}", line)], context=context)
    for entry in found:
        # Babel takes "50% of" for a blank of the old style, and knows no grammatical case.
        entry.flags.clear()
    return found


def _in_python(
    file: IO[bytes], *_: object, **__: object
) -> Iterator[tuple[int, str, tuple[Any, ...], list[str]]]:
    """Babel's own reader misses a call that stands in brackets within another one."""
    calls = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", getattr(call.func, "attr", ""))
        if name in _CALLS:
            texts = [one.value if isinstance(one, ast.Constant) else None for one in call.args]
            yield call.lineno, name, tuple(texts), []


def update(code: str, messages: Catalog) -> Path:
    """Keeps each translation, and marks as fuzzy those whose English has changed a little."""
    path = language.CATALOGUES / f"{code}.po"
    catalogue = Catalog(locale=code, project=messages.project, header_comment="#", fuzzy=False)
    if path.exists():
        catalogue = _read(path)
    catalogue.update(messages, update_creation_date=False)
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as out:
        write_po(out, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    return path


def faults(catalogue: Catalog, messages: Catalog) -> Iterator[str]:
    """Each message that the catalogue lacks or would garble, and each entry that nothing uses."""
    for wanted in messages:
        entry = catalogue.get(_forms(wanted.id)[0], wanted.context)
        if wanted.id and (cause := _fault(wanted, entry, catalogue.num_plurals)):
            place = ":".join(map(str, wanted.locations[0])) if wanted.locations else "names"
            yield f"{place}: {_forms(wanted.id)[0]!r} {cause}."
    for entry in catalogue:
        if entry.id and messages.get(_forms(entry.id)[0], entry.context) is None:
            yield f"{_forms(entry.id)[0]!r} is no longer used."


def _fault(wanted: Entry, entry: Entry | None, plurals: int) -> str:
    if entry is None or entry.fuzzy or not all(_forms(entry.string or "")):
        return "has no translation"
    if len(_forms(entry.string or "")) != (plurals if wanted.pluralizable else 1):
        return "has the wrong number of plural forms"
    in_script = _in_script(wanted)
    if in_script != _in_script(entry):
        return "has moved into or out of a script"
    english = _forms(wanted.id)
    allowed = _blanks(" ".join(english))
    # "One game" needs no number.
    needed = {one for one in _blanks(english[-1]) if not (wanted.pluralizable and one[0] == "n")}
    for form in _forms(entry.string or ""):
        for text in language.CASE.split(form)[::2]:
            try:
                blanks = _blanks(text, cases=not in_script)
            except ValueError:
                return "has a stray brace in its translation"
            if not needed <= blanks <= allowed:
                return f"has other blanks than {text!r}"
            if sorted(_TAG.findall(text)) != sorted(_TAG.findall(english[-1])):
                return f"has other tags than {text!r}"
    return ""


def _forms(text: str | Sequence[str]) -> Sequence[str]:
    return [text] if isinstance(text, str) else text


def _in_script(entry: Entry) -> bool:
    return any(place.endswith(".js") for place, _ in entry.locations)


def _blanks(text: str, cases: bool = True) -> set[tuple[str, str]]:
    return {
        (name, "" if cases and language.is_case(spec) else spec or "")
        for _, name, spec, _ in Formatter().parse(text)
        if name is not None
    }


def _read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


@click.command()
@click.argument("code", required=False)
def main(code: str | None) -> None:
    """Start or update the catalogue of the language with this code. With none, check them all."""
    if code is None:
        messages = extract()
        found = [
            f"{path.name}: {fault}"
            for path in sorted(language.CATALOGUES.glob("*.po"))
            for fault in faults(_read(path), messages)
        ]
        if found:
            raise click.ClickException("\n".join([*found, _WAY_ON]))
        return
    if not localedata.exists(code):
        raise click.BadParameter(f'"{code}" is not the code of a language.')
    click.echo(update(code, extract()))


if __name__ == "__main__":
    main()
