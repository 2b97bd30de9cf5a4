"""Ways to damage a file: by its bytes, its words, its lines, or the values that it holds."""

import io
import json
import re
from contextlib import suppress

import pyarrow as pa
import pyarrow.parquet as pq

from analyzer.formats.notation.vocabulary import KEYS, VERBS
from benchmarks import sample_files

MARKS = [
    *['"', '""', "“", "”", ",", ";", ":", "#", "!", ".", "?", "\n", "\r", "\t", " ", "'", "=", "-"],
    *["+2", "2x ", "0", "-1", "1e999", "9" * 30, "9999", "²", "٣", "İ", "\u0301", "\u2028"],
    *["\ufeff", "\0", "\xa0", "\u200b", "\x85", "|", "(", ")", "*", "{", "sep=;", "pack data:"],
    *["(late)", " at ", " for ", " from ", " with ", " to ", " and ", "won", "nobody", "T6", "Ola"],
    *["_xD800_", "null", "true", "[]", "{}", "[", "}", "\\ud800", "\\u0002", "\\n", "<", "&#10;"],
    *["</row>", "XFD9", "Ã³", "Ĺ‚", " i ", "2 ", "nobody holds", "\ufffd"],
]
WORDS = [word.encode() for word in (*MARKS * 4, *KEYS, *VERBS)]
VALUES = [None, True, 0, 1, 4, -1, 9_999, 2**40, 0.5, 1e300, "", [], {}]
TOKEN = re.compile(rb"[\w\x80-\xff]+|.", re.DOTALL)
UNREAD_PARTS = ("docProps", "xl/theme")


def mutated(data, chance):
    if data.startswith(b"PK") and chance.random() < 0.7:  # past the checksums, to the content
        files = sample_files.unzipped(data)
        read = [one for one in files if not one.startswith(UNREAD_PARTS)]
        name = chance.choice(read or list(files))  # a damaged directory may list no others
        if files[name] and not files[name].startswith(b"PK"):
            return sample_files.zipped(files | {name: mutated(files[name], chance)})
    if data.startswith(b"PAR1") and chance.random() < 0.5:
        with suppress(pa.ArrowException, TypeError, OverflowError):  # no column can hold it
            return parquet_of(with_other_value(pq.read_table(io.BytesIO(data)).to_pylist(), chance))
    if data.startswith((b"[", b"{")) and chance.random() < 0.5:
        with suppress(ValueError):  # not one JSON value
            return json.dumps(with_other_value(json.loads(data), chance)).encode()
    if data.startswith((b"PK", b"PAR1")) or chance.random() < 0.1:
        return spliced([data[at : at + 1] for at in range(len(data))], chance, binary=True)
    by_line = chance.random() < 0.15
    return spliced(data.splitlines(keepends=True) if by_line else TOKEN.findall(data), chance)


def spliced(parts, chance, binary=False):
    for _ in range(chance.choice((1, 1, 1, 2, 3, 8))):
        at, other = chance.randrange(len(parts)), chance.randrange(len(parts))
        new = chance.randbytes(1) if binary else chance.choice(WORDS)
        kind = 0 if binary and chance.random() < 0.8 else chance.randrange(6)
        parts[at] = (
            new,
            parts[at] + new,
            b"",
            parts[other],
            parts[at] + b"".join(parts[other : other + chance.randrange(40)]),
            parts[at] + b" " + new + b" ",
        )[kind]
    return b"".join(parts[: chance.randrange(len(parts))] if chance.random() < 0.03 else parts)


def with_other_value(data, chance):
    """Changes one value, anywhere in nested lists and dictionaries."""
    root = [data]
    places = list(places_in(root))
    holder, key = chance.choice(places)
    other, other_key = chance.choice(places)
    if isinstance(holder[key], str) and chance.random() < 0.7:
        words = TOKEN.findall(holder[key].encode(errors="replace")) or [b""]
        holder[key] = spliced(words, chance).decode(errors="replace")
    else:
        copied = json.loads(json.dumps(other[other_key], default=str))
        holder[key] = chance.choice([copied, chance.choice(VALUES)])
    return root[0]


def places_in(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places_in(holder[key])


def parquet_of(rows):
    out = io.BytesIO()
    pq.write_table(pa.Table.from_struct_array(pa.array(rows)), out)
    return out.getvalue()
