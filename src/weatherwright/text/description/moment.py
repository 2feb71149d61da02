"""One moment in words, the gravest thing first. Players see it, so it reads nothing that lies ahead."""

from collections.abc import Iterator, Sequence
from itertools import repeat

from weatherwright import thresholds
from weatherwright.almanac import signs
from weatherwright.almanac.ground import MEMORY_H, ground
from weatherwright.calendar.sun import sun_times
from weatherwright.text.description import details
from weatherwright.text.description.air import air_of_moment, time_of_day
from weatherwright.text.description.game_words import levels_alone
from weatherwright.text.description.happenings.events import happenings_in
from weatherwright.text.description.happenings.happening import GRAVE, Happening
from weatherwright.text.description.phenomena import phenomena_now
from weatherwright.text.description.scene import OF_GROUND, OF_YESTERDAY, scene_of
from weatherwright.text.description.voice import MOST_SENTENCES, Voice
from weatherwright.text.weather.sight import spoken_sight
from weatherwright.timeline import Stretch, Timeline
from weatherwright.units import DAY, HOUR, System
from weatherwright.weather import KINDS

# What fits on the Now page.
_MOST_LETTERS = 260
# About what the look of the sea takes of that.
_SEA_LETTERS = 70
# A moment in which nothing happens is told in fewer.
_QUIET_SENTENCES = 3
_THIN_MURK = ("mist", "haze", "dusty-air")
_SIGNS_OF_TIMES = {
    "polar": ("polar",),
    "white night": ("midnight-sun",),
    "dawn": ("twilight", "dawn"),
    "dusk": ("twilight",),
}
# The headings of falls whose phrases do not say how long they have gone on, and of all that a wind can carry.
_PLAIN_FALLS = (*KINDS, "freezing")
_ON_THE_WIND = ("fall.", "thunder.storm", *_PLAIN_FALLS)


def describe_moment(timeline: Timeline, second: int, units: System = "metric") -> str:
    """What the party sees and feels at that second."""
    stretch = timeline.at(second)
    retold = timeline.narration.retelling([stretch], of_day=False) if timeline.narration else None
    if retold and retold.text:
        return retold.text
    voice = Voice.on(timeline.sky.seed, second // DAY, units, retold.wording if retold else 0, second % DAY // HOUR)
    return _MomentTeller(timeline, stretch, second, voice).words()


class _MomentTeller:
    """Works out what there is to say of one moment, and says as much of it as fits."""

    def __init__(self, timeline: Timeline, stretch: Stretch, second: int, voice: Voice) -> None:
        self.timeline = timeline
        self.stretch = stretch
        self.voice = voice
        self.past = timeline.hours(second // HOUR - MEMORY_H, MEMORY_H)
        sun = sun_times(timeline.calendar, second // DAY, timeline.sky.climate.latitude)
        self.ground = ground(self.past, stretch, stretch.start // HOUR)
        self.scene = scene_of(timeline, stretch, self.past, self.ground)
        self.scene.signs.update(_SIGNS_OF_TIMES.get(time_of_day(stretch, second, sun), ()))
        self.air = air_of_moment(voice, stretch, second, sun, self.scene.moon)
        self.happenings = sorted(happenings_in(timeline, voice.units, [stretch], sun), key=lambda one: -one.weight)
        if any(one.weight >= GRAVE for one in self.happenings):  # In a storm, nobody thinks of yesterday.
            self.scene.signs.difference_update(OF_YESTERDAY)
        self.own = phenomena_now(stretch)
        self.wind_is_told = False
        self.places = self._places()

    def words(self) -> str:
        """The description."""
        said = self._main_things(tersely=False)
        kept_for_sea = _SEA_LETTERS if self.stretch.hour.at_sea else 0
        if len(" ".join(said)) > _MOST_LETTERS - kept_for_sea:
            said = self._main_things(tersely=True)
        if not said:
            said = [levels_alone(self.timeline, self.voice, [self.stretch], self.air.time)]
        most = MOST_SENTENCES if self.happenings else _QUIET_SENTENCES
        for extra in filter(None, self._lesser_things(said)):
            if len(said) < most and len(" ".join([*said, extra])) <= _MOST_LETTERS:
                said.append(extra)
        if len(said) < 2 and self.air.is_bland_beside(self.happenings):
            said.append(self.air.feel_words(self.voice))
        return " ".join(said)

    def _main_things(self, tersely: bool) -> list[str]:
        """The GM's own words, then what is happening and the air, by how much each matters."""
        voice = self.voice
        self.wind_is_told = any(one.tells_wind for one in self.happenings)
        self.places = self._places()
        events = [self._reworded(one, tersely).words(voice, self._how(one)) for one in self.happenings]
        air = self.air.feel_words(voice) if tersely else self.air.words(voice, self.happenings)
        said = [*self.own, *self._veil(), *events]
        is_full = len(said) >= MOST_SENTENCES or (tersely and len(" ".join([*said, air])) > _MOST_LETTERS)
        is_wanted = not (is_full or self.air.is_bland_beside(self.happenings))
        if air and (self.air.weight >= GRAVE or is_wanted):
            lighter = [one for one in self.happenings if self._comes_after_air(one)]
            said.insert(len(said) - len(lighter), air)
        return said

    def _how(self, happening: Happening) -> str:
        """On what wind something falls, if that is still to be told. Otherwise, where it is."""
        if happening.heading.startswith("aurora."):
            return self.voice.part("where.sky")
        if not self.wind_is_told and happening.heading.startswith(_ON_THE_WIND):
            wind = details.on_the_wind(self.voice, self.stretch)
            self.wind_is_told = bool(wind)
            if wind:
                return wind
        return next(self.places)

    def _comes_after_air(self, happening: Happening) -> bool:
        """Even drizzle comes before ordinary air, since it is what one notices. A faint aurora does not."""
        is_harsh = self.air.weight > GRAVE - 1
        return happening.heading == "aurora.faint" or (is_harsh and happening.weight < self.air.weight)

    def _places(self) -> Iterator[str]:
        """Ways of saying where something is, so that each sentence has another."""
        yield self.voice.part(f"where.{self.scene.land.terrain}")
        yield self.voice.part("word.nearby")
        yield from repeat(self.voice.part("word.around"))

    def _veil(self) -> list[str]:
        """How far one can see through a phenomenon."""
        is_blind = self.stretch.is_veiled and signs.sight_is_under(self.stretch, thresholds.FOG_M)
        return [self._sight_words()] if is_blind else []

    def _sight_words(self) -> str:
        return self.voice.say("murk.veiled", sight=spoken_sight(self.stretch.hour.visibility_m, self.voice.units))

    def _reworded(self, happening: Happening, tersely: bool) -> Happening:
        """A fall in few words, or as one that has just begun or has gone on for hours. Anything else is unchanged."""
        hour = self.stretch.hour
        if not happening.heading.startswith(_PLAIN_FALLS):
            return happening
        if tersely:
            return happening._replace(heading="fall.named")
        if happening.weight >= GRAVE:
            return happening
        kind = hour.precipitation_kind
        same = self.past.kind_code[-6:] == KINDS.index(kind)
        if not same[-2:].any():
            return happening._replace(heading="fall.begun")
        grade = signs.grade(kind, hour.precipitation_mm)
        is_steady = same.all() and all(
            abs(signs.grade(kind, mm) - grade) <= 1 for mm in self.past.precipitation_mm[-6:]
        )
        return happening._replace(heading="fall.lasting") if is_steady and self.voice.turn % 3 == 0 else happening

    def _wind_over_sea(self) -> str:
        is_blowing = self.stretch.hour.wind_kph >= thresholds.STRONG_WIND_KPH  # It is not, in a cyclone's eye.
        if is_blowing and any(one.tells_wind for one in self.happenings):
            return self.voice.part("on.told")
        return "" if self.wind_is_told else details.on_the_wind(self.voice, self.stretch)

    def _lesser_things(self, said: Sequence[str]) -> Iterator[str]:
        """What is said if there is room, the most useful first. Any may be empty. `said` grows meanwhile."""
        voice = self.voice
        stretch = self.stretch
        murk = signs.murk(stretch)
        if not murk and not stretch.is_veiled and signs.sight_is_under(stretch, thresholds.POOR_SIGHT_M):
            yield self._sight_words()
        if thresholds.CYCLONE_FRINGE <= stretch.hour.cyclone < thresholds.IN_CYCLONE:
            yield voice.say("cyclone.fringe", how=next(self.places))
        if murk in _THIN_MURK:
            yield voice.say(f"murk.{murk}", how=next(self.places))
        if stretch.hour.at_sea:
            yield details.sea_words(voice, stretch, self._wind_over_sea() or voice.part("word.around"))
        # Snow lies for months, so in quiet weather it takes turns with other details.
        if self.ground != "snow" or self.happenings or voice.turn % 3 == 0:
            if underfoot := details.ground_words(voice, stretch, self.ground):
                self.scene.signs.difference_update(OF_GROUND)
            yield underfoot
        breeze = ""
        if not (self.wind_is_told or stretch.hour.at_sea):
            breeze = details.breeze_words(voice, stretch, next(self.places))
        # A small remark might jar beside the GM's own phenomenon, or an earthquake.
        is_ordinary = not self.own and not any(one.heading == "level.holds" for one in self.happenings)
        is_breezy = stretch.hour.wind_kph >= thresholds.BREEZE_KPH
        if is_breezy:
            yield breeze
        detail = details.detail_of(self.timeline, voice, self.scene, said) if is_ordinary else ""
        # A slighter wind is only mentioned for want of anything better.
        yield detail if is_breezy else detail or breeze
