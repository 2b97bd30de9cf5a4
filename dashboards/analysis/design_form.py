"""An experiment's design from a form or a JSON body."""

from collections.abc import Mapping
from typing import Annotated, Any, Final

import msgspec

from analyzer.game.log import MAX_PLAYERS, MIN_PLAYERS, Variant
from analyzer.problems import Refusal
from analyzer.service.layout import read_layout
from analyzer.sim.experiments.design import FEWEST_GAMES, LAST_ROUND, Design, checked
from analyzer.sim.experiments.kinds import Kind
from analyzer.sim.lineup import new_seed
from analyzer.store import Store
from analyzer.words import say

# More would hold one of the server's few job slots for hours.
MOST_GAMES: Final = 20_000
# The form shows every field, and each of these counts only for its own kind.
_ONLY_FOR: Final = {"against": "gift", "rivals": "bots", "other_pack": "packs"}


def described_range(least: int, most: int) -> msgspec.Meta:
    """Bounds for the API's description alone: a number beyond them has a refusal of its own."""
    return msgspec.Meta(extra_json_schema={"minimum": least, "maximum": most})


class Asked(msgspec.Struct, forbid_unknown_fields=True):
    kind: Kind
    games: Annotated[int, described_range(FEWEST_GAMES, MOST_GAMES)] = Design.games
    players: Annotated[int, described_range(MIN_PLAYERS, MAX_PLAYERS)] = Design.players
    sector: str = Design.sector
    round: Annotated[int, described_range(0, LAST_ROUND)] = Design.round
    against: str = ""
    rivals: tuple[str, ...] = ()
    sectors: tuple[str, ...] = ()
    ring: tuple[str, ...] = ()
    exact: bool = False
    bots: tuple[str, ...] = ()
    variant: Variant = "standard"
    pack: str = ""
    other_pack: str = ""
    seed: int | None = None
    paired: bool = True


def fields_of_form(form: Mapping[str, list[str]]) -> dict[str, Any]:
    kind = next(iter(form.get("kind", [])), "")
    filled = {
        name: values
        for name in Asked.__struct_fields__
        if (values := [value.strip() for value in form.get(name, []) if value.strip()])
        and _ONLY_FOR.get(name, kind) == kind
    }
    lists = ("rivals", "sectors", "ring", "bots")
    return {name: values if name in lists else values[0] for name, values in filled.items()}


def design_of(fields: Mapping[str, Any], store: Store) -> Design:
    """Only built-in bots: a name that came over the web never loads code."""
    try:
        asked = msgspec.convert(fields, Asked, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        message = say("The experiment cannot be read: {reason}.", reason=str(error))
        raise Refusal("bad-experiment", message) from error
    if asked.games > MOST_GAMES:
        raise Refusal(
            "too-many-games",
            say(
                "The server plays at most {most:,} games for each arm. For more, run "
                "`tortuga experiment` on its store.",
                most=MOST_GAMES,
            ),
        )
    resolved: dict[str, Any] = {
        "pack": store.pack(asked.pack) if asked.pack else store.default_pack(),
        "other_pack": store.pack(asked.other_pack) if asked.other_pack else None,
        "seed": new_seed() if asked.seed is None else asked.seed,
        **read_layout(asked.sectors, asked.ring),
    }
    return checked(Design(**msgspec.structs.asdict(asked) | resolved))
