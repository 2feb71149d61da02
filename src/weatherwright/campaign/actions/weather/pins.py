"""The actions that set the weather."""

from collections.abc import Mapping
from functools import partial
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from weatherwright.campaign.game import Game
from weatherwright.campaign.journeys.course import position_of
from weatherwright.campaign.journeys.orders import party_point
from weatherwright.campaign.model import WAYSIDE, Place
from weatherwright.campaign.moments import parse_duration, parse_moment
from weatherwright.campaign.named_weather import (
    first_dark,
    levels_before,
    roll_here,
    sun_rises,
    weather_called,
    weather_tables,
)
from weatherwright.campaign.records import Event, Record
from weatherwright.campaign.records.values import Stated, stated, thrown
from weatherwright.campaign.records.world import PinDescribed, Pinned, TableRolled, TooColdToFall, Unpinned
from weatherwright.campaign.storage.pins import WIDE, PlacedPin
from weatherwright.errors import WeatherwrightError, blaming, choose
from weatherwright.rules import Facts, Pack, Rules
from weatherwright.timeline import Pin, check_pin
from weatherwright.timeline.named import DAILY_C
from weatherwright.timeline.pins import MAX_PIN_DAYS
from weatherwright.timeline.reach import SURROUNDINGS_KM, Reach
from weatherwright.units import DAY, HOUR, convert, parse_quantity, unit_of

REACHES = ("place", "everywhere", "party")
MAX_NOTE = 2_000
USUAL_LENGTH_S = 6 * HOUR
_LOOKED_OVER_S = 3 * DAY


class PinOptions(NamedTuple):
    """When and where a pin holds, and who knows of it, as the GM typed them."""

    duration: str | None = None
    start: str | None = None
    until: str | None = None
    note: str = ""
    surprise: bool = False
    place: str | None = None
    reach: str | float | None = None


class _ChosenWeather(NamedTuple):
    """What a name stands for, how long it lasts unless the GM says, and the roll that chose it."""

    facts: Facts
    stock_name: str = ""
    length_s: int = USUAL_LENGTH_S
    roll: TableRolled | None = None


def pin(game: Game, name: str | None, facts: Mapping[str, object], options: PinOptions) -> Record:
    """Sets the weather for a span: a weather by `name`, or `facts`, or the one with the other over it."""
    place = game.kept_place(options.place)
    wanted, details = drafted_pin(game, name, facts, options, place)
    wanted = replace(wanted, reach=reach_about(game, place, options.reach))
    _check_waves(game, place, wanted)
    pinned = add_pin(game, place, wanted)
    return Record(pinned, [*details, *_too_cold(game, place, wanted)])


def drafted_pin(
    game: Game, name: str | None, facts: Mapping[str, object], options: PinOptions, place: Place
) -> tuple[Pin, list[Event]]:
    """The pin that the GM asked for, as yet with no number or reach, and any roll that chose its weather."""
    given = game.pack.parse_facts(facts)
    begins = parse_moment(game, options.start or "now", "start")
    if not (name or given):
        raise WeatherwrightError(
            "Say what weather to pin, such as blizzard, or temperature_c=-20.",
            "name",
            on_screen="Choose a weather to pin, or fill in a figure.",
        )
    chosen = _weather_named(game, name, place, begins) if name else _ChosenWeather({})
    if len(options.note) > MAX_NOTE:
        raise WeatherwrightError(f"A note holds at most {MAX_NOTE:,} characters. Shorten it.", "note")
    length = _length(game, begins, options.duration, options.until) or chosen.length_s
    if chosen.stock_name == "aurora":
        begins = first_dark(game, place, begins, length if options.until else DAY)
        length = _length(game, begins, None, options.until) or length
    check_pin(chosen.facts | given, game.rules)
    cools_at_night = length >= DAY and "temperature_c" not in given and sun_rises(game, place, begins, length)
    wanted = Pin(
        id=0,
        start=begins,
        end=begins + length,
        facts=game.rules.levels.pinned(chosen.facts | given, length),
        note=options.note,
        surprise=options.surprise,
        name=chosen.stock_name,
        daily_c=DAILY_C.get(chosen.stock_name) if cools_at_night else None,
        exact=tuple(name for name in given if chosen.stock_name and name in chosen.facts),
    )
    return wanted, [chosen.roll] if chosen.roll else []


def reach_about(game: Game, place: Place, typed: str | float | None) -> Reach | None:
    """A reach about a place: by default its surroundings, or else a radius or one of REACHES."""
    centre = party_point(game) if place is game.here else place
    circle = partial(Reach, place.id, centre.east_km, centre.north_km)
    if typed is None or typed == "":
        return circle(SURROUNDINGS_KM, assumed=True)
    if isinstance(typed, str) and typed.strip()[:1].isalpha():
        named = choose("reach", typed, REACHES, "reach")
        if named != "place":
            return Reach(place.id, follows=named == "party")
        radius_km = 0.0
    else:
        with blaming("reach"):
            radius_km = parse_quantity("radius_km", typed)
    if radius_km < 0:
        raise WeatherwrightError("A radius cannot be less than nothing. Give 0 for the place alone.", "reach")
    if place.id == WAYSIDE:  # The party's weather is read at a spot near it, which must lie inside.
        return circle(max(radius_km, dist(position_of(centre), position_of(place)), 1))
    return circle(radius_km) if radius_km else None


def _check_waves(game: Game, place: Place, wanted: Pin) -> None:
    """Refuses waves on land, unless the GM has given the pin a reach that may take in some sea."""
    reaches_farther = wanted.reach is not None and not wanted.reach.assumed
    if wanted.facts.get("wave_m") and not reaches_farther and not game.sky(place).climate.at_sea:
        raise WeatherwrightError(
            "wave_m is only for the sea, and this is land. Leave it out, or give a --radius that reaches the sea.",
            "wave_m",
            on_screen="There are no waves on land. Leave them out, or give a radius that reaches the sea.",
        )


def _too_cold(game: Game, place: Place, wanted: Pin) -> list[TooColdToFall]:
    """What a named rain or hail will fall as, if the air of its first days is too cold for it."""
    kind = wanted.facts.get("precipitation_kind", "snow")
    if not wanted.name or kind == "snow":
        return []
    start = max(wanted.start, game.now)
    end = min(wanted.end, start + _LOOKED_OVER_S)
    timeline = game.timeline(place)
    # Earlier pins matter only for their snow, which would take long to follow.
    stretches = timeline.with_pins(timeline.pins_during(start, end)).raw_stretches(start, end)
    kinds = [stretch.hour.precipitation_kind for stretch in stretches]
    instead: list[str] = [other for other in ("snow", "sleet") if other != kind and other in kinds]
    return [TooColdToFall(str(kind), instead, throughout=kind not in kinds)] if instead else []


def _weather_named(game: Game, name: str, place: Place, begins: int) -> _ChosenWeather:
    """A pack's table comes before a stock weather of the same name."""
    if table := _table_called(game.pack, name):
        return _rolled_weather(game, table, place, begins)
    called = weather_called(game.rules, name)
    return _ChosenWeather(called.facts, called.stock_name)


def _table_called(pack: Pack, typed: str) -> str | None:
    try:
        return choose("table", typed, weather_tables(pack))
    except WeatherwrightError:
        return None


def _rolled_weather(game: Game, table: str, place: Place, begins: int) -> _ChosenWeather:
    rolled = roll_here(game, table, place, begins, game.draw())
    roll = TableRolled(thrown(rolled.rolls), rolled.says)
    facts = {name: value for name, value in rolled.facts.items() if game.pack.is_weather(name)}
    procedure = game.pack.rolled_weather
    if table != procedure.table:
        return _ChosenWeather(facts, length_s=rolled.lasts or USUAL_LENGTH_S, roll=roll)
    # The game's own procedure: what it leaves alone carries over, and it holds until the next roll.
    length_s = rolled.lasts or procedure.period_s or MAX_PIN_DAYS * DAY
    return _ChosenWeather(levels_before(game, place, begins) | facts, length_s=length_s, roll=roll)


def _length(game: Game, begins: int, duration: str | None, until: str | None) -> int | None:
    """The seconds for which the GM said that a pin lasts, if they did."""
    if duration and until:
        raise WeatherwrightError("Say how long it lasts or when it ends, not both.", "until")
    if until:
        length = parse_moment(game, until, "until", after=begins) - begins
    elif duration:
        with blaming("duration"):
            length = parse_duration(game, duration)
    else:
        return None
    if not 0 < length <= MAX_PIN_DAYS * DAY:
        limit = f"A pin ends after it begins, and lasts at most {MAX_PIN_DAYS:,} days. Give another time."
        raise WeatherwrightError(limit, "until" if until else "duration")
    return length


def reroll(game: Game, day: str | None = None, place: str | None = None) -> Record:
    """Draws other weather for a day (by default, the rest of today) from the same climate or table."""
    where = game.kept_place(place)
    midnight = parse_moment(game, day or "now", "start") // DAY * DAY
    redrawn = Pin(0, midnight, midnight + DAY, {}, reroll=game.draw(), reach=reach_about(game, where, None))
    return Record(add_pin(game, where, redrawn))


def add_pin(game: Game, place: Place, wanted: Pin) -> Pinned:
    """Numbers a pin, cuts off any of it that is past, and puts it in force."""
    if wanted.end <= game.now:
        when = game.calendar.format_moment(wanted.start)
        raise WeatherwrightError(f"{when} is past, and stays as it was played. Give a later time, or undo.", "start")
    game.clock.pins_made += 1
    numbered = replace(wanted, id=game.clock.pins_made, start=max(wanted.start, game.now))
    made = PlacedPin(WIDE if wanted.reach else place.id, numbered)
    game.timeline(place).source.stretches(made.pin.start // HOUR, 1)  # refuses a date out of range
    game.pins.put(made)
    return Pinned(described_pin(game, made))


def unpin(game: Game, number: int | None = None, everything: bool = False) -> Record:
    """Lifts a pin from now on: the one of that number, else the latest, or all of them."""
    live = {placed.pin.id: placed for placed in game.pins_ahead()}
    if not live:
        raise WeatherwrightError("No weather is pinned.")
    if number is not None and number not in live:
        raise WeatherwrightError(
            f"There is no pin {number} now or ahead. Choose from: {', '.join(map(str, live))}.", "number"
        )
    lifted = list(live.values()) if everything else [live[number or max(live)]]
    for placed in lifted:
        lift(game, placed)
    described = [described_pin(game, placed) for placed in lifted]
    return Record(Unpinned(described), [*described] if len(described) > 1 else [])


def lift(game: Game, placed: PlacedPin) -> None:
    """Takes a pin away from now on. The part that has been played stays in the almanac."""
    game.pins.remove(placed)
    if placed.pin.start < game.now:
        game.pins.put(PlacedPin(placed.place, replace(placed.pin, end=game.now)))


def described_pin(game: Game, placed: PlacedPin) -> PinDescribed:
    """A pin, as a GM is told of it."""
    one = placed.pin
    reach = one.reach
    place = pinned_place(game, placed) if len(game.places) > 1 or not placed.centre else None
    weather = _worth_telling(game.rules, one.beyond_its_name())
    if (game.places.get(placed.centre) or game.here).at_sea:
        weather = [_in_knots(part) for part in weather]
    described = PinDescribed(one.id, one.name, weather, place, one.start, one.end, one.surprise)
    if one.path:
        described.path = one.path
    elif reach and not reach.assumed:
        described.reach = "party" if reach.follows else reach.radius_km or "everywhere"
    if spell := one.spell:
        described.name = spell.label
        described.weather = [spell.stage] if spell.stage else weather
        if game.now < spell.ends:
            described.end = min(one.end, spell.ends)
        else:
            described.name += ", easing off"
    return described


def _in_knots(part: Stated | str) -> Stated | str:
    """A wind or a gust in knots. Anything else is as it was."""
    if isinstance(part, str) or unit_of(part.name) != "kph" or not isinstance(part.value, int | float):
        return part
    return Stated(part.name.removesuffix("kph") + "kn", part.label, convert(part.value, "kph", "kn"))


def pinned_place(game: Game, placed: PlacedPin) -> str:
    """The name of the place at a pin's centre, or of the one that a sent storm leaves."""
    if placed.pin.path:
        return placed.pin.path.origin or "a point of the map"
    if place := game.places.get(placed.centre):
        return place.name
    reach = placed.pin.reach
    left_behind = reach and not reach.covers(game.site_of(game.here, with_party=True))
    return "the party's earlier position" if left_behind else "the party's position"


def _worth_telling(rules: Rules, facts: Facts) -> list[Stated | str]:
    """What a pin sets. That it also rules out thunder, or qualifies a level, goes without saying."""
    pack = rules.pack
    notable = rules.levels.notable(facts)
    told: list[Stated | str] = []
    for name, value in facts.items():
        if name in notable and not _has_open_qualifier(pack, name, facts):
            told += rules.levels.show({key: facts[key] for key in facts if key == name or key not in notable})
        elif name == "thunder" and not value and len(facts) > 1:
            continue
        elif name in notable or pack.inputs[name].goes_with not in notable:
            told += stated(pack, {name: value})
    return told


def _has_open_qualifier(pack: Pack, name: str, facts: Facts) -> bool:
    """Whether a level's own words would guess at what the sky has yet to decide: heavy rain, or heavy snow?"""
    return any(fact.goes_with == name and fact.name not in facts for fact in pack.facts.values())
