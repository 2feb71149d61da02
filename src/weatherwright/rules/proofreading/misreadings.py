"""What a book's way of writing would be taken for: `3d` is three days, and `1-3` is minus two."""

import ast
import re
from collections.abc import Iterator, Sequence

from weatherwright.rules.compile.pack import Pack
from weatherwright.rules.proofreading.formulas import LENGTHS, Formula, formulas
from weatherwright.rules.source.mistakes import Mistakes
from weatherwright.rules.source.sentences.vocabulary import Vocabulary
from weatherwright.rules.source.spec import Layer
from weatherwright.units import MINUTE, unit_of

_DICE_WITHOUT_SIDES = re.compile(r"(?<![\w.])\d+d(?![\w.%])")
_RANGE = re.compile(r"(?:^|[\[,=] ?)(?P<range>(?P<low>\d+)[-–](?P<high>\d+))(?=$|[\],]| [a-z])")
_TIME = ("seconds", "minutes_or_metres")


def note_misreadings(pack: Pack, layers: Sequence[Layer], mistakes: Mistakes) -> None:
    """Notes each misreading in the files that a pack was made from, and in their optional rules."""
    names = Vocabulary(pack.written)
    for layer in layers:
        optional = {f"optional.{name}.": spec for name, spec in layer.get("optional", {}).items()}
        for prefix, entries in {"": layer, **optional}.items():
            for formula in formulas(entries, names):
                fault = _range(formula) or _days_for_dice(formula) or _bare_option(formula) or _time(formula, pack)
                if fault:
                    mistakes.add(prefix + formula.place, fault)


def _range(formula: Formula) -> str | None:
    found = _RANGE.search(re.sub(r"'[^']*'", "", formula.text))
    if not found or not 0 < int(found["low"]) < int(found["high"]):
        return None
    low, high = int(found["low"]), int(found["high"])
    mend = f"For a number from {low} to {high}, write dice: d{high - low + 1}" + (f" + {low - 1}" if low > 1 else "")
    if formula.key in ("looks_like", "otherwise_looks_like"):
        mend = f"Write a range as [{low}, {high}]"
    elif any(isinstance(node, ast.Compare) for node in ast.walk(formula.tree)):
        mend = f"Test for a range with {low} <= ... <= {high}"
    return f'"{found["range"]}" would be {low} minus {high}. {mend}.'


def _days_for_dice(formula: Formula) -> str | None:
    found = _DICE_WITHOUT_SIDES.search(formula.text)
    if not (found and _may_throw_dice(formula) and any(map(_is_time, _parts(formula.tree, of_products=True)))):
        return None
    return f'"{found[0]}" would be a number of days. Give dice their sides, as in {found[0]}6.'


def _may_throw_dice(formula: Formula) -> bool:
    """Whether it is a roll or an amount of something other than time."""
    if formula.key not in ("set", "add"):
        return formula.key in ("roll", "dice", "amount")
    unit = unit_of(str(formula.path[-1]))
    return unit not in ("h", "min") and (formula.path[0] == "hazards" or unit is not None)


def _bare_option(formula: Formula) -> str | None:
    for node in ast.walk(formula.tree):
        if not isinstance(node, ast.BoolOp):
            continue
        harmless = (None, 0, 1) if isinstance(node.op, ast.And) else (None, 0)
        if any(_bare_number(part) not in harmless for part in node.values[1:]):
            return "A number after `or` or `and` would count as a yes. Give it a test, or write month in [1, 2]."
    return None


def _time(formula: Formula, pack: Pack) -> str | None:
    """A length of time of which a part has two units, or none."""
    if formula.key not in LENGTHS:
        return None
    if formula.unit and any(map(_is_time, _parts(formula.tree, of_products=True))):
        return f'All that comes before "{formula.unit}" would be multiplied by it. Use one unit: "(1 + d4) hours".'
    if formula.unit or formula.text == "hour":  # alone, that is the unit and not the fact
        return None
    numbers = {ast.unparse(part): _bare_number(part) or _default_of(part, pack) for part in _parts(formula.tree)}
    bare = {text: number for text, number in numbers.items() if number}
    # Large numbers show an author who is counting in seconds on purpose.
    if bare and max(bare.values()) < MINUTE:
        first = next(iter(bare))
        return f"{first} has no unit, so it would be seconds. Give it one, as in {first} * 1h."
    return None


def _parts(node: ast.expr, of_products: bool = False) -> Iterator[ast.expr]:
    """What an amount is a sum of, or a choice among."""
    inner: Sequence[ast.expr] = ()
    match node:
        case ast.IfExp():
            inner = node.body, node.orelse
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            inner = node.left, node.right
        case ast.BinOp(op=ast.Mult()) if of_products:
            inner = node.left, node.right
        case ast.Call(func=ast.Name(id="min" | "max")) if of_products:
            inner = node.args
        case _:
            yield node
    for part in inner:
        yield from _parts(part, of_products)


def _is_time(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _TIME


def _bare_number(node: ast.expr) -> float | None:
    match node:
        case ast.Constant(value=int(number) | float(number)) if not isinstance(number, bool):
            return number
    return None


def _default_of(node: ast.expr, pack: Pack) -> float | None:
    """The default of a fact that is a plain number, such as a character's Constitution."""
    fact = pack.facts.get(node.id) if isinstance(node, ast.Name) else None
    if fact is None or not fact.is_number or fact.unit or fact.name.endswith(("_s", "_seconds")):
        return None
    return fact.default if isinstance(fact.default, int | float) else None
