"""The rule engine: checks, odds beside icepool, reading the sky, and rolled weather."""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

import icepool
from timing import Timing, median_seconds, timed, timed_command

from weatherwright.rules import Rules, builtin_packs, builtin_rules
from weatherwright.rules.odds.firings import known_saves
from weatherwright.units import DAY
from weatherwright.weather import Hour

CHECKS = {
    "gritty-d20": ("perception", {"fog": "thick", "rain": "heavy", "wind": "strong", "distance_m": 4}),
    "pf2e": ("exposure", {"temperature_c": -20, "precipitation": "heavy", "soaked": True}),
    "dbu": ("stats", {"weather": "tornado", "tier": 2, "defense": 9, "haste": 7}),
}
MONTHS = {
    "pf2e, 4d6 a minute with no limit": ("pf2e", {"temperature": "incredible-cold"}),
    "pf2e, cold rain on the march": (
        "pf2e",
        {"temperature": "mild-cold", "precipitation": "light", "doing": "travel", "max_hp": 3_000},
    ),
    "gritty-d20, heat and lightning": ("gritty-d20", {"temperature": "extreme-heat", "lightning": True, "max_hp": 90}),
    "spirit-d6, freezing": ("spirit-d6", {"temperature": "freezing", "endurance_rank": 3, "doing": "travel"}),
    "dnd5e, extreme cold": ("dnd5e", {"temperature": "extreme-cold", "con_save": 8}),
    "pf1e, cold": ("pf1e", {"temperature": "cold", "fort_save": 5, "max_hp": 60}),
    "hexhunt, heavy fog": ("hexhunt", {"event": "foggy", "intensity": "heavy", "doing": "travel"}),
}


def frostbite_by_icepool(max_hp: int) -> icepool.Die:
    return icepool.Die([0]).map(lambda damage, roll: min(damage + roll, max_hp), icepool.d6, repeat=144)


def exhaustion_by_icepool(con_save: int) -> icepool.Die:
    def hour(level: int, roll: int) -> int:
        return level + (level < 6 and roll + con_save - 2 * level < 10)

    return icepool.Die([0]).map(hour, icepool.d20, repeat=24)


def wounds_by_icepool(endurance_rank: int) -> icepool.Die:
    return 24 @ (endurance_rank @ (icepool.d6 >= 4) < 1)


def exposure_by_icepool(fort_save: int) -> icepool.Die:
    """A save every ten minutes, each harder than the last. The state is nonlethal damage, lethal damage and the DC."""

    def save(nonlethal: int, lethal: int, dc: int) -> icepool.Die | tuple[int, int, int]:
        if lethal >= 40:
            return nonlethal, lethal, dc + 1
        harm = icepool.d20.map(lambda roll: 0 if roll == 20 or (roll > 1 and roll + fort_save >= dc) else icepool.d6)
        return harm.map(lambda more: (min(nonlethal + more, 30), lethal + max(nonlethal + more - 30, 0), dc + 1))

    return icepool.Die([(0, 0, 15)]).map(save, repeat=144)


class Day(NamedTuple):
    """A question for both sides. One of the character's numbers changes from each repeat to the next."""

    pack: str
    facts: dict[str, object]
    number: str
    values: range
    by_icepool: Callable[[int], icepool.Die]
    repeats: int


DAYS = {
    "pf1e, severe cold": Day(
        "pf1e", {"temperature": "severe-cold", "max_hp": 30}, "fort_save", range(3, 8), exposure_by_icepool, 5
    ),
    "pf2e, extreme cold": Day(
        "pf2e", {"temperature": "extreme-cold"}, "max_hp", range(498, 503), frostbite_by_icepool, 5
    ),
    "dnd5e, extreme cold": Day(
        "dnd5e", {"temperature": "extreme-cold"}, "con_save", range(3, 8), exhaustion_by_icepool, 45
    ),
    "spirit-d6, freezing": Day(
        "spirit-d6", {"temperature": "freezing", "doing": "work"}, "endurance_rank", range(1, 6), wounds_by_icepool, 45
    ),
}


def beside_icepool(job: str, day: Day) -> Iterator[Timing]:
    their_values = itertools.cycle(day.values)
    theirs = timed(f"icepool, a day: {job}", lambda: day.by_icepool(next(their_values)), repeats=day.repeats)
    yield theirs
    rules = builtin_rules(day.pack)
    asked = itertools.cycle([day.facts | {day.number: value} for value in day.values])
    yield timed(f"Odds, a day: {job}", lambda: rules.odds("24h", **next(asked)), theirs.seconds / 20, day.repeats)

    def first_time() -> None:
        known_saves(rules.pack).clear()
        rules.odds("24h", **next(asked))

    if known_saves(rules.pack):
        yield timed(f"Odds, a day: {job}, each save new", first_time, repeats=day.repeats)


def each(job: str, work, target: float | None = None, times: int = 500) -> Timing:
    return Timing(job, median_seconds(lambda: [work() for _ in range(times)], 7) / times, target)


def odds(job: str, pack: str, span: str, facts: dict[str, object], target: float) -> Timing:
    rules = builtin_rules(pack)
    rules.odds(span, **facts)
    return timed(job, lambda: rules.odds(span, **facts), target, repeats=9)


def run() -> Iterator[Timing]:
    yield timed("Load the largest pack", lambda: Rules("gritty-d20", "gritty-d20"))
    cold = ["perception", "--rules", "gritty-d20", "fog=thick", "distance_m=4"]
    yield timed_command("Cold `--help`", "--help", target=0.3)
    yield timed_command("Cold `check`", "check", *cold, target=0.3)
    yield timed_command("Cold `odds`", "odds", "8h", "--rules", "dnd5e", "temperature=extreme-cold", target=0.3)
    for pack, (check, facts) in CHECKS.items():
        rules = builtin_rules(pack)
        yield each(f"One check: {pack} {check}", lambda r=rules, c=check, f=facts: r.check(c, **f), 100e-6)
    for job, day in DAYS.items():
        yield from beside_icepool(job, day)
    for who, own in {"400 hit points": {"max_hp": 400}, "no hit points given": {}}.items():
        yield odds(f"Odds, a day: pf1e, extreme cold, {who}", "pf1e", "24h", {"temperature": "extreme-cold", **own}, 1)
    for job, (pack, facts) in MONTHS.items():
        yield odds(f"Odds, 30 days: {job}", pack, "30d", facts, 0.5)
    hour = Hour(temperature_c=4, precipitation_mm=1.2, precipitation_kind="rain", wind_kph=30, cloud=1)
    for pack in builtin_packs():
        yield each(f"Read an hour's levels: {pack}", lambda r=builtin_rules(pack): r.read_weather(hour))  # noqa: B008
    seeds, far = itertools.count(), 365_000_000 * DAY
    yield timed(
        "Hexhunt's rolled weather, a week a million years on",
        lambda: builtin_rules("hexhunt").procedure(next(seeds), 0, lambda _: {"month": 4}).between(far, far + 7 * DAY),
    )
