"""Access tokens. The store keeps their hashes; a secret is shown once, when it is made."""

import hashlib
import hmac
import json
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import UTC, date, datetime, timedelta

from analyzer.game.names import fold
from analyzer.limits import Limits
from analyzer.problems import NotFound, Refusal, with_suggestion
from analyzer.store import Store
from analyzer.words import joined, say, say_as
from dashboards.auth.users import LOCAL, Role, User
from dashboards.web.refusals import Denied

FILE = "tokens.json"
FORMAT = 1
PREFIX = "tortuga_"
INVITATION = timedelta(hours=24)
STATUSES = {
    "active": say_as("token", "active"),
    "invited": say_as("token", "invited"),
    "expired": say_as("token", "expired"),
    "revoked": say_as("token", "revoked"),
}


@dataclass(frozen=True)
class Token:
    """One that `expires` is an invitation: it signs in once, and is then swapped for a token."""

    id: str
    name: str
    role: Role
    sha256: str
    made: str
    made_by: str
    expires: str | None = None
    revoked: str | None = None
    revoked_by: str | None = None

    @property
    def user(self) -> User:
        return User(self.name, self.role)

    @property
    def day(self) -> date:
        return datetime.fromisoformat(self.made).astimezone().date()

    @property
    def status(self) -> str:
        if self.revoked:
            return "revoked"
        if self.expires:
            return "invited" if _time() < self.expires else "expired"
        return "active"

    def to_json(self) -> dict[str, object]:
        shown = {key: value for key, value in asdict(self).items() if key != "sha256"}
        return shown | {"status": self.status}


class Tokens:
    """Read afresh on each use, so that `tortuga token revoke` acts on a running server."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._key = secrets.token_hex()

    def all(self) -> list[Token]:
        data = self._store.read_file(FILE)
        if data is None:
            return []
        try:
            saved = json.loads(data)
            if saved["format"] <= FORMAT:
                return [Token(**entry) for entry in saved["tokens"]]
            trouble = say(
                "The store's {file} was written by a newer version. Upgrade Tortuga Analyzer.",
                file=FILE,
            )
        except (ValueError, KeyError, TypeError):
            trouble = say(
                "The store's {file} is damaged. `tortuga rebuild` mends what it can.", file=FILE
            )
        raise Denied(503, "tokens-unreadable", trouble)

    def user(self, secret: str) -> User | None:
        """Whose token this is. An invitation is nobody's until it is accepted."""
        token = _find(self.all(), secret)
        return token.user if token and token.status == "active" else None

    def holder(self, secret: str) -> User | None:
        """Whom a secret would sign in: a token's member, or an open invitation's."""
        token = _find(self.all(), secret)
        return token.user if token and token.status in ("active", "invited") else None

    def is_last_admins(self, secret: str) -> bool:
        """Whether no admin could sign in without this secret."""
        tokens = self.all()
        return _admins(tokens) == [_find(tokens, secret)]

    def make(
        self,
        name: str,
        role: Role,
        by: str,
        limits: Limits,
        invite_for: timedelta | None = None,
        attempt: str = "",
    ) -> tuple[Token, str]:
        """A new token and its secret. Tokens of one name are one member, who owns its games.

        `attempt` names one filling of a form, so that sending it again makes no second token.
        """
        name = _checked_name(name, limits)
        asked = repr((attempt or secrets.token_hex(), fold(name), role, invite_for))
        token_id, secret = _hash(asked)[:8], _derived(self._key, asked)
        with self._changing() as tokens:
            if earlier := next((token for token in tokens if token.id == token_id), None):
                if earlier.sha256 == _hash(secret) and not earlier.revoked:
                    return earlier, secret
                message = say(
                    "This form was sent before, and nothing new was made. To let {name} in on "
                    "another device, fill it in again.",
                    name=earlier.name,
                )
                raise Denied(409, "already-sent", message)
            name = next((token.name for token in tokens if fold(token.name) == fold(name)), name)
            expires = None if invite_for is None else _time(invite_for)
            token = Token(token_id, name, role, _hash(secret), _time(), by, expires)
            tokens.append(token)
        return token, secret

    def sign_in(self, secret: str, attempt: str = "") -> str | None:
        """The secret that a browser keeps: the same for a token, a new one for an invitation.

        A double tap sends one `attempt` twice, and the browser reads only the second answer. So
        that answer gives the same new secret, which nobody can work out from the link alone.
        """
        kept = _derived(secret, attempt or secrets.token_hex())
        known = _find(self.all(), secret)
        if known and known.status == "invited":
            with self._changing() as tokens:
                # Looked up again under the lock: two phones may scan one code together.
                invitation = _find(tokens, secret)
                if invitation and invitation.status == "invited":
                    accepted = replace(invitation, sha256=_hash(kept), expires=None)
                    tokens[tokens.index(invitation)] = accepted
        return next((one for one in (secret, kept) if self.user(one)), None)

    def revoke(
        self, id_or_name: str, by: str, *, every_device: bool = False, keep_admin: bool = False
    ) -> list[Token]:
        """Revokes one token by its id, or all of a member's by name or with `every_device`."""
        with self._changing() as tokens:
            chosen = [token for token in tokens if token.id == id_or_name]
            if every_device or not chosen:
                name = fold(chosen[0].name if chosen else id_or_name)
                chosen = [token for token in tokens if fold(token.name) == name]
            if not chosen:
                missing = say('No token has the id or name "{name}".', name=id_or_name)
                hinted = with_suggestion(missing, id_or_name, [token.name for token in tokens])
                advice = say("`tortuga token list` shows them all.")
                raise NotFound("unknown-token", joined([hinted, advice]))
            admins = _admins(tokens)
            if keep_admin and admins and all(token in chosen for token in admins):
                message = say(
                    "That would lock out the only admin, so nothing was revoked. "
                    "Let another admin sign in first."
                )
                raise Denied(409, "last-admin", message)
            places = [tokens.index(token) for token in chosen]
            for place in places:
                if not tokens[place].revoked:
                    tokens[place] = replace(tokens[place], revoked=_time(), revoked_by=by)
            return [tokens[place] for place in places]

    @contextmanager
    def _changing(self) -> Iterator[list[Token]]:
        with self._store.lock("tokens"):
            tokens = self.all()
            yield tokens
            saved = {"format": FORMAT, "tokens": [asdict(token) for token in tokens]}
            self._store.write_file(FILE, json.dumps(saved, indent=1).encode())


def signin_link(base_url: str, secret: str) -> str:
    """Browsers never send what follows `#`, so no server or proxy can log the secret."""
    return f"{base_url.rstrip('/')}/signin#{secret}"


def _checked_name(name: str, limits: Limits) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not name or not name.isprintable():
        raise Refusal("bad-name", say("Give the member's name, in printable characters."))
    if len(name) > limits.name_characters:
        raise Refusal(
            "name-too-long",
            say(
                "A name may have {name_characters} characters, and this has {count}. "
                "Shorten it, or raise {setting}.",
                name_characters=limits.name_characters,
                count=len(name),
                setting=Limits.setting("name_characters"),
            ),
        )
    if fold(name) == LOCAL.name:
        raise Refusal(
            "bad-name",
            say('"{name}" stands for whoever is at the machine. Choose another name.', name=name),
        )
    return name


def _find(tokens: list[Token], secret: str) -> Token | None:
    hashed = _hash(secret)
    return next((token for token in tokens if hmac.compare_digest(token.sha256, hashed)), None)


def _admins(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.role == "admin" and token.status == "active"]


def _derived(key: str, text: str) -> str:
    """A secret of 160 bits that is as hard to guess as the key and the text together."""
    digest = hmac.digest(key.encode(errors="replace"), text.encode(errors="replace"), "sha256")
    return PREFIX + digest[:20].hex()


def _hash(secret: str) -> str:
    # A secret is 160 random bits, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _time(after: timedelta = timedelta()) -> str:
    return (datetime.now(UTC) + after).strftime("%Y-%m-%dT%H:%M:%SZ")
