"""A day in words: what matters most, in the order in which it happens, and a detail if there is room."""

from collections.abc import Mapping, Sequence, Set

from weatherwright import thresholds
from weatherwright.almanac import signs
from weatherwright.almanac.day_figures import Day
from weatherwright.almanac.ground import ground
from weatherwright.text.description import details
from weatherwright.text.description.air import air_of_day
from weatherwright.text.description.day_details import Occasion, occasions
from weatherwright.text.description.game_words import levels_alone
from weatherwright.text.description.happenings.events import happenings_in
from weatherwright.text.description.happenings.happening import GRAVE, Happening, in_telling_order
from weatherwright.text.description.happenings.snaps import darkness_in, goes_without_saying, snaps_in
from weatherwright.text.description.passages import WeighedWords
from weatherwright.text.description.phenomena import phenomena_of_day
from weatherwright.text.description.scene import OF_GROUND, OF_YESTERDAY, land_at, scene_of
from weatherwright.text.description.timing import AFTERNOON_H, sun_as_seen, timing_words
from weatherwright.text.description.voice import MOST_SENTENCES, Voice
from weatherwright.timeline import Timeline
from weatherwright.units import DAY, HOUR, System
from weatherwright.weather import Hours

# In letters: a day that is already this long gets no detail.
_LONG_ENOUGH = 190
# A day with this much rain or snow says what that does to the ground.
_MARKS_GROUND_MM = 3
# How much the other sentences matter, beside the happenings and the air.
_SEA_WEIGHT = 2.25
_GROUND_WEIGHT = 1.75
_DETAIL_WEIGHT = 0
_DARK_SKIES = ("cloudy", "overcast", "dim", None)


def describe_day(timeline: Timeline, day: Day, recent: Hours, units: System) -> list[WeighedWords]:
    """A whole day, to read out. `recent` holds its hours, and the ground's memory before them."""
    retold = timeline.narration.retelling(day.stretches, of_day=True) if timeline.narration else None
    if retold and retold.text:
        return [WeighedWords(retold.text)]
    voice = Voice.on(timeline.sky.seed, day.day, units, retold.wording if retold else 0)
    return _DayTeller(timeline, day, recent, voice).passages()


class _DayTeller:
    """Works out what there is to say of one day, and says it."""

    def __init__(self, timeline: Timeline, day: Day, recent: Hours, voice: Voice) -> None:
        self.timeline = timeline
        self.day = day
        self.recent = recent
        self.voice = voice
        self.lit = [stretch for stretch in day.stretches if stretch.hour.daylight]
        self.sun = sun_as_seen(self.lit)
        self.air = air_of_day(voice, day.stretches, self.lit, self.sun)
        if day.phenomena:  # What is overhead is for the GM's words to say.
            self.air = self.air._replace(sky=None)
        self.snaps = list(snaps_in(day, self.sun, self.air.feel))
        self.order = in_telling_order(self._worth_telling())
        self.happenings = [happening for happening, _ in self.order]
        self.tells_wind = any(one.tells_wind for one in self.happenings)

    def _worth_telling(self) -> list[Happening]:
        """The happenings that matter most, as many as there is room for."""
        found = happenings_in(self.timeline, self.voice.units, self.day.stretches, self.sun)
        found = [one for one in found if not _is_slept_through(one)]
        found += darkness_in(self.day, self.lit)
        found += [snap for snap in self.snaps if not goes_without_saying(snap)]
        # Falling weather is never left out for a fog or a breeze, since the figures beside it show an amount.
        found.sort(key=lambda one: max(one.weight, GRAVE) if signs.is_wet(one.peak) else one.weight, reverse=True)
        return found[: MOST_SENTENCES - 1 if self.air.weight >= GRAVE else MOST_SENTENCES]

    def passages(self) -> list[WeighedWords]:
        """The description."""
        own = phenomena_of_day(self.voice, self.day, self.sun)
        events, repeating = self._event_words()
        # Beside the GM's own words there is no small remark, on the ground or the moon, that might jar.
        sea = "" if own else self._sea_words()
        underfoot = "" if own else self._ground_words()
        air = self._air_words() if self._has_room_for_air(bool(own), bool(sea), bool(underfoot)) else ""
        place = self._place_of_air()
        while place < len(events) and events[place] in repeating:
            place += 1
        said = [words for words in (*events[:place], air, *events[place:], sea, underfoot) if words][:MOST_SENTENCES]
        if not (own or said):
            said = [levels_alone(self.timeline, self.voice, self.day.stretches, self.air.time)]
        # A detail might come between a sentence and the one that refers back to it.
        if not (own or repeating) and self._wants_detail(said):
            # At sea, the look of the water comes before a bird.
            daytime = sea if place == len(events) and sea in said else air
            self._add_detail(said, events, daytime, tells_ground=bool(underfoot))
        weights = {words: one.weight for words, one in zip(events, self.happenings, strict=True)}
        weights |= {air: self.air.weight, sea: _SEA_WEIGHT, underfoot: _GROUND_WEIGHT}
        return [*map(WeighedWords, own), *_weighed(said, weights, repeating)]

    def _event_words(self) -> tuple[list[str], set[str]]:
        """A sentence for each happening, and those of them that say "all the while" sooner than repeat a time."""
        said = []
        repeating = set()
        before = ""
        for happening, in_turn in self.order:
            timing = timing_words(self.voice, self.sun, happening.stretches, with_hours=in_turn)
            is_same = timing == before and in_turn
            said.append(happening.words(self.voice, self.voice.part("when.same") if is_same else timing))
            if is_same:
                repeating.add(said[-1])
            before = "" if is_same else timing
        return said, repeating

    def _has_room_for_air(self, has_own_words: bool, tells_sea: bool, tells_ground: bool) -> bool:
        if self.air.weight >= GRAVE or not self.happenings:
            return True
        if has_own_words or len(self.happenings) + tells_sea >= MOST_SENTENCES:
            return False
        is_bland = self.air.is_bland_beside(self.happenings) and not self.snaps
        return not is_bland or len(self.happenings) + tells_sea + tells_ground < 2

    def _place_of_air(self) -> int:
        """How many happenings are told before the air, which stands for the middle of the day."""
        if self._air_leads():
            return 0
        if self.air.is_outweighed(self.happenings) and not self.snaps:
            return len(self.order)  # A short word on the air would only interrupt a storm.
        if self._snaps_by_day():
            return len(self.order)  # "Otherwise" must come after all that it leaves out.
        place = 0
        for count, (one, in_turn) in enumerate(self.order, 1):
            comes_first = one.weight >= GRAVE or one in self.snaps or not in_turn
            if comes_first or one.start % DAY < AFTERNOON_H * HOUR:
                place = count
        return place

    def _air_leads(self) -> bool:
        """It does if it matters most, or if the day is well under way before anything much happens."""
        if not self.happenings:
            return True
        if self.snaps:
            return False
        gravest = max(one.weight for one in self.happenings)
        if self.air.weight >= GRAVE:
            return self.air.weight > gravest
        begins_late = min(one.start for one in self.happenings) % DAY >= 12 * HOUR
        is_over_early = max(one.end for one in self.happenings) - self.day.day * DAY <= 10 * HOUR
        return gravest < GRAVE and (begins_late or (self.air.weight > gravest and not is_over_early))

    def _air_words(self) -> str:
        if not self.snaps:
            return self.air.words(self.voice, self.happenings)
        return self.air.feel_words(self.voice, "air.otherwise" if self._snaps_by_day() else "air.by-day")

    def _snaps_by_day(self) -> bool:
        """Whether sudden cold or heat takes in the middle of the day, so that the air is only that of the rest."""
        return any(signs.between_hours(snap.stretches, 10, 16) for snap in self.snaps)

    def _sea_words(self) -> str:
        if not self.day.at_sea:
            return ""
        windy = [stretch for one in self.happenings if one.tells_wind for stretch in one.stretches]
        highest = max(windy or self.day.stretches, key=lambda stretch: stretch.hour.wave_m)
        wind = self.voice.part("on.told") if windy else details.on_the_wind(self.voice, highest)
        return details.sea_words(self.voice, highest, wind or self.voice.part("word.around"))

    def _ground_words(self) -> str:
        """What the day's fall leaves underfoot, or a glaze for as long as it lasts."""
        day = self.day
        if day.ice_mm >= thresholds.GLAZE_MM:
            last = max(day.stretches, key=lambda stretch: stretch.hour.ice_mm)
        elif (day.precipitation_mm or 0) >= _MARKS_GROUND_MM:
            last = signs.wet_ones(day.stretches)[-1]
        else:
            return ""
        state = ground(self.recent, last, last.start // HOUR)
        # Mud follows most wet days, so it takes turns with other details.
        return "" if state == "mud" and self.voice.turn % 3 else details.ground_words(self.voice, last, state)

    def _wants_detail(self, said: Sequence[str]) -> bool:
        if any(one.heading == "level.holds" for one in self.happenings):
            return False  # Birdsong may not suit an earthquake.
        return len(said) < 2 or (len(said) < MOST_SENTENCES and sum(map(len, said)) < _LONG_ENOUGH)

    def _add_detail(self, said: list[str], events: Sequence[str], daytime: str, tells_ground: bool) -> None:
        """Adds a detail in its place, where `daytime` is the sentence that one of the middle of the day follows.

        A day that would have just one sentence may have its wind instead.
        """
        for occasion in occasions(self.day, self.sun, self.happenings, self.voice.turn):
            if occasion.is_dawn and self.air.weight >= GRAVE:
                continue  # It would come before what matters most.
            detail = self._detail(occasion, said, tells_ground)
            if not detail:
                continue
            if occasion.follows:
                place = said.index(events[self.happenings.index(occasion.follows)]) + 1
            elif occasion.is_dawn:
                place = 0
            else:
                place = said.index(daytime) + 1 if daytime in said and not occasion.is_late else len(said)
            said.insert(place, detail)
            return
        if len(said) < 2 and not self.tells_wind:
            windiest = max(self.lit or self.day.stretches, key=lambda stretch: stretch.hour.wind_kph)
            where = self.voice.part(f"where.{land_at(self.timeline, windiest).terrain}")
            said.append(details.breeze_words(self.voice, windiest, where))

    def _detail(self, occasion: Occasion, said: Sequence[str], tells_ground: bool) -> str:
        """A detail that is true on that occasion, and that neither belies nor repeats the rest. There may be none."""
        stretch = occasion.stretch
        # The state of the ground is slow to work out, and no detail of the night or of the weather reads it.
        reads_ground = (occasion.is_dawn or not occasion.about) and not tells_ground
        state = ground(self.recent, stretch, stretch.start // HOUR) if reads_ground else None
        scene = scene_of(self.timeline, stretch, self.recent, state)
        scene.signs.update(occasion.added)
        scene.signs.difference_update(occasion.left_out)
        if self.snaps:
            scene.signs.difference_update(OF_YESTERDAY, ("frosty-night",))
        if tells_ground:
            scene.signs.difference_update(OF_GROUND)
        if self.tells_wind:
            scene.signs.difference_update(("wind-dropped", "breezy", "still"))
        elif not self.day.at_sea:  # Flying twigs would come from nowhere.
            scene.signs.discard("windy")
        if self.air.sky in _DARK_SKIES:
            scene.signs.discard("sunny")
        return details.detail_of(self.timeline, self.voice, scene, said, occasion.about, occasion.opening)


def _weighed(said: Sequence[str], weights: Mapping[str, float], repeating: Set[str]) -> list[WeighedWords]:
    """Sentences as passages. One that is `repeating` the time of the passage before it joins that passage."""
    passages: list[WeighedWords] = []
    for words in said:
        weight = weights.get(words, _DETAIL_WEIGHT)
        if words in repeating:
            earlier = passages.pop()
            passages.append(WeighedWords(f"{earlier.words} {words}", max(earlier.weight, weight)))
        else:
            passages.append(WeighedWords(words, weight))
    return passages


def _is_slept_through(happening: Happening) -> bool:
    """Whether it is a few drops or a glimmer in the small hours, and not of the GM's or a table's making."""
    if not happening.is_slight or happening.peak.pinned or happening.peak.unknown:
        return False
    return happening.is_over_before_waking and signs.water_mm(happening.stretches) < thresholds.TRACE_MM
