"""How fast someone crosses each terrain, and so what a kilometre of it costs a route."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from weatherwright.world.raster import Floats
from weatherwright.world.world import SEA, TERRAINS

# A stretch at this cost is dearer than the longest way round it.
IMPASSABLE = 1e18
# Judged: nobody leaves a road to save less than this.
_ROAD_PREFERENCE = 1.02
# Ground that stops a traveller is avoided, but a way may have to begin or end in it.
_LEAST_SHARE = 1e-3


class Rates(NamedTuple):
    """Speeds by terrain, as shares of the best. A terrain that is left out allows the whole speed."""

    off_road: Mapping[str, float]
    on_road: Mapping[str, float]

    def costs_off_road(self) -> Floats:
        """By terrain code, the kilometres at the best speed that take as long as one across country."""
        costs = _costs(self.off_road) * _ROAD_PREFERENCE
        costs[SEA] = IMPASSABLE
        return costs

    def costs_on_road(self) -> Floats:
        """The same for a kilometre of road."""
        return _costs(self.on_road)


COMMON_RATES = Rates(
    off_road={"forest": 3 / 4, "hills": 3 / 4, "desert": 3 / 4, "arctic": 3 / 4, "swamp": 1 / 2, "mountains": 1 / 2},
    on_road={},
)


def rates_of(speed: Callable[[str, bool], float]) -> Rates:
    """The rates of one whose `speed` is known, given a terrain and whether there is a road.

    Rough country is never taken to be easier than at the common rates, so that a party keeps to the roads even in a
    game that gives it nothing for doing so.
    """
    on_road = {terrain: speed(terrain, True) for terrain in TERRAINS if terrain != "sea"}
    best = max(on_road.values())
    if not best:
        return COMMON_RATES
    off_road = {
        terrain: min(speed(terrain, False), by_road * COMMON_RATES.off_road.get(terrain, 1)) / best
        for terrain, by_road in on_road.items()
    }
    return Rates(off_road, {terrain: by_road / best for terrain, by_road in on_road.items()})


def _costs(shares: Mapping[str, float]) -> Floats:
    return np.array([1 / max(shares.get(terrain, 1), _LEAST_SHARE) for terrain in TERRAINS])
