"""Text to a syntax tree: dice and quantities are rewritten, then Python's parser reads it. Nothing is ever run."""

import ast
import keyword
import re
from collections.abc import Container

from weatherwright.errors import WeatherwrightError
from weatherwright.parser_lock import PARSER_LOCK
from weatherwright.units import is_unit, parse_duration, show_duration, unit_spelt

MAX_LENGTH = 1_000
MAX_NESTING = 24
_MOST_EXPLODING = 10

# Signs as a word processor, or our own reference, prints them.
_TYPESET = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "−": "-", "–": "-", "‘": "'", "’": "'"})
TOKEN = re.compile(
    r"""(?P<quoted>'[^'\\]*'|"[^"\\]*")
      | (?<![\w.])(?P<count>\d*)[dD](?P<sides>\d+|%)(?![\w.])(?P<explodes>!(?!=))?
      | (?<![\w.])(?P<other_dice>\d*[dD](?:\d+[a-zA-Z]+\d+|\d+k[hl])|\d+d[fF])(?![\w.])
      | (?<![\w.])(?P<duration>(?:\d+(?:\.\d+)?[smhd])+|\d+(?:\.\d+)?\ ?(?:second|minute|min|hour|day|week)s?)(?![\w.])
      | (?<![\w.])(?P<number>\d+(?:\.\d+)?)\ ?(?P<length>watch|round)(?:e?s)?(?![\w.(])
      | (?<![\w.])(?P<figure>\d+(?:\.\d+)?)(?P<gap>\ ?°?\ ?)(?P<unit>km/h|m/s|[a-zA-Z]+)(?![\w.])
      | (?P<stray>[\#\\]|(?<![\w.])\d+(?:\.\d*)?[a-zA-Z_]\w*)""",
    re.VERBOSE,
)
_WORD_OR_SIGN = re.compile(r"\w+|\S")
_MARKED = re.compile(r"quantity\(|minutes_or_metres\(")
_OF_LEVELS = ("rank", "shift", "given")
# What books and other languages write, and what to write here.
_HABITS = (
    (r"&&|\|\||(?<![\dD])!(?!=)|\b(AND|OR|NOT)\b", "Join tests with the words and, or and not, in small letters."),
    (r"(?<![=!<>])=(?!=)", "Write == to compare."),
    (r"(?<![dD])%\s*($|\)|and\b|or\b|if\b|else\b)", "Write a share as a part of 1: 0.5 for 50%."),
    (r"\d:\d\d|\d ?[ap]m\b", "The time of day is `hour`, from 0 to 23, as in hour >= 18."),
    (r"\bbetween\b|\b(and|or) [<>]", "Write a range as 0F <= temperature < 32F."),
    (r"\d ?°(?! ?[CFcf])|\d ?degrees?\b", "Say which degrees, as in 32F or 0C."),
    (r"\dx\d|\d ?x\b", "Multiply with *, as in d6 * 10."),
    (
        r"(\) ?|\b(?!(if|else|and|or|not|in) )[a-zA-Z_]\w* )d\d",
        "For a number of dice that is worked out, write dice(times + 1, 6).",
    ),
    (
        r"[\w)] (second|minute|hour|day|week|watch|round)",
        'Put the amount in brackets before one unit: "(2 + d4) hours".',
    ),
    (r"\d ?(turn|month|year)", "Time is in rounds, minutes, hours, watches, days or weeks."),
)


class Quoted:
    """A part of an expression, which is put back into text only if a message quotes it."""

    def __init__(self, node: ast.expr) -> None:
        self._node = node

    def __str__(self) -> str:
        text = re.sub(r"quantity\(([\d.]+?)(?:\.0)?, '(\w+)'\)", _literal, ast.unparse(self._node))
        text = re.sub(r"minutes_or_metres\(([\d.]+?)(?:\.0)?\)", r"\1m", text)
        return re.sub(r"seconds\((\d+)\)", lambda found: show_duration(int(found[1])), text)[:60]


def _literal(found: re.Match[str]) -> str:
    number, unit = found.groups()
    return number + (unit.upper() if unit in ("c", "f") else unit)


def parse(text: str, scales: Container[str] = ()) -> ast.expr:
    """The syntax tree of an expression that is short and shallow enough.

    `40F` becomes the call `quantity(40, 'f')`, and a length of time `seconds(60)`. Beside a quantity, the name of one
    of the `scales` means the sky's own number, so `wind >= 31mph` becomes `sky.wind >= ...`.
    """
    if len(text) > MAX_LENGTH:
        raise WeatherwrightError(f"This is longer than {MAX_LENGTH:,} characters. Move a part to a derived fact.")
    too_deep = WeatherwrightError(f"This nests more than {MAX_NESTING} deep. Move a part to a derived fact.")
    one_line = " ".join(text.translate(_TYPESET).split())
    try:
        python = TOKEN.sub(_rewritten, one_line)
        with PARSER_LOCK:
            tree = ast.parse(python, mode="eval").body
    except (SyntaxError, ValueError):
        mend = _mend_for(one_line) or "Check its brackets, quotes and operators."
        raise WeatherwrightError(f'Cannot read "{text[:80]}". {mend}') from None
    except (RecursionError, MemoryError):
        raise too_deep from None
    if isinstance(tree, ast.Tuple) and re.search(r"\d,\d{3}", text):
        raise WeatherwrightError(f'Cannot read "{text[:80]}". Write a number with no comma, as 5000.')
    if _nests_too_deeply(tree, python):
        raise too_deep
    return _with_sky_names(tree, scales) if scales and _MARKED.search(python) else tree


def _mend_for(unreadable: str) -> str | None:
    return next((mend for habit, mend in _HABITS if re.search(habit, unreadable)), None)


def _nests_too_deeply(tree: ast.expr, python: str) -> bool:
    # No tree has many more layers than its text has words and signs, and counting those is far quicker.
    if len(_WORD_OR_SIGN.findall(python)) < MAX_NESTING - 4:
        return False
    layer: list[ast.AST] = [tree]
    for _ in range(MAX_NESTING):
        layer = [child for node in layer for child in ast.iter_child_nodes(node)]
        if not layer:
            return False
    return True


def _rewritten(token: re.Match[str]) -> str:
    """Dice and quantities in a form that Python's parser can read."""
    if token["sides"]:
        return _dice(int(token["count"] or 1), 100 if token["sides"] == "%" else int(token["sides"]), token["explodes"])
    if token["other_dice"] and "x" in token["other_dice"]:
        raise _unreadable(token["other_dice"])
    if token["other_dice"]:
        raise WeatherwrightError(
            f"Cannot read the dice '{token['other_dice'][:40]}'. To keep the highest 3 of 4d6, write best(4, 6, 3); "
            "the lower of 2d20, worst(2, 20); Fate dice, 4d3 - 8."
        )
    if token["duration"]:
        seconds = parse_duration(token["duration"])
        if re.fullmatch(r"[\d.]+m", token["duration"]):
            return f"minutes_or_metres({float(token['duration'][:-1])})"
        return f"seconds({seconds})"
    if token["length"]:
        return f"({token['number']} * time.{token['length']})"
    if token["figure"]:
        return _quantity(token)
    if token["stray"]:
        raise _unreadable(token["stray"])
    return token[0]


def _dice(number: int, sides: int, explodes: str | None) -> str:
    if (number, sides, explodes) == (1, 66, None):  # one d6 for the tens, and one for the units
        return "(10 * dice(1, 6) + dice(1, 6))"
    if not explodes:
        return f"dice({number}, {sides})"
    if not 1 <= number <= _MOST_EXPLODING:
        raise WeatherwrightError(f"From 1 to {_MOST_EXPLODING} dice can explode in one throw. Use fewer.")
    return f"({' + '.join([f'exploding({sides})'] * number)})"


def _quantity(token: re.Match[str]) -> str:
    """A number with its unit. After a space, any other word is left for the parser, as in `2 if` and `3 in`."""
    spelt = token["unit"]
    if token["gap"] == " " and keyword.iskeyword(spelt):
        return token[0]
    unit = unit_spelt(spelt.lower())
    if not is_unit(unit) or spelt.lower().startswith("degree"):
        raise _unreadable(token[0])
    if unit in ("h", "min"):
        return f"seconds({parse_duration(token['figure'] + unit)})"
    return f"quantity({float(token['figure'])}, '{unit}')"


def _unreadable(text: str) -> WeatherwrightError:
    usual = "Write dice as 2d6, time as 30m or 8h, and other quantities as 40F, 30mph or 60ft."
    return WeatherwrightError(f"Cannot read '{text[:40]}'. {_mend_for(text) or usual}")


def _with_sky_names(tree: ast.expr, scales: Container[str]) -> ast.expr:
    """The tree with each name of a scale that stands beside a quantity turned into `sky.NAME`."""
    to_rename: set[ast.AST] = set()
    groups = [tree]
    for group in groups:  # the list grows as it is read
        parts = _numeric_parts(group, groups)
        marks = {part.func.id for part in parts if isinstance(part, ast.Call) and isinstance(part.func, ast.Name)}
        if "quantity" in marks or ("minutes_or_metres" in marks and isinstance(group, ast.Compare)):
            to_rename.update(part for part in parts if isinstance(part, ast.Name) and part.id in scales)

    class Renamer(ast.NodeTransformer):
        """Renames those that were found."""

        def visit_Name(self, node: ast.Name) -> ast.expr:
            """The name, or the sky's field in its place."""
            return ast.Attribute(ast.Name("sky"), node.id) if node in to_rename else node

    renamed: ast.expr = Renamer().visit(tree)
    return renamed


def _numeric_parts(group: ast.expr, groups: list[ast.expr]) -> list[ast.expr]:
    """All that is summed or compared in one test or amount. Each test within it is added to `groups` instead."""
    parts = [group]
    for part in parts:  # the list grows as it is read
        inner = [child for child in ast.iter_child_nodes(part) if isinstance(child, ast.expr)]
        match part:
            case ast.Attribute():
                continue
            case ast.Call(func=ast.Name(id=function)) if function in _OF_LEVELS:
                continue
            case ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
                groups += inner
            case ast.Compare() if part is not group:
                groups.append(part)
            case ast.IfExp():
                groups.append(part.test)
                parts += [part.body, part.orelse]
            case _:
                parts += inner
    return parts
