"""A short way to write JSON Schema: a shape looks like the JSON that it describes.

    {"total": int, "games": [{"id": str, "date": str | None, "reason?": str}]}

A dict is an object that has at least those keys; one that ends in `?` may be absent. A list of
one shape is an array. Anything else is a type that msgspec knows: `float | None`,
`Literal["a", "b"]`, `dict[str, int]`, `object` for any value, or a Struct, TypedDict or dataclass.
Where the answer has such a named type, give that type, so that its keys are stated once.
"""

import json
from dataclasses import dataclass
from typing import Any, get_type_hints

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
    if shape is object:
        return {}
    (schema,), named = msgspec.json.schema_components([shape], ref_template="{name}")
    whole: dict[str, Any] = _written_out(schema, named)
    return whole


def merged(*shapes: object) -> Schema:
    """One object with the keys of all these objects."""
    parts = [schema_of(shape) for shape in shapes]
    return Schema(
        {
            "type": "object",
            "properties": {key: one for part in parts for key, one in part["properties"].items()},
            "required": list(dict.fromkeys(key for part in parts for key in part["required"])),
        }
    )


def keys_of(kind: type, *only: str) -> dict[str, object]:
    """The shape of a NamedTuple that is sent as an object: all of its fields, or these."""
    return {name: hint for name, hint in get_type_hints(kind).items() if name in only or not only}


def _written_out(part: Any, named: dict[str, Any], within: tuple[str, ...] = ()) -> Any:
    """Puts each named type where it is used, so that a route's schema stands alone."""
    if isinstance(part, list):
        return [_written_out(one, named, within) for one in part]
    if not isinstance(part, dict):
        return part
    if name := part.get("$ref"):
        if name in within:
            return {"type": "object", "title": name}
        beside = {key: value for key, value in part.items() if key != "$ref"}
        return _written_out(named[name], named, (*within, name)) | beside
    # A tagged union's discriminator points at the names, and each member has its tag anyway.
    dropped = "discriminator" if "anyOf" in part else None
    return {key: _written_out(one, named, within) for key, one in part.items() if key != dropped}


def sketch(schema: dict[str, Any], indent: str = "") -> str:
    """A schema for people: JSON with types where the values would stand."""
    if "anyOf" in schema:
        return " | ".join(sketch(choice, indent) for choice in schema["anyOf"])
    if "enum" in schema:
        return " | ".join(json.dumps(value) for value in schema["enum"])
    if "prefixItems" in schema:
        return f"[{', '.join(sketch(item, indent) for item in schema['prefixItems'])}]"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"{{string: {sketch(values, indent)}}}"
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
