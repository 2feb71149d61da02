"""The way from one point of a world to another: the quickest by land, or a straight line.

The search joins the middles of neighbouring land cells, the roads, and the two ends. Its zigzags across country are
then pulled straight. A cost is the kilometres at the best speed that would take as long.
"""

from dataclasses import dataclass

import numpy as np
from msgspec import Struct

from weatherwright.errors import WeatherwrightError
from weatherwright.world.graph import cheapest_path
from weatherwright.world.hex_ways import way_by_hexes
from weatherwright.world.hexes import HexGrid
from weatherwright.world.raster import Floats, Indices, Mask, Point, Raster, lengths
from weatherwright.world.rates import COMMON_RATES, IMPASSABLE, Rates
from weatherwright.world.shores import water_in_the_way
from weatherwright.world.world import SEA, TERRAINS, World, checked_point, land_road_lines

# A point this near to a road is on it.
_VERGE_KM = 0.05
# Enough to move a point off the edge or the corner of a cell.
_NUDGE_KM = np.array([1e-6, 0.4e-6])
# How many points of a way one straight line may replace.
_LOOKAHEAD = 48
_WATER_BETWEEN = "There is no way there by land: water lies between."


class Waypoint(Struct, frozen=True):
    """A point on a way. `terrain` and `road` describe the stretch to the next; the last repeats the one before."""

    east_km: float
    north_km: float
    terrain: str
    road: bool


@dataclass(frozen=True)
class Links:
    """Pairs of nodes that are joined, what each crossing costs, and whether they are roads."""

    pairs: Indices
    costs: Floats
    road: bool = False


@dataclass(frozen=True)
class _RoadPieces:
    """The roads, cut so that each piece lies in one cell. `ends` holds each piece's two places in `points`."""

    points: Floats
    ends: Indices
    cells: Indices


def find_way(world: World, start: Point, end: Point, rates: Rates = COMMON_RATES) -> list[Waypoint]:
    """The quickest way by land at some rates, by road and across country. It never crosses a sea or a lake."""
    off_road = rates.costs_off_road()
    if world.hexes:
        return _way_through_hexes(world, world.hexes, start, end, off_road)
    start_cell = _land_cell(world, start, "start")
    end_cell = _land_cell(world, end, "end")
    # The nodes are the cells, then the roads' points, then the start and the end.
    cell_count = world.terrain_codes.size
    roads = _road_pieces(world)
    points = np.concatenate([world.raster.centres(np.arange(cell_count)), roads.points, [start, end]])
    road_nodes = roads.ends + cell_count
    start_node = len(points) - 2
    end_node = len(points) - 1

    def within(cells: Indices | int, pairs: Indices, road: bool = False) -> Links:
        by_terrain = rates.costs_on_road() if road else off_road
        km = lengths(points[pairs[:, 0]] - points[pairs[:, 1]])
        return Links(pairs, km * by_terrain[world.terrain_codes.flat[cells]], road)

    cost_per_km = off_road[world.terrain_codes]
    links = [*cell_links(world.raster, cost_per_km), within(roads.cells, road_nodes, road=True)]
    links += [within(roads.cells, np.stack([roads.cells, nodes], axis=1)) for nodes in road_nodes.T]
    under_start = _passing(roads, start)
    under_end = _passing(roads, end)
    for node, cell, under in ((start_node, start_cell, under_start), (end_node, end_cell, under_end)):
        links.append(within(cell, _spokes(node, road_nodes[under]), road=True))
        links.append(within(cell, _spokes(node, np.append(road_nodes[roads.cells == cell], cell))))
    if (under_start & under_end).any():
        links.append(within(start_cell, np.array([[start_node, end_node]]), road=True))

    costs = np.concatenate([group.costs for group in links])
    pairs = np.concatenate([group.pairs for group in links])
    path = cheapest_path(pairs, costs, start_node, end_node, stride=2 * world.cell_km)
    if path is None:
        raise water_in_the_way(_WATER_BETWEEN)
    nodes, used = path
    on_road = np.concatenate([np.full(len(group.costs), group.road) for group in links])[used]
    return waypoints(world, *straightened(world.raster, cost_per_km, points[nodes], on_road, costs[used]))


def _way_through_hexes(world: World, grid: HexGrid, start: Point, end: Point, costs: Floats) -> list[Waypoint]:
    """The quickest way by land from hex to hex. The ground changes only at their sides."""
    for point, which in ((start, "start"), (end, "end")):
        middle = np.clip(grid.middle_near(point), 0, (world.width_km, world.height_km))
        _land_cell(world, tuple(middle.tolist()) if world.contains(*point) else point, which)
    points = way_by_hexes(world, grid, start, end, np.where(costs < IMPASSABLE, costs, np.inf))
    if points is None:
        raise water_in_the_way(_WATER_BETWEEN)
    halfway = [*((points[:-1] + points[1:]) / 2), points[-1]]
    terrains = [world.terrain_at(*point) for point in halfway]
    return [
        Waypoint(east, north, terrain, False) for (east, north), terrain in zip(points.tolist(), terrains, strict=True)
    ]


def straight_way(world: World, start: Point, end: Point) -> list[Waypoint]:
    """The straight line, with a waypoint wherever the terrain under it changes. Over water the terrain is "sea"."""
    return waypoints(world, np.array([checked_point(*start), checked_point(*end)]), np.array([False]))


def _land_cell(world: World, point: Point, which: str) -> int:
    """The cell at one end of a way. A point on the very shore is on land."""
    if not world.contains(*checked_point(*point)):
        raise WeatherwrightError(f"The journey would {which} off the map. Choose a point on it, or go on a heading.")
    nudges = np.array([(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]) * _NUDGE_KM
    for cell in world.raster.cells_at(nudges + point).tolist():
        if world.terrain_codes.flat[cell] != SEA:
            return int(cell)
    raise water_in_the_way(f"There is no way by land: the journey would {which} on the water.")


def cell_links(raster: Raster, cost_per_km: Floats) -> list[Links]:
    """The steps between neighbouring cells that can be crossed. A diagonal one needs such cells on both sides of it."""
    is_open = cost_per_km < IMPASSABLE
    cells = np.arange(is_open.size).reshape(is_open.shape)
    cost_per_km = cost_per_km.ravel()
    squares = is_open[:-1, :-1] & is_open[:-1, 1:] & is_open[1:, :-1] & is_open[1:, 1:]
    row = raster.columns
    # The cells that each kind of step leaves, what it adds to a cell's number, and its length in cells.
    steps = (
        (cells[:, :-1][is_open[:, :-1] & is_open[:, 1:]], 1, 1),
        (cells[:-1][is_open[:-1] & is_open[1:]], row, 1),
        (cells[:-1, :-1][squares], row + 1, 2**0.5),
        (cells[:-1, 1:][squares], row - 1, 2**0.5),
    )
    links = []
    for left, offset, length in steps:
        costs = (cost_per_km[left] + cost_per_km[left + offset]) / 2 * length * raster.cell_km
        links.append(Links(np.stack([left, left + offset], axis=1), costs))
    return links


def _road_pieces(world: World) -> _RoadPieces:
    """The world's roads and trails. Those that share a point meet there."""
    starts, ends = land_road_lines(world.roads)
    pieces = world.raster.cut(starts, ends)
    is_last = np.diff(pieces.line, append=-1) != 0
    piece_ends = np.where(is_last[:, None], ends[pieces.line], np.roll(pieces.start, -1, axis=0))
    both = np.stack([pieces.start, piece_ends], axis=1)
    # As complex numbers, points are quick to tell apart.
    distinct, places = np.unique((both[..., 0] + 1j * both[..., 1]).ravel(), return_inverse=True)
    return _RoadPieces(np.stack([distinct.real, distinct.imag], axis=1), places.reshape(-1, 2), pieces.cell)


def _passing(roads: _RoadPieces, point: Point) -> Mask:
    """Which pieces of road the point is on."""
    starts = roads.points[roads.ends[:, 0]]
    spans = roads.points[roads.ends[:, 1]] - starts
    offsets = np.array(point) - starts
    shares = np.clip((offsets * spans).sum(axis=1) / np.maximum((spans * spans).sum(axis=1), 1e-18), 0, 1)
    return lengths(offsets - spans * shares[:, None]) <= _VERGE_KM


def _spokes(hub: int, nodes: Indices) -> Indices:
    """The pairs that join one node to each of some others."""
    return np.stack([np.full(nodes.size, hub), nodes.ravel()], axis=1)


def straightened(
    raster: Raster, cost_per_km: Floats, points: Floats, on_road: Mask, costs: Floats
) -> tuple[Floats, Mask]:
    """A way's points and road flags, with straight lines across country wherever those are no slower."""
    spent = np.concatenate([[0], np.cumsum(costs)])
    kept = [0]
    while kept[-1] < len(points) - 1:
        here = kept[-1]
        if on_road[here]:
            kept.append(here + 1)
            continue
        ahead = np.arange(here + 1, min(here + 1 + _LOOKAHEAD, len(points)))
        saved = spent[ahead] - spent[here] - _straight_costs(raster, cost_per_km, points[here], points[ahead])
        saved[0] = 0
        kept.append(int(ahead[saved >= saved.max() - 1e-4][-1]))
    return points[kept], on_road[kept[:-1]]


def _straight_costs(raster: Raster, cost_per_km: Floats, start: Floats, ends: Floats) -> Floats:
    """What each straight line from a point costs. It is tried a hair to each side, so that it cannot graze a shore."""
    nudges = np.repeat([_NUDGE_KM, -_NUDGE_KM], len(ends), axis=0)
    pieces = raster.cut(start + nudges, np.tile(ends, (2, 1)) + nudges)
    costs = pieces.length_km * cost_per_km.flat[pieces.cell]
    return np.bincount(pieces.line % len(ends), costs, len(ends)) / 2


def waypoints(world: World, points: Floats, on_road: Mask) -> list[Waypoint]:
    """The waypoints of a line through some points: its ends, and wherever it turns or the ground changes."""
    spans = np.diff(points, axis=0)
    moves = lengths(spans) > 1e-9
    if not moves.any():
        moves[0] = True
    pieces = world.raster.cut(points[:-1][moves], points[1:][moves])
    codes = world.terrain_codes.flat[pieces.cell]
    roads = on_road[moves][pieces.line]
    headings = np.arctan2(*spans[moves].T)[pieces.line]
    changes = (codes[1:] != codes[:-1]) | (roads[1:] != roads[:-1]) | (np.abs(np.diff(headings)) > 1e-7)
    kept = np.append(True, changes)
    places = [points[0].tolist(), *pieces.start[kept][1:].tolist(), points[-1].tolist()]
    stretches = list(zip(codes[kept].tolist(), roads[kept].tolist(), strict=True))
    return [
        Waypoint(east_km, north_km, TERRAINS[code], road)
        for (east_km, north_km), (code, road) in zip(places, [*stretches, stretches[-1]], strict=True)
    ]
