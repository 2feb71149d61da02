"""The party's progress along a journey, as some time passes or is only supposed to."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, cos, radians
from typing import NamedTuple

from msgspec.structs import replace

from weatherwright.almanac.ground import MEMORY_H, ground
from weatherwright.campaign.game import Game
from weatherwright.campaign.journeys.course import Course, terrain_of
from weatherwright.campaign.journeys.days_march import DaysMarch
from weatherwright.campaign.mapped import terrain_facts
from weatherwright.campaign.model import WAYSIDE, Journey, Place
from weatherwright.campaign.records.journeys import Hindrance, Holdup
from weatherwright.rules import NEVER, Facts, Speed, Standing, Way
from weatherwright.timeline import Stretch, Timeline
from weatherwright.travel.route import to_the_millimetre
from weatherwright.units import DAY, HOUR
from weatherwright.weather import Hours

# A party that makes no headway for this long is stuck, and the GM must think again.
STUCK_AFTER_S = 14 * DAY
# The middle of Beaufort's force 4, which a vessel has when a rolled table says nothing of the wind.
_MODERATE_BREEZE_KPH = 24
# About as long as a party on foot takes to pass a spot.
_LOOK_BACK_SERVES_H = 8


class Going(NamedTuple):
    """How fast the party goes when it means to travel, and why no faster. With a `holdup`, it stays in camp."""

    kph: Fraction = Fraction(0)  # below 0 for a vessel that is driven back
    hindrances: tuple[Hindrance, ...] = ()
    holdup: Holdup | None = None
    tiring: Fraction = Fraction(1)  # the seconds of a day's march that each one counts as
    for_s: int = NEVER  # until the day's march is done
    afloat: bool = False


_STANDING = Going()
_NO_WAY = Fraction(0)


class Traveller:
    """Follows a journey from the second `start`, and changes nothing in the game.

    `place` is where the party's weather is read. It moves on each hour, so that the same hours are read at the same
    spots however the journey is cut into stages.
    """

    def __init__(self, game: Game, journey: Journey, start: int) -> None:
        self.journey = journey
        self.course = Course(game, journey)
        self.km = min(Fraction(journey.done_km), self.course.route.length_km)
        self.place = game.here
        self.arrived = False
        self._spot = self.course.spot(self.km) if self.km else self.place  # the nearest
        self._ground = self.course.ground(self.km)
        self._game = game
        self._speed_reads = game.pack.travel.reads
        self._now = start
        self._last_moved = start
        self._going = _STANDING
        self._recent: dict[Timeline, Hours] = {}  # only that of the last timeline
        self.days_march = DaysMarch(game)
        if start > game.now:
            self.days_march.wake()

    @property
    def remaining_km(self) -> Fraction:
        """How far there is still to go."""
        return self.course.route.length_km - self.km

    @property
    def stuck(self) -> bool:
        """Whether the party has long made no headway."""
        return self._now - self._last_moved >= STUCK_AFTER_S

    @property
    def in_port(self) -> bool:
        """Whether the party has yet to leave the land from which it set out."""
        return not self.km and terrain_of(self.course.stops[0]) != "sea"

    @property
    def has_landed(self) -> bool:
        """Whether a voyage has ended on land."""
        return self.arrived and self.course.means.vessel and terrain_of(self.place) != "sea"

    @property
    def ground_facts(self) -> Facts:
        """What the pack's own rules know of the ground here."""
        return {} if self.arrived else terrain_facts(self._game.pack, self._ground.terrain)

    def settle(self) -> None:
        """Arrives, if the party has got there; or else, on the hour, takes up the weather of where it has got to."""
        if self.km == self.course.route.length_km:
            self.arrived = True
            self.place = self.course.destination
        elif self._now % HOUR == 0 or self._has_crossed_shore():
            self.place = self._spot

    def _has_crossed_shore(self) -> bool:
        return self.place.id == WAYSIDE and self.place.at_sea != self._spot.at_sea

    def steady_until(self) -> int:
        """The next second at which `place` could change, if the party stands still."""
        if self.arrived or self.place is self._spot:
            return NEVER
        return self._now - self._now % HOUR + HOUR

    def way(self, timeline: Timeline, stretch: Stretch) -> Way:
        """How the party is going, and over what."""
        by, pace = self.course.means_and_pace
        _, terrain, road = self._ground
        hour = self._now // HOUR
        underfoot = ground(self.look_back(timeline), stretch, hour)
        return Way(by, pace, terrain, road, mud=underfoot in ("mud", "flooded"), ice=underfoot == "ice")

    def look_back(self, timeline: Timeline) -> Hours:
        """The weather of the days that made the ground what it is. It runs on a little, to serve the next hours too."""
        first = self._now // HOUR - MEMORY_H
        if timeline in self._recent and first - self._recent[timeline].start <= _LOOK_BACK_SERVES_H:
            return self._recent[timeline]
        self._recent = {timeline: timeline.hours(first, MEMORY_H + _LOOK_BACK_SERVES_H)}
        return self._recent[timeline]

    def going(
        self, party: Sequence[tuple[str, Standing]], timeline: Timeline, stretch: Stretch, pressed: bool
    ) -> Going:
        """The going of the slowest of those who are with the party, by name. The dead set no pace.

        A party that is `pressed` marches for as long as the GM says, however tiring the road.
        """
        self.days_march.reach(self._now)
        allowed_s = self.days_march.allowed_s(self._now)
        if allowed_s <= 0:
            return Going(holdup=Holdup("day-done"))
        on_their_feet = [standing for _, standing in party if not standing.out]
        down = tuple(name for name, standing in party if standing.out and not standing.dead)
        if not on_their_feet or (down and not self.journey.manner.carried):
            return Going(holdup=Holdup("down", down))
        pack = self._game.pack
        way = self.way(timeline, stretch)
        # Those who are alike in all that a speed reads need only one ruling.
        kinds: dict[tuple[object, ...], Facts] = {}
        for standing in on_their_feet:
            kinds.setdefault(tuple(map(standing.given.get, self._speed_reads)), standing.given)
        # Hours with the same levels share a standing, which may hold the numbers of another.
        envs = [pack.env(self._at_this_hour(given), stretch.hour, stretch.levels) for given in kinds.values()]
        if self.journey.manner.sit_out and pack.travel.is_bad_weather(envs[0], way):
            return Going(holdup=Holdup("weather"))
        speeds = [pack.travel.speed(env, way) for env in envs]
        tiring = Fraction(max(speed.tiring for speed in speeds))
        sensible_s = NEVER if pressed else self.days_march.sensible_s(tiring)
        if sensible_s <= 0:
            return Going(holdup=Holdup("tired"))
        slowest = min(speeds, key=lambda speed: speed.kph)
        for_s = min(allowed_s, sensible_s)
        return Going(to_the_millimetre(slowest.kph), _hindrances(slowest), tiring=tiring, for_s=for_s)

    def sailing(self, vessel: Standing, stretch: Stretch) -> Going:
        """The going of a vessel, which its crew keep under way whatever the party does."""
        if self.journey.manner.anchored:
            return Going(holdup=Holdup("anchored"), afloat=True)
        if vessel.out:
            return Going(holdup=Holdup("disabled"), afloat=True)
        pack = self._game.pack
        hour = stretch.hour
        if "wind_kph" in stretch.unknown:
            hour = hour._replace(wind_kph=_MODERATE_BREEZE_KPH)
        way = Way(*self.course.means_and_pace, self._ground.terrain, road=False)
        if "wind_from_deg" not in stretch.unknown:
            turn_deg = hour.wind_from_deg - self.course.heading_deg(self.km)
            way = way._replace(off_wind_deg=round(abs((turn_deg + 180) % 360 - 180), 3))
        env = pack.env(self._at_this_hour(vessel.given), hour, stretch.levels)
        speed = pack.travel.vessel_speed(env, way)
        # There is no sitting out a storm that carries the vessel off.
        if self.journey.manner.sit_out and not speed.drift_kph and pack.travel.is_bad_weather(env, way):
            return Going(holdup=Holdup("weather"), afloat=True)
        drift_ahead_kph = -speed.drift_kph * cos(radians(way.off_wind_deg))
        return Going(to_the_millimetre(speed.kph + drift_ahead_kph), _hindrances(speed), afloat=True)

    def _at_this_hour(self, given: Facts) -> Facts:
        return {"hour": self._now % DAY // HOUR, **given} if "hour" in self._speed_reads else given

    def go(self, going: Going) -> int:
        """Goes so from now on, and gives the second up to which that can hold."""
        self._going = going
        next_hour = self._now - self._now % HOUR + HOUR
        if going.kph <= 0:
            return next_hour
        to_change_km = self.course.next_change_km(self.km) - self.km
        # At a walk the next change is most often hours off, and exact division is slow.
        to_change_s = HOUR if to_change_km > going.kph else ceil(to_change_km * HOUR / going.kph)
        return min(next_hour, self._now + to_change_s, self._now + going.for_s)

    def halt(self) -> None:
        """Stands still from now on."""
        self._going = _STANDING

    def move_to(self, second: int) -> Fraction:
        """Goes on at the speed that was set, and gives the distance covered."""
        seconds = second - self._now
        self._now = second
        if not (self._going.kph and seconds):
            return _NO_WAY
        km = self.km + self._going.kph * Fraction(seconds, HOUR)
        km = min(km, self.course.next_change_km(self.km))
        km = max(km, self._ground.from_km)  # No vessel drifts back round a headland.
        covered_km = km - self.km
        self.km = km
        self._spot = self.course.spot(self.km)
        self._ground = self.course.ground(self.km)
        if not self._going.afloat:
            self.days_march.add(seconds, self._going.tiring)
        if covered_km > 0:
            self._last_moved = second
        return covered_km

    def journey_so_far(self) -> Journey | None:
        """The journey as it now stands, to be stored. None once it is over."""
        return None if self.arrived else replace(self.journey, done_km=str(self.km))

    def place_to_store(self) -> Place:
        """Where the party is, with the ground there."""
        return self.course.on_the_ground(self.place, self.km) if self.place.id == WAYSIDE else self.place


def _hindrances(speed: Speed) -> tuple[Hindrance, ...]:
    return tuple(Hindrance(slowing.label, slowing.says, round(share, 4)) for slowing, share in speed.reasons)
