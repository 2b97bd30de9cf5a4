"""The command that repeats an experiment. A result holds it, wherever the run was started."""

import shlex

from analyzer.game.names import WRECK_BAY
from analyzer.game.pack import Pack
from analyzer.packs import stand_in
from analyzer.service.layout import layout_items
from analyzer.sim.experiments.design import Design


def command(design: Design) -> str:
    """The command that plays the same games again."""
    options = {
        "--sector": design.sector if design.sector != WRECK_BAY else "",
        "--against": design.against,
        "--rivals": ",".join(design.rivals),
        "--round": "" if design.kind in ("bots", "market") else design.round,
        "--games": design.games,
        "--players": design.players,
        "--sectors": ",".join(layout_items(design.sectors, design.places)),
        "--ring": ",".join(" ".join(filter(None, one)) for one in design.ring),
        "--bots": ",".join(design.bots),
        "--variant": design.variant if design.variant != "standard" else "",
        "--pack": _pack_name(design.pack),
        "--other-pack": _pack_name(design.other_pack) if design.other_pack else "",
        "--seed": design.seed,
    }
    words = [word for flag, value in options.items() if value != "" for word in (flag, str(value))]
    switches = ["--exact-map"] * design.exact + ["--independent"] * (not design.paired)
    return shlex.join(["tortuga", "experiment", design.kind, *words, *switches])


def _pack_name(pack: Pack) -> str:
    """A user's pack may be revised under the same name."""
    return pack.name if pack.hash == stand_in().hash else f"{pack.name} {pack.hash}"
