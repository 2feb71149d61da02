"""The expression language in plain English, with labels for names and quantities in the GM's units."""

import ast
from collections.abc import Callable
from typing import NamedTuple

from weatherwright.rules.parts.facts import show_value
from weatherwright.rules.source.numbers.marks import unmarked
from weatherwright.rules.source.sentences.rounding import show_threshold
from weatherwright.rules.source.sentences.vocabulary import DEGREES_APART, SECONDS, SHARE, Vocabulary
from weatherwright.units import DAY, HOUR, MINUTE, System, is_unit, show_duration, units_like
from weatherwright.words import listed, spoken

# How tightly a phrase holds together. Within a tighter one, it needs brackets.
_CLAUSE, _EITHER, _BOTH, _TEST, _WORDY, _SUM, _PRODUCT, _WHOLE = range(8)

_OPERATORS: dict[type[ast.operator], tuple[str, int]] = {
    ast.Add: ("{} + {}", _SUM),
    ast.Sub: ("{} − {}", _SUM),
    ast.Mult: ("{} × {}", _PRODUCT),
    ast.Div: ("{} ÷ {}", _PRODUCT),
    ast.FloorDiv: ("{} ÷ {}, rounded down", _CLAUSE),
    ast.Mod: ("the remainder of {} ÷ {}", _WORDY),
    ast.Pow: ("{} to the power of {}", _WORDY),
}
_TESTS: dict[type[ast.cmpop], str] = {
    ast.Eq: "{}",
    ast.NotEq: "not {}",
    ast.Lt: "below {}",
    ast.LtE: "at most {}",
    ast.Gt: "above {}",
    ast.GtE: "at least {}",
    ast.In: "{}",
    ast.NotIn: "not {}",
}
_MIRRORED: dict[type[ast.cmpop], ast.cmpop] = {
    ast.Lt: ast.Gt(),
    ast.LtE: ast.GtE(),
    ast.Gt: ast.Lt(),
    ast.GtE: ast.LtE(),
}
_ADJUSTMENTS = {
    "abs": "{}, ignoring any minus sign",
    "floor": "{}, rounded down",
    "ceil": "{}, rounded up",
    "round": "{}, rounded",
    "clamp": "{}, kept between {} and {}",
}
_LENGTHS = {"watch": "watches", "round": "rounds"}
_PLURALS = {MINUTE: "minutes", HOUR: "hours", DAY: "days"}


class _Phrase(NamedTuple):
    """Some words, and how tightly they hold together."""

    words: str
    hold: int = _WHOLE

    def within(self, hold: int) -> str:
        """The words, in brackets if they are looser than what is around them."""
        return self.words if self.hold >= hold else f"({self.words})"


Reviser = Callable[[ast.expr, str | None, str], str]  # the words for a node, given its unit and its usual words


class English:
    """Puts the syntax trees of one pack's expressions into words. `revise` has the last word on every node."""

    def __init__(self, vocabulary: Vocabulary, units: System, revise: Reviser | None = None) -> None:
        self._revise = revise
        self._names = vocabulary
        self._units = units

    def words(self, node: ast.expr, unit: str | None = None, *, as_part: bool = False) -> str:
        """An expression whose bare numbers are in `unit`. As a part of a sum, it may need brackets."""
        return self._phrase(node, unit).within(_WORDY if as_part else _CLAUSE)

    def _phrase(self, node: ast.expr, unit: str | None = None) -> _Phrase:
        unit = unit or self._names.unit(node)
        phrase = self._usual_phrase(node, unit)
        return _Phrase(self._revise(node, unit, phrase.words), phrase.hold) if self._revise else phrase

    def _usual_phrase(self, node: ast.expr, unit: str | None) -> _Phrase:
        match node:
            case ast.Constant(value=str(level)):
                return _Phrase(spoken(level))
            case ast.Constant(value=int(number) | float(number)):
                return _Phrase(self._number(number, unit))
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number) | float(number))):
                return _Phrase(self._number(-number, unit))
            case ast.UnaryOp(
                op=ast.USub(), operand=ast.Call(ast.Name(id="quantity"), [ast.Constant(float(number)), written])
            ):
                return self._call("quantity", [ast.Constant(-number), written], unit)
            case ast.UnaryOp(op=ast.USub()):
                return _Phrase(f"−{self._amount(node.operand, unit).within(_PRODUCT)}", _PRODUCT)
            case ast.UnaryOp(op=ast.Not()):
                return self._denial(node.operand)
            case ast.UnaryOp():
                return self._phrase(node.operand, unit)
            case ast.Name():
                return _Phrase(self._names.label(node.id))
            case ast.Attribute(value=ast.Name(id=owner)):
                return _Phrase(self._names.member(owner, node.attr))
            case ast.Attribute():
                return _Phrase(self._names.column(self._phrase(node.value).within(_WHOLE), node.attr))
            case ast.List() | ast.Tuple() | ast.Set():
                return _Phrase(listed((self._phrase(one, unit).within(_SUM) for one in node.elts), "or"))
            case ast.BinOp() if type(node.op) in _OPERATORS:
                return self._arithmetic(node, unit)
            case ast.BoolOp():
                return self._junction(node)
            case ast.Compare() if all(type(op) in _TESTS for op in node.ops):
                return self._comparison(node)
            case ast.IfExp():
                return self._choice(node, unit)
            case ast.Call(func=ast.Name(id=function)):
                return self._call(function, node.args, unit)
        return _Phrase("…")  # a mistake, which compiling the pack reports

    def _number(self, number: float, unit: str | None) -> str:
        if isinstance(number, bool) or not unit or abs(number) == float("inf"):
            return show_value(number)
        if unit == SHARE:
            return f"{number:.0%}"
        if unit == SECONDS:
            return show_duration(number)
        return show_threshold(number, unit.split()[0], self._units, is_difference=unit in DEGREES_APART.values())

    def _is_test(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Name):
            return self._names.is_yes_no(node.id)
        return isinstance(node, ast.Compare | ast.BoolOp) or _denied(node) is not None

    def _amount(self, node: ast.expr, unit: str | None) -> _Phrase:
        """A part of a sum, in which a yes counts as 1."""
        if self._is_test(node):
            return _Phrase(f"1 if {self._phrase(node).within(_EITHER)}", _CLAUSE)
        return self._phrase(node, unit)

    def _arithmetic(self, node: ast.BinOp, unit: str | None) -> _Phrase:
        form, hold = _OPERATORS[type(node.op)]
        match node:
            case ast.BinOp(ast.Constant(count), ast.Mult(), ast.Attribute(ast.Name("time"), name)) if name in _LENGTHS:
                return _Phrase(f"a {name}" if count == 1 else f"{count!s} {_LENGTHS[name]}")
            case ast.BinOp(
                op=ast.Mult(),
                right=ast.Call(
                    ast.Name(id="seconds" | "minutes_or_metres" as mark), [ast.Constant(int() | float() as number)]
                ),
            ) if unit not in units_like("m") or mark == "seconds":
                length = round(number * (1 if mark == "seconds" else MINUTE))
                if self._names.unit(node.left):
                    return self._phrase(node.left)
                if length in _PLURALS:
                    return _Phrase(f"{self._phrase(node.left).within(_PRODUCT)}, in {_PLURALS[length]}", _CLAUSE)
        left_unit, right_unit = self._term_units(node, unit) if hold == _SUM else self._factor_units(node, unit)
        left = self._amount(node.left, left_unit).within(max(hold, _SUM))
        right = self._amount(node.right, right_unit).within(_PRODUCT if hold == _SUM else _WHOLE)
        return _Phrase(form.format(left, right), hold)

    def _term_units(self, node: ast.BinOp, unit: str | None) -> tuple[str | None, str | None]:
        """Both sides of a sum have its unit, except that what is added to a temperature is a difference."""
        step = DEGREES_APART.get(unit or "", unit)
        if isinstance(node.op, ast.Sub) and self._is_gap_between_readings(node, unit):
            reading = self._names.first_unit([node.left, node.right])
            return reading, reading
        return (step, unit) if self._names.unit(node.right) and not self._names.unit(node.left) else (unit, step)

    def _is_gap_between_readings(self, node: ast.BinOp, unit: str | None) -> bool:
        """Whether a subtraction is like `40F - temperature`, or like `temperature - 90F` where that is divided."""
        if self._names.unit(node.right) in DEGREES_APART:
            return _is_quantity(node.left) or (isinstance(node.left, ast.UnaryOp) and _is_quantity(node.left.operand))
        return self._names.unit(node.left) in DEGREES_APART and unit in DEGREES_APART.values()

    def _factor_units(self, node: ast.BinOp, unit: str | None) -> tuple[str | None, str | None]:
        """The unit of a product goes to its bare number, unless a name in it already measures the same thing."""
        if _is_quantity(node.right):
            # A temperature that multiplies or divides is a difference, and so is one that it divides.
            is_gap = not isinstance(node.op, ast.Mult) and self._names.unit(node.left) in DEGREES_APART
            return DEGREES_APART["f"] if is_gap else None, DEGREES_APART["f"]
        alike = [unit] if unit in (None, SECONDS, SHARE, *DEGREES_APART.values()) else units_like(str(unit))
        if self._names.unit(node.left) in alike or self._names.unit(node.right) in alike:
            return None, None
        on_the_right = isinstance(node.op, ast.Mult) and isinstance(node.right, ast.Constant)
        return (None, unit) if on_the_right else (unit, None)

    def _denial(self, node: ast.expr) -> _Phrase:
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or):
            return _Phrase("neither " + " nor ".join(self._phrase(one).within(_TEST) for one in node.values), _TEST)
        words = self._phrase(node).within(_WHOLE)
        return _Phrase(f"no {words}" if words.startswith("new ") else f"not {words}", _TEST)

    def _junction(self, node: ast.BoolOp) -> _Phrase:
        if isinstance(node.op, ast.Or):
            return _Phrase(" or ".join(self._phrase(one).within(_TEST) for one in node.values), _EITHER)
        needs = [self._phrase(one).within(_TEST) for one in node.values if not _denied(one)]
        exceptions = [self._phrase(one).within(_EITHER) for one in map(_denied, node.values) if one]
        if needs and exceptions:
            return _Phrase(f"{_all_of(needs)}, unless {' or '.join(exceptions)}", _CLAUSE)
        return _Phrase(_all_of([self._phrase(one).within(_TEST) for one in node.values]), _BOTH)

    def _comparison(self, node: ast.Compare) -> _Phrase:
        match node:
            case ast.Compare(ast.Name(id=name), [ast.Eq() | ast.NotEq() as op], [ast.Constant("none")]):
                if self._names.is_scale(name):
                    some = "no " if isinstance(op, ast.Eq) else ""
                    return _Phrase(f"there is {some}{self._names.label(name)}", _TEST)
        parts = [node.left, *node.comparators]
        unit = self._names.first_unit(parts)
        words = [self._phrase(part, unit).within(_WORDY) for part in parts]
        tests = [_TESTS[type(op)].format(right) for op, right in zip(node.ops, words[1:], strict=True)]
        if len(tests) == 2 and type(node.ops[0]) in _MIRRORED:
            lower = _TESTS[type(_MIRRORED[type(node.ops[0])])].format(words[0])
            return _Phrase(f"{words[1]} is {lower} but {tests[1]}", _TEST)
        return _Phrase(" and ".join(f"{left} is {test}" for left, test in zip(words, tests, strict=False)), _TEST)

    def _choice(self, node: ast.IfExp, unit: str | None) -> _Phrase:
        test = self._phrase(node.test).words
        then = self._phrase(node.body, unit).within(_EITHER)
        otherwise = self._phrase(node.orelse, unit).words
        if isinstance(node.body, ast.Compare):
            return _Phrase(f"if {test}, {then}; otherwise {otherwise}", _CLAUSE)
        return _Phrase(
            f"{then} if {test}" + ("" if unmarked(otherwise) == "0" else f", otherwise {otherwise}"), _CLAUSE
        )

    def _call(self, function: str, nodes: list[ast.expr], unit: str | None) -> _Phrase:
        match function, nodes:
            case "seconds", [length]:
                return self._phrase(length, SECONDS)
            case "minutes_or_metres", [ast.Constant(float(number))]:
                is_length = unit in units_like("m") and unit != "in"
                return _Phrase(self._number(number, "m") if is_length else show_duration(number * MINUTE))
            case "quantity", [ast.Constant(float(number)), ast.Constant(str(written))] if is_unit(written):
                is_difference = unit in DEGREES_APART.values()
                return _Phrase(show_threshold(number, written, self._units, is_difference=is_difference))
            case "given", [fact]:
                return _Phrase(f"{self._phrase(fact).words} has been set", _TEST)
            case "rank", [level]:
                return _Phrase(f"the level of {self._phrase(level).within(_WHOLE)}")
            case "shift", [level, steps]:
                return _Phrase(f"{self._phrase(level).words}, {self._steps(steps)}", _CLAUSE)
            case "min" | "max", _:
                return self._extreme(function, nodes, unit)
            case "dice" | "exploding" | "successes" | "best" | "worst", _:
                return self._dice(function, nodes)
        if function not in _ADJUSTMENTS or _ADJUSTMENTS[function].count("{}") != len(nodes):
            return _Phrase("…")
        return _Phrase(_ADJUSTMENTS[function].format(*(self._phrase(one, unit).words for one in nodes)), _CLAUSE)

    def _steps(self, steps: ast.expr) -> str:
        """How far `shift` moves a level."""
        way = "higher"
        if isinstance(steps, ast.UnaryOp) and isinstance(steps.op, ast.USub):
            way = "lower"
            steps = steps.operand
        count = self._phrase(steps).within(_WORDY)
        if self._is_test(steps):
            return f"one level {way} if {self._phrase(steps).words}"
        if isinstance(steps, ast.Constant):
            levels = "level" if unmarked(count) == "1" else "levels"
            return f"one level {way}" if count == "1" else f"{count} {levels} {way}"
        return f"{way} by as many levels as {count}"

    def _extreme(self, function: str, nodes: list[ast.expr], unit: str | None) -> _Phrase:
        limits = [self._phrase(one, unit) for one in nodes if isinstance(one, ast.Constant)]
        others = [self._phrase(one, unit) for one in nodes if not isinstance(one, ast.Constant)]
        if len(limits) == len(others) == 1:
            bound = "at most" if function == "min" else "at least"
            return _Phrase(f"{others[0].words}, but {bound} {limits[0].words}", _CLAUSE)
        which = "lowest" if function == "min" else "highest"
        return _Phrase(f"the {which} of {listed(one.within(_SUM) for one in others + limits)}", _WORDY)

    def _dice(self, function: str, nodes: list[ast.expr]) -> _Phrase:
        match function, [self._phrase(one).within(_WHOLE) for one in nodes]:
            case "exploding", [sides]:
                return _Phrase(f"an exploding {_handful('1', sides).words}")
            case "dice", [number, sides]:
                return _handful(number, sides)
            case "successes", [number, *given] if len(given) <= 2:
                sides, mark = [*given, *["6", "4"][len(given) :]]
                return _Phrase(f"successes ({mark} or more) on {_handful(number, sides).words}", _WORDY)
            case "best" | "worst", [number, sides, *kept]:
                which = " ".join(["highest" if function == "best" else "lowest", *kept])
                return _Phrase(f"the {which} of {_handful(number, sides).words}", _WORDY)
        return _Phrase("…")


def _is_quantity(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "quantity"


def _denied(node: ast.expr) -> ast.expr | None:
    """What follows `not`, if the expression is a denial."""
    return node.operand if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not) else None


def _all_of(tests: list[str]) -> str:
    """Commas keep a test that has its own "or" from running into the next."""
    return (", and " if any(" or " in test for test in tests) else " and ").join(tests)


def _handful(number: str, sides: str) -> _Phrase:
    is_counted = unmarked(number).isdecimal()
    is_plain_die = unmarked(sides).isdecimal()
    die = f"d{sides}" if is_plain_die else f"dice with {sides} sides"
    if is_counted and is_plain_die:
        return _Phrase(die if number == "1" else number + die)
    return _Phrase(f"{number} {die}" if is_counted else f"as many {die} as {number}", _WORDY)
