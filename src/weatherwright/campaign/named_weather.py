"""The weathers that a GM can call for by name: a stock weather, one of the game's levels, or a roll on its tables."""

from contextlib import suppress
from typing import NamedTuple

from weatherwright.calendar.sun import sun_times_over
from weatherwright.campaign.game import Game
from weatherwright.campaign.model import Place
from weatherwright.errors import WeatherwrightError, choose
from weatherwright.rules import Facts, Pack, Rolled, Rules
from weatherwright.timeline import named_weather, named_weathers
from weatherwright.timeline.laying.facts import as_facts
from weatherwright.timeline.named import GIVE_WAY_TO_LEVELS
from weatherwright.units import DAY
from weatherwright.words import lowered, spoken


class CalledWeather(NamedTuple):
    """The facts of a weather, and its name if it is a stock one such as "blizzard"."""

    stock_name: str
    facts: Facts


def weather_tables(pack: Pack) -> list[str]:
    """The pack's tables that give weather."""
    return [
        name
        for name, table in pack.tables.items()
        if any(row.then or any(map(pack.is_weather, row.sets)) for row in table.rows)
        and name != pack.rolled_weather.start_month
    ]


def weather_called(rules: Rules, typed: str) -> CalledWeather:
    """A phenomenon, a stock weather such as "blizzard", or one of the game's levels such as "tornado"."""
    own = {phenomenon.name: key for key, phenomenon in rules.pack.phenomena.items()}
    with suppress(WeatherwrightError):
        return CalledWeather("", {own[choose("phenomenon", typed, own)]: True})
    levels = _facts_by_level(rules)
    the_games_own = GIVE_WAY_TO_LEVELS.intersection(map(spoken, levels))
    stock = [name for name in named_weathers() if name not in the_games_own]
    name = choose("weather", typed, [*stock, *levels], "name")
    if name in stock:
        return CalledWeather(name, as_facts(named_weather(name), rules))
    if len(levels[name]) > 1:
        typed_ways = " or ".join(f"{fact}={name}" for fact in levels[name])
        labels = " or ".join(lowered(rules.pack.facts[fact].label) for fact in levels[name])
        on_screen = f"That could be a level of {labels}. Choose it in the list for the one that you mean."
        raise WeatherwrightError(f"Say which: {typed_ways}.", "name", on_screen)
    return CalledWeather("", levels[name])


def _facts_by_level(rules: Rules) -> dict[str, Facts]:
    """For each word that names a level, the facts that have such a level."""
    levels: dict[str, Facts] = {}
    for name in rules.levels.weather_facts:
        fact = rules.pack.facts[name]
        if fact.goes_with:
            continue
        if isinstance(fact.default, bool):
            levels[name] = {name: True}
        for level in fact.choices:
            if level != fact.default:
                levels.setdefault(level, {})[name] = level
    return levels


def first_dark(game: Game, place: Place, second: int, within_s: int) -> int:
    """The first second from this one on at which it is dark enough for an aurora. It must come within that time."""
    for stretch in game.timeline(place).raw_stretches(second, second + within_s):
        if not stretch.hour.daylight:
            return stretch.start
    raise WeatherwrightError("It is light all that time, so no aurora would be seen. Choose a night.", "start")


def sun_rises(game: Game, place: Place, second: int, within_s: int) -> bool:
    """Whether the sun rises on any of the days of a span, as it does unless the night is polar."""
    days = range(second // DAY, (second + within_s - 1) // DAY + 1)
    return any(sun.daylight_h for sun in sun_times_over(game.calendar, days, game.sky(place).climate.latitude))


def levels_before(game: Game, place: Place, second: int) -> Facts:
    """The game's levels just before a second, or now if that is later."""
    return game.timeline(place).at(max(second - 1, game.now)).levels


def roll_here(game: Game, table: str, place: Place, second: int, draw: int) -> Rolled:
    """Rolls a table for a time and place, with the weather just before as the previous result."""
    facts = game.timeline(place).time_and_place.at(second) | levels_before(game, place, second)
    read = {name: value for name, value in facts.items() if name in game.pack.inputs}
    return game.rules.roll_given(table, game.setup.seed, draw, read)
