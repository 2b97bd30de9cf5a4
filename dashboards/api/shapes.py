"""A short way to write JSON Schema: a shape looks like the JSON that it describes.

    {"total": int, "games": [{"id": str, "date": str | None, "reason?": str}]}

A dict is an object that has at least those keys; one that ends in `?` may be absent. A list of
one shape is an array. Anything else is a type that msgspec knows: `float | None`,
`Literal["a", "b"]`, `dict[str, int]`, or `object` for any value.
"""

import json
from dataclasses import dataclass
from typing import Any

import msgspec


@dataclass(frozen=True)
class Schema:
    """JSON Schema written out, for what a shape cannot say."""

    json: dict[str, Any]


def nullable(shape: object) -> Schema:
    return either(shape, None)


def either(*shapes: object) -> Schema:
    return Schema({"anyOf": [schema_of(shape) for shape in shapes]})


def number(low: int, high: int) -> Schema:
    """A whole number in a range."""
    return Schema({"type": "integer", "minimum": low, "maximum": high})


def schema_of(shape: object) -> dict[str, Any]:
    if isinstance(shape, Schema):
        return shape.json
    if isinstance(shape, dict):
        return {
            "type": "object",
            "properties": {key.removesuffix("?"): schema_of(part) for key, part in shape.items()},
            "required": [key for key in shape if not key.endswith("?")],
        }
    if isinstance(shape, list):
        (item,) = shape
        return {"type": "array", "items": schema_of(item)}
    return {} if shape is object else msgspec.json.schema(shape)


def sketch(schema: dict[str, Any], indent: str = "") -> str:
    """A schema for people: JSON with types where the values would stand."""
    if "anyOf" in schema:
        return " | ".join(sketch(choice, indent) for choice in schema["anyOf"])
    if "enum" in schema:
        return " | ".join(json.dumps(value) for value in schema["enum"])
    if schema.get("type") == "array":
        return f"[{sketch(schema.get('items') or {}, indent)}]"
    if not schema.get("properties"):
        return str(schema.get("format") or schema.get("type", "any"))
    inner = indent + "  "
    keys = [
        f'"{key}"{"" if key in schema.get("required", ()) else "?"}: {sketch(part, inner)}'
        for key, part in schema["properties"].items()
    ]
    if len(line := "{" + ", ".join(keys) + "}") + len(indent) <= 80 and "\n" not in line:
        return line
    return f"{{\n{inner}" + f",\n{inner}".join(keys) + f"\n{indent}}}"
