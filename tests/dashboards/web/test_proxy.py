"""The manual's nginx configuration, in a real nginx on loopback."""

import http.client
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import closing, contextmanager
from urllib.parse import urlencode

from benchmarks.served import ask, served
from tests.support import FRIDAY, ROOT

MANUAL = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
NAME = "tortuga.example.org"
MAIN = """daemon off; master_process off; pid nginx.pid; error_log error.log; events {}
http { access_log access.log; client_body_temp_path body; proxy_temp_path proxy;
fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi; include site.conf; }
"""
CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


@contextmanager
def nginx(folder, port, upstream):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    assert program, "This test needs nginx: `apt-get install nginx-light` on Debian."
    (site,) = re.findall(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)
    for documented, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/tortuga": str(folder),
        "127.0.0.1:8199": f"127.0.0.1:{upstream}",
    }.items():
        assert documented in site
        site = site.replace(documented, ours)
    (folder / "site.conf").write_text(site)
    (folder / "nginx.conf").write_text(MAIN)
    subprocess.run(CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen(
        [program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    ) as process:
        try:
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None, (folder / "error.log").read_text()
                time.sleep(0.05)
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


def test_a_member_signs_in_and_uploads_through_the_documented_proxy(store, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    host = f"{NAME}:{port}"
    (flags,) = re.findall(r"tortuga serve (--url .*)", MANUAL)
    with (
        served(store.path, *flags.replace(NAME, host).split()) as server,
        nginx(tmp_path, port, server.port) as trust,
    ):

        def through(method, path, body=None, **headers):
            # From a second loopback address, so that the client and the proxy can be told apart.
            connection = http.client.HTTPSConnection(
                "127.0.0.1", port, context=trust, source_address=("127.0.0.2", 0)
            )
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            with closing(connection):
                return ask(connection, method, path, body, {"Host": host} | named)

        assert through("POST", "/api/games", FRIDAY.encode()).status == 401
        assert through("POST", "/api/games", FRIDAY.encode(), Host="localhost").status == 401
        assert through("GET", "/", Host="other.example").status == 400

        (secret,) = re.findall(rf"https://{host}/signin#(\w+)", server.output)
        form = {"Content_Type": "application/x-www-form-urlencoded", "Origin": f"https://{host}"}
        signed_in = through("POST", "/signin", urlencode({"token": secret}), **form)
        assert signed_in.status == 303 and "; Secure" in signed_in.headers["Set-Cookie"]
        assert "max-age" in signed_in.headers["Strict-Transport-Security"]
        cookie = signed_in.headers["Set-Cookie"].partition(";")[0]

        past_nginx_default = (FRIDAY + ("\n" + " " * 5000) * 300).encode()
        stored = through("POST", "/api/games", past_nginx_default, Cookie=cookie, **form)
        assert stored.status == 201
        foreign = through("POST", "/api/games", b"", Cookie=cookie, Origin=f"http://{host}")
        assert foreign.status == 403

        through("GET", "/docs", X_Forwarded_For="127.0.0.9")
        assert '127.0.0.2 - "GET /docs" 200' in server.output
        assert secret not in (tmp_path / "access.log").read_text()
