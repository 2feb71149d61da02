"""The small things of a scene: a smell, a bird, the moon, the state of the ground or the sea.

A detail is a whole sentence, so each is dealt to just one day in twenty, and is said if it is true on that day.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple
from zlib import crc32

from weatherwright import thresholds
from weatherwright.almanac import signs
from weatherwright.almanac.sea import HEAVY_SEA_M, beaufort_force, sea_state
from weatherwright.errors import WeatherwrightError
from weatherwright.rules import prose_in
from weatherwright.text.description.echoes import echoes
from weatherwright.text.description.phenomena import in_full
from weatherwright.text.description.scene import Scene
from weatherwright.text.description.voice import SENTENCE_CYCLE, Voice, deck, sections
from weatherwright.text.weather.terms import depth_words, moon_name, wind_quarter
from weatherwright.timeline import Stretch, Timeline
from weatherwright.timeline.conditions import WeatherCondition

_TELLING = "telling"
# Published: on the Beaufort scale, white crests are frequent from this force on.
_BREAKING_FORCE = 4
_UNBROKEN = {"smooth": "glassy", "slight": "low-swell", "moderate": "swell"}
_BREAKING = {
    "smooth": "choppy",
    "slight": "choppy",
    "moderate": "whitecaps",
    "rough": "rough",
    "very rough": "very-rough",
    "high": "high",
}
# The other states of the ground are slight, and have only details.
_TOLD_GROUND = ("thaw", "thin-snow", "fresh-snow", "drifts", "snow", "ice", "flooded", "mud")


class _Group(NamedTuple):
    """The details under a heading. A scene must have all its `needs`, none of its `bars`, and one of each choice."""

    heading: str
    needs: frozenset[str]
    bars: frozenset[str]
    choices: list[list[str]]
    is_telling: bool

    def is_about(self, subjects: frozenset[str]) -> bool:
        """Whether it cannot be said without one of these signs."""
        return not self.needs.isdisjoint(subjects) or any(map(subjects.issuperset, self.choices))

    def suits(self, found: set[str]) -> bool:
        """Whether a scene with these signs, which has all that it needs, meets the rest."""
        return self.bars.isdisjoint(found) and not any(map(found.isdisjoint, self.choices))


@cache
def _groups() -> list[_Group]:
    groups = []
    for heading in sections("details"):
        words = heading.removeprefix(_TELLING).split()
        needs = frozenset(word for word in words if "|" not in word and not word.startswith("!"))
        bars = frozenset(word[1:] for word in words if word.startswith("!"))
        choices = [word.split("|") for word in words if "|" in word]
        groups.append(_Group(heading, needs, bars, choices, heading.startswith(_TELLING)))
    return groups


def _due(name: str, lines: Sequence[str], turn: int) -> list[str]:
    """Those of some lines whose day it is. They are spread evenly over the cycle, from a day set by their name."""
    place = (turn + crc32(name.encode())) % SENTENCE_CYCLE
    number = -(-place * len(lines) // SENTENCE_CYCLE)  # The first line whose day is no earlier.
    return [lines[number]] if number < len(lines) and number * SENTENCE_CYCLE // len(lines) == place else []


@cache
def _due_on(place: int, about: frozenset[str]) -> list[tuple[_Group, str]]:
    groups = [group for group in _groups() if not about or group.is_about(about)]
    return [(group, line) for group in groups for line in _due(group.heading, deck("details", group.heading), place)]


def _due_in_pack(timeline: Timeline, stretch: Stretch, place: int) -> list[str]:
    """The game's own phrases that are due today and true of a stretch. They come before ours."""
    rules = timeline.rules
    if rules is None:
        return []
    lines = []
    for key, phrases in rules.pack.phrases.items():
        due = _due(key, phrases.lines, place)
        # A condition that cannot be judged, for want of a moon or by a division by zero, does not hold.
        with suppress(WeatherwrightError):
            if due and (not phrases.when or _condition(phrases.when, rules, timeline.time_and_place).holds(stretch)):
                lines += due
    return lines


_condition = lru_cache(maxsize=256)(WeatherCondition)


def detail_of(
    timeline: Timeline,
    voice: Voice,
    scene: Scene,
    said: Sequence[str],
    about: frozenset[str] = frozenset(),
    opening: str = "",
) -> str:
    """A detail that is true of a scene and due today, after an `opening` such as "after dark, ". There may be none.

    Ours echoes nothing that is `said` already. If signs are given for it to be `about`, it speaks of one of them.
    """
    rounds, place = divmod(voice.turn, SENTENCE_CYCLE)
    if of_pack := _due_in_pack(timeline, scene.stretch, place):
        line = prose_in(of_pack[rounds % len(of_pack)], voice.units)
        return in_full(line if line[0].isupper() else opening + line)
    found = scene.signs
    true = [(group, line) for group, line in _due_on(place, about) if group.needs <= found and group.suits(found)]
    heard = " ".join(said).lower()
    fresh = [(group, line) for group, line in true if not echoes(line, heard)]
    lines = [line for group, line in fresh if group.is_telling] or [line for _, line in fresh]
    if not lines:
        return ""
    moon = moon_name(scene.moon) if scene.moon else ""
    deep = depth_words(scene.stretch.hour.snow_depth_cm)
    return voice.filled(opening + lines[rounds % len(lines)], moon=moon, deep=deep)


def ground_words(voice: Voice, stretch: Stretch, state: str | None) -> str:
    """The sentence for a state of the ground, if it is worth one."""
    hour = stretch.hour
    if state not in _TOLD_GROUND or hour.at_sea:
        return ""
    if state == "ice" and hour.ice_mm >= thresholds.GLAZE_MM:
        state = "thick-glaze" if hour.ice_mm >= thresholds.ICE_STORM_MM else "glaze"
    if state == "drifts" and hour.snow_depth_cm < thresholds.DEEP_SNOW_CM:
        state = "low-drifts"
    return voice.say(f"ground.{state}", deep=depth_words(hour.snow_depth_cm))


def sea_words(voice: Voice, stretch: Stretch, how: str) -> str:
    """The sentence for the look of the sea. There is none on land, or if a rolled table is silent on the wind."""
    if not stretch.hour.at_sea or "wind_kph" in stretch.unknown:
        return ""
    return voice.say(f"sea.{_look_of_water(stretch)}", how=how)


def _look_of_water(stretch: Stretch) -> str:
    hour = stretch.hour
    state = sea_state(hour.wave_m)
    outlasts_wind = hour.wave_m >= HEAVY_SEA_M and hour.wind_kph < thresholds.FRESH_WIND_KPH
    if beaufort_force(hour.wind_kph) >= _BREAKING_FORCE and not outlasts_wind:
        return _BREAKING.get(state, "mountainous")
    if state == "smooth" and hour.wind_kph >= thresholds.LIGHT_WIND_KPH:
        return "low-swell"
    return _UNBROKEN.get(state, "heavy-swell")


def on_the_wind(voice: Voice, stretch: Stretch) -> str:
    """Such as "in a light west breeze". Empty if the wind is not known, or is hard enough to have its own sentence."""
    if "wind_kph" in stretch.unknown or stretch.hour.wind_kph >= thresholds.GALE_KPH:
        return ""
    return voice.part(f"on.{signs.force(stretch.hour.wind_kph)}", quarter=wind_quarter(stretch))


def breeze_words(voice: Voice, stretch: Stretch, where: str) -> str:
    """The sentence for any wind, however slight. Empty if it is not known."""
    if "wind_kph" in stretch.unknown:
        return ""
    return voice.say(f"wind.{signs.force(stretch.hour.wind_kph)}", quarter=wind_quarter(stretch), how=where)
