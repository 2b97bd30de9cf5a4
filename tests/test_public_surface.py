"""What programs are written against. Lines may be added to public-surface.txt, never removed."""

import dataclasses
import inspect
from pathlib import Path

import click

import analyzer
from analyzer.cli import main
from analyzer.game.state import Banks, PlayerState, SectorState
from analyzer.packs import stand_in

PINNED = Path(__file__).with_name("public-surface.txt")
MEMBERS = {
    analyzer.Replay: "state state_after_action states player sector",
    analyzer.State: "player sector to_json",
    analyzer.GameStore: "add replay table query win_chances sector sectors cards openings"
    " strategies seats players player explore standings records night",
}


def signature(name, function):
    parameters = inspect.signature(function).parameters.values()
    shown = [
        f"{'*' * (one.kind == one.KEYWORD_ONLY)}{one.name}{'=' * (one.default is not one.empty)}"
        for one in parameters
        if one.name != "self"
    ]
    return f"python {name}({', '.join(shown)})"


def python_names():
    for name in analyzer.__all__:
        value = getattr(analyzer, name)
        yield f"python {name}" if inspect.isclass(value) else signature(name, value)
    for kind, members in MEMBERS.items():
        for name in members.split():
            yield signature(f"{kind.__name__}.{name}", getattr(kind, name))
    for kind in (analyzer.State, PlayerState, SectorState, Banks):
        yield from (f"python {kind.__name__}.{field.name}" for field in dataclasses.fields(kind))


def flags(command, path):
    yield path
    for parameter in command.params:
        names = [*parameter.opts, *parameter.secondary_opts]
        yield from (f"{path} {name}" for name in names if isinstance(parameter, click.Option))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from flags(command.get_command(context, name), f"{path} {name}")


def routes(app):
    for rule in app.url_map.iter_rules():
        yield from (f"{method} {rule.rule}" for method in rule.methods - {"HEAD", "OPTIONS"})


def surface(app):
    return {*python_names(), *flags(main, "tortuga"), *routes(app)}


def test_the_public_surface_is_the_pinned_one(app):
    pinned, actual = set(PINNED.read_text().splitlines()), surface(app)
    assert sorted(pinned - actual) == [], "Programs rely on these: they must keep working."
    assert sorted(actual - pinned) == [], f"If these are meant for good, add them to {PINNED.name}."


def test_the_shipped_pack_is_the_released_one():
    # Full logs name it by this hash. Changing it means shipping this version too, under its hash.
    assert stand_in().hash == "4220a1d282b3"
