"""Ways over the water: the shortest from port to port, and how far a heading leads before it meets the coast."""

from functools import lru_cache
from itertools import groupby, pairwise
from math import dist

import numpy as np
from msgspec.structs import replace

from weatherwright.world.graph import cheapest_path
from weatherwright.world.raster import Floats, Indices, Mask, Point, grown, lengths
from weatherwright.world.rates import IMPASSABLE
from weatherwright.world.routing import Waypoint, cell_links, straightened, waypoints
from weatherwright.world.towns import Town
from weatherwright.world.world import SEA, World, checked_point

# Judged: a coast is known only to the cell, so a point this many cells from the water is on the shore.
_SHORE_CELLS = 1.0
# Judged: a way out of harbour may cross this many cells of what the map shows as land.
_HARBOUR_CELLS = 3.0
# Judged: what a kilometre costs close inshore, and where only one of the map's sea lanes says that there is a channel.
_INSHORE_COST = 1.1
_CHANNEL_COST = 20.0
# How far up the beach a landfall is, so that it is on the land.
_BEACH_KM = 0.01


def is_on_the_water(world: World, point: Point) -> bool:
    """Whether a vessel can reach a point: it is afloat, on the shore, or in a port."""
    return len(_moorings(world, point)) > 0


def nearest_port(world: World, point: Point) -> Town | None:
    """The nearest town that a vessel can reach. Those that the map calls ports come first."""
    towns = sorted(world.towns, key=lambda town: (not town.port, dist(point, (town.east_km, town.north_km))))
    return next((town for town in towns if is_on_the_water(world, (town.east_km, town.north_km))), None)


def find_passage(world: World, start: Point, end: Point) -> list[Waypoint] | None:
    """The shortest way by water, round the land. None if no water joins the two points."""
    cost_per_km = _cost_per_km(world)
    cell_count = cost_per_km.size
    # The nodes are the cells, then the start and the end.
    points = np.concatenate([world.raster.centres(np.arange(cell_count)), [start, end]])
    links = cell_links(world.raster, cost_per_km)
    pairs = [group.pairs for group in links]
    costs = [group.costs for group in links]
    for node, point in enumerate((start, end), start=cell_count):
        cells = _moorings(world, point)
        pairs.append(np.stack([np.full(len(cells), node), cells], axis=1))
        costs.append(lengths(points[cells] - point) * _CHANNEL_COST)
    all_costs = np.concatenate(costs)
    path = cheapest_path(np.concatenate(pairs), all_costs, cell_count, cell_count + 1, stride=4 * world.cell_km)
    if path is None:
        return None
    nodes, used = path
    no_roads = np.zeros(len(used), dtype=bool)
    turns = straightened(world.raster, cost_per_km, points[nodes], no_roads, all_costs[used])
    return _with_harbours_as_sea(world, waypoints(world, *turns))


def landfall(world: World, start: Point, end: Point) -> Point | None:
    """Where a straight course meets the coast, if it does. That is `start` if the course never gains the water."""
    pieces = world.raster.cut(np.array([checked_point(*start)]), np.array([checked_point(*end)]))
    is_water = world.terrain_codes.flat[pieces.cell] == SEA
    if not is_water.any():
        return start
    first_water = int(is_water.argmax())
    # A course may leave the harbour at a slant.
    if dist(start, pieces.start[first_water]) > _HARBOUR_CELLS * world.cell_km:
        return start
    if is_water[first_water:].all():
        return None
    shore = pieces.start[first_water + int(is_water[first_water:].argmin())]
    east_km, north_km = (shore + np.subtract(end, start) * _BEACH_KM / dist(start, end)).tolist()
    return east_km, north_km


def _moorings(world: World, point: Point) -> Indices:
    """The cells from which a vessel reaches a point. There are none if it is inland."""
    raster = world.raster
    own = raster.cells_at(np.array([checked_point(*point)]))
    if world.terrain_codes.flat[own[0]] == SEA:
        return own
    water = np.flatnonzero((world.terrain_codes == SEA) & grown(world.terrain_codes != SEA))
    to_edge_km = _to_edges_km(world, water, point)
    shore_km = _SHORE_CELLS * raster.cell_km
    moorings: Indices = water[to_edge_km <= shore_km]
    lanes = _under_sea_lanes(world)
    if lanes.flat[own[0]]:
        return np.append(moorings, own)
    if len(water) and _is_in_a_port(world, point):
        # A river's lane may begin just outside its port, and the nearest open water may be only a lake.
        rivers = np.flatnonzero(lanes & (world.terrain_codes != SEA))
        moorings = np.append(moorings, rivers[_to_edges_km(world, rivers, point) <= shore_km])
        if not len(moorings):
            return water[[to_edge_km.argmin()]]  # It must lie up a river that the map does not show.
    return moorings


def _to_edges_km(world: World, cells: Indices, point: Point) -> Floats:
    """How far a point is from the nearest edge of each of some cells."""
    return lengths(np.maximum(np.abs(world.raster.centres(cells) - point) - world.cell_km / 2, 0))


def _is_in_a_port(world: World, point: Point) -> bool:
    town = world.nearest_town(*point)
    return town is not None and town.port and dist(point, (town.east_km, town.north_km)) <= town.radius_km


def _with_harbours_as_sea(world: World, way: list[Waypoint]) -> list[Waypoint]:
    """A short stretch over land is a harbour or a strait. A longer one is a river, with the terrain of its banks."""
    marked = []
    for _, run in groupby(pairwise(way), key=lambda ends: ends[0].terrain == "sea"):
        stretches = list(run)
        run_km = sum(dist((one.east_km, one.north_km), (other.east_km, other.north_km)) for one, other in stretches)
        is_short = run_km <= _HARBOUR_CELLS * world.cell_km
        marked += [replace(start, terrain="sea") if is_short else start for start, _ in stretches]
    return [*marked, replace(way[-1], terrain=marked[-1].terrain)]


def _cost_per_km(world: World) -> Floats:
    """What it costs to sail a kilometre in each cell."""
    land = world.terrain_codes != SEA
    cost_per_km = np.where(grown(land), _INSHORE_COST, 1.0)
    cost_per_km[land] = IMPASSABLE
    cost_per_km[land & _under_sea_lanes(world)] = _CHANNEL_COST
    return cost_per_km


@lru_cache(maxsize=2)
def _under_sea_lanes(world: World) -> Mask:
    """The cells that the map's own sea lanes cross. They keep open the straits and rivers too narrow to show."""
    lanes = [road.points for road in world.roads if road.kind == "sea"]
    starts = np.array([point for points in lanes for point in points[:-1]]).reshape(-1, 2)
    ends = np.array([point for points in lanes for point in points[1:]]).reshape(-1, 2)
    crossed = np.zeros(world.terrain_codes.shape, dtype=bool)
    crossed.flat[world.raster.cut(starts, ends).cell] = True
    return _joined_at_corners(crossed)


def _joined_at_corners(cells: Mask) -> Mask:
    """Where two cells touch only at a corner, adds one beside both, since no way can squeeze through a corner."""
    south_west, south_east = cells[:-1, :-1], cells[:-1, 1:]
    north_west, north_east = cells[1:, :-1], cells[1:, 1:]
    joined = cells.copy()
    joined[:-1, 1:] |= south_west & north_east & ~north_west
    joined[:-1, :-1] |= south_east & north_west & ~north_east
    return joined
