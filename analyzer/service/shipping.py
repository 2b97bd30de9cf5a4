"""Makes the shipped experiments again, to the same numbers, when it is run with `python -m`."""

from typing import Final

import msgspec

from analyzer.analysis.experiments import runs
from analyzer.analysis.experiments.result import Experiment
from analyzer.game.names import SPECIAL_SECTORS, sector_slug
from analyzer.packs import stand_in
from analyzer.service.experiment_command import command
from analyzer.sim.batches import Watcher, Workers, cores
from analyzer.sim.experiments.design import Design, checked
from analyzer.sim.experiments.kinds import Kind

SEED: Final = 2199
_FOR_EACH_SECTOR: Final[dict[Kind, int]] = {"take": 2000, "market": 1500}


def designs() -> dict[str, Design]:
    """By the id that each result is given."""
    each = {
        f"shipped-{kind}-{sector_slug(sector)}": Design(
            kind, stand_in(), games, SEED, sector=sector
        )
        for kind, games in _FOR_EACH_SECTOR.items()
        for sector in SPECIAL_SECTORS
    }
    return each | {"shipped": Design("gift", stand_in(), 4000, SEED)}


def played(name: str, workers: Workers) -> Experiment:
    design = checked(designs()[name])
    return msgspec.structs.replace(runs.run(design, workers, Watcher(), command(design)), id=name)


def write(results: list[Experiment]) -> None:
    """One result a line, so that a change shows which of them moved."""
    lines = [msgspec.json.encode(result, enc_hook=str) for result in results]
    runs.SHIPPED_FILE.write_bytes(b"[\n" + b",\n".join(lines) + b"\n]\n")


if __name__ == "__main__":
    write([played(name, Workers(cores())) for name in designs()])
    print(f"Wrote {runs.SHIPPED_FILE}")
