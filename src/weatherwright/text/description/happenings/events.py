"""All that the weather does in some stretches of a day, as happenings: what falls, murk, wind, auroras and levels."""

from collections.abc import Iterator, Sequence

from weatherwright import thresholds
from weatherwright.almanac import signs
from weatherwright.almanac.periods import hours_in
from weatherwright.almanac.storms import during, is_in_eye
from weatherwright.calendar.sun import SunTimes
from weatherwright.text.description import game_words
from weatherwright.text.description.happenings.falls import falls_in
from weatherwright.text.description.happenings.happening import Happening
from weatherwright.text.description.timing import peak_words, when
from weatherwright.text.weather.sight import spoken_sight
from weatherwright.text.weather.terms import compass_point, wind_quarter
from weatherwright.timeline import Stretch, Timeline
from weatherwright.units import HOUR, System
from weatherwright.weather import Hour
from weatherwright.words import listed

_WIND_WEIGHTS = {"strong": 3.5, "gale": 6, "storm": 8, "hurricane": 10}
_MURK_WEIGHTS = {"thick-fog": 4, "dust": 4, "blowing-snow": 4, "dust-storm": 7, "sandstorm": 8, "blizzard": 8}
_USUAL_MURK_WEIGHT = 3
_AURORA_WEIGHTS = {"faint": 1.5, "bright": 3, "brilliant": 4}
_LEVEL_WEIGHT = 7
# The kinds of murk that are told as one with others, each family from its mildest.
_FAMILIES = (
    ("fog", "freezing-fog"),
    ("blowing-snow", "blizzard"),
    ("dust", "dust-storm", "sandstorm"),
    ("thick-haze",),
)
_IMPLIED_BY = {
    "murk.blizzard": ("snow.", "wind.strong"),
    "murk.blowing-snow": ("wind.strong",),
    "murk.dust-storm": ("wind.strong",),
    "murk.sandstorm": ("wind.strong",),
}
# A wind that turns less than this is not said to go round.
_GOES_ROUND_DEG = 60
# A wind lasts if it blows for this long.
_LASTING_H = 3
_ONE_NIGHT_S = 8 * HOUR


def happenings_in(timeline: Timeline, units: System, stretches: Sequence[Stretch], sun: SunTimes) -> list[Happening]:
    """What happens during a day's stretches, or during the one stretch of a moment."""
    eventful = [stretch for stretch in stretches if stretch.pinned or stretch.unknown or _is_eventful(stretch.hour)]
    if not eventful:
        return []
    found = [
        *_murk(timeline, units, eventful),
        *_wind(eventful, sun, is_moment=len(stretches) == 1),
        *_aurora(eventful),
        *falls_in(timeline, eventful, sun),
        *_unseen(timeline, [stretch for stretch in eventful if stretch.pinned or stretch.unknown]),
    ]
    for storm in [one for one in found if one.heading in _IMPLIED_BY]:
        found = [one for one in found if not _is_part_of(one, storm)]
    return found


def _is_eventful(hour: Hour) -> bool:
    """Whether anything at all may happen in an hour. In most, nothing does."""
    if hour.precipitation_mm or hour.thunder or hour.aurora or hour.cyclone:
        return True
    return hour.visibility_m < thresholds.FOG_M or hour.wind_kph >= thresholds.STRONG_WIND_KPH


def _is_part_of(happening: Happening, storm: Happening) -> bool:
    """Whether a storm says all that there is to say of it: it is implied, and lasts not much longer."""
    is_implied = happening.heading.startswith(_IMPLIED_BY[storm.heading])
    is_along = happening.start < storm.end and storm.start < happening.end
    return is_implied and is_along and hours_in(happening.stretches) <= 2 * hours_in(storm.stretches)


def _murk(timeline: Timeline, units: System, stretches: Sequence[Stretch]) -> Iterator[Happening]:
    """Each thing that cuts sight as short as fog does."""
    causes = [(one, signs.murk(one)) for one in stretches if one.hour.visibility_m < thresholds.FOG_M]
    if not causes:
        return
    for family in _FAMILIES:
        met = [kind for kind in family if any(cause == kind for _, cause in causes)]
        if not met:
            continue
        # Fog is only called freezing if all of it is. The others go by their worst.
        kind = met[0] if "fog" in family else met[-1]
        told = met if "fog" in family else [kind]
        blind = [stretch for stretch, cause in causes if cause in told]
        worst = min(blind, key=lambda stretch: stretch.hour.visibility_m)
        sight = spoken_sight(worst.hour.visibility_m, units)
        if any(stretch.hour.visibility_m > 2 * worst.hour.visibility_m for stretch in blind):
            sight += " at its worst"
        if kind == "fog" and worst.hour.visibility_m < thresholds.THICK_FOG_M:
            kind = "thick-fog"
        elif kind == "fog" and worst.hour.visibility_m >= thresholds.POOR_SIGHT_M:
            kind = "thin-fog"
        named = game_words.blinding_level(timeline, worst)
        heading = "murk.named" if named else f"murk.{kind}"
        weight = _MURK_WEIGHTS.get(kind, _USUAL_MURK_WEIGHT)
        yield Happening(blind, worst, weight, heading, {"sight": sight, "what": named})


def _wind(stretches: Sequence[Stretch], sun: SunTimes, is_moment: bool) -> Iterator[Happening]:
    """A cyclone; or else a strong wind, if it lasts, reaches a gale or was pinned."""
    if any(stretch.hour.cyclone for stretch in stretches) and (within := during("cyclone", stretches)):
        yield _cyclone(within, sun)
        return
    windy = signs.known([one for one in stretches if one.hour.wind_kph >= thresholds.STRONG_WIND_KPH], "wind_kph")
    if not windy:
        return
    peak = max(windy, key=lambda stretch: stretch.hour.wind_kph)
    force = signs.force(peak.hour.wind_kph)
    if force == "strong" and len(windy) < _LASTING_H and not (is_moment or peak.pinned):
        return
    slots = {"quarter": wind_quarter(peak), "force": force, "peak": peak_words(sun, windy, peak)}
    hardest = [stretch for stretch in windy if signs.force(stretch.hour.wind_kph) == force]
    if force != "hurricane" and hours_in(hardest) <= _LASTING_H <= hours_in(windy) - hours_in(hardest):
        yield Happening(windy, peak, _WIND_WEIGHTS[force], "wind.rising", slots)
    else:
        yield Happening(hardest, peak, _WIND_WEIGHTS[force], f"wind.{force}", slots)


def _cyclone(within: Sequence[Stretch], sun: SunTimes) -> Happening:
    """The part of a cyclone that falls in one day: how hard it blows, and its eye or how its wind turns."""
    peak = max(within, key=lambda stretch: stretch.hour.wind_kph)
    eye = [stretch for stretch in within if is_in_eye(stretch.hour)]
    if len(eye) == len(within):
        return Happening(within, peak, _WIND_WEIGHTS["hurricane"], "cyclone.eye")
    force = signs.force(peak.hour.wind_kph)
    what = f"a cyclone of {force} force" if peak.hour.wind_kph >= thresholds.GALE_KPH else "a tropical cyclone"
    first_deg = within[0].hour.wind_from_deg
    last_deg = within[-1].hour.wind_from_deg
    course = ""
    if eye:
        course = f", but for the sudden hush of its eye {when(sun, eye[0].start).at}"
    elif _GOES_ROUND_DEG <= (last_deg - first_deg) % 360 <= 360 - _GOES_ROUND_DEG:
        course = f", its wind going round from {compass_point(first_deg)} to {compass_point(last_deg)}"
    weight = max(_WIND_WEIGHTS.get(force, 0), _WIND_WEIGHTS["storm"])
    return Happening(within, peak, weight, "cyclone.passing", {"what": what, "course": course})


def _aurora(stretches: Sequence[Stretch]) -> Iterator[Happening]:
    glowing = [stretch for stretch in stretches if stretch.hour.aurora]
    if not glowing:
        return
    peak = max(glowing, key=lambda stretch: stretch.hour.aurora)
    brightness = "faint"
    if peak.hour.aurora >= thresholds.BRIGHT_AURORA:
        brightness = "brilliant" if peak.hour.aurora >= thresholds.BRILLIANT_AURORA else "bright"
    # One that shows before dawn and again after dark is told by the night in which it is brightest.
    that_night = [stretch for stretch in glowing if abs(stretch.start - peak.start) <= _ONE_NIGHT_S]
    yield Happening(that_night, peak, _AURORA_WEIGHTS[brightness], f"aurora.{brightness}")


def _unseen(timeline: Timeline, stretches: Sequence[Stretch]) -> Iterator[Happening]:
    """The game's levels that the sky has no way to show."""
    by_words: dict[str, list[Stretch]] = {}
    for stretch in stretches:
        if words := game_words.unseen_levels(timeline, stretch):
            by_words.setdefault(listed(words), []).append(stretch)
    for what, holding in by_words.items():
        yield Happening(holding, holding[0], _LEVEL_WEIGHT, "level.holds", {"what": what})
