"""Who is asking."""

from dataclasses import dataclass
from typing import Literal

from analyzer.words import say

Role = Literal["nobody", "member", "admin"]
ROLES = {"member": say("member"), "admin": say("admin")}


@dataclass(frozen=True)
class User:
    """`name` is what the store records as the author of a change."""

    name: str
    role: Role

    @property
    def is_member(self) -> bool:
        return self.role != "nobody"

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"

    def may_change(self, by: str) -> bool:
        """Whether this user may change a game, draft or job that `by` made."""
        return self.is_admin or (self.is_member and by == self.name)


NOBODY = User("", "nobody")
# Whoever is at the machine, on a server that asks for no token.
LOCAL = User("local", "admin")
