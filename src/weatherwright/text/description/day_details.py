"""The detail in a day's words: which hour it comes from, what it must be about, and how its time is given."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from weatherwright import thresholds
from weatherwright.almanac import signs
from weatherwright.almanac.day_figures import Day
from weatherwright.calendar.sun import SunTimes
from weatherwright.text.description.happenings.happening import GRAVE, Happening
from weatherwright.text.description.scene import OF_YESTERDAY
from weatherwright.timeline import Stretch
from weatherwright.units import DAY, HOUR

# A detail that is given a time must belong to that time: "After dark, the ground is cracked" would not do.
_OF_THE_WEATHER = frozenset(("rain", "downpour", "snowing", "fog", "dust", "windy", "deadly", "bitter"))
_OF_THE_NIGHT = frozenset(("dark", "full-moon", "moonlit", "crescent", "moonless"))
_OF_THE_DAWN = frozenset(("dawn", "dew", "frost"))
_OF_WHITE_NIGHTS = frozenset(("midnight-sun",))
_OF_RAIN_JUST_OVER = frozenset(("after-rain",))
# Our judgement: a frost this sharp is a surprise beside a day this mild, and a night this warm is hard to sleep in.
_FROSTY_NIGHT_C = -3
_MILD_DAY_C = 13
_HOT_NIGHT_C = 27
_DAYTIME_HOURS = (14, 11)
_NIGHT_HOUR = 22


class Occasion(NamedTuple):
    """A stretch of a day from which a detail may come.

    The detail must be `about` one of those signs, if any are given, and it begins with the `opening`. The scene also
    has the `added` signs, and lacks those `left_out`. It is told after the happening that it `follows`, if any.
    """

    stretch: Stretch
    about: frozenset[str] = frozenset()
    opening: str = ""
    added: frozenset[str] = frozenset()
    left_out: frozenset[str] = OF_YESTERDAY
    follows: Happening | None = None

    @property
    def is_dawn(self) -> bool:
        """Whether it is at first light."""
        return self.about == _OF_THE_DAWN

    @property
    def is_late(self) -> bool:
        """Whether it is at the end of the day."""
        return self.about in (_OF_THE_NIGHT, _OF_WHITE_NIGHTS)


def occasions(day: Day, sun: SunTimes, happenings: Sequence[Happening], turn: int) -> Iterator[Occasion]:
    """The occasions for a detail, best first. `turn` sees to it that some days have one of the night or the dawn."""
    gravest = max(happenings, key=attrgetter("weight"), default=None)
    if gravest and _is_worth_a_detail(gravest):
        yield Occasion(gravest.peak, _OF_THE_WEATHER, follows=gravest)
        if len(happenings) == 1 and signs.is_wet(gravest.peak) and gravest.end < day.stretches[-1].end:
            after = next(stretch for stretch in day.stretches if stretch.end > gravest.end)
            yield Occasion(after, _OF_RAIN_JUST_OVER, "afterwards, ", follows=gravest)
    is_nights_turn = turn % 7 in (1, 4) or any(moon.label == "full" for moon in day.moons)
    if is_nights_turn:
        yield from _night(day, sun, happenings)
    elif turn % 7 == 6 and sun.rise is not None and not happenings:
        first_light = next(stretch for stretch in day.stretches if stretch.hour.daylight)
        yield Occasion(first_light, _OF_THE_DAWN, "at first light, ", added=frozenset(("dawn",)))
    # After the words for a storm, a detail with no time would seem to be in it.
    if not gravest or gravest.weight < GRAVE:
        yield from _daytime(day, sun, happenings)
    # On a breezy day the wind is better worth a word.
    is_breezy = day.wind is not None and day.wind.kph >= thresholds.FRESH_WIND_KPH
    if not is_nights_turn and (happenings or not is_breezy):
        yield from _night(day, sun, happenings)


def _is_worth_a_detail(happening: Happening) -> bool:
    # A detail of thunder would be one of its rain, which may not have been told yet.
    if happening.is_slight or happening.heading == "thunder.alone":
        return False
    return happening.weight >= GRAVE or not happening.is_over_before_waking


def _daytime(day: Day, sun: SunTimes, happenings: Sequence[Happening]) -> Iterator[Occasion]:
    """An hour in the middle of the day in which nothing happens. It stands for the day against yesterday."""
    for hour_of_day in _DAYTIME_HOURS:
        stretch = _at(day, hour_of_day)
        if _is_free(stretch, happenings):
            yield Occasion(stretch, added=frozenset(_signs_of_day(day, sun, stretch)), left_out=frozenset())
            return


def _signs_of_day(day: Day, sun: SunTimes, stretch: Stretch) -> Iterator[str]:
    if sun.daylight_h == 0 and not stretch.pinned:
        yield "polar"
    if day.low_c is None or "temperature_c" in stretch.unknown or stretch.pinned:
        return
    if day.low_c <= _FROSTY_NIGHT_C and stretch.hour.temperature_c >= _MILD_DAY_C:
        yield "frosty-night"
    elif day.low_c >= _HOT_NIGHT_C:
        yield "hot-night"


def _night(day: Day, sun: SunTimes, happenings: Sequence[Happening]) -> Iterator[Occasion]:
    late = _at(day, _NIGHT_HOUR)
    if not _is_free(late, happenings):
        return
    if sun.daylight_h == 24:
        yield Occasion(late, _OF_WHITE_NIGHTS, "late in the evening, ", added=_OF_WHITE_NIGHTS)
    elif not late.hour.daylight:
        yield Occasion(late, _OF_THE_NIGHT, "after dark, " if sun.daylight_h else "")


def _is_free(stretch: Stretch, happenings: Sequence[Happening]) -> bool:
    return not any(one.start <= stretch.start < one.end for one in happenings)


def _at(day: Day, hour_of_day: int) -> Stretch:
    """The stretch at an hour. Each hour has at least one, so it is no earlier in the list than the hour's number."""
    second = day.day * DAY + hour_of_day * HOUR
    return next(stretch for stretch in day.stretches[hour_of_day:] if stretch.end > second)
