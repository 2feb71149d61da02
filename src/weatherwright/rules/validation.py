"""Checks the shape of a stranger's pack. Slow to import, so built-in packs are checked by the tests instead."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from weatherwright.errors import WeatherwrightError, unknown
from weatherwright.parser_lock import PARSER_LOCK
from weatherwright.rules.source.mistakes import Mistakes
from weatherwright.rules.source.schema import PackSpec
from weatherwright.rules.source.spec import Layer, Spec
from weatherwright.units import MAX_NUMBER

MAX_ITEMS = 30_000
MAX_LETTERS = 200_000
MAX_ENTRIES = 300
MAX_NESTING = 12
MAX_KEY = 60
MAX_TEXT = 2_000


@cache
def _adapter() -> TypeAdapter[PackSpec]:
    with PARSER_LOCK:
        return TypeAdapter(PackSpec)


@cache
def json_schema() -> dict[str, Any]:
    """The JSON Schema of a pack, for editors."""
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_adapter().json_schema()}


def weed(layer: Layer, mistakes: Mistakes) -> None:
    """Reports and removes each key of the wrong shape, so that the rest can be checked too."""
    _check_size(layer)
    _weed_oddities(layer, "", mistakes)
    try:
        _adapter().validate_python(layer)
    except ValidationError as invalid:
        wrong: dict[str, tuple[Spec, str, list[Any]]] = {}
        for error in invalid.errors():
            # The path includes the name of each shape that pydantic tried, where there was a choice of them.
            error["loc"] = tuple(step for step in error["loc"] if step not in json_schema()["$defs"])
            place, holder, key = _locate(layer, error["loc"])
            wrong.setdefault(place, (holder, key, []))[2].append(error)
        for place, (holder, key, errors) in wrong.items():
            # Where either a table or text may stand, a fault inside the table is the only one.
            if any(other.startswith(f"{place}.") for other in wrong):
                continue
            mistakes.add(place, _explain(key, errors))
            holder.pop(key, None)


def _check_size(layer: Layer) -> None:
    """Goes through a pack one depth at a time, and refuses one that is too large or too deep."""
    items: list[Any] = [layer]
    seen = letters = 0
    for _ in range(MAX_NESTING):
        seen += len(items)
        letters += sum(len(item) for item in items if isinstance(item, str))
        holders = [item for item in items if isinstance(item, dict | list)]
        if any(len(holder) > MAX_ENTRIES for holder in holders):
            raise WeatherwrightError(f"A pack's sections and lists hold at most {MAX_ENTRIES} entries each. Split one.")
        items = [part for one in holders for part in ([*one, *one.values()] if isinstance(one, dict) else one)]
    if items or seen > MAX_ITEMS or letters > MAX_LETTERS:
        raise WeatherwrightError(
            f"A pack holds at most {MAX_ITEMS:,} items and {MAX_LETTERS:,} characters, {MAX_NESTING} deep. Trim it."
        )


def _weed_oddities(holder: Any, place: str, mistakes: Mistakes) -> None:
    """Removes what TOML can hold and no pack needs: dates, endless numbers and endless text."""
    is_table = isinstance(holder, dict)
    for key, item in list(holder.items() if is_table else enumerate(holder))[::-1]:
        here = f"{place}.{key}".lstrip(".") if is_table else f"{place}[{key + 1}]"
        if len(str(key)) > MAX_KEY or (isinstance(item, str) and len(item) > MAX_TEXT):
            mistakes.add(here, f"A name takes at most {MAX_KEY} characters, and text {MAX_TEXT:,}. Shorten it.")
        elif isinstance(item, dict | list):
            _weed_oddities(item, here, mistakes)
            continue
        elif isinstance(item, str) or (isinstance(item, int | float) and abs(item) <= MAX_NUMBER):
            continue
        else:
            mistakes.add(here, "This should be text in quotes, or a number up to a billion.")
        del holder[key]


def _locate(layer: Layer, path: tuple[int | str, ...]) -> tuple[str, Spec, str]:
    """The deepest key on the path: its place, the table that holds it, and the key."""
    at: Any = layer
    place = ""
    found = place, layer, ""
    for step in path:
        if isinstance(at, dict) and step in at:
            place = f"{place}.{step}".lstrip(".")
            found = place, at, str(step)
        elif isinstance(at, list) and isinstance(step, int):
            place += f"[{step + 1}]"
        else:
            break
        at = at[step]
    return found


def _explain(key: str, errors: list[Any]) -> str:
    """pydantic's complaints about one key, in a GM's words."""
    if errors[0]["type"] == "extra_forbidden":
        return str(unknown("key", key, _keys_beside(errors[0]["loc"])))
    wanted = dict.fromkeys(error["msg"].removeprefix("Input should be ").replace("valid ", "") for error in errors)
    plain = " or ".join(wanted).replace("a string", "text in quotes").replace("a boolean", "true or false")
    plain = plain.replace("a integer or a number", "a number").replace("a integer", "a whole number")
    return f"This should be {plain.replace('a dictionary', 'a table')}."


def _keys_beside(path: tuple[int | str, ...]) -> list[str]:
    """The keys that are allowed where an unknown one stands."""
    schema = shape = json_schema()
    for step in path[:-1]:
        shape = shape.get("properties", {}).get(step) or shape.get("items") or shape["additionalProperties"]
        shape = next((one for one in shape.get("anyOf", []) if "$ref" in one), shape)
        shape = schema["$defs"][shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape
    return list(shape["properties"])
