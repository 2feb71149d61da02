"""Hours that are not like the rest of their day, as happenings: sudden cold, sudden heat, and darkness by day."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from weatherwright import thresholds
from weatherwright.almanac import signs
from weatherwright.almanac.day_figures import Day
from weatherwright.calendar.sun import SunTimes
from weatherwright.text.description.air import FEEL_WEIGHTS, deadly_ones
from weatherwright.text.description.happenings.happening import GRAVE, Happening
from weatherwright.timeline import Stretch

# Hours that are this much colder or hotter than the middle of the day are told apart, if they are harsh in themselves.
_SNAP_C = 15
# A frost that the GM has pinned is told apart sooner.
_PINNED_FROST_C = 6
# A step this large at the edge of a pin shows that the pin made it.
_PINNED_STEP_C = 3
_MILD_SNAP_WEIGHT = 3
_IS_PINNED = attrgetter("pinned")
# The feels of a day beside which each kind of cold is no news.
_AS_COLD_AS = {
    "deadly": (),
    "bitter": ("bitter", "chill"),
    "freezing": ("freezing", "hard-frost", "bitter", "chill"),
    "cold": ("cold", "raw"),
}


def darkness_in(day: Day, lit: Sequence[Stretch]) -> Iterator[Happening]:
    """The hours in which the GM has put out the daylight. `lit` are the stretches that still have it."""
    reach_h = day.sun.daylight_h / 2 - 1
    if reach_h <= 0 or not any(map(_IS_PINNED, day.stretches)):
        return
    by_day = signs.between_hours(day.stretches, 12 - reach_h, 12 + reach_h - 1)
    dark = [stretch for stretch in by_day if stretch.pinned and not stretch.hour.daylight]
    if dark:
        yield Happening(dark if lit else day.stretches, dark[0], GRAVE, "snap.dark")


def goes_without_saying(snap: Happening) -> bool:
    """Whether it is a mere frost or chill, of which the snow, sleet or freezing rain in it tells by itself."""
    falling = {signs.what_falls(stretch.hour) for stretch in signs.wet_ones(snap.stretches)}
    return snap.heading in ("snap.freezing", "snap.cold") and not falling <= {"rain", "hail"}


def _is_pinned_sharply(stretches: Sequence[Stretch]) -> bool:
    """Whether a pin moves the temperature at a stroke. An ordinary night's frost under a pinned sky is no news."""
    return any(
        abs(before.hour.temperature_c - after.hour.temperature_c) >= _PINNED_STEP_C
        for before, after in pairwise(stretches)
        if before.pinned or after.pinned
    )


def snaps_in(day: Day, sun: SunTimes, feel_of_day: str | None) -> Iterator[Happening]:
    """Hours of cold or heat that the feel of the day as a whole would belie."""
    if day.low_c is None or day.high_c is None or feel_of_day == "deadly":
        return
    is_sudden = any(map(_IS_PINNED, day.stretches)) and _is_pinned_sharply(day.stretches)
    least_c = _PINNED_FROST_C if is_sudden else _SNAP_C
    if day.high_c - day.low_c < least_c and day.low_c > thresholds.FEEL_UP_TO_C["deadly"]:
        return
    measured = signs.known(day.stretches, "temperature_c")
    by_day_c = max(stretch.hour.temperature_c for stretch in signs.daytime(measured, sun) or measured)
    colder = [stretch for stretch in measured if stretch.hour.temperature_c <= by_day_c - _SNAP_C]
    pinned = [stretch for stretch in measured if stretch.pinned] if is_sudden else []
    frost_c = min(thresholds.FREEZING_C, by_day_c - _PINNED_FROST_C)
    cold_c = min(thresholds.FEEL_UP_TO_C["cold"], by_day_c - _SNAP_C)
    colds = {
        "deadly": deadly_ones(measured),
        "bitter": [one for one in colder if one.hour.temperature_c <= thresholds.COLD_SNAP_C],
        "freezing": [one for one in pinned if one.hour.temperature_c <= frost_c],
        "cold": [one for one in pinned if one.hour.temperature_c <= cold_c],
    }
    for feel, cold in colds.items():
        if cold and feel_of_day not in _AS_COLD_AS[feel]:
            # It weighs a little more than a whole day of the same, since it comes as a surprise.
            yield Happening(cold, cold[0], FEEL_WEIGHTS.get(feel, _MILD_SNAP_WEIGHT) + 0.5, f"snap.{feel}")
            break
    hotter = [stretch for stretch in measured if stretch.hour.temperature_c >= by_day_c + _SNAP_C]
    if scorching := [one for one in hotter if one.hour.temperature_c > thresholds.HEAT_WAVE_C]:
        yield Happening(scorching, scorching[0], FEEL_WEIGHTS["scorching"], "snap.scorching")
