"""Text for users: whole sentences with named blanks, put into a language at the edge.

Start at `message`, which makes them, and `common`, which has lists, numbers and dates. Both use
only the standard library. `language` reads the catalogues, and only the edges import it.
"""

from analyzer.words.common import date_words, either, joined, listed, number, percent
from analyzer.words.message import Blank, Message, phrase, say, say_as, say_n, term

__all__ = [
    "Blank",
    "Message",
    "date_words",
    "either",
    "joined",
    "listed",
    "number",
    "percent",
    "phrase",
    "say",
    "say_as",
    "say_n",
    "term",
]
