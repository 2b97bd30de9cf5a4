"""Bodies that are refused, or that meet a full disk, on the real server."""

import errno
import http.client
import io
import tempfile
import threading
from contextlib import closing

import pytest

from analyzer.limits import MB
from benchmarks.served import ask
from dashboards.web.server import Server
from tests.support import FRIDAY, add

LARGE = FRIDAY.encode() + b"#\n" * MB


@pytest.fixture
def post(hosted):
    server = Server(hosted(auth=True, port=0))
    thread = threading.Thread(target=server.run)
    thread.start()

    def send(body, headers):
        with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as line:
            return ask(line, "POST", "/api/games", body, headers)

    yield send
    server.stop()
    thread.join()


@pytest.fixture
def spooled(monkeypatch):
    """The temporary files that were opened, all on a disk with no room."""
    opened = []

    class Full(io.BytesIO):
        def write(self, _data):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", lambda *_: opened.append(Full()) or opened[-1])
    return opened


@pytest.mark.parametrize("chunked", [False, True])
def test_a_visitors_large_body_never_reaches_the_disk(post, bearer, spooled, chunked):
    for headers in (bearer.nobody, bearer.revoked):
        assert post(iter([LARGE]) if chunked else LARGE, headers).status == 401
    assert not spooled


def test_a_large_upload_onto_a_full_disk_is_told_so(post, bearer, spooled):
    reply = post(LARGE, bearer.ola)
    assert (reply.status, reply.json["error"]["code"]) == (507, "disk-full") and spooled
    assert post(FRIDAY.encode(), bearer.ola).status == 201


def test_an_export_with_no_room_in_any_temporary_folder_says_so(store, client, monkeypatch):
    add(store, FRIDAY)
    assert client.get("/api/games").json["total"] == 1
    monkeypatch.setattr(tempfile, "tempdir", None)
    monkeypatch.setattr(tempfile, "_candidate_tempdir_list", list)
    assert client.get("/export").status_code == 507
