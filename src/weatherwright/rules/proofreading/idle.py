"""Parts of a pack that can never do what they seem to, for `rules test` to name."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from weatherwright.expressions import Term
from weatherwright.rules.compile.pack import Pack
from weatherwright.rules.compile.rows import WrittenRow, written_rows
from weatherwright.rules.proofreading.conditions import Conditions
from weatherwright.rules.proofreading.formulas import LENGTHS, formulas
from weatherwright.rules.source.spec import Spec
from weatherwright.rules.tables.totals import possible_totals

# The test that a row's `result` stands for, by the result and whether it is a roll under.
_RESULTS = {
    ("success", False): "roll >= target",
    ("failure", False): "roll < target",
    ("success", True): "roll <= target",
    ("failure", True): "roll > target",
}
_LIMITS = {"cloud": "`cloud` is from 0 to 1.", "hour": "`hour` is a plain number from 0 to 23."}
_NEAREST = 20  # the earlier cases that each is set against, so that a long table is quick to test
_DICE_OR_DAYS = re.compile(r"\dd(3|4|6|8|10)h")


class Idle(NamedTuple):
    """One such part: where it is, and what is amiss."""

    place: str
    fault: str


def idle_parts(pack: Pack) -> list[Idle]:
    """All that can be found in a pack."""
    conditions = Conditions(pack)
    return [
        *_in_facts(pack),
        *_in_derived(pack, conditions),
        *_in_tracks(pack),
        *_in_hazards(pack, conditions),
        *_in_tables(pack, conditions),
        *_in_slowings(pack),
        *_in_formulas(pack, conditions),
    ]


def _in_formulas(pack: Pack, conditions: Conditions) -> Iterator[Idle]:
    for formula in formulas(pack.written, conditions.names):
        tests = [node for node in ast.walk(formula.tree) if isinstance(node, ast.BoolOp | ast.Compare)]
        if any(map(conditions.never_holds, tests)):
            mend = next((words for name, words in _LIMITS.items() if re.search(rf"\b{name}\b", formula.text)), "")
            fault = f'A test in "{formula.text[:80]}" can never hold. Check its limits, and its `and` and `or`. {mend}'
            yield Idle(formula.place, fault.strip())
        # A phenomenon's length is read more loosely, and such a one is dice there.
        if formula.key in LENGTHS and formula.path[0] != "phenomena" and _DICE_OR_DAYS.fullmatch(formula.text):
            fault = f'"{formula.text}" is days and hours. For dice, write "{formula.text[:-1]} hours".'
            yield Idle(formula.place, f"{fault} Otherwise give it all in hours.")


def _in_facts(pack: Pack) -> Iterator[Idle]:
    for name, spec in pack.written["facts"].items():
        fact = pack.facts[name]
        of_weather = [key for key in ("looks_like", "in_camp", "indoors", "in_shelter") if key in spec]
        if of_weather and fact.about != "weather":
            yield Idle(f"facts.{name}", f'Only weather has `{of_weather[0]}`. Add about = "weather".')
        if fact.kind == "yes-no" and spec.keys() & {"min", "max"}:
            yield Idle(f"facts.{name}", 'It has limits, but is a yes or no. Give it a `default`, or type = "whole".')


def _in_derived(pack: Pack, conditions: Conditions) -> Iterator[Idle]:
    for section, key in (("derived", "cases"), ("facts", "follows"), ("scales", "follows")):
        for name, spec in pack.written[section].items():
            cases = {f"{key}[{number}]": case.get("when") for number, case in enumerate(spec.get(key, []), start=1)}
            yield from _hidden(f"{section}.{name}", cases, cases, conditions)
    for name, spec in pack.written["derived"].items():
        fact = pack.inputs.get(spec["by"][0]) if spec.get("by") and "table" in spec else None
        if fact and fact.min and fact.max and len(spec["table"]) == fact.max - fact.min + 1:
            yield Idle(
                f"derived.{name}",
                f"A list's first entry is for 0, but {fact.name} starts at {fact.min:g}. "
                f'Write by = ["{fact.name} - {fact.min:g}"].',
            )


def _in_tracks(pack: Pack) -> Iterator[Idle]:
    for name, track in pack.tracks.items():
        most = _fixed(track.limits.max)
        for key, limit in (("down_at", _fixed(track.limits.down_at)), ("dead_at", _fixed(track.limits.dead_at))):
            if limit is not None and limit <= 0:
                fault = (
                    f"A track counts up from 0, so `{key}` holds from the start. Count what is lost, as damage does."
                )
                yield Idle(f"tracks.{name}", fault)
            elif limit is not None and most is not None and limit > most:
                yield Idle(f"tracks.{name}", f"It stops at {most:g}, and so never reaches `{key}`. Raise its `max`.")


def _in_hazards(pack: Pack, conditions: Conditions) -> Iterator[Idle]:
    for name, spec in pack.written["hazards"].items():
        place = f"hazards.{name}"
        rows = written_rows(spec)
        yield from _hidden_rows(place, spec, rows, conditions)
        changes = pack.hazards[name].otherwise.changes
        is_fixed = all(change.amount.reads.isdisjoint({"roll", "natural", "target"}) for change in changes)
        has_parts = spec.keys() & {"dice", "pools"}
        if spec.keys() & {"target", "at_most"} and changes and is_fixed and not rows and not has_parts:
            mend = 'Put it in a row: on = [{ result = "failure", add = { ... } }].'
            yield Idle(place, f"What it does happens whatever is rolled. {mend}")
        for part in (spec, *(row.spec for row in rows)):
            for track, amount in part.get("add", {}).items():
                if track in pack.tracks and isinstance(amount, float) and 0 < amount < 1:
                    yield Idle(place, f"{track} drops parts of one, so {amount:g} adds nothing. Add 1, less often.")


def _in_tables(pack: Pack, conditions: Conditions) -> Iterator[Idle]:
    for name, spec in pack.written["tables"].items():
        rows = written_rows(spec)
        for heading in (*spec.get("columns", {}), None):
            yield from _hidden_rows(f"tables.{name}", spec, [row for row in rows if row.heading == heading], conditions)
        for row in rows:
            if "afterwards" in row.spec and "lasts" not in row.spec:
                yield Idle(f"tables.{name}.{row.place}", "`afterwards` follows a row that `lasts`. Say how long.")
        for compiled in pack.tables[name].rows:
            for key, amount in compiled.sets.items():
                fact = pack.settable[key]
                totals = possible_totals(amount) if fact.is_number else None
                if totals and fact.max is not None and min(totals) >= fact.max and max(totals) > fact.max:
                    yield Idle(compiled.place, f"{key} is at most {fact.max:g}, so this always gives that. Use less.")


def _in_slowings(pack: Pack) -> Iterator[Idle]:
    for slowing in pack.travel.slowings:
        share = _fixed(slowing.share)
        if share is not None and (share < 0 or (share > 1 and not slowing.vessel)):
            yield Idle(f"slowings.{slowing.name}", "`share` is the part of the speed that is left, from 0 to 1.")


def _hidden_rows(place: str, spec: Spec, rows: list[WrittenRow], conditions: Conditions) -> Iterator[Idle]:
    """Rows with the very same condition are left to the slips of `tables`."""
    needs: dict[str, str | None] = {}
    takes_all: dict[str, str | None] = {}
    for row in rows:
        result = None if "naturals" in spec else _RESULTS.get((row.spec.get("result", ""), "at_most" in spec))
        condition = " and ".join(f"({part})" for part in (result, row.spec.get("when")) if part)
        needs[row.place] = None if condition in needs.values() else condition
        if "roll" not in row.spec and (result or "result" not in row.spec):
            takes_all[row.place] = condition
    return _hidden(place, needs, takes_all, conditions)


def _hidden(
    place: str, needs: dict[str, str | None], takes_all: dict[str, str | None], conditions: Conditions
) -> Iterator[Idle]:
    """`needs` is the condition of each case in order, and `takes_all` that of those which need nothing more."""
    for number, (case, narrow) in enumerate(needs.items()):
        for earlier in list(needs)[:number][-_NEAREST:]:
            wide = takes_all.get(earlier)
            if narrow and wide and conditions.is_within(narrow, wide):
                yield Idle(place, f"{case} can never happen, since {earlier} fits first. Change their order.")
                break


def _fixed(term: Term | None) -> float | None:
    return None if term is None or term.reads else float(term.run({}))
