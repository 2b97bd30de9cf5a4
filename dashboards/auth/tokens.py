"""Access tokens. The store keeps their hashes; a secret is shown once, when it is made."""

import hashlib
import hmac
import json
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime, timedelta

from analyzer.game.names import fold
from analyzer.limits import Limits
from analyzer.problems import NotFound, Refusal, did_you_mean
from analyzer.store import Store
from dashboards.auth.users import LOCAL, Role, User
from dashboards.web.refusals import Denied

FILE = "tokens.json"
FORMAT = 1
PREFIX = "tortuga_"
INVITATION = timedelta(hours=24)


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

    def all(self) -> list[Token]:
        data = self._store.read_file(FILE)
        if data is None:
            return []
        try:
            saved = json.loads(data)
            if saved["format"] <= FORMAT:
                return [Token(**entry) for entry in saved["tokens"]]
            trouble = "was written by a newer version. Upgrade Tortuga Analyzer."
        except (ValueError, KeyError, TypeError):
            trouble = "is damaged. Restore it from a backup, or delete it and make new tokens."
        raise Denied(503, "tokens-unreadable", f"The store's {FILE} {trouble}")

    def user(self, secret: str) -> User | None:
        """Whose token this is. An invitation is nobody's until it is accepted."""
        token = _find(self.all(), secret)
        return token.user if token and token.status == "active" else None

    def make(
        self,
        name: str,
        role: Role,
        by: str,
        limits: Limits,
        invite_for: timedelta | None = None,
    ) -> tuple[Token, str]:
        """A new token and its secret. Tokens of one name are one member, who owns its games."""
        name = _checked_name(name, limits)
        secret = _new_secret()
        with self._changing() as tokens:
            name = next((token.name for token in tokens if fold(token.name) == fold(name)), name)
            expires = None if invite_for is None else _time(invite_for)
            token = Token(secrets.token_hex(4), name, role, _hash(secret), _time(), by, expires)
            tokens.append(token)
        return token, secret

    def sign_in(self, secret: str) -> str | None:
        """The secret that a browser keeps: the same for a token, a new one for an invitation."""
        known = _find(self.all(), secret)
        if known is None or known.status != "invited":
            return secret if known and known.status == "active" else None
        with self._changing() as tokens:
            # Looked up again under the lock: two phones may scan one code together.
            invitation = _find(tokens, secret)
            if invitation is None or invitation.status != "invited":
                return None
            kept = _new_secret()
            tokens[tokens.index(invitation)] = replace(invitation, sha256=_hash(kept), expires=None)
        return kept

    def revoke(self, id_or_name: str, by: str) -> list[Token]:
        """Revokes one token by its id, or all of a member's by name."""
        with self._changing() as tokens:
            chosen = [token for token in tokens if token.id == id_or_name] or [
                token for token in tokens if fold(token.name) == fold(id_or_name)
            ]
            if not chosen:
                hint = did_you_mean(id_or_name, [token.name for token in tokens])
                raise NotFound(
                    "unknown-token",
                    f'No token has the id or name "{id_or_name}".{hint} '
                    "`tortuga token list` shows them all.",
                )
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
        raise Refusal("bad-name", "Give the member's name, in printable characters.")
    if len(name) > limits.name_characters:
        raise Refusal(
            "name-too-long",
            f"A name may have {limits.name_characters} characters, and this has {len(name)}. "
            f"Shorten it, or raise {Limits.setting('name_characters')}.",
        )
    if fold(name) == LOCAL.name:
        raise Refusal(
            "bad-name", f'"{name}" stands for whoever is at the machine. Choose another name.'
        )
    return name


def _find(tokens: list[Token], secret: str) -> Token | None:
    hashed = _hash(secret)
    return next((token for token in tokens if hmac.compare_digest(token.sha256, hashed)), None)


def _new_secret() -> str:
    return PREFIX + secrets.token_hex(20)


def _hash(secret: str) -> str:
    # A secret is 160 random bits, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _time(after: timedelta = timedelta()) -> str:
    return (datetime.now(UTC) + after).strftime("%Y-%m-%dT%H:%M:%SZ")
