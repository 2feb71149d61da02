"""Slips in the rows of tables and hazards that still compile, for `rules test` to name: overlaps, gaps and the like."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from math import inf

from weatherwright.errors import WeatherwrightError
from weatherwright.expressions import THROW
from weatherwright.rules.compile.pack import Pack
from weatherwright.rules.compile.rows import RollRange, WrittenRow, roll_range, written_rows
from weatherwright.rules.source.spec import Spec
from weatherwright.rules.tables.totals import modified_totals, possible_totals


def slips(pack: Pack) -> dict[str, list[str]]:
    """What is amiss in each table and hazard that has a slip, by its place in the pack."""
    found = {}
    for section in ("tables", "hazards"):
        for name, spec in pack.written[section].items():
            faults = list(_in_rows(pack, spec, gaps_matter=section == "tables"))
            if section == "tables":
                faults += _modified_gaps(pack, name)
                faults += _unknowable(pack, name)
            if faults:
                found[f"{section}.{name}"] = list(dict.fromkeys(faults))
    return found


def _in_rows(pack: Pack, spec: Spec, gaps_matter: bool) -> Iterator[str]:
    totals = _totals(pack, spec)
    rows = written_rows(spec)
    common = [row for row in rows if row.heading is None]
    for heading in [*spec.get("columns", {}), None]:
        own = [row for row in rows if row.heading == heading]
        yield from _overlaps(own)
        if totals:
            yield from _out_of_reach(own, totals, spec["roll"])
        # Beside columns, `on` may hold only the few rows that they share.
        if totals and gaps_matter and (heading or not _are_all_shared(spec, rows)):
            yield from _gaps(own + common if heading else own, totals, heading)


def _are_all_shared(spec: Spec, rows: list[WrittenRow]) -> bool:
    """Whether a table has columns, and the rolls of `on` are ones that its columns leave out."""
    in_columns = [_range(row) for row in rows if row.heading]
    common = [_range(row) for row in rows if not row.heading]
    return "columns" in spec and not any(_shared(one, other) for one in in_columns for other in common)


def _totals(pack: Pack, spec: Spec) -> frozenset[float] | None:
    try:
        return possible_totals(pack.names.scope.with_dice().amount(spec["roll"])) if "roll" in spec else None
    except WeatherwrightError:  # it reads named dice, or the previous result
        return None


def _range(row: WrittenRow) -> RollRange:
    return roll_range(row.spec["roll"]) if "roll" in row.spec else RollRange(-inf, inf)


def _condition(row: WrittenRow) -> tuple[str, str] | None:
    """All that a row needs besides its roll, or None if it needs nothing."""
    condition = " ".join(row.spec.get("when", "").split()), row.spec.get("result", "")
    return condition if any(condition) else None


def _shared(one: RollRange, other: RollRange) -> RollRange | None:
    low = max(one.low, other.low)
    high = min(one.high, other.high)
    return RollRange(low, high) if low <= high else None


def _overlaps(rows: list[WrittenRow]) -> Iterator[str]:
    for number, row in enumerate(rows):
        for earlier in rows[:number]:
            if _condition(earlier) not in (None, _condition(row)):
                continue
            if "roll" not in earlier.spec:
                yield f"{row.place} can never happen, since {earlier.place} always fits first. Change their order."
            elif "roll" in row.spec and (both := _shared(_range(earlier), _range(row))):
                yield f"{earlier.place} and {row.place} both take {_range_words(both)}. Give each roll one row."


def _out_of_reach(rows: list[WrittenRow], totals: frozenset[float], dice: str) -> Iterator[str]:
    lowest = min(totals)
    highest = max(totals)
    for row in rows:
        if "roll" not in row.spec:
            continue
        rolls = _range(row)
        if not any(map(rolls.holds, totals)):
            yield f"{row.place} takes {_range_words(rolls)}, which {dice} never gives. Change the row or the dice."
        elif -inf < rolls.low < lowest or highest < rolls.high < inf:
            gives = f"{dice} gives only {lowest:g} to {highest:g}"
            yield f"{row.place} takes {_range_words(rolls)}, but {gives}. Change the row or the dice."


def _gaps(rows: list[WrittenRow], totals: frozenset[float], heading: str | None) -> Iterator[str]:
    """One row alone is a chance, such as 1 in 6. Several are meant to take every roll."""
    conditions = [_condition(row) for row in rows]
    runs = {f" in the column {heading}" if heading else "": rows}
    # Where each condition has several rows, each stands for a column.
    if all(conditions.count(condition) > 1 for condition in conditions if condition):
        for condition in filter(None, conditions):
            runs[f" when {condition[0]}"] = [row for row in rows if _condition(row) in (None, condition)]
    for where, run in runs.items():
        ranges = [_range(row) for row in run]
        missed = [total for total in sorted(totals) if not any(rolls.holds(total) for rolls in ranges)]
        if missed and len(run) > 1:
            mend = "Add one, or end with a row that has no `roll`, if nothing is meant to change."
            if any(total % 1 for total in missed):
                missed = [total for total in missed if total % 1][:1]
                mend = "Round the roll, with floor() or ceil()."
            yield f"No row takes {_numbers_words(missed)}{where}. {mend}"
            return


def _modified_gaps(pack: Pack, name: str) -> Iterator[str]:
    """The rolls that a modifier, such as one for the season, takes beyond a table's rows."""
    table = pack.tables[name]
    rows = written_rows(pack.written["tables"][name])
    # Columns, conditions and the rows that lead here may each rule out some of the modifiers.
    is_led_to = any(name in row.then for other in pack.tables.values() for row in other.rows if other is not table)
    if table.roll.reads - {THROW} and not is_led_to and not any(row.heading or _condition(row) for row in rows):
        yield from _gaps(rows, modified_totals(table.roll, pack), None)


def _unknowable(pack: Pack, name: str) -> list[str]:
    """What a table reads that is not known when the weather is rolled."""
    if name not in pack.reading.weather_tables:
        return []
    # Shelter is left out, since every weather fact reads it by way of any derived fact.
    names = pack.tables[name].reads - {"shelter"}
    unknown = [fact.name for fact in pack.asks(names) if fact.about in ("action", "track")]
    return [f"It reads {one}, which is not known when the weather is rolled. Use it in a hazard." for one in unknown]


def _range_words(rolls: RollRange) -> str:
    if rolls.high == inf:
        return f"{rolls.low}+"
    if rolls.low == -inf:
        return f"{rolls.high} or less"
    return str(rolls.low) if rolls.low == rolls.high else f"{rolls.low}-{rolls.high}"


def _numbers_words(numbers: Iterable[float]) -> str:
    """Ordered numbers, with each run as a range: "3, 8-10"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]:g}-{run[-1]:g}" if len(run) > 1 else f"{run[0]:g}" for run in runs)
