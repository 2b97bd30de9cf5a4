"""The invented example games that ship with the product."""

from pathlib import Path

from analyzer.formats import read_text
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.store import Store, prepare


def example_files() -> list[Path]:
    # A wheel carries its own copy of the checkout's `logs/examples`.
    folder = Path(__file__).with_name("example_logs")
    if not folder.is_dir():
        folder = Path(__file__).parents[2] / "logs" / "examples"
    return sorted(folder.glob("*.txt"))


def add_examples(store: Store, by: str = "") -> list[str]:
    """Stores those that the store lacks, and returns the ids of all."""
    batch = prepare(
        (replay(reading.log, stand_in()), reading.source)
        for path in example_files()
        for reading in read_text(path.read_text(encoding="utf-8"), path.name)
        if reading.log is not None
    )
    store.add(batch, by=by)
    return list(batch.ids)
