"""The sentence on how the air feels and what is overhead, for a day or for a moment."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from weatherwright import thresholds
from weatherwright.almanac import signs
from weatherwright.calendar import MoonPhase
from weatherwright.calendar.sun import SunTimes
from weatherwright.text.description import moonlight
from weatherwright.text.description.happenings.happening import GRAVE, Happening
from weatherwright.text.description.timing import twilight
from weatherwright.text.description.voice import Voice
from weatherwright.text.weather.terms import moon_name
from weatherwright.timeline import Stretch
from weatherwright.units import DAY, HOUR

# How much each feel matters, on the scale of a happening's weight.
FEEL_WEIGHTS = {"deadly": 7.5, "searing": 7.5, "chill": 5, "stifling": 5, "scorching": 5, "bitter": 4.5}
_USUAL_WEIGHT = 2.5
# These have phrases such as "the air is soft", which do not suit steady rain or anything else this weighty.
_SOFT_FEELS = ("mild", "warm")
_ROUGH_WEIGHT = 3
_BLAND_FEELS = ("cool", "mild", "warm")
# A day that is no warmer than this at its best goes by its middling hour, since a short thaw is hardly felt.
_BARELY_THAWING_C = 2
# With less daylight than this, the day is a mere glimpse of the sun.
_GLIMPSE_H = 3
# A day that sinks to deadly cold is called deadly, unless its daytime is milder than this.
_NEARLY_DEADLY_C = -28
# In air milder than the first or cooler than the second, neither wind nor damp can make it dangerous.
_MAY_CHILL_C = -10
_MAY_STIFLE_C = 29
# Nor can damp, in air that is drier than this.
_MAY_STIFLE_DEW_POINT_C = 19
# Our judgement: from here down, "freezing" is too weak a word.
_HARD_FROST_C = -7
_WARMTH = attrgetter("hour.temperature_c")
_IN_THE_DARK = {"clear": "dark-clear", "fair": "dark-clear", "cloudy": "dark-grey", "overcast": "dark-grey"}
_IN_TWILIGHT = {"clear": "twilight-clear", "cloudy": "twilight-grey", "overcast": "twilight-grey"}


class AirAndSky(NamedTuple):
    """`feel` and `sky` are headings of the phrases, or None where they are not known. `time` is such as "night"."""

    feel: str | None
    sky: str | None
    time: str
    moon: str = ""

    @property
    def weight(self) -> float:
        """How much it matters."""
        return FEEL_WEIGHTS.get(self.feel or "", _USUAL_WEIGHT)

    def is_outweighed(self, happenings: Sequence[Happening]) -> bool:
        """Whether it is ordinary and something grave happens, of which a word on the sunshine would make light."""
        return self.weight < GRAVE and any(one.weight >= GRAVE for one in happenings)

    def is_bland_beside(self, happenings: Sequence[Happening]) -> bool:
        """Whether it is neither hot nor cold in a storm, and so only worth a word for want of anything else."""
        return self.feel in _BLAND_FEELS and self.is_outweighed(happenings)

    def words(self, voice: Voice, happenings: Sequence[Happening]) -> str:
        """Its sentence, in a tone that suits what else happens. It is empty if nothing is known."""
        if not self.sky or self.is_outweighed(happenings):
            return self.feel_words(voice)
        under = voice.part(f"under.{self.sky}", moon=self.moon)
        sky = voice.part(f"sky.{self.sky}", moon=self.moon)
        if self.feel in _SOFT_FEELS and any(one.weight >= _ROUGH_WEIGHT for one in happenings):
            return voice.say("air.plain", time=self.time, under=under, sky=sky, feel=voice.part(f"feel.{self.feel}"))
        return voice.say(f"air.{self.feel or 'sky-only'}", time=self.time, under=under, sky=sky)

    def feel_words(self, voice: Voice, heading: str = "air.alone") -> str:
        """A short sentence on the feel of the air alone."""
        return voice.say(heading, time=self.time, feel=voice.part(f"feel.{self.feel}")) if self.feel else ""


def air_of_day(voice: Voice, stretches: Sequence[Stretch], lit: Sequence[Stretch], sun: SunTimes) -> AirAndSky:
    """The air of a whole day, of whose stretches those `lit` have daylight."""
    daytime = signs.daytime(stretches, sun)
    wet = signs.wet_ones(daytime)
    feel = _feel_of_day(stretches, daytime, is_wet=len(wet) >= 3)
    sky = signs.sky_of_day(lit or stretches, sun)
    if sky == "hidden":  # Whatever hides it has a sentence of its own.
        sky = None
    elif wet and sky in ("clear", "fair"):
        sky = "broken"
    elif sky == "clear" and any(stretch.hour.visibility_m < thresholds.MIST_M for stretch in daytime):
        sky = "fair"
    if not lit:
        return AirAndSky(feel, _in_the_dark(sky), voice.part("word.dark_day"))
    return AirAndSky(feel, "dim" if sun.daylight_h < _GLIMPSE_H else sky, "day")


def _feel_of_day(stretches: Sequence[Stretch], daytime: Sequence[Stretch], is_wet: bool) -> str | None:
    """A day is judged by its warmest daytime hour, or if that barely thaws, by its middling one."""
    measured = signs.known(daytime, "temperature_c") or signs.known(stretches, "temperature_c")
    if not measured:
        return None
    by_warmth = sorted(measured, key=_WARMTH)
    typical = by_warmth[-1]
    if typical.hour.temperature_c <= _BARELY_THAWING_C:
        typical = by_warmth[len(by_warmth) // 2]
    if typical.hour.temperature_c <= _NEARLY_DEADLY_C:
        typical = min([typical, *deadly_ones(stretches)], key=_WARMTH)
    return _feel(typical, is_wet)


def deadly_ones(stretches: Sequence[Stretch]) -> list[Stretch]:
    """The stretches of deadly cold."""
    deadly_c = thresholds.FEEL_UP_TO_C["deadly"]
    return [one for one in signs.known(stretches, "temperature_c") if one.hour.temperature_c <= deadly_c]


def _feel(stretch: Stretch, is_wet: bool) -> str:
    feel = signs.feel(stretch, is_wet)
    if feel == "freezing" and stretch.hour.temperature_c <= _HARD_FROST_C:
        feel = "hard-frost"
    hour = stretch.hour
    may_chill = hour.temperature_c <= _MAY_CHILL_C and hour.wind_kph >= thresholds.BREEZE_KPH
    may_stifle = hour.temperature_c >= _MAY_STIFLE_C and hour.dew_point_c >= _MAY_STIFLE_DEW_POINT_C
    if not (may_chill or may_stifle) or feel in ("deadly", "searing"):
        return feel
    danger = signs.felt_danger(signs.felt_hours([stretch]))
    return {"chill": "chill", "humid": "stifling"}[danger] if danger else feel


def air_of_moment(voice: Voice, stretch: Stretch, second: int, sun: SunTimes, moon: MoonPhase | None) -> AirAndSky:
    """The air at one second. `moon` is the brightest that is well up."""
    is_wet = signs.is_wet(stretch)
    feel = None if "temperature_c" in stretch.unknown else _feel(stretch, is_wet)
    time = time_of_day(stretch, second, sun)
    name = voice.part("word.dark_day") if time == "polar" else time
    # What is overhead during a phenomenon is for the GM's words to say: the moon may be red, or the sky full of ash.
    if "cloud" in stretch.unknown or stretch.phenomena or signs.sight_is_under(stretch, thresholds.FOG_M):
        return AirAndSky(feel, None, name)
    # Nothing falls from a fair sky.
    cover = signs.cover(max(stretch.hour.cloud, thresholds.BROKEN_CLOUD if is_wet else 0))
    if time in ("dawn", "dusk"):
        return AirAndSky(feel, _IN_TWILIGHT.get(cover, "twilight-broken"), name)
    if stretch.hour.daylight:
        is_hazy = cover == "clear" and signs.sight_is_under(stretch, thresholds.MIST_M)
        return AirAndSky(feel, "fair" if is_hazy else cover, name)
    if moon and moon.lit > moonlight.BRIGHT_MOON and cover in ("clear", "fair"):
        return AirAndSky(feel, "moonlit", name, moon_name(moon))
    return AirAndSky(feel, _in_the_dark(cover), name)


def _in_the_dark(sky: str | None) -> str | None:
    return _IN_THE_DARK.get(sky, "dark-broken") if sky else None


def time_of_day(stretch: Stretch, second: int, sun: SunTimes) -> str:
    """Such as "morning" or "dusk", by the light as well as the clock. A day with no sun at all is "polar"."""
    hour = second % DAY // HOUR
    is_lit = stretch.hour.daylight
    edge = twilight(sun, second % DAY)
    if edge and (is_lit or not stretch.pinned):
        return edge
    if not is_lit:
        if not 7 <= hour < 17:
            return "night"
        if sun.daylight_h == 0:
            return "polar"
        return "dark morning" if hour < 12 else "dark afternoon"
    if not 3 <= hour < 22:
        return "white night"
    if hour < 12:
        return "morning"
    return "afternoon" if hour < 18 else "evening"
