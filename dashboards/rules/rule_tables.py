"""The rules and their sources, read from the manual's tables so that they are written once."""

from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt

from dashboards.manual.manual_pages import FOLDER


class Rule(NamedTuple):
    label: str
    text: str  # in Markdown
    source: str


@cache
def rules_by_topic() -> dict[str, list[Rule]]:
    tokens = MarkdownIt().enable("table").parse((FOLDER / "rules.md").read_text(encoding="utf-8"))
    topics: dict[str, list[Rule]] = {}
    topic, columns, cells = "", list[str](), list[str]()
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            topic = tokens[at + 1].content
        elif token.type in ("th_open", "td_open"):
            cells.append(tokens[at + 1].content)
        elif token.type == "tr_close":
            if tokens[at - 1].type == "th_close":
                columns = cells
            elif "Rule" in columns and "Source" in columns:
                row = dict(zip(columns, cells, strict=True))
                rule = Rule(row.get("#", ""), row["Rule"], row["Source"])
                topics.setdefault(topic, []).append(rule)
            cells = []
    return topics
