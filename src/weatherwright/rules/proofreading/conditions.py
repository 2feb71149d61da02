"""Tells from their limits alone that a condition never holds, or holds only when another does."""

import ast
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from weatherwright.errors import WeatherwrightError
from weatherwright.expressions import NUMBER
from weatherwright.rules.compile.pack import Pack
from weatherwright.rules.source.sentences.vocabulary import Vocabulary

_SIGNS: dict[type[ast.cmpop], str] = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_MIRRORED = str.maketrans("<>", "><")
_SAMPLE_TARGETS = (0, 1_000)  # a limit such as `target - 5` is tried at both


class _Test(NamedTuple):
    """A part of a condition: `subject sign limit`. Any other kind of part is a `subject` alone."""

    subject: str
    sign: str = ""
    limit: str = ""


class Conditions:
    """Reasons about the conditions of one pack. Whatever it cannot be sure of, it denies."""

    def __init__(self, pack: Pack) -> None:
        self.names = Vocabulary(pack.written)
        self._pack = pack
        self._scope = pack.names.scope.with_local({"target": NUMBER})
        # Each row of a table is set against every earlier one.
        self._tests_of = cache(lambda condition: list(_tests(self.names.parse(condition))))

    def is_within(self, narrow: str, wide: str) -> bool:
        """Whether the `wide` condition holds whenever the `narrow` one does."""
        known = self._tests_of(narrow)
        return all(any(self._implies(one, test) for one in known) for test in self._tests_of(wide))

    def never_holds(self, condition: ast.expr) -> bool:
        """Whether a condition asks for something to be above one limit and below a lower one."""
        tests = list(_tests(condition))
        tests += [limit for test in tests for limit in self._own_limits(test.subject)]
        floors = [test for test in tests if test.sign.startswith(">")]
        ceilings = [test for test in tests if test.sign.startswith("<")]
        return any(
            floor.subject == ceiling.subject and self._is_so(floor.limit, ">", ceiling.limit)
            for floor in floors
            for ceiling in ceilings
        )

    def _own_limits(self, name: str) -> list[_Test]:
        fact = self._pack.inputs.get(name)
        if fact is None or fact.unit:
            return []
        ends = {">=": fact.min, "<=": fact.max}
        return [_Test(name, sign, str(end)) for sign, end in ends.items() if end is not None]

    def _implies(self, known: _Test, test: _Test) -> bool:
        if known.subject != test.subject or known.sign[:1] != test.sign[:1]:
            return False
        may_be_equal = "=" in test.sign or "=" not in known.sign
        return known == test or self._is_so(known.limit, test.sign[0] + "=" * may_be_equal, test.limit)

    def _is_so(self, left: str, sign: str, right: str) -> bool:
        try:
            term = self._scope.amount(f"({left}) {sign} ({right})")
            return term.reads <= {"target"} and all(term.run({"target": target}) for target in _SAMPLE_TARGETS)
        except WeatherwrightError:  # they are levels, or read names that only their own entry has
            return False


def _tests(condition: ast.expr) -> Iterator[_Test]:
    """All that must hold for a condition to hold."""
    if isinstance(condition, ast.BoolOp) and isinstance(condition.op, ast.And):
        for part in condition.values:
            yield from _tests(part)
    elif isinstance(condition, ast.Compare) and all(type(op) in _SIGNS for op in condition.ops):
        for op, (left, right) in zip(condition.ops, pairwise([condition.left, *condition.comparators]), strict=True):
            sign = _SIGNS[type(op)]
            if isinstance(right, ast.Name | ast.Attribute) and not isinstance(left, ast.Name | ast.Attribute):
                yield _Test(_text(right), sign.translate(_MIRRORED), _text(left))
            else:
                yield _Test(_text(left), sign, _text(right))
    else:
        yield _Test(_text(condition))


def _text(node: ast.expr) -> str:
    text = ast.unparse(node)
    return "cloud" if text == "sky.cloud" else text
