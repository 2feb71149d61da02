"""Tests a pack: its own examples, its rows, and that the sky shown for each level reads back as that level."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from weatherwright.errors import WeatherwrightError, choose
from weatherwright.expressions import Value
from weatherwright.rules.optional import with_optional_rule
from weatherwright.rules.parts.examples import Example, Expected
from weatherwright.rules.parts.facts import Facts, show_value
from weatherwright.rules.proofreading.idle import idle_parts
from weatherwright.rules.rules import Rules
from weatherwright.rules.source.spec import Spec
from weatherwright.rules.tables.chances import result_chances
from weatherwright.rules.tables.slips import slips
from weatherwright.weather import Hour
from weatherwright.words import as_typed

TOLERANCE = 0.005  # so that a chance may be written as 0.33


class Trial(NamedTuple):
    """One thing that was tried. It passed if it has no faults."""

    place: str
    asks: str
    faults: list[str]


def try_pack(rules: Rules) -> list[Trial]:
    """Tries each of a pack's examples and each level's look, and names any slips in its rows and any idle parts."""
    trials = []
    for number, example in enumerate(rules.pack.examples, start=1):
        trials.append(Trial(f"examples[{number}]", _question(example), _gathered(_example_faults(rules, example))))
    for name, looks in rules.levels.level_looks.items():
        for level in looks:
            faults = _gathered(_look_faults(rules, name, level))
            trials.append(Trial(rules.pack.places[name], f"looks_like of {name}={as_typed(level)}", faults))
    # A house rule may well make the examples of the pack beneath it wrong.
    topmost = [rules.pack.written, *rules.to_data()["layers"]][-1]
    for name, spec in topmost.get("optional", {}).items():
        if faults := _gathered(_optional_faults(rules, name, spec)):
            trials.append(Trial(f"optional.{name}", "switched on", faults))
    trials += [Trial(part.place, "as it is written", [part.fault]) for part in idle_parts(rules.pack)]
    return trials + [Trial(place, "its rows", faults) for place, faults in slips(rules.pack).items()]


def _optional_faults(rules: Rules, name: str, spec: Spec) -> Iterator[str]:
    """Tries one optional rule's examples, with that rule on."""
    switched = with_optional_rule(rules, name)
    for written in spec.get("examples", []):
        example = Example.written_as(written)
        for fault in _example_faults(switched, example):
            yield f"{_question(example)}: {fault}"


def _question(example: Example) -> str:
    """An example as it would be typed on the command line."""
    commands = {"check": example.check, "odds": example.odds, "roll": example.roll}
    words = [f"{command} {asked}" for command, asked in commands.items() if asked is not None]
    return " ".join(words + [f"{name}={as_typed(value)}" for name, value in example.facts.items()])


def _gathered(faults: Iterator[str]) -> list[str]:
    try:
        return list(faults)
    except WeatherwrightError as error:
        return [str(error)]


def _example_faults(rules: Rules, example: Example) -> Iterator[str]:
    ways = [(example.check, _check_faults), (example.odds, _odds_faults), (example.roll, _roll_faults)]
    given = [(asked, faults) for asked, faults in ways if asked is not None]
    if len(given) != 1 or not example.expect:
        raise WeatherwrightError(
            'An example needs either check = "..." or odds = "..." or roll = "...", and what to `expect`.'
        )
    asked, faults = given[0]
    yield from faults(rules, asked, example)


def _check_faults(rules: Rules, check: str, example: Example) -> Iterator[str]:
    values = rules.check(check, **example.facts).values
    for name, expected in example.expect.items():
        got = values[choose("value", name, values)]
        if not _same(got, expected):
            shown = "a table" if isinstance(expected, dict) else show_value(expected)
            yield f"{name} is {show_value(got)}, not {shown}."


def _odds_faults(rules: Rules, span: str, example: Example) -> Iterator[str]:
    odds = rules.odds(span, **example.facts)
    for name, expected in example.expect.items():
        spread = odds[choose("track", name, odds)]
        for value, chance in _spread(name, expected).items():
            if abs(spread.get(value, 0) - chance) > (TOLERANCE if chance < 1 else 1e-9):
                yield f"The chance that {name} is {value} is {spread.get(value, 0):.4g}, not {chance:g}."


def _roll_faults(rules: Rules, table: str, example: Example) -> Iterator[str]:
    pack = rules.pack
    spreads = result_chances(pack, choose("table", table, pack.tables), pack.parse_facts(example.facts))
    for typed_name, expected in example.expect.items():
        name = choose("fact", typed_name, spreads)
        wanted: list[tuple[Value, float]] = list(expected.items()) if isinstance(expected, dict) else [(expected, 1)]
        for typed, chance in wanted:
            value = pack.settable[name].parse(typed)
            found = sum(share for got, share in spreads[name].items() if _same(got, value))
            if abs(found - chance) > (TOLERANCE if chance < 1 else 1e-4):
                yield f"The chance that {name} is {as_typed(typed)} is {found:.4g}, not {chance:g}."


def _same(got: object, expected: object) -> bool:
    if isinstance(got, int | float) and isinstance(expected, int | float):
        return math.isclose(got, expected, abs_tol=TOLERANCE)
    return got == expected


def _spread(name: str, expected: Expected) -> dict[int, float]:
    """The chance of each value of a track that an example expects. A bare value is certain."""
    pairs: list[tuple[Value, float]] = list(expected.items()) if isinstance(expected, dict) else [(expected, 1)]
    truths: dict[Value, int] = {"true": 1, "false": 0}
    try:
        return {truths[value] if value in truths else int(value or 0): chance for value, chance in pairs}
    except ValueError:
        raise WeatherwrightError(f"Expect {name} as a number, or as chances: {{ 0 = 0.25, 1 = 0.75 }}.") from None


def _look_faults(rules: Rules, name: str, level: Value) -> Iterator[str]:
    """Tries both ends of each range. A level that the sky never gives is the GM's to call, and may look as it likes."""
    if level not in rules.pack.level_terms.given_by_sky[name]:
        return
    env = rules.pack.env({name: level}, Hour())
    look = {field: term.run(env) for field, term in rules.levels.level_looks[name][level].items()}
    for end in (0, 1):
        sky: Facts = {field: value[end] if isinstance(value, tuple) else value for field, value in look.items()}
        read = rules.read_weather(Hour(), sky)[name]
        if read != level:
            shown = ", ".join(f"{field} = {as_typed(value)}" for field, value in sky.items())
            yield f"A sky of {shown} reads as {as_typed(read)}. Change `looks_like` or `when`."
            return
