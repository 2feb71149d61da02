"""The language's operators and functions."""

import ast
import math
import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from weatherwright.errors import WeatherwrightError
from weatherwright.expressions.dice import Dice, Way
from weatherwright.expressions.plain_rolls import THROW, PlainRoll
from weatherwright.expressions.terms import NUMBER, Context, Term, common_kind, constant

MAX_RESULT = 1e15
MAX_EXPLOSIONS = 5
SLACK = 1e-7  # 0.29 * 100 is a hair under 29, and 90 °F by way of Celsius a hair under 90


def floor(number: float) -> int:
    """Rounds down, forgiving a float's error."""
    return math.floor(number + SLACK)


def ceil(number: float) -> int:
    """Rounds up, forgiving a float's error."""
    return math.ceil(number - SLACK)


def nearest(number: float) -> int:
    """Rounds to the nearest whole number, and halves up."""
    return floor(number + 0.5)


def bounded(operation: Callable[[Any, Any], Any], written: Callable[[], str]) -> Callable[[Any, Any], Any]:
    """An operation that gives a number of sane size, or an error that quotes what was `written`."""

    def apply(left: float, right: float) -> Any:
        try:
            result = operation(left, right)
        except ZeroDivisionError:
            raise WeatherwrightError(f"{written()} divides by zero. Guard it, or use max(1, ...).") from None
        except (OverflowError, ValueError):
            result = math.inf
        if abs(result) > MAX_RESULT:
            raise WeatherwrightError(f"{written()} gives no number, or one too large. Use smaller numbers.")
        return result

    return apply


multiply = bounded(operator.mul, lambda: "A rule's `multiply`")
ARITHMETIC: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: math.pow,
}
COMPARISONS: dict[type[ast.cmpop], Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def _equal(left: Any, right: Any) -> Any:
    """A fact that has never been rolled is None, and equals no number."""
    return left == right or (left is not None and right is not None and abs(left - right) <= SLACK)


# The same for numbers, forgiving a float's error, so that a quantity on a rule's limit falls on the right side of it.
FORGIVING: dict[type[ast.cmpop], Callable[[Any, Any], Any]] = {
    ast.Eq: _equal,
    ast.NotEq: lambda left, right: not _equal(left, right),
    ast.Lt: lambda left, right: left < right - SLACK,
    ast.LtE: lambda left, right: left <= right + SLACK,
    ast.Gt: lambda left, right: left > right + SLACK,
    ast.GtE: lambda left, right: left >= right - SLACK,
}
_EDGES: dict[type[ast.cmpop], float] = {ast.Lt: -SLACK, ast.LtE: SLACK, ast.Gt: SLACK, ast.GtE: -SLACK}


def against_limit(op: ast.cmpop, limit: Any) -> tuple[Callable[[Any, Any], Any], Any] | None:
    """A quicker way to compare with a fixed number: the plain operator, and the limit with its slack taken up."""
    edge = _EDGES.get(type(op))
    return (COMPARISONS[type(op)], limit + edge) if edge and isinstance(limit, int | float) else None


def _numeric(function: Callable[..., Any]) -> Callable[..., Term]:
    def build(*terms: Term) -> Term:
        runs = [term.number() for term in terms]
        return Term.of(terms, lambda facts: function(*[run(facts) for run in runs]))

    return build


def _extreme(pick: Callable[..., Any]) -> Callable[..., Term]:
    def build(*terms: Term) -> Term:
        kind = common_kind(term.kind for term in terms)
        key = None if kind == NUMBER else terms[0]._replace(kind=kind).ordered().ranks.get
        runs = [term.run for term in terms]
        return Term.of(terms, lambda facts: pick([run(facts) for run in runs], key=key), kind)

    return build


def _rank(level: Term) -> Term:
    ranks, run = level.ordered().ranks, level.run
    return Term.of([level], lambda facts: ranks[run(facts)])


def _shift(level: Term, steps: Term) -> Term:
    scale = level.ordered()
    start = _rank(level).run
    by = steps.number()
    names = scale.names
    last = len(names) - 1
    return Term.of([level, steps], lambda facts: names[min(max(start(facts) + int(by(facts)), 0), last)], scale)


def _counted(number: float) -> int:
    return floor(number) if number > 0 else 0


@lru_cache(maxsize=256)
def _handful(number: float, sides: float, way: Way, mark: float) -> Dice:
    """The dice that some numbers stand for. The same few are asked for at every firing."""
    return Dice(_counted(number), _counted(sides), way, _counted(mark)).checked()


def _dice(way: Way, *defaults: int) -> Callable[..., Term]:
    """Builds calls that throw dice. `defaults` stand in for the number, sides and mark that are left out."""

    def build(*given: Term) -> Term:
        terms = [*given, *map(constant, defaults[len(given) :])]
        number, sides, mark = (term.number() for term in terms)

        def handful(facts: Context) -> Dice:
            return _handful(number(facts), sides(facts), way, mark(facts))

        if any(THROW in term.reads for term in terms):
            term = Term.of(terms, lambda facts: facts[THROW](handful(facts)))
        elif any(term.reads for term in terms):
            term = Term.of(terms, PlainRoll(lambda facts: (handful(facts), 0)))
        else:
            fixed = handful({}), 0
            term = Term(PlainRoll(lambda facts: fixed))
        return term._replace(reads=term.reads | {THROW})

    return build


def _exploding(sides: Term) -> Term:
    """A die that is thrown again, and added, whenever it shows its highest face."""
    run = sides.number()

    def throw(facts: Context) -> int:
        die = Dice(1, floor(run(facts))).checked()
        total = 0
        for _ in range(MAX_EXPLOSIONS + 1):
            face = facts[THROW](die)
            total += face
            if face < die.sides:
                break
        return total

    return _dice("sum", 0, 0, 0)(constant(1), sides)._replace(run=throw)


class Function(NamedTuple):
    """A function of the language: how to build a call, how many arguments it takes, and how it is written."""

    build: Callable[..., Term]
    fewest: int
    most: int
    written: str
    keeps_unit: bool = False  # of quantities, it gives a quantity


FUNCTIONS = {
    "min": Function(_extreme(min), 2, 20, "min(a, b, ...)", keeps_unit=True),
    "max": Function(_extreme(max), 2, 20, "max(a, b, ...)", keeps_unit=True),
    "abs": Function(_numeric(abs), 1, 1, "abs(number)", keeps_unit=True),
    "floor": Function(_numeric(floor), 1, 1, "floor(number)", keeps_unit=True),
    "ceil": Function(_numeric(ceil), 1, 1, "ceil(number)", keeps_unit=True),
    "round": Function(_numeric(nearest), 1, 1, "round(number)", keeps_unit=True),
    "clamp": Function(
        _numeric(lambda number, low, high: min(max(number, low), high)),
        3,
        3,
        "clamp(number, low, high)",
        keeps_unit=True,
    ),
    "rank": Function(_rank, 1, 1, "rank(level)"),
    "shift": Function(_shift, 2, 2, "shift(level, steps)"),
    "dice": Function(_dice("sum", 0, 0, 0), 2, 2, "dice(number, sides)"),
    "exploding": Function(_exploding, 1, 1, "exploding(sides)"),
    "successes": Function(_dice("successes", 0, 6, 4), 1, 3, "successes(number, sides, lowest success)"),
    "best": Function(_dice("best", 0, 0, 1), 2, 3, "best(number, sides, kept)"),
    "worst": Function(_dice("worst", 0, 0, 1), 2, 3, "worst(number, sides, kept)"),
}
