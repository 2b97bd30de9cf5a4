"""The rules and their sources, read from the manual's tables so that they are written once.

Each topic and rule is a message, which `dashboards.catalogues` takes from here.
"""

from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt

from analyzer.words.message import compose, literal
from dashboards.manual.manual_pages import FOLDER


class Rule(NamedTuple):
    label: str
    text: str
    source: str


@cache
def rules_by_topic() -> dict[str, list[Rule]]:
    tokens = MarkdownIt().enable("table").parse((FOLDER / "rules.md").read_text(encoding="utf-8"))
    topics: dict[str, list[Rule]] = {}
    topic, columns, cells = "", list[str](), list[str]()
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            topic = _message(tokens[at + 1].content)
        elif token.type in ("th_open", "td_open"):
            cells.append(tokens[at + 1].content)
        elif token.type == "tr_close":
            if tokens[at - 1].type == "th_close":
                columns = cells
            elif "Rule" in columns and "Source" in columns:
                row = dict(zip(columns, cells, strict=True))
                rule = Rule(row.get("#", ""), _message(row["Rule"]), row["Source"])
                topics.setdefault(topic, []).append(rule)
            cells = []
    return topics


def rule_texts() -> list[str]:
    """The source of each of those messages."""
    topics = rules_by_topic()
    rules = [rule.text for listed in topics.values() for rule in listed]
    return [literal(text) for text in (*topics, *rules)]


def _message(text: str) -> str:
    return compose(literal(text), "", "", {})
