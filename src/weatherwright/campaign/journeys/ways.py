"""A journey's ways over the map: by land, by water or straight, as its means allows."""

from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec.structs import astuple, replace

from weatherwright.campaign.game import Game
from weatherwright.campaign.journeys.course import means_and_pace, position_of
from weatherwright.campaign.mapped import terrain_facts
from weatherwright.campaign.model import Bend, Journey, Place
from weatherwright.errors import WeatherwrightError, blaming
from weatherwright.rules import Way

if TYPE_CHECKING:
    from weatherwright.world.rates import Rates
    from weatherwright.world.routing import Waypoint
    from weatherwright.world.world import World


def keeps_to_the_sea(game: Game, journey: Journey) -> bool:
    """Whether a journey is by vessel, and not on a river, which is what any other terrain than sea means."""
    return game.pack.travel.means_named(journey.manner.by).vessel and journey.manner.terrain in (None, "sea")


def laid_out(game: Game, journey: Journey, stops: list[Place]) -> Journey:
    """The journey from the first of some stops through the rest, with its ways if there is a map."""
    landfall = None
    ways = []
    if game.world:
        with blaming("to"):
            if keeps_to_the_sea(game, journey):
                landfall = _check_voyage(game, game.world, journey, stops)
                stops = [*stops[:-1], landfall or stops[-1]]
            for start, end in pairwise(stops):
                on_a_heading = end is stops[-1] and journey.heading_deg is not None
                way = _way(game, game.world, journey, (start, end), on_a_heading)
                ways.append([Bend(*astuple(waypoint)) for waypoint in way[:-1] or way])
    stored = [place.id or place for place in stops]
    return replace(journey, stops=stored, ways=ways, done_km="0", landfall=landfall is not None)


def _way(
    game: Game, world: "World", journey: Journey, ends: tuple[Place, Place], on_a_heading: bool
) -> list["Waypoint"]:
    from weatherwright.world.routing import Waypoint, find_way, straight_way
    from weatherwright.world.sea_routes import find_passage

    means = game.pack.travel.means_named(journey.manner.by)
    start, end = map(position_of, ends)
    if not keeps_to_the_sea(game, journey):
        straight = on_a_heading or means.flies or means.vessel
        return straight_way(world, start, end) if straight else find_way(world, start, end, _rates(game, journey))
    if on_a_heading or start == end:
        return [Waypoint(*point, "sea", road=False) for point in (start, end)]
    passage = find_passage(world, start, end)
    if passage is None:
        apart = f"No water joins {_called(game, ends[0])} to {_called(game, ends[1])}."
        raise WeatherwrightError(
            f"{apart} Choose another port, or go by land: by=foot", on_screen=f"{apart} Choose another port or means."
        )
    return passage


def _rates(game: Game, journey: Journey) -> "Rates":
    """How the game's own rules have each terrain slow the party, in fair weather."""
    from weatherwright.world.rates import COMMON_RATES, rates_of

    pack = game.pack
    by, pace = means_and_pace(pack, journey.manner)
    walker = next((one.facts for one in game.present if one.is_with_the_party), {})

    def day_speed(terrain: str, road: bool) -> float:
        env = pack.env(walker | {"doing": pack.usual.march} | terrain_facts(pack, terrain))
        speed = pack.travel.speed(env, Way(by, pace, terrain, road))
        return speed.kph / speed.tiring

    try:
        return rates_of(day_speed)
    except WeatherwrightError:  # a fact is missing, and travelling will ask for it
        return COMMON_RATES


def _check_voyage(game: Game, world: "World", journey: Journey, stops: list[Place]) -> Place | None:
    """Refuses a voyage that leaves the water. If its heading meets the coast, gives the point where it does."""
    from weatherwright.world.sea_routes import is_on_the_water, landfall, nearest_port

    on_a_heading = journey.heading_deg is not None
    for stop in stops[:-1] if on_a_heading else stops:
        if not is_on_the_water(world, position_of(stop)):
            port = nearest_port(world, position_of(stop))
            inland = f"{stop.name if stop.id or stop is not stops[0] else 'The party'} is not on the water."
            nearest = f" The nearest port is {port.name}." if port else ""
            raise WeatherwrightError(
                f"{inland}{nearest} Go overland (by=foot), or for a river, name its banks (terrain=forest).",
                on_screen=f"{inland}{nearest} Go overland, or for a river, choose the terrain of its banks.",
            )
    start, end = map(position_of, stops[-2:])
    shore = landfall(world, start, end) if on_a_heading else None
    if shore == start:
        raise WeatherwrightError("That heading leads inland. Steer for open water, or name a port.", "heading")
    return replace(game.point_at(*shore), name="On the coast") if shore else None


def _called(game: Game, place: Place) -> str:
    return "here" if place is game.here and not place.id else place.name
