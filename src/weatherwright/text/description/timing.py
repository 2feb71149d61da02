"""When something happens in its day, in words: all day, on and off, briefly around dusk."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from weatherwright.almanac.periods import Period, hours_in, periods
from weatherwright.calendar.sun import SunTimes
from weatherwright.text.description.voice import Voice
from weatherwright.timeline import Stretch
from weatherwright.units import DAY, HOUR

# Dawn and dusk each reach this far either side of the sun's rising or setting.
_TWILIGHT_S = 2_700
# The shapes whose words name no part of the day.
_WITHOUT_HOURS = ("all-day", "most", "scattered")
# The hour at which midday gives way to the afternoon.
AFTERNOON_H = 13.5


class When(NamedTuple):
    """A part of the day: its `name` after "until", its form standing alone, and the larger `part` that it lies in."""

    name: str
    at: str
    part: str


# Each with the hour at which it ends.
_PARTS = (
    (4.5, When("the small hours", "in the small hours", "night")),
    (8.5, When("early morning", "early in the morning", "early")),
    (11, When("mid-morning", "around mid-morning", "morning")),
    (AFTERNOON_H, When("midday", "around midday", "midday")),
    (16, When("mid-afternoon", "in the afternoon", "afternoon")),
    (18, When("late afternoon", "late in the afternoon", "afternoon")),
    (21.5, When("evening", "in the evening", "evening")),
    (24, When("late evening", "late in the evening", "evening")),
)
_PARTS_END_S = [ends * HOUR for ends, _ in _PARTS]
# Spans that have a name of their own, by the parts of the day in which they start and end.
_NAMED_SPANS = {
    ("the small hours", "early morning"): "early",
    ("the small hours", "dawn"): "early",
    ("early morning", "mid-morning"): "morning",
    ("early morning", "midday"): "all-morning",
    ("midday", "late afternoon"): "all-afternoon",
    ("late afternoon", "dusk"): "towards-evening",
    ("late afternoon", "evening"): "towards-evening",
}
_TWILIGHTS = {"dawn": When("dawn", "around dawn", "early"), "dusk": When("dusk", "around dusk", "evening")}


def twilight(sun: SunTimes, second_of_day: int) -> str | None:
    """Whether it is "dawn" or "dusk". A very short or very long day has neither."""
    if 5 <= sun.daylight_h <= 20:
        for edge, name in ((sun.rise, "dawn"), (sun.set, "dusk")):
            if edge is not None and abs(second_of_day - edge) <= _TWILIGHT_S:
                return name
    return None


def sun_as_seen(lit: Sequence[Stretch]) -> SunTimes:
    """A day's sun, from its stretches of daylight. Unlike the calendar's, it follows pins and stays as played."""
    daylight_h = hours_in(lit)
    if not lit or lit[0].start % DAY == 0 or lit[-1].end % DAY == 0:
        return SunTimes(None, None, daylight_h)
    return SunTimes(lit[0].start % DAY, lit[-1].end % DAY, daylight_h)


def when(sun: SunTimes, second: int) -> When:
    """The part of the day in which a second falls."""
    second %= DAY
    name = twilight(sun, second)
    return _TWILIGHTS[name] if name else _PARTS[bisect_right(_PARTS_END_S, second)][1]


def timing_words(voice: Voice, sun: SunTimes, stretches: Sequence[Stretch], with_hours: bool = True) -> str:
    """When something holds, such as "from dawn until midday". Unless `with_hours`, no part of the day is named."""
    runs = periods(stretches, gap=HOUR)
    start = when(sun, runs[0].start)
    end = when(sun, runs[-1].end - 1)
    again = when(sun, runs[-1].start)
    shape = _shape(hours_in(stretches), runs, start, end, again)
    if not with_hours and shape not in _WITHOUT_HOURS:
        shape = "aside"
    return voice.part(f"when.{shape}", start=start, end=end, again=again)


def peak_words(sun: SunTimes, stretches: Sequence[Stretch], peak: Stretch) -> str:
    """When something is at its height, in words that do not repeat those for its start or its end."""
    start = when(sun, stretches[0].start)
    end = when(sun, stretches[-1].end - 1)
    height = when(sun, peak.start)
    runs = periods(stretches, gap=HOUR)
    shape = _shape(hours_in(stretches), runs, start, end, when(sun, runs[-1].start))
    if shape == "twice":
        return "in the first spell" if peak.start < runs[0].end else "in the second spell"
    if shape in _WITHOUT_HOURS or shape == "both-ends":
        return height.at
    if start.part == end.part:
        return "for a time"
    return {start.part: "at first", end.part: "later"}.get(height.part, height.at)


def _shape(hours: float, runs: list[Period], start: When, end: When, again: When) -> str:
    if hours >= 23:
        return "all-day"
    if hours >= 18:
        return "most"
    if len(runs) == 2 and start.part != again.part and start.name != again.name:
        far_apart = runs[1].start - runs[0].end >= 3 * HOUR
        if hours < 3 or (hours <= 8 and far_apart):
            return "twice"
    whole = Period(runs[0].start, runs[-1].end)
    whole_h = hours_in([whole])
    from_midnight = whole.start % DAY < HOUR
    to_midnight = -whole.end % DAY < HOUR
    in_one_part = (start.part == end.part and whole_h <= 6) or start.name == end.name
    if from_midnight and to_midnight and len(runs) == 2 and _spares_midday(runs):
        return "both-ends"
    if (from_midnight and to_midnight) or (hours < 0.65 * whole_h and not in_one_part):
        return "scattered" if whole_h >= 18 else "on-and-off"
    if whole_h >= 20:
        return "most"
    if from_midnight:
        return "overnight" if end.part == "night" else "ends"
    if to_midnight:
        return "late" if whole.start % DAY >= 21 * HOUR else "sets-in"
    if whole_h <= 2:
        return "brief"
    return "spell" if in_one_part else _NAMED_SPANS.get((start.name, end.name), "between")


def _spares_midday(runs: list[Period]) -> bool:
    return runs[0].end % DAY <= 11 * HOUR and runs[-1].start % DAY >= 16 * HOUR
