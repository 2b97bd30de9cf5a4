import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from analyzer.limits import Limits
from dashboards.auth.access import COOKIE
from dashboards.auth.tokens import INVITATION, Tokens
from dashboards.auth.users import User


def signed_in_as(client, headers=None):
    return client.get("/api/me", headers=headers).json.get("name")


def test_a_token_is_made_listed_and_revoked_under_a_running_server(tortuga, hosted):
    client = hosted(auth=True).test_client()
    secret = tortuga("token", "make", "Żaneta").stdout.strip()
    header = {"Authorization": f"bearer {secret}"}
    assert client.get("/api/me", headers=header).json == {"name": "Żaneta", "role": "member"}

    listed = tortuga("token", "list", "--json").stdout
    (entry,) = json.loads(listed)["tokens"]
    assert (entry["name"], entry["status"]) == ("Żaneta", "active")
    assert secret not in listed and "sha256" not in entry

    assert tortuga("token", "revoke", entry["id"]).exit_code == 0
    refused = client.get("/api/me", headers=header)
    assert (refused.status_code, refused.json["error"]["code"]) == (401, "wrong-token")
    assert re.search(r"revoked +\S+ +Żaneta", tortuga("token", "list").stdout)


def test_no_secret_is_on_disk(store, secrets):
    stored = b"".join(path.read_bytes() for path in store.path.rglob("*") if path.is_file())
    assert b"sha256" in stored
    assert not any(secret[-20:].encode() in stored for secret in secrets.values())


def test_tokens_of_one_name_are_one_member_and_are_revoked_together(tortuga, store):
    made = [tortuga("token", "make", name).stdout.strip() for name in ("Ola", " OLA ", "Marek")]
    assert [Tokens(store).user(secret).name for secret in made] == ["Ola", "Ola", "Marek"]
    tortuga("token", "revoke", "ola")
    assert [Tokens(store).user(secret) for secret in made] == [None, None, User("Marek", "member")]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("make", " "), "Give the member's name"),
        (("make", "Ola\x1b[2J"), "printable"),
        (("make", "Local"), "whoever is at the machine"),
        (("make", "x" * 101), "TORTUGA_MAX_NAME_CHARACTERS"),
        (("revoke", "Marke"), "Did you mean marek?"),
    ],
)
def test_a_bad_name_is_refused_and_changes_nothing(tortuga, store, secrets, arguments, said):
    before = store.read_file("tokens.json")
    result = tortuga("token", *arguments)
    assert result.exit_code == 1 and said in result.stderr
    assert store.read_file("tokens.json") == before


@pytest.mark.parametrize("saved", [b"{", b"[]", b'{"format": 2, "tokens": []}'])
def test_a_damaged_or_newer_file_lets_nobody_in_and_is_kept(tortuga, store, hosted, bearer, saved):
    store.write_file("tokens.json", saved)
    assert hosted(auth=True).test_client().get("/api/me", headers=bearer.admin).status_code == 503
    assert "tokens.json" in tortuga("token", "make", "Ola").stderr
    assert store.read_file("tokens.json") == saved


def test_signing_in_sets_a_safe_cookie_and_signing_out_clears_it(hosted, secrets):
    client = hosted(private=True).test_client()
    asked = client.get("/games?players=3")
    assert asked.status_code == 401 and 'value="/games?players=3"' in asked.text

    reply = client.post(
        "/signin", data={"token": f" {secrets['ola']}\n", "next": "/games?players=3"}
    )
    assert (reply.status_code, reply.location) == (303, "/games?players=3")
    cookie = client.get_cookie(COOKIE)
    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", False)
    assert signed_in_as(client) == "ola"

    client.post("/signout")
    assert signed_in_as(client) is None


@pytest.mark.parametrize(
    "target", ["//other.example", "/\\other.example", "http://other.example", "/\t/other.example"]
)
def test_signing_in_never_leads_to_another_site(hosted, secrets, target):
    client = hosted(auth=True).test_client()
    assert client.post("/signin", data={"token": secrets["ola"], "next": target}).location == "/"


def test_an_invitation_signs_one_browser_in_once(hosted, bearer):
    app = hosted(url="https://club.example")
    shown = app.test_client().post("/members", data={"name": "<Zosia>"}, headers=bearer.admin)
    (link,) = re.findall(r"https://club\.example/signin#\w+", shown.text)
    assert "data:image/svg+xml" in shown.text and "<Zosia>" not in shown.text
    assert shown.cache_control.no_store

    phone, other = app.test_client(), app.test_client()
    as_bearer = {"Authorization": f"Bearer {link.partition('#')[2]}"}
    assert signed_in_as(other, as_bearer) is None
    assert phone.post("/signin", data={"token": link}).status_code == 303
    assert signed_in_as(phone) == "<Zosia>" and phone.get_cookie(COOKIE).secure
    assert other.post("/signin", data={"token": link}).status_code == 401
    assert signed_in_as(other, as_bearer) is None


def test_of_phones_that_scan_together_only_one_gets_in(store):
    tokens = Tokens(store)
    _, secret = tokens.make("Zosia", "member", "admin", Limits(), INVITATION)
    with ThreadPoolExecutor(8) as pool:
        kept = list(pool.map(tokens.sign_in, [secret] * 8))
    assert len(list(filter(None, kept))) == 1


def test_an_invitation_runs_out(store):
    tokens = Tokens(store)
    token, secret = tokens.make("Zosia", "member", "admin", Limits(), timedelta(seconds=-1))
    assert token.status == "expired" and tokens.sign_in(secret) is None


def test_the_command_prints_an_invitation(tortuga, store):
    link = tortuga("token", "invite", "Ola", "--admin", "--url", "https://Club.example/").stdout
    address, _, secret = link.strip().partition("#")
    assert address == "https://club.example/signin"
    assert Tokens(store).user(Tokens(store).sign_in(secret)) == User("Ola", "admin")


def test_an_admin_revokes_from_the_page_and_is_recorded(hosted, store, bearer):
    client = hosted(auth=True).test_client()
    ola = next(token for token in Tokens(store).all() if token.name == "ola")
    client.post(f"/members/{ola.id}/revoke", headers=bearer.admin)
    assert signed_in_as(client, bearer.ola) is None
    assert [one.revoked_by for one in Tokens(store).all() if one.id == ola.id] == ["admin"]


def test_guessing_is_slowed_without_locking_members_out(hosted, secrets, bearer):
    client = hosted(auth=True, signin_rate=3).test_client()
    assert {client.get("/api/me", headers=bearer.revoked).status_code for _ in range(9)} == {401}
    tries = [client.post("/signin", data={"token": f"guess{n}"}) for n in range(3)]
    assert [reply.status_code for reply in tries] == [401, 401, 429]
    assert "TORTUGA_SIGNIN_RATE" in tries[-1].text and int(tries[-1].headers["Retry-After"]) > 0
    assert client.get("/api/me", headers={"Authorization": "Bearer guess"}).status_code == 429

    right = {"token": secrets["ola"]}
    assert client.post("/signin", data=right).status_code == 429
    assert signed_in_as(client, bearer.ola) == "ola"
    elsewhere = {"REMOTE_ADDR": "127.0.0.2"}
    assert client.post("/signin", data=right, environ_base=elsewhere).status_code == 303


def attempt_in(page):
    return re.search(r'name="attempt" value="(\w+)"', page.text)[1]


def test_a_double_tap_signs_in_although_the_first_answer_is_dropped(hosted, store):
    app = hosted(auth=True)
    _, secret = Tokens(store).make("Zosia", "member", "admin", Limits(), INVITATION)
    phone, other = app.test_client(), app.test_client()
    form = {"token": secret, "attempt": attempt_in(phone.get("/signin"))}
    app.test_client().post("/signin", data=form)
    assert phone.post("/signin", data=form).status_code == 303
    assert signed_in_as(phone) == "Zosia"
    form["attempt"] = attempt_in(other.get("/signin"))
    assert other.post("/signin", data=form).status_code == 401


def test_an_admin_who_opens_a_members_link_stays_the_admin(hosted, store, secrets):
    client = hosted(auth=True).test_client()
    client.post("/signin", data={"token": secrets["admin"]})
    _, secret = Tokens(store).make("Zosia", "member", "admin", Limits(), INVITATION)
    asked = client.post("/signin", data={"token": secret})
    assert asked.status_code == 409 and "This link is for Zosia" in asked.text
    assert signed_in_as(client) == "admin"
    kept = re.search(r'name="token"[^>]* value="(\w+)"', asked.text)[1]
    assert asked.headers["Cache-Control"] == "no-store"
    client.post("/signin", data={"token": kept, "switch": "on"})
    assert signed_in_as(client) == "Zosia"


def test_the_only_admin_cannot_lock_themselves_out_with_one_tap(hosted, store, secrets):
    client = hosted(auth=True).test_client()
    client.post("/signin", data={"token": secrets["admin"]})
    _, invitation = Tokens(store).make("Zosia", "admin", "admin", Limits(), INVITATION)
    for path in ("/members/admin/revoke", "/signout"):
        refused = client.post(path)
        assert refused.status_code == 409 and "only admin" in refused.text
        assert signed_in_as(client) == "admin"
    Tokens(store).sign_in(invitation)
    assert client.post("/members/admin/revoke").status_code == 303
    assert signed_in_as(client) is None


def test_the_pages_revoke_takes_all_of_a_members_devices(hosted, store, secrets, bearer):
    _, laptop = Tokens(store).make("Ola", "member", "admin", Limits())
    _, invitation = Tokens(store).make("Ola", "member", "admin", Limits(), INVITATION)
    client = hosted(auth=True).test_client()
    section = client.get("/members", headers=bearer.admin).text.partition('aria-label="ola"')[2]
    action, name, value = re.search(
        r'action="(.+?)">\s*<input type="hidden" name="(\w+)" value="(\w+)"', section
    ).groups()
    client.post(action, data={name: value}, headers=bearer.admin)
    held = [Tokens(store).holder(one) for one in (secrets["ola"], laptop, invitation)]
    assert held == [None] * 3 and signed_in_as(client, bearer.marek) == "marek"


def test_reloading_shows_the_same_invitation_and_makes_no_second(hosted, store, bearer):
    client = hosted(auth=True).test_client()
    form = {"name": "Zosia", "attempt": attempt_in(client.get("/members", headers=bearer.admin))}
    pages = [client.post("/members", data=form, headers=bearer.admin) for _ in range(2)]
    (secret,) = {re.search(r"signin#(\w+)", page.text)[1] for page in pages}
    assert Tokens(store).sign_in(secret)
    assert client.post("/members", data=form, headers=bearer.admin).status_code == 409
    assert [token.name for token in Tokens(store).all()].count("Zosia") == 1
