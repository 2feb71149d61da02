"""A journey laid out: the ground at each kilometre, and the spots at which its weather is read."""

from collections import defaultdict
from fractions import Fraction
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from weatherwright.campaign.compiled import blended_climate, stored_climate
from weatherwright.campaign.game import Game
from weatherwright.campaign.mapped import mapped_climate, terrain_facts
from weatherwright.campaign.model import WAYSIDE, Bend, Journey, Manner, Place
from weatherwright.data import to_compact_bytes
from weatherwright.rules import Pack
from weatherwright.sky import Climate
from weatherwright.travel.lands import terrain_suiting
from weatherwright.travel.route import Position, Route

# Each spot has a sky to work out. The smallest weather is 150 km across, so spots this close together miss little.
_SPOTS_APART_KM = 20
# At sea there is no lie of the land to miss.
_SPOTS_APART_AFLOAT_KM = 40
# Each climate takes time to fit, so one shades into the next in this many steps.
_CLIMATE_STEPS = 8
_STEP_KM = Fraction(1, 1_000)


class Ground(NamedTuple):
    """What is underfoot, from some kilometre of a course on."""

    from_km: Fraction
    terrain: str
    road: bool


class Country(NamedTuple):
    """Some terrains, from the one that takes up most of a way, and the share of that way which is road."""

    terrains: list[str]
    road_share: float


def position_of(place: Place) -> Position:
    """Where a place lies."""
    return Position(place.east_km, place.north_km)


def _climate_of(place: Place) -> Climate:
    return stored_climate(to_compact_bytes(place.climate))


def terrain_of(place: Place) -> str:
    """A place's terrain: as the GM or the map gave it, or else what suits its climate."""
    return place.terrain or str(place.facts.get("terrain", "")) or terrain_suiting(_climate_of(place))


def means_and_pace(pack: Pack, manner: Manner) -> tuple[str, str]:
    """How a party goes. What is unsaid, or left over from other rules, is the game's usual."""
    travel = pack.travel
    pace = manner.pace or ""
    return travel.means_named(manner.by).name, pace if pace in travel.paces else travel.usual_pace


class Course:
    """A journey from its origin through each of its `stops`, by its ways over the map or else in straight lines.

    A terrain or a road that the GM has named for the journey holds all the way.
    """

    def __init__(self, game: Game, journey: Journey) -> None:
        self._game = game
        self._journey = journey
        self.stops = [game.places[stop] if isinstance(stop, int) else stop for stop in journey.stops]
        self.means = game.pack.travel.means_named(journey.manner.by)
        unmapped_way = _way_by_sea if self.means.vessel else _straight_way
        ways = journey.ways or [unmapped_way(start, end) for start, end in pairwise(self.stops)]
        bends = [bend for way in ways for bend in way]
        self.route = Route([*(Position(bend.east_km, bend.north_km) for bend in bends), position_of(self.destination)])
        self._stages = self.route.stages(list(accumulate(map(len, ways), initial=0)))
        self._stops_km = self._stages.marks_km
        manner = replace(journey.manner, road=False) if self.means.vessel else journey.manner
        self._grounds = [
            Ground(km, manner.terrain or bend.terrain, bend.road if manner.road is None else manner.road)
            for km, bend in zip(self.route.marks_km, bends, strict=False)
        ]
        self._steps = [self._steps_in(stage) for stage in range(len(ways))]
        self._spots: dict[tuple[int, int, bool, str | None], Place] = {}

    def _steps_in(self, stage: int) -> int:
        """Into how many equal parts the spots cut the way from one stop to the next."""
        start, end = self.stops[stage : stage + 2]
        length_km = self._stops_km[stage + 1] - self._stops_km[stage]
        apart_km = _SPOTS_APART_AFLOAT_KM if self.means.vessel else _SPOTS_APART_KM
        return max(ceil(length_km / apart_km), 1 if start.climate == end.climate else _CLIMATE_STEPS)

    @property
    def destination(self) -> Place:
        """The last stop."""
        return self.stops[-1]

    @property
    def wayside_name(self) -> str:
        """What to call any point on the way."""
        return f"On the way to {self.destination.name}" if self.destination.proper_name else "On the way"

    @property
    def means_and_pace(self) -> tuple[str, str]:
        """How the party goes."""
        return means_and_pace(self._game.pack, self._journey.manner)

    def country_after(self, km: Fraction) -> Country:
        """What it crosses from some distance on."""
        terrains_km: dict[str, Fraction] = defaultdict(Fraction)
        road_km = Fraction(0)
        for ground, end_km in zip(self._grounds, self.route.marks_km[1:], strict=True):
            if end_km > km:
                ahead_km = end_km - max(ground.from_km, km)
                terrains_km[ground.terrain] += ahead_km
                road_km += ahead_km if ground.road else 0
        terrains = sorted(terrains_km, key=terrains_km.__getitem__, reverse=True)
        return Country(terrains, float(road_km / (sum(terrains_km.values()) or 1)))

    def ground(self, km: Fraction) -> Ground:
        """What is underfoot at a distance from the origin."""
        return self._grounds[self.route.segment_at(km)]

    def heading_deg(self, km: Fraction) -> float:
        """The direction in which it leads at a distance from the origin, clockwise from north."""
        segment = self.route.segment_at(km)
        return self.route.points[segment].heading_to(self.route.points[segment + 1])

    def hex_entered(self, from_km: Fraction, to_km: Fraction) -> str | None:
        """The number of the hex that the way enters between two distances, if the map has hexes and it enters one."""
        entered = self._hex_at(to_km)
        return entered if entered != self._hex_at(from_km) else None

    def _hex_at(self, km: Fraction) -> str | None:
        grid = self._game.world.hexes if self._game.world else None
        # A stride often ends on a hex's very side, so the hex is that of a step before.
        return grid.name_at(self.route.position(max(km - _STEP_KM, Fraction(0)))) if grid else None

    def next_change_km(self, km: Fraction) -> Fraction:
        """The next stop, bend or change of ground after a distance from the origin."""
        return self.route.marks_km[self.route.segment_at(km) + 1]

    def stops_at(self, km: Fraction) -> list[Place]:
        """The stops, other than the origin, that lie exactly this far along."""
        return [stop for stop, mark in zip(self.stops[1:], self._stops_km[1:], strict=True) if mark == km]

    def stops_after(self, km: Fraction) -> list[Place]:
        """The stops still to be reached, which always include the destination."""
        ahead = [stop for stop, mark in zip(self.stops, self._stops_km, strict=True) if mark > km]
        return ahead or [self.destination]

    def spot(self, km: Fraction) -> Place:
        """The nearest of the points, evenly spaced between two stops, at which the weather is read."""
        stage, along = self._stages.locate(km)
        step = round(along * self._steps[stage])
        terrain = self.ground(km).terrain
        at_sea = terrain == "sea"
        heeded = terrain if self._game.pack.reading.heeds_terrain else None
        key = (stage, step, at_sea, heeded)
        if key not in self._spots:
            start, end = self.stops[stage : stage + 2]
            start_km, end_km = self._stops_km[stage : stage + 2]
            share = Fraction(step, self._steps[stage])
            position = self.route.position(start_km + share * (end_km - start_km))
            spot = self._spot_between(start, end, float(share), position)
            # The nearest spot may lie across the shore, but the weather is that of the side that the party is on.
            if spot.at_sea != at_sea:
                spot = self.on_the_ground(spot, km)
            self._spots[key] = self._with_terrain(spot, heeded) if heeded else spot
        return self._spots[key]

    def on_the_ground(self, spot: Place, km: Fraction) -> Place:
        """A point on the way, with the terrain, and any hex, that the course has at this distance."""
        if km < self.route.length_km and (number := self._hex_at(km)):
            spot = replace(spot, name=f"{self.wayside_name}, in hex {number}", is_hex=False)
        return self._with_terrain(spot, self.ground(km).terrain)

    def _with_terrain(self, spot: Place, terrain: str) -> Place:
        return replace(spot, terrain=terrain, facts=spot.facts | terrain_facts(self._game.pack, terrain))

    def _spot_between(self, start: Place, end: Place, share: float, position: Position) -> Place:
        nearer = start if share < 0.5 else end
        climate = nearer.climate
        climate_share = round(share * _CLIMATE_STEPS) / _CLIMATE_STEPS
        # Most games' own tables know nothing of climates.
        if 0 < share < 1 and (not self._game.setup.rolled or self._game.pack.reading.weather_by_climate):
            if self._game.world:
                climate = mapped_climate(self._game.world, *position)
            elif start.climate != end.climate and 0 < climate_share < 1:
                climate = blended_climate(_climate_of(start), _climate_of(end), climate_share)
        return Place(WAYSIDE, self.wayside_name, climate, *position, dict(nearer.facts))


def _way_by_sea(start: Place, end: Place) -> list[Bend]:
    """With no map, there is sea under a vessel all the way."""
    return [Bend(*position_of(start), "sea", False)]


def _straight_way(start: Place, end: Place) -> list[Bend]:
    """With no map, each half of the way has the terrain of the nearer place."""
    first, second = country_around(start), country_around(end)
    way = [Bend(*position_of(start), first, False)]
    if second != first:
        way.append(Bend(*position_of(start).toward(position_of(end), 0.5), second, False))
    return way


def country_around(place: Place) -> str:
    """The terrain outside a place. A town's ends at its walls."""
    terrain = terrain_of(place)
    return terrain_suiting(_climate_of(place)) if terrain == "town" else terrain
