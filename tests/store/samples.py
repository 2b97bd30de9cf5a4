"""Small invented games, and ways to look into a store's folder."""

import shutil

from msgspec.structs import replace

from analyzer.game.figures import sector_figure
from analyzer.game.pack import Figure, Pack
from analyzer.packs import stand_in
from analyzer.store import prepare
from tests.support import play


def game(ref="", first="Ola", second="Marek", card="Freighter", more=""):
    return (
        f"players: {first}, {second}\n"
        "sectors: Wreck Bay, Laboratory, System Shell, Mines\n"
        + (f"ref: {ref}\n" if ref != "" else "")
        + f"{more}\n"
        f"{first}: conquer Wreck Bay; buy {card}\n"
        f"{second}: conquer T4\n"
        f"{first}: gain 15\n"
        "end\n"
    )


def batch(*texts, pack=None):
    return prepare((play(text, pack), text) for text in texts)


def put(store, *texts, **options):
    """Stores games in one commit, and gives the id of the first."""
    prepared = batch(*texts)
    store.add(prepared, **options)
    store.wait()
    return prepared.ids[0]


def listed(store, *arguments, **options):
    return [row["id"] for row in store.games(*arguments, limit=None, **options)[1]]


def column(store, sql):
    return store.query(sql)[0].to_pylist()


def corrected_pack(name="box", worth=7):
    figures = stand_in().figures | {sector_figure("influence", "Wreck Bay"): Figure(worth, "box")}
    return Pack(name, figures, stand_in().cards)


def files_of(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def segment_file(store, name, segment=0):
    return store.folder.segments / store.folder.current().segments[segment].name / name


def as_the_release_left_it(store):
    """Without spares."""
    store.folder.publish(replace(store.folder.current(), spared=False))
    shutil.rmtree(store.path / "spares")


def truncate(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def flip(path, at=None, bits=0x10):
    data = bytearray(path.read_bytes())
    data[len(data) // 2 if at is None else at] ^= bits
    path.write_bytes(data)
