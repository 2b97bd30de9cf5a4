"""How much input is accepted. Past a limit the answer is a quick refusal that names it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields

from analyzer.words import say

MB = 1024 * 1024


@dataclass(frozen=True)
class Limits:
    """Each limit is raised by its setting: `upload_mb` by `TORTUGA_MAX_UPLOAD_MB`, and so on."""

    upload_mb: int = 64
    unpacked_mb: int = 512
    archive_files: int = 20_000
    line_characters: int = 10_000
    game_actions: int = 20_000
    name_characters: int = 100
    nesting: int = 64
    query_seconds: int = 10
    query_mb: int = 1024
    query_rows: int = 10_000

    @staticmethod
    def setting(limit: str) -> str:
        """The environment variable that raises a limit."""
        return f"TORTUGA_MAX_{limit.upper()}"

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Limits":
        values = {}
        for limit in fields(cls):
            setting = cls.setting(limit.name)
            text = environment.get(setting, "").strip()
            if not text:
                continue
            if not (text.isascii() and text.isdigit() and int(text) > 0):
                raise ValueError(
                    say(
                        '{setting} must be a whole number above 0, not "{text}".',
                        setting=setting,
                        text=text,
                    )
                )
            values[limit.name] = int(text)
        return cls(**values)
