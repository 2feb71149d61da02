"""What is so of one stretch in one land, as the signs under which details are filed: "forest", "dark", "rain"."""

from collections.abc import Iterator
from typing import NamedTuple

from weatherwright import thresholds
from weatherwright.almanac import signs
from weatherwright.calendar import SEASONS, MoonPhase
from weatherwright.text.description import moonlight
from weatherwright.timeline import Stretch, Timeline
from weatherwright.timeline.narration import Landscape
from weatherwright.travel.lands import land_of
from weatherwright.units import DAY, HOUR
from weatherwright.weather import SNOW, Hours

# The signs that compare with yesterday.
OF_YESTERDAY = frozenset(("colder", "cooler", "less-cold", "warmer", "wind-dropped", "wet-yesterday"))
# The signs that speak of the ground.
OF_GROUND = frozenset(("snow-lying", "deep-snow", "fresh-snow", "thaw", "mud", "parched"))
# All our judgement. Insects are about, and birds sing, between these temperatures.
_LIVELY_C = (12, 35)
# A change from the same hour of yesterday that is worth a word.
_CHANGE_C = 6
_SOAKING_MM = 10
_DRY_AIR_SPREAD_C = 18
_FALL_SIGNS = {"rain": "rain", "snow": "snowing"}
# These states of the ground are renamed, since "dust" is a sign of the air and "ice" is a habitat.
_GROUND_SIGNS = {"dust": "parched", "ice": "icy"}
_MURK_SIGNS = {"fog": "fog", "freezing-fog": "fog", "dust": "dust", "dust-storm": "dust", "sandstorm": "dust"}


class Scene(NamedTuple):
    """One stretch in its land. `moon` is the brightest that is well up."""

    stretch: Stretch
    land: Landscape
    moon: MoonPhase | None
    signs: set[str]


def land_at(timeline: Timeline, stretch: Stretch) -> Landscape:
    """The land in which a stretch is met. Its own waves have the last word on whether that is the sea."""
    land = timeline.narration.land_at(stretch.start) if timeline.narration else land_of(timeline.sky.climate)
    if stretch.hour.at_sea == (land.terrain == "sea"):
        return land
    return Landscape("sea") if stretch.hour.at_sea else Landscape()


def scene_of(timeline: Timeline, stretch: Stretch, recent: Hours, state: str | None) -> Scene:
    """The scene of a stretch, whose ground is in that `state`. It reads only the earlier hours of `recent`."""
    hour = stretch.hour
    land = land_at(timeline, stretch)
    found = {land.habitat, "sea" if hour.at_sea else "land", "light" if hour.daylight else "dark"}
    if land.is_tropical:
        found.add("tropical")
    elif land.habitat:
        found.add(timeline.calendar.season(stretch.start // DAY, timeline.sky.climate.latitude, among=SEASONS))
    found.update(_air_signs(stretch), _wind_signs(stretch), _fall_signs(stretch), _ground_signs(stretch, state))
    found.update(_overall_signs(stretch, found))
    moon = None
    if not hour.daylight:
        # A night keeps the moon of its evening.
        moons = timeline.calendar.moons_on((stretch.start - DAY // 2) // DAY)
        moon = moonlight.moon_up(moons, stretch.start)
        if "starry" in found:
            found.update(_moon_signs(moons, moon, stretch.start))
    if not timeline.rolled:
        found.update(_past_signs(stretch, recent, found))
    return Scene(stretch, land, moon, found)


def _air_signs(stretch: Stretch) -> Iterator[str]:
    hour = stretch.hour
    if 10 * HOUR <= stretch.start % DAY < 16 * HOUR:
        yield "midday"
    if "temperature_c" in stretch.unknown:
        return
    yield signs.feel(stretch, wet=False).removeprefix("humid-")
    yield "frosty" if hour.temperature_c <= thresholds.FREEZING_C else "thawed"
    if "dew_point_c" not in stretch.unknown:
        if hour.dew_point_c >= thresholds.HUMID_DEW_POINT_C:
            yield "humid"
        elif hour.temperature_c - hour.dew_point_c >= _DRY_AIR_SPREAD_C:
            yield "dry-air"


def _wind_signs(stretch: Stretch) -> Iterator[str]:
    if "wind_kph" in stretch.unknown:
        return
    wind_kph = stretch.hour.wind_kph
    if wind_kph < thresholds.STILL_DAY_KPH:
        yield "still"
    if wind_kph < thresholds.NOTABLE_BREEZE_KPH:
        yield "gentle"
    # In a storm, or in blinding weather, nobody notices the small things that the wind does.
    if thresholds.BREEZE_KPH <= wind_kph < thresholds.STORM_KPH and not signs.sight_is_under(stretch, thresholds.FOG_M):
        yield "windy" if wind_kph >= thresholds.STRONG_WIND_KPH else "breezy"


def _fall_signs(stretch: Stretch) -> Iterator[str]:
    """What falls, and what hides the view."""
    hour = stretch.hour
    if not signs.is_wet(stretch):
        yield "dry"
    elif hour.precipitation_mm >= thresholds.LIGHT_RAIN_MM or hour.precipitation_kind == "snow":
        sign = _FALL_SIGNS.get(signs.what_falls(hour), "")
        yield sign
        if sign == "rain" and hour.precipitation_mm >= thresholds.HEAVY_RAIN_MM:
            yield "downpour"
    if signs.sight_is_under(stretch, thresholds.MIST_M):
        yield _MURK_SIGNS.get(signs.murk(stretch) or "", "")
    else:
        yield "open"


def _ground_signs(stretch: Stretch, state: str | None) -> Iterator[str]:
    hour = stretch.hour
    if hour.at_sea:
        return
    if state:
        yield _GROUND_SIGNS.get(state, state)
    if hour.snow_depth_cm < thresholds.LYING_SNOW_CM:
        yield "bare"
    elif hour.snow_depth_cm >= thresholds.SNOW_BLANKET_CM and "snow_depth_cm" not in stretch.unknown:
        yield "snow-lying"
        if hour.snow_depth_cm >= thresholds.DEEP_SNOW_CM:
            yield "deep-snow"


def _overall_signs(stretch: Stretch, found: set[str]) -> list[str]:
    """The sky, and whether it is "quiet" enough for birds to be about or even "lively" with insects."""
    hour = stretch.hour
    if "dry" not in found or "open" not in found or hour.thunder:
        return []
    overall = []
    if "cloud" not in stretch.unknown:
        if hour.cloud < thresholds.BROKEN_CLOUD:
            overall.append("sunny" if hour.daylight else "starry")
        elif hour.cloud >= thresholds.CLOUDY_CLOUD:
            overall.append("grey")
    if hour.wind_kph < thresholds.FRESH_WIND_KPH or "wind_kph" in stretch.unknown:
        overall.append("quiet")
        if {"bare", "thawed"} <= found and _LIVELY_C[0] <= hour.temperature_c <= _LIVELY_C[1]:
            overall.append("lively")
    is_early = hour.daylight and stretch.start % DAY < 8 * HOUR
    if is_early and {"bare", "thawed"} <= found and not stretch.unknown and hour.temperature_c - hour.dew_point_c <= 1:
        overall.append("dew")
    return overall


def _moon_signs(moons: list[MoonPhase], up: MoonPhase | None, second: int) -> Iterator[str]:
    if up is None:
        if moonlight.is_moonless(moons, second):
            yield "moonless"
    elif up.label == "full":
        yield "full-moon"
    elif up.lit > moonlight.BRIGHT_MOON:
        yield "moonlit"
    elif up.lit < moonlight.CRESCENT_MOON:
        yield "crescent"


def _past_signs(stretch: Stretch, recent: Hours, found: set[str]) -> list[str]:
    """How it stands to the last hours, and to yesterday."""
    hour = stretch.hour
    now = stretch.start // HOUR - recent.start
    midnight = now - stretch.start % DAY // HOUR
    past = []
    change_c = hour.temperature_c - float(recent.temperature_c[now - 24])
    if change_c <= -_CHANGE_C and hour.temperature_c <= 7:
        past.append("colder")
    elif change_c <= -_CHANGE_C and 13 < hour.temperature_c <= 27:
        past.append("cooler")
    elif change_c >= _CHANGE_C and hour.temperature_c <= 0:
        past.append("less-cold")
    elif change_c >= _CHANGE_C and hour.temperature_c > 13:
        past.append("warmer")
    if "quiet" not in found:
        return past
    # Lists, since a few numbers are added up more quickly without NumPy.
    if "gentle" in found and max(recent.wind_kph[midnight - 24 : midnight].tolist()) >= thresholds.GALE_KPH:
        past.append("wind-dropped")
    if recent.precipitation_mm[now - 1] >= thresholds.LIGHT_RAIN_MM and recent.kind_code[now - 1] != SNOW:
        past.append("after-rain")
    elif sum(recent.precipitation_mm[midnight - 24 : midnight].tolist()) >= _SOAKING_MM:
        past.append("wet-yesterday")
    return past
