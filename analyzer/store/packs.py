"""The rules packs that a store keeps, each for ever under its hash."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from analyzer.game.log import PackRef
from analyzer.game.pack import Pack, pack_from_data
from analyzer.packs import stand_in
from analyzer.problems import NotFound, Refusal, nearest
from analyzer.store.segments import disk
from analyzer.store.segments.folder import Folder
from analyzer.store.segments.manifest import Manifest, Record, read_sealed, seal
from analyzer.words import joined, say

_INSTALLED = ("pack", "default pack")


def load(folder: Folder, pack_hash: str) -> Pack:
    if pack_hash not in folder.loaded_packs:
        shipped = stand_in()
        if pack_hash == shipped.hash:
            return shipped
        data = read(folder, pack_hash)
        # A later engine may use figures and fields that did not exist when the pack was kept.
        data["figures"] = shipped.to_data()["figures"] | data["figures"]
        pack = pack_from_data(data)
        pack.hash = pack_hash
        folder.loaded_packs[pack_hash] = pack
    return folder.loaded_packs[pack_hash]


def copies(folder: Folder, pack_hash: str) -> tuple[Path, Path]:
    return folder.pack(pack_hash), folder.spare(folder.pack(pack_hash))


def read(folder: Folder, pack_hash: str) -> dict[str, Any]:
    for path in copies(folder, pack_hash):
        with disk.unless_damaged():
            return read_sealed(path, dict[str, Any])
    message = say(
        "{path} is damaged or missing. Put back that file from a backup, or install the same "
        "pack again with `tortuga pack install FILE`.",
        path=str(folder.pack(pack_hash)),
    )
    raise Refusal(disk.DAMAGED, message)


def write_data(folder: Folder, pack_hash: str, data: dict[str, Any]) -> list[Path]:
    """Writes the copies that are missing or damaged, and gives those."""
    written = []
    for path in copies(folder, pack_hash):
        try:
            read_sealed(path, dict[str, Any])
        except disk.Damaged:
            disk.write_whole(path, seal(data))
            written.append(path)
    return written


def keep(folder: Folder, manifest: Manifest, packs: Iterable[Pack], by: str) -> list[Record]:
    """Writes the packs that games need, and gives the records for those that are new."""
    known = {ref.hash for ref in kept(manifest)}
    new = [pack for pack in packs if pack.hash not in known]
    for pack in new:
        write_data(folder, pack.hash, pack.to_data())
    return [manifest.record("kept pack", one.name, one.hash, by, at) for at, one in enumerate(new)]


def kept(manifest: Manifest) -> list[PackRef]:
    return _refs(manifest, (*_INSTALLED, "kept pack"))


def known(manifest: Manifest) -> list[PackRef]:
    """In the order in which a bare name picks them: installed, shipped, then brought by games."""
    refs = [*_refs(manifest, _INSTALLED), stand_in().ref, *kept(manifest)]
    return list(dict.fromkeys(refs))


def find(folder: Folder, manifest: Manifest, wanted: PackRef | str) -> Pack:
    refs = known(manifest)
    if isinstance(wanted, str):
        name, _, start = wanted.strip().replace("@", " ").rpartition(" ")
        readings = [PackRef(wanted.strip()), PackRef(name, start)]
    else:
        readings = [wanted]
    for name, start in readings:
        for ref in refs:
            named = ref.name.casefold() == name.casefold() if name else len(start) >= 4
            if named and ref.hash.startswith(start.lower()):
                return load(folder, ref.hash)
    shown = " ".join(readings[0]).strip()
    close = nearest(readings[0].name, [f"{ref.name} {ref.hash}" for ref in refs])
    close = close or nearest(shown, [ref.name for ref in refs])
    sentences = [
        say('This store has no rules pack "{pack}".', pack=shown),
        say("Did you mean {choice}?", choice=close) if close else "",
        say("Install it with `tortuga pack install FILE`, or import an export that carries it."),
    ]
    raise NotFound("no-such-pack", joined(sentences))


def default(folder: Folder, manifest: Manifest) -> Pack:
    chosen = _refs(manifest, ("default pack",))
    return load(folder, chosen[0].hash) if chosen else stand_in()


def install(folder: Folder, pack: Pack, by: str, *, as_default: bool) -> None:
    with folder.writing() as manifest:
        write_data(folder, pack.hash, pack.to_data())
        name = pack.name.casefold()
        named = [ref for ref in _refs(manifest, _INSTALLED) if ref.name.casefold() == name]
        is_default = _refs(manifest, ("default pack",))[:1] == [pack.ref]
        if named[:1] != [pack.ref] or (as_default and not is_default):
            kind = "default pack" if as_default else "pack"
            record = manifest.record(kind, pack.name, pack.hash, by)
            folder.commit(manifest, manifest.segments, records=[record])


def _refs(manifest: Manifest, kinds: tuple[str, ...]) -> list[PackRef]:
    """The latest first."""
    refs = [PackRef(one.subject, one.value) for one in manifest.records if one.kind in kinds]
    return list(dict.fromkeys(reversed(refs)))
