"""Weathers that a GM pins by name. Each is given in the sky's own numbers, so every game reads its own level.

The numbers are those of the weather on a fair day. `Demands` says which give way to a sky that is already worse.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from weatherwright.errors import choose

if TYPE_CHECKING:
    from weatherwright.rules import Facts


def _falling(kind: str, mm: float, **more: float) -> Facts:
    return {"precipitation_kind": kind, "precipitation_mm": mm, "thunder": False, **more}


def _dry(**more: float) -> Facts:
    return {"precipitation_mm": 0, "thunder": False, **more}


_WEATHERS: dict[str, Facts] = {
    "clear": _dry(cloud=0, wind_kph=8),
    "overcast": _dry(cloud=1),
    "mist": _dry(visibility_m=700, wind_kph=4),
    "fog": _dry(visibility_m=90, wind_kph=3, cloud=1),
    "pea-soup fog": _dry(visibility_m=5, wind_kph=1, cloud=1),
    "drizzle": _falling("rain", 0.3),
    "rain": _falling("rain", 3),
    "heavy rain": _falling("rain", 10),
    "downpour": _falling("rain", 30, cloud=1),
    "thunderstorm": _falling("rain", 12, thunder=True, wind_kph=42, cloud=1),
    "hailstorm": _falling("hail", 12, thunder=True, wind_kph=42, cloud=1),
    "sleet": _falling("sleet", 2),
    "freezing rain": _falling("rain", 1.2, temperature_c=-2),
    "ice storm": _falling("rain", 4, temperature_c=-2, wind_kph=25, cloud=1),
    "flurries": _falling("snow", 0.3),
    "snow": _falling("snow", 1.5),
    "heavy snow": _falling("snow", 4, wind_kph=15),
    "blizzard": _falling("snow", 4, temperature_c=-10, wind_kph=65, visibility_m=15, cloud=1),
    "calm": {"wind_kph": 0},
    "strong wind": {"wind_kph": 48},
    "gale": {"wind_kph": 73},
    "windstorm": {"wind_kph": 100},
    "tropical storm": _falling("rain", 15, wind_kph=90, cloud=1, cyclone=0.36),
    **dict.fromkeys(("hurricane", "typhoon", "cyclone"), _falling("rain", 30, wind_kph=140, cloud=1, cyclone=0.56)),
    "dust storm": _dry(dust=0.7, wind_kph=50),
    "sandstorm": _dry(dust=0.9, wind_kph=56),
    "frost": {"temperature_c": -4},
    "cold snap": {"temperature_c": -20},
    "deep freeze": {"temperature_c": -35},
    "heat wave": _dry(temperature_c=40, dew_point_c=15, cloud=0.05, wind_kph=8),
    "searing heat": _dry(temperature_c=48, dew_point_c=5, cloud=0, wind_kph=8),
    "aurora": {"aurora": 0.8},
}

# A game that has a level of one of these names means its own.
GIVE_WAY_TO_LEVELS = frozenset(
    {"freezing rain", "ice storm", "dust storm", "sandstorm", "aurora", "tropical storm", "typhoon", "cyclone"}
)

# Pinned for a day or more, these cool at night and warm by day.
DAILY_C = {
    "blizzard": (-13, -8),
    "frost": (-7, -1),
    "cold snap": (-25, -17),
    "deep freeze": (-40, -31),
    "heat wave": (33, 43),
    "searing heat": (41, 51),
}


class Demands(NamedTuple):
    """How firmly a named weather holds its fields: as a floor, as a ceiling, or not at all. The rest are exact."""

    at_least: tuple[str, ...] = ()
    at_most: tuple[str, ...] = ()
    left_open: tuple[str, ...] = ()


_EXACT = Demands()
_FOG = Demands(at_most=("visibility_m",), left_open=("wind_kph", "precipitation_mm", "thunder"))
_FALL = Demands(at_least=("precipitation_mm",), left_open=("wind_kph", "thunder"))
_STORM = Demands(at_least=("precipitation_mm", "wind_kph", "thunder"), left_open=("precipitation_kind",))
_CYCLONE = _STORM._replace(at_least=(*_STORM.at_least, "cyclone"))
_WIND = Demands(at_least=("wind_kph",))
_COLD = Demands(at_most=("temperature_c",))
_HEAT = Demands(at_least=("temperature_c",), at_most=("cloud",), left_open=("dew_point_c", "wind_kph"))

# Those that name a mildness, such as calm or drizzle, are exact.
_DEMANDS = {
    "clear": Demands(left_open=("wind_kph",)),
    "freezing rain": Demands(at_least=("precipitation_mm",), at_most=("temperature_c",), left_open=("thunder",)),
    "ice storm": Demands(("precipitation_mm", "wind_kph"), at_most=("temperature_c",), left_open=("thunder",)),
    "aurora": Demands(at_least=("aurora",)),
    "hailstorm": _STORM._replace(left_open=()),
    "blizzard": Demands(("precipitation_mm", "wind_kph", "thunder"), at_most=("temperature_c", "visibility_m")),
    **dict.fromkeys(("mist", "fog", "pea-soup fog"), _FOG),
    **dict.fromkeys(("rain", "heavy rain", "downpour", "sleet", "snow", "heavy snow"), _FALL),
    "thunderstorm": _STORM,
    **dict.fromkeys(("tropical storm", "hurricane", "typhoon", "cyclone"), _CYCLONE),
    **dict.fromkeys(("dust storm", "sandstorm"), Demands(at_least=("dust", "wind_kph"), left_open=("thunder",))),
    **dict.fromkeys(("strong wind", "gale", "windstorm"), _WIND),
    **dict.fromkeys(("frost", "cold snap", "deep freeze"), _COLD),
    **dict.fromkeys(("heat wave", "searing heat"), _HEAT),
}


def demands_of(name: str) -> Demands:
    """How firmly one of the named weathers holds its fields."""
    return _DEMANDS.get(name, _EXACT)


def named_weathers() -> list[str]:
    """The names that `named_weather` knows."""
    return list(_WEATHERS)


def named_weather(name: str) -> Facts:
    """The facts to pin for a weather such as "blizzard"."""
    return dict(_WEATHERS.get(name) or _WEATHERS[choose("weather", name, _WEATHERS, "weather")])
