"""Refusals that only a server makes, each with its HTTP status."""

from math import ceil

from analyzer.problems import Refusal


class Denied(Refusal):
    """A refusal with a status of its own. A plain `Refusal` is 400, and `NotFound` 404."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(code, message)
        self.status = status


class TryLater(Denied):
    """Too much at once. The same request may succeed after `seconds`."""

    def __init__(self, code: str, message: str, seconds: float) -> None:
        super().__init__(429, code, message)
        self.seconds = max(1, ceil(seconds))
