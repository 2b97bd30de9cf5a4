"""Replays and strategy statistics for Tortuga 2199.

The names here are the public API, with the members that docs/python.md lists. All else may change.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from analyzer.api import (
        GameStore,
        Log,
        LogError,
        Problem,
        Refusal,
        Replay,
        State,
        open_store,
        read_log,
        read_logs,
        replay,
        write_log,
    )
else:
    # Every command imports this package, and most need little of what the API does.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'analyzer' has no attribute {name!r}")
        from analyzer import api

        return getattr(api, name)

    def __dir__():
        return __all__


__all__ = [
    "GameStore",
    "Log",
    "LogError",
    "Problem",
    "Refusal",
    "Replay",
    "State",
    "open_store",
    "read_log",
    "read_logs",
    "replay",
    "write_log",
]
