"""`say` for the rules. A careless log draws the same few warnings thousands of times."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final

from analyzer import words

# A message that is shared is also made once, and sent from a worker once.
say: Final[Callable[..., str]] = lru_cache(maxsize=8192, typed=True)(words.say)
