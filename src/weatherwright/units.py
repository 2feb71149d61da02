"""Quantities and durations as people type and read them. Inside, a name's suffix is its unit and time is seconds."""

import math
import re
from collections.abc import Container, Mapping
from typing import NamedTuple, TypeVar

from weatherwright.errors import System as System
from weatherwright.errors import WeatherwrightError, refusal, unknown

MINUTE = 60
HOUR = 3_600
DAY = 86_400
MAX_NUMBER = 1e9
SECOND_UNIT = "s"  # of lengths of time in expressions. No name ends in it

Typed = TypeVar("Typed")


class Unit(NamedTuple):
    """A unit of measure. A value less `zero`, times `size`, is in the base unit of what it `measures`."""

    measures: str
    symbol: str
    size: float
    zero: float = 0.0


_UNITS = {
    "c": Unit("temperature", "°C", 1),
    "f": Unit("temperature", "°F", 5 / 9, 32),
    "mm": Unit("length", "mm", 0.001),
    "cm": Unit("length", "cm", 0.01),
    "m": Unit("length", "m", 1),
    "km": Unit("length", "km", 1_000),
    "in": Unit("length", "in", 0.0254),
    "ft": Unit("length", "ft", 0.3048),
    "yd": Unit("length", "yd", 0.9144),
    "mi": Unit("length", "mi", 1_609.344),
    "nmi": Unit("length", "nmi", 1_852),
    "kph": Unit("speed", "km/h", 1),
    "mph": Unit("speed", "mph", 1.609344),
    "mps": Unit("speed", "m/s", 3.6),
    "kn": Unit("speed", "kn", 1.852),
    "l": Unit("volume", "L", 1),
    "gal": Unit("volume", "gal", 3.785411784),
    "min": Unit("time", "min", MINUTE),
    "h": Unit("time", "h", HOUR),
    "deg": Unit("angle", "°", 1),
}
_SPELLINGS = {
    "celsius": "c", "fahrenheit": "f", "meter": "m", "metre": "m", "inch": "in", "inche": "in", '"': "in",
    "foot": "ft", "feet": "ft", "'": "ft", "yard": "yd", "mile": "mi", "kilometer": "km", "kilometre": "km",
    "km/h": "kph", "kmh": "kph", "m/s": "mps", "kt": "kn", "knot": "kn", "liter": "l", "litre": "l",
    "centimeter": "cm", "centimetre": "cm", "millimeter": "mm", "millimetre": "mm",
    "gallon": "gal", "minute": "min", "hour": "h", "hr": "h", "degree": "deg", "nm": "nmi",
}  # fmt: skip
_IMPERIAL = {"c": "f", "mm": "in", "cm": "in", "m": "ft", "km": "mi", "kph": "mph", "l": "gal"}
_METRIC = {"f": "c", "in": "cm", "ft": "m", "yd": "m", "mi": "km", "mph": "kph", "gal": "l"}
_HEIGHTS = re.compile("elevation|height|altitude|depth")
_COMPASS = ["n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"]
_QUANTITY = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*°?\s*([a-z/'\"]*)")
# Thousands set apart by one kind of mark. Points do that only where a decimal comma follows, as in 1.200,5.
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:([,\s'’])\d{3}(?:\1\d{3})*(?!\d)|(?:\.\d{3})+(?=,\d))")

SECONDS_IN = {
    "s": 1, "sec": 1, "second": 1, "m": MINUTE, "min": MINUTE, "minute": MINUTE, "h": HOUR, "hr": HOUR, "hour": HOUR,
    "d": DAY, "day": DAY, "w": 7 * DAY, "week": 7 * DAY,
}  # fmt: skip
_DURATION_PART = re.compile(r"(\d{1,12}(?:\.\d{1,6})?)\s*([a-z]+)[\s,]*")


def unit_of(name: str) -> str | None:
    """The unit that a name ends in: `kph` for `wind_kph`."""
    stem, _, suffix = name.rpartition("_")
    return suffix if stem and suffix in _UNITS else None


def convert(value: float, source: str, target: str) -> float:
    """A value in the unit `source`, converted to the unit `target`."""
    old, new = _UNITS[source], _UNITS[target]
    # Rounded so that 30 ft typed in metres is 30 ft again, and falls on the same side of a rule's limit.
    return value if old is new else round((value - old.zero) * old.size / new.size + new.zero, 9)


def measured_by(unit: str) -> str:
    """What a unit measures: "speed" for `kph`."""
    return "time" if unit == SECOND_UNIT else _UNITS[unit].measures


def conversion(source: str, target: str) -> tuple[float, float]:
    """The factor, and then the offset, that take a value from one unit to another."""
    old, new = (Unit("time", "s", 1) if unit == SECOND_UNIT else _UNITS[unit] for unit in (source, target))
    factor = old.size / new.size
    return factor, new.zero - old.zero * factor


def is_unit(unit: str) -> bool:
    """Whether this is the short spelling of a unit, such as `ft`."""
    return unit in _UNITS


def default_label(name: str) -> str:
    """A name as people would read it: `wind_kph` is "Wind"."""
    stem = name.rpartition("_")[0] if unit_of(name) else name
    return stem.replace("_", " ").replace("-", " ").capitalize()


def parse_quantity(name: str, typed: object, label: str = "") -> float:
    """The number for the input `name`, from a number or from text in any fitting unit: `40ft`, `-4F`, `2,400`, `NE`.

    The screen's errors call the input by its `label`.
    """
    label = label or default_label(name)
    if isinstance(typed, (int, float)) and not isinstance(typed, bool):
        value = typed
    elif match := _match_quantity(typed):
        value = _in_own_unit(name, label, float(match[1]), match[2])
    elif unit_of(name) == "deg" and _compass_initials(typed) in _COMPASS:
        value = _COMPASS.index(_compass_initials(typed)) * 360 / len(_COMPASS)
    else:
        wanted = "a direction, such as NE or 45" if unit_of(name) == "deg" else "a number, such as 12 or 2.5"
        raise refusal(name, label, f"takes {wanted}, not '{str(typed)[:40]}'.")
    if not abs(value) <= MAX_NUMBER:
        raise refusal(name, label, f"takes a number no larger than {MAX_NUMBER:,.0f}.")
    return int(value) if value == int(value) else value


def _match_quantity(typed: object) -> re.Match[str] | None:
    """The number and the unit in some text, whichever way its thousands and decimals are marked."""
    text = str(typed).strip().lower().replace("−", "-")
    text = _THOUSANDS.sub(lambda grouped: re.sub(r"\D", "", grouped[0]), text)
    return _QUANTITY.fullmatch(re.sub(r"(?<=\d),(?=\d)", ".", text))


def _compass_initials(typed: object) -> str:
    return re.sub(r"orth|outh|ast|est|[\s-]", "", str(typed).lower())


def unit_spelt(spelt: str) -> str:
    """The unit that a word or a symbol stands for: `ft` for "feet"."""
    return _SPELLINGS.get(spelt) or _SPELLINGS.get(spelt.removesuffix("s"), spelt)


def units_like(unit: str) -> list[str]:
    """All the units that measure what this one does."""
    return [key for key, other in _UNITS.items() if other.measures == _UNITS[unit].measures]


def _in_own_unit(name: str, label: str, value: float, spelt: str) -> float:
    """A value typed in the unit `spelt`, converted to the unit that `name` ends in."""
    own = unit_of(name)
    if not spelt:
        return value
    if own is None:
        raise refusal(name, label, f"takes a plain number: leave out '{spelt[:20]}'.")
    unit = unit_spelt(spelt)
    if unit == "m" and _UNITS[own].measures == "time":
        unit = "min"
    if unit not in units_like(own):
        raise WeatherwrightError(
            str(unknown(f"unit for {name}", spelt, units_like(own))),
            name,
            on_screen=lambda units: f"{label} is in {symbol(display_unit(own, units))}, not '{spelt[:20]}'.",
        )
    return convert(value, unit, own)


def with_unit_given(typed: Typed, unit: str) -> Typed | str:
    """What was typed, with this unit after it if it is a bare number."""
    match = _match_quantity(typed)
    return f"{match[1]} {unit}" if match and not match[2] else typed


def under_own_names(typed: Mapping[str, Typed], known: Container[str]) -> dict[str, Typed | str]:
    """Inputs under their `known` names where another unit's was used: `distance_ft=40` is `distance_m=40 ft`."""
    renamed: dict[str, Typed | str] = {}
    for key, value in typed.items():
        if key in known:
            renamed[key] = value
            continue
        stem, _, spelt = key.lower().replace("-", "_").rpartition("_")
        unit = unit_spelt(spelt)
        names = [f"{stem}_{other}" for other in units_like(unit)] if unit in _UNITS else []
        name = next((name for name in names if name in known), key)
        if name != key and (name in typed or name in renamed):
            raise refusal(name, default_label(name), "is given twice, in two units. Give it once.")
        renamed[name] = value if name == key else with_unit_given(value, unit)
    return renamed


def display_unit(unit: str, system: System) -> str:
    """The unit that stands for this one in the GM's system: `mph` for `kph`, if that is imperial."""
    return (_IMPERIAL if system == "imperial" else _METRIC).get(unit, unit)


def symbol(unit: str) -> str:
    """How a unit is printed: `km/h` for `kph`."""
    return _UNITS[unit].symbol


def show_quantity(value: float, unit: str, system: System = "metric") -> str:
    """A quantity to read: `-4 °F`, `1.5 km`, `0.08 in`. A long way in metres is put in kilometres or miles."""
    shown = display_unit(unit, system)
    if unit == "m" and value >= (1_000 if shown == "m" else _UNITS["mi"].size):
        shown = display_unit("km", system)
    return _figure(value, unit, shown)


def show_named(name: str, value: float, system: System) -> str:
    """The value of an input whose name ends in a unit. A height stays in metres or feet, however great."""
    unit = name.rpartition("_")[2]
    if _HEIGHTS.search(name):
        return _figure(value, unit, display_unit(unit, system))
    return show_quantity(value, unit, system)


def _figure(value: float, unit: str, shown: str) -> str:
    """A value in the unit `shown`, with the decimals that matter. Too little to show is `<0.1 in`, never nothing."""
    number = convert(value, unit, shown)
    measures = _UNITS[shown].measures
    if measures in ("temperature", "speed", "angle") or (abs(number) >= 10 and measures != "volume"):
        digits = 0
    elif (unit, shown) == ("mm", "in"):
        digits = 2
    else:
        digits = 1
    # Adding zero turns -0 into 0.
    rounded = round(number, digits) + 0.0
    if number > 0 and not rounded and measures not in ("temperature", "angle"):
        return f"<{_with_symbol(10**-digits, shown)}"
    return _with_symbol(rounded, shown)


def show_limit(value: float, unit: str, system: System, *, is_difference: bool = False) -> str:
    """A rule's figure in the GM's units. It keeps its decimals, and three digits if converted, so as not to move.

    A difference between temperatures has no zero to shift.
    """
    shown = display_unit(unit, system)
    number = convert(value, unit, shown) - (convert(0, unit, shown) if is_difference else 0)
    if shown != unit or number != round(number, 2):
        number = _to_three_digits(number) if _UNITS[shown].measures != "temperature" else round(number, 1)
    return _with_symbol(number + 0.0, shown)


def _to_three_digits(number: float) -> float:
    return round(number) if abs(number) >= 100 else float(f"{number:.3g}")


def _with_symbol(number: float, unit: str) -> str:
    space = "" if unit == "deg" else " "
    return f"{number:,.10g}{space}{symbol(unit)}"


def parse_duration(typed: str | int, extra: dict[str, int] | None = None) -> int:
    """Seconds from `45m`, `1h30m` or `3 days`. `extra` adds a game's own lengths, such as a watch."""
    if isinstance(typed, int):
        seconds: float = typed
    else:
        typed = str(typed)
        text = typed.strip().lower()
        lengths = SECONDS_IN | (extra or {})
        parts = _DURATION_PART.findall(text) if len(text) <= 100 else []
        if not parts or _DURATION_PART.sub("", text):
            raise WeatherwrightError(f"'{typed[:40]}' is not a length of time. Try 45m, 8h or 3d.")
        seconds = sum(float(count) * _length_of(word, lengths) for count, word in parts)
    if seconds < 1:
        raise WeatherwrightError("A length of time must be a second or more. Try 45m, 8h or 3d.")
    return round(seconds)


def _length_of(word: str, lengths: dict[str, int]) -> int:
    for singular in (word, word.removesuffix("s"), word.removesuffix("es")):
        if singular in lengths:
            return lengths[singular]
    raise unknown("unit of time", word, [name for name in lengths if len(name) > 3 or name == "day"])


def clock_time(second: int) -> str:
    """The time of day at that second, on a 24-hour clock: `14:30`."""
    return f"{second % DAY // HOUR:02}:{second % HOUR // MINUTE:02}"


def show_duration(seconds: float) -> str:
    """A length of time in its two largest units: `1 h 20 min`, `3 days`."""
    left = math.ceil(seconds)
    parts: list[str] = []
    for size, word in ((DAY, "days"), (HOUR, "h"), (MINUTE, "min"), (1, "s")):
        count, left = divmod(left, size)
        if count == 1 and size == DAY:
            parts.append("1 day")
        elif count:
            parts.append(f"{count} {word}")
        elif parts:
            # An empty unit still takes one of the two places, so a day and 5 minutes is just a day.
            parts.append("")
    return " ".join(parts[:2]).strip() or "0 s"
