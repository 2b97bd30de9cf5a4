"""`tortuga pack`: typing in, checking, comparing and installing rules packs."""

from contextlib import suppress
from pathlib import Path

import click

from analyzer.cli.filters import filter_options
from analyzer.cli.options import echo, json_option, limits, print_json, printable, store_option
from analyzer.formats.packs.pack_files import pack_as_csv, pack_as_toml, read_pack
from analyzer.game.cards.playable import faults
from analyzer.game.pack import SOURCES, Pack
from analyzer.packs.check import name_fault
from analyzer.packs.coverage import coverage
from analyzer.packs.diff import differences, summary
from analyzer.packs.typed import oversights
from analyzer.problems import Problem, Refusal
from analyzer.service import own_box, rereading
from analyzer.store import Filters, Store
from analyzer.words import joined, phrase, say, say_n

_FILE = click.Path(dir_okay=False, path_type=Path)
_SHEETS = (".tsv", ".xlsx", ".ods")  # read, but never written
_FROM = {
    "rulebook": phrase("{count} rulebook"),
    "reported": phrase("{count} reported"),
    "assumed": phrase("{count} assumed"),
    "box": phrase("{count} box"),
}
_ORIGINS = {
    "played": say("played"),
    "example": say("invented example"),
    "simulated": say("simulated"),
    "practice": say("practice"),
}


@click.group()
def pack() -> None:
    """Rules packs: the figures and cards that games are read and played with."""


@pack.command("list")
@store_option
@json_option
def list_(store_dir: Path, as_json: bool) -> None:
    """List the store's packs, each version with its date and what it changed."""
    store = Store(store_dir)
    versions, default = own_box.versions(store), store.default_pack().hash
    if as_json:
        print_json({"packs": [_listed(one, one.pack.hash == default) for one in versions]})
        return
    for one in versions:
        mark = say("(the default)") if one.pack.hash == default else ""
        lines = [joined([_described(one.pack), mark]), one.words(), coverage(one.pack).words()]
        echo(joined(lines, "\n  "))


@pack.command()
@click.option("--from", "base", default="stand-in", metavar="PACK", help="The pack to start from.")
@click.option("--name", default="our-box", show_default=True, help="The new pack's name.")
@click.option(
    "--format",
    "kind",
    type=click.Choice(["toml", "csv"], case_sensitive=False),
    help="By default the output's extension, else toml.",
)
@click.option("-o", "--output", type=_FILE, help="A new file. By default, standard output.")
@store_option
def template(base: str, name: str, kind: str | None, output: Path | None, store_dir: Path) -> None:
    """Write a pack as a file to edit, in a text editor or a spreadsheet."""
    suffix = output.suffix.lower() if output else ""
    if fault := name_fault(name):
        raise click.BadParameter(fault, param_hint="--name")
    if suffix in _SHEETS:
        raise click.BadParameter(
            say(
                "A template is .toml or .csv. Open the .csv in a spreadsheet, and save it "
                "as {suffix} if you like.",
                suffix=suffix,
            ),
            param_hint="--output",
        )
    as_csv = kind == "csv" if kind else suffix == ".csv"
    data = (pack_as_csv if as_csv else pack_as_toml)(_find(base, Store(store_dir)), name, printable)
    if output is None:
        click.echo(data, nl=False)
        return
    try:
        with output.open("xb") as file:  # never over an evening's typing
            file.write(data)
    except OSError as error:
        message = say(
            "{file}: {reason}. Choose another name.", file=str(output), reason=str(error.strerror)
        )
        raise Refusal("unwritable", message) from error
    done = say("Wrote {file}. Edit it, then run `tortuga pack check {file}`.", file=str(output))
    echo(done, err=True)


@pack.command()
@click.argument("file", type=_FILE)
@store_option
@json_option
def check(file: Path, store_dir: Path, as_json: bool) -> None:
    """Check a pack's file, and store nothing."""
    found = _read(file, as_json)
    _report(
        found, as_json, joined([say("{file} is a valid pack.", file=str(file)), _described(found)])
    )


@pack.command()
@click.argument("old")
@click.argument("new", required=False)
@store_option
@json_option
def diff(old: str, new: str | None, store_dir: Path, as_json: bool) -> None:
    """Show how NEW differs from OLD, or one pack from the store's default.

    Each is a file, or an installed pack's name or hash.
    """
    store = Store(store_dir)
    before = _find(old, store, as_json) if new else store.default_pack()
    found = differences(before, _find(new or old, store, as_json))
    if as_json:
        print_json({"differences": [one._asdict() for one in found]})
    else:
        lines = [one.words() for one in found]
        echo(joined(lines, "\n") or say("The figures and cards are the same."))


@pack.command()
@click.argument("file", metavar="FILE|PACK")
@click.option("--default", is_flag=True, help="Also read new logs that name no pack under it.")
@store_option
@json_option
def install(file: str, default: bool, store_dir: Path, as_json: bool) -> None:
    """Put a pack in the store. Stored games keep the pack that they have."""
    store = Store(store_dir)
    found = _find(file, store, as_json)
    before = store.default_pack()
    store.add_pack(found, default=default)
    usual = store.default_pack()
    use = (
        say("It is the default.")
        if usual.hash == found.hash
        else say(
            "New logs are still read under {pack} {hash}: --default changes that.",
            pack=usual.name,
            hash=usual.hash,
        )
    )
    changes = summary(differences(before, found))
    lines = [
        say("Installed {pack}", pack=_described(found)),
        use,
        say(
            "Against {pack} {hash}: {changes}.", pack=before.name, hash=before.hash, changes=changes
        ),
        say(
            "`tortuga pack reread {pack}` shows what it would change in stored games.",
            pack=found.name,
        ),
    ]
    _report(found, as_json, joined(lines, "\n"))


@pack.command()
@click.argument("name", metavar="PACK")
@click.option("--apply", is_flag=True, help="Make the change. Without this it is a dry run.")
@filter_options()
@store_option
@json_option
def reread(name: str, apply: bool, filters: Filters, store_dir: Path, as_json: bool) -> None:
    """Read stored table logs and results again under a corrected pack."""
    store = Store(store_dir)
    wanted = _find(name, store, as_json)
    report = (rereading.reread if apply else rereading.preview)(store, wanted, filters)
    refused = sum(entry.refused is not None for entry in report)
    if as_json:
        print_json({"applied": apply, "games": [entry.to_json() for entry in report]})
    else:
        for entry in report:
            lines: list[str] = (
                [say("Keeps its pack: {reason}", reason=entry.refused)]
                if entry.refused
                else entry.changes
            )
            if lines:
                heading = joined([f"{entry.id}  {entry.title} (", _ORIGINS[entry.origin], ")"], "")
                echo(joined([heading, *lines], "\n  "))
        differing = sum(bool(entry.changes) for entry in report)
        echo(_reread_words(apply, len(report) - refused, wanted.name, differing))
    if refused:
        raise SystemExit(1)


def _reread_words(applied: bool, count: int, name: str, differing: int) -> str:
    if applied:
        return say_n(
            "{n} game now read under {pack}, {count} with a difference. Score sheets stand.",
            "{n} games now read under {pack}, {count} with a difference. Score sheets stand.",
            count,
            pack=name,
            count=differing,
        )
    return say_n(
        "{n} game would be read under {pack}, {count} with a difference. Nothing was changed: "
        "add --apply to do it.",
        "{n} games would be read under {pack}, {count} with a difference. Nothing was changed: "
        "add --apply to do it.",
        count,
        pack=name,
        count=differing,
    )


def _find(wanted: str, store: Store, as_json: bool = False) -> Pack:
    path = Path(wanted)
    is_file = path.suffix.lower() in (".toml", ".csv", *_SHEETS) or "/" in wanted
    with suppress(OSError):  # too long for a file's name
        is_file = is_file or path.is_file()
    return _read(path, as_json) if is_file else store.pack(wanted)


def _read(file: Path, as_json: bool) -> Pack:
    try:
        found = read_pack(file.read_bytes(), limits())
    except OSError as error:
        message = say("{reason}. Check the file's name.", reason=str(error.strerror))
        found = [Problem("error", None, "unreadable", message)]
    if isinstance(found, Pack):
        return found
    if as_json:
        print_json({"pack": None, "problems": [problem.to_json() for problem in found]})
    for problem in [] if as_json else found:
        place = f"{file}:{problem.line}" if problem.line else str(file)
        echo(joined([place, problem.message], ": "), err=True)
    raise SystemExit(1)


def _report(found: Pack, as_json: bool, message: str) -> None:
    warnings = [
        Problem(
            "warning",
            None,
            "not-playable",
            say("Fine for table logs, not for bots yet. {fault}", fault=fault),
        )
        for fault in faults(found)
    ]
    warnings += oversights(found)
    if as_json:
        print_json({"pack": _summary(found), "problems": [one.to_json() for one in warnings]})
        return
    for warning in warnings:
        echo(say("warning: {message}", message=warning.message), err=True)
    echo(joined([message, coverage(found).words()], "\n"))


def _sources(one: Pack) -> dict[str, int]:
    sources = [figure.source for figure in one.figures.values()]
    sources += [card.source for card in one.cards]
    return {source: sources.count(source) for source in SOURCES if source in sources}


def _summary(one: Pack) -> dict[str, object]:
    counts = {"cards": len(one.cards), "sources": _sources(one)}
    return {"name": one.name, "hash": one.hash, **counts, "coverage": coverage(one).to_json()}


def _listed(one: own_box.Version, default: bool) -> dict[str, object]:
    return _summary(one.pack) | {
        "default": default,
        "version": one.number or None,
        "added": one.at.isoformat() if one.at else None,
        "changes": one.changes,
    }


def _described(one: Pack) -> str:
    sources = [_FROM[source](count=count) for source, count in _sources(one).items()]
    return say(
        "{pack} {hash}: {figures}, {cards} ({sources}).",
        pack=one.name,
        hash=one.hash,
        figures=say_n("{n} figure", "{n} figures", len(one.figures)),
        cards=say_n("{n} card", "{n} cards", len(one.cards)),
        sources=joined(sources, ", "),
    )
