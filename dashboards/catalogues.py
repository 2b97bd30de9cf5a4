"""Starts or updates a language's catalogue: `python -m dashboards.catalogues pl`.

It stands above both packages because it reads both. There is no template file to keep in step.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Final

import click
from babel import localedata
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from analyzer.game.names import CARD_ALIASES, SPECIAL_SECTORS, TORTUGA
from analyzer.words import language
from analyzer.words.message import NAME

_ROOT: Final = Path(__file__).parents[1]
PACKAGES: Final = (_ROOT / "analyzer", _ROOT / "dashboards")

_READERS: Final = [("**.py", "python"), ("**.html", "jinja2"), ("**.js", "javascript")]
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
    """Every message in the code, templates and scripts, and the rulebook's names."""
    found = Catalog(project="Tortuga Analyzer")
    for name in (TORTUGA, *SPECIAL_SECTORS, *CARD_ALIASES):
        found.add(name, context=NAME)
    for folder in folders:
        for file, line, source, _, context in extract_from_dir(folder, _READERS, _OPTIONS, _CALLS):
            found.add(source, locations=[(f"{folder.name}/{file}", line)], context=context)
    for entry in found:
        # Babel takes "50% of" for a blank of the old style, and knows no grammatical case.
        entry.flags.clear()
    return found


def update(code: str, messages: Catalog) -> Path:
    """Keeps each translation, and marks as fuzzy those whose English has changed a little."""
    path = language.CATALOGUES / f"{code}.po"
    catalogue = Catalog(locale=code, project=messages.project, header_comment="#", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
    catalogue.update(messages, update_creation_date=False)
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as out:
        write_po(out, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    return path


@click.command()
@click.argument("code")
def main(code: str) -> None:
    """Start or update the catalogue of the language with this code, such as pl."""
    if not localedata.exists(code):
        raise click.BadParameter(f'"{code}" is not the code of a language.')
    click.echo(update(code, extract()))


if __name__ == "__main__":
    main()
