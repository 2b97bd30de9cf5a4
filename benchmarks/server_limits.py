"""Sends input past each limit to a server of our own on loopback, under a 2 GB cap on memory.

Then compares the CPU time of input below the limits with that of ten times as much. Linux only.

python -m benchmarks.server_limits
"""

import io
import json
import os
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from analyzer.limits import MB, Limits
from benchmarks.sample_games import FRIDAY
from benchmarks.served import TORTUGA, served

CAPPED = ("sh", "-c", f'ulimit -d {2 * MB} && exec "$@"', "sh", *TORTUGA, "serve")
MOST_SECONDS = 20
UPLOAD, SQL = "/api/games", "/api/sql"


def archive(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for number, content in enumerate(members):
            file.writestr(f"{number}.txt", content)
    return packed.getvalue()


def query(sql):
    return json.dumps({"query": sql})


def past_each_limit():
    yield "upload_mb", "65 MB", UPLOAD, b"\n" * (65 * MB)
    yield "upload_mb", "60 MB of JSON", SQL, b"[" + b"[]," * (20 * MB) + b"[]]"
    yield "unpacked_mb", "a zip of 520 MB", UPLOAD, archive([b"\n" * (52 * MB)] * 10)
    yield "archive_files", "a zip of 20,001 files", UPLOAD, archive([FRIDAY] * 20_001)
    yield "line_characters", "a line of 60 MB", UPLOAD, FRIDAY.encode() + b"a" * (60 * MB)
    yield (
        "game_actions",
        "4 million actions",
        UPLOAD,
        b"players: A, B\n" + b"A: move T1; move T2\n" * (2 * MB),
    )
    yield "name_characters", "a long name", UPLOAD, FRIDAY.replace("Ola", "O" * 101).encode()
    yield "nesting", "60 MB of brackets", UPLOAD, b'{"games":' + b"[" * (60 * MB)
    yield "nesting", "nested XML", UPLOAD, b"<plays>" + b"<a>" * (20 * MB)
    yield "nesting", "a nested request", SQL, b"[" * MB
    yield (
        "query_seconds",
        "an endless join",
        SQL,
        query("SELECT sum(hash(range)) FROM range(1e15::BIGINT)"),
    )
    yield (
        "query_mb",
        "a list of 80 GB",
        SQL,
        query("SELECT len(list(range)) FROM range(1e10::BIGINT)"),
    )


def cpu_seconds(server):
    """With that of the children which it has waited for."""
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def cost(server, path, body):
    cpu, started = cpu_seconds(server), time.monotonic()
    reply = server.ask("POST", path, body)
    return reply, cpu_seconds(server) - cpu, time.monotonic() - started


def games(count):
    return [f"ref: {count} {number}\n{FRIDAY}" for number in range(count)]


def main():
    failed = False
    with (
        tempfile.TemporaryDirectory() as folder,
        served(folder, "--quiet", command=CAPPED) as server,
    ):
        for limit, what, path, body in past_each_limit():
            reply, cpu, seconds = cost(server, path, body)
            named = 400 <= reply.status < 500 and Limits.setting(limit).encode() in reply.body
            verdict = "refused by name" if named else f"WRONG: {reply.body[:200]}"
            print(
                f"{what:24}{reply.status} {seconds:5.1f} s, {cpu:5.1f} s of CPU  {verdict}",
                flush=True,
            )
            failed |= not named or seconds > MOST_SECONDS
        stored = server.ask("GET", UPLOAD).json["total"]
        print(f"Games stored by all that: {stored}")

        server.ask("POST", UPLOAD, FRIDAY.encode())
        for what, path, make in (
            ("games in a text", UPLOAD, lambda n: "\n---\n".join(games(n)).encode()),
            ("games in a zip", UPLOAD, lambda n: archive(games(n + 1))),
            (
                "rows of an answer",
                SQL,
                lambda n: query(f"SELECT range, range::TEXT FROM range({n})"),
            ),
        ):
            (small, less, _), (large, more, _) = (cost(server, path, make(n)) for n in (500, 5000))
            print(
                f"500 and 5,000 {what}: {less:.2f} and {more:.2f} s of CPU, {more / less:.1f} times"
            )
            failed |= max(small.status, large.status) > 201 or more / less > 15
        failed |= stored > 0 or "Traceback" in server.output
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
