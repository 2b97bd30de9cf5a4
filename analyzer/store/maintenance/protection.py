"""Gives spares to whatever lacks one: in an older store, in a new backup, or after a crash."""

from msgspec.structs import replace

from analyzer.store import sidefiles
from analyzer.store.segments import disk, spares
from analyzer.store.segments.layout import Layout
from analyzer.store.segments.manifest import Manifest


def protected(layout: Layout, manifest: Manifest) -> Manifest:
    """The manifest, now saying that everything has its spare. Needs the write lock."""
    have = set(layout.spare_names())
    for segment in manifest.segments:
        if segment.name not in have:
            spares.add(layout, segment)
    for path in map(layout.pack, layout.pack_hashes()):
        if not layout.spare(path).exists():
            disk.write_whole(layout.spare(path), path.read_bytes())
    sidefiles.add_spares(layout)
    return replace(manifest, spared=True)
