"""The rows that a roll picks from, in hazards and tables alike."""

import math
import re
from typing import NamedTuple

from weatherwright.errors import WeatherwrightError
from weatherwright.expressions import Term
from weatherwright.rules.compile.scope import Scope
from weatherwright.rules.source.spec import Spec

_RANGE = re.compile(
    r"(?P<low>-?\d{1,9})\s*(?:(?P<or_more>\+|or more)|(?P<or_less>or less)|[-–]\s*(?P<high>-?\d{1,9}))?"
)


class WrittenRow(NamedTuple):
    """A row as the pack has it, with the heading of its column if it is in one, and its place, such as "on[2]"."""

    heading: str | None
    place: str
    spec: Spec


class RollRange(NamedTuple):
    """The rolls that a row is for. `high` is infinite for "10+", and `low` for "2 or less"."""

    low: float
    high: float

    def holds(self, roll: float) -> bool:
        """Whether a roll is one of them."""
        return self.low <= roll <= self.high


def written_rows(entry: Spec) -> list[WrittenRow]:
    """All the rows of a table or a hazard: those of each column, and then those of `on`."""
    lists = [(heading, f"columns.{heading}", rows) for heading, rows in entry.get("columns", {}).items()]
    return [
        WrittenRow(heading, f"{key}[{number}]", row)
        for heading, key, rows in [*lists, (None, "on", entry.get("on", []))]
        for number, row in enumerate(rows, start=1)
    ]


def roll_range(written: object) -> RollRange:
    """Reads a row's `roll`."""
    found = _RANGE.fullmatch(str(written).strip())
    if not found:
        raise WeatherwrightError('Write a row\'s roll as 7, "2-5", "10+" or "2 or less".')
    low = int(found["low"])
    if found["or_less"]:
        return RollRange(-math.inf, low)
    high = math.inf if found["or_more"] else int(found["high"] or low)
    if found["high"] == "00" and low > 0:  # as percentile dice show 100
        high = 100
    if high < low:
        raise WeatherwrightError(f'No roll lies in "{written}". Put the lower number first.')
    return RollRange(low, high)


def row_fits(row: Spec, scope: Scope) -> Term:
    """Whether a row's `roll` range and its `when` both hold."""
    when = scope.condition(row)
    if "roll" not in row:
        return when
    if "roll" not in scope.local:
        raise WeatherwrightError("A row can match a roll only if the entry has `roll = ...`.")
    low, high = roll_range(row["roll"])
    return Term.of([when, scope.name("roll")], lambda env: low <= env["roll"] <= high and when.run(env))
