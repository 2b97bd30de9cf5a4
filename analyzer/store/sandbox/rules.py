"""What a user's query may be made of, judged on DuckDB's own parse tree before it runs.

DuckDB calls `WITH x AS (COPY ... TO 'file') SELECT 1` a SELECT, so the kind of statement proves
nothing. Every node must be of a known harmless kind; one that a later DuckDB adds is refused.
"""

from collections.abc import Collection
from typing import Any, Final

from analyzer.problems import Refusal, with_suggestion
from analyzer.words import joined, say

EXPRESSIONS: Final = frozenset({
    "BETWEEN", "CASE", "CAST", "COLLATE", "COLUMN_REF", "COMPARISON", "CONJUNCTION", "CONSTANT",
    "FUNCTION", "LAMBDA", "OPERATOR", "POSITIONAL_REFERENCE", "STAR", "SUBQUERY", "TYPE", "WINDOW",
})  # fmt: skip
CLAUSES: Final = frozenset({
    "SELECT_NODE", "SET_OPERATION_NODE", "CTE_NODE", "RECURSIVE_CTE_NODE",
    "BASE_TABLE", "EMPTY", "EXPRESSION_LIST", "JOIN", "PIVOT", "SHOW_REF", "SUBQUERY",
    "TABLE_FUNCTION",
    "DISTINCT_MODIFIER", "LIMIT_MODIFIER", "LIMIT_PERCENT_MODIFIER", "ORDER_MODIFIER",
    "ASCENDING", "DESCENDING", "ORDER_DEFAULT",
})  # fmt: skip
TABLE_FUNCTIONS: Final = ("generate_series", "range", "unnest")
# These look at the server, or bind SQL of their own that no check here would see.
BARRED_FUNCTIONS: Final = frozenset(
    {"current_setting", "getenv", "json_serialize_plan", "pg_get_viewdef", "write_log"}
)

READ_ONLY: Final = say(
    "Only a query that reads may run here, such as SELECT, WITH, DESCRIBE or SUMMARIZE. "
    "Nothing can be written, attached, installed or set."
)


def check(statements: list[Any], views: Collection[str], hidden: Collection[str]) -> None:
    """Refuses all but one read of `views`. `hidden` names what lies beneath them."""
    if not statements:
        raise Refusal("empty-query", say("The query is empty. Try: SELECT * FROM games"))
    if len(statements) > 1:
        message = say("This is {n} queries. Send one at a time.", n=len(statements))
        raise Refusal("several-queries", message)
    todo: list[tuple[Any, frozenset[str]]] = [(statements, frozenset(views))]
    while todo:
        node, tables = todo.pop()
        if isinstance(node, dict):
            named = {entry["key"].lower() for entry in node.get("cte_map", {}).get("map", ())}
            tables |= named - set(hidden)
            _check_node(node, tables, views)
            node = list(node.values())
        todo += [(child, tables) for child in node if isinstance(child, dict | list)]


def _check_node(node: dict[str, Any], tables: frozenset[str], views: Collection[str]) -> None:
    kind = node.get("type")
    if "class" in node:
        if node["class"] == "PARAMETER":
            message = say("A query takes no parameters. Write each value in place.")
            raise Refusal("bad-query", message)
        if node["class"] not in EXPRESSIONS:
            raise Refusal("not-read-only", READ_ONLY)
        if (name := node.get("function_name", "").lower()) in BARRED_FUNCTIONS:
            message = say("{name}() cannot be used here: it is not about games.", name=name)
            raise Refusal("not-allowed", message)
    elif isinstance(kind, str) and kind not in CLAUSES:
        raise Refusal("not-read-only", READ_ONLY)
    elif kind == "TABLE_FUNCTION":
        name = node["function"].get("function_name", "").lower()
        if name not in TABLE_FUNCTIONS:
            message = say(
                "{name}() cannot be used here: a query reads no file or setting. FROM takes the "
                "views ({views}) and the functions {functions}.",
                name=name,
                views=", ".join(views),
                functions=", ".join(TABLE_FUNCTIONS),
            )
            raise Refusal("not-allowed", message)
    elif kind == "SHOW_REF" and not node.get("query"):
        advice = say("DESCRIBE games lists the columns of one.")
        raise Refusal("not-allowed", joined([_naming(views), advice]))
    elif kind == "BASE_TABLE":
        parts = (node.get("catalog_name"), node.get("schema_name"), node["table_name"])
        name = ".".join(part for part in parts if part)
        if name.lower() not in tables:
            message = say('There is no view "{name}", and a query reads no file.', name=name[:100])
            hinted = with_suggestion(message, name[:100], tables)
            raise Refusal("unknown-view", joined([hinted, _naming(views)]))


def _naming(views: Collection[str]) -> str:
    return say("The views are {views}.", views=", ".join(views))
