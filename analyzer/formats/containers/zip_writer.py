"""Writes a zip archive, no larger than its reader takes."""

import zipfile
from collections.abc import Iterable
from typing import IO

from analyzer.formats.containers.archive import Allowance
from analyzer.formats.reading import USUAL_LIMITS
from analyzer.problems import Refusal
from analyzer.words import say


def write_zip(files: Iterable[tuple[str, bytes]], out: IO[bytes]) -> None:
    """The files are numbered, so that the unpacked folder is read in the same order."""
    limits = USUAL_LIMITS
    allowance = Allowance(limits)
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (name, content) in enumerate(files, 1):
            try:
                allowance.spend(len(content), files=1)
            except Refusal:
                raise Refusal(
                    "export-too-large",
                    say(
                        "These games are too many for a zip that `import` reads: it "
                        "holds {files:,} "
                        "files and {size:,} MB, unpacked. Export fewer, or choose text or Parquet.",
                        files=limits.archive_files,
                        size=limits.unpacked_mb,
                    ),
                ) from None
            archive.writestr(f"{number:05}-{name}", content)
