"""The quantities in a pack's own sentences, put in the GM's units."""

import re
from functools import lru_cache

from weatherwright.rules.source.sentences.rounding import ABOUT, show_threshold
from weatherwright.units import System, display_unit, unit_spelt

_NUMBER = r"(?:(?<![\w°])[-−])?(?:\d{1,3}(?:,\d{3})+|\d{1,12})(?:\.\d{1,12})?"
_BETWEEN = r"(?:, | ?– ?|-|,? (?:to|or|and) )"
_UNIT_WORDS = r"(?:kilo|centi|milli)?met(?:re|er)s?|lit(?:re|er)s?|feet|foot|yards?|miles?|inch(?:es)?|gallons?"
# One figure or a run of them, and then a unit. `30m` is minutes, "3 in 6" a chance, and a 10-foot pole a thing's name.
_QUANTITY = re.compile(
    rf"""(?<![\w./])(?P<figures>{_NUMBER}(?:{_BETWEEN.replace(" ", "[ ]")}{_NUMBER}){{0,8}})
    (?: [ ]?(?:°[ ]?|degrees[ ])(?P<degrees>Celsius|Fahrenheit|[CF])
      | (?P<bare_degrees>[CF])
      | [ -]?(?P<unit>km/h|kph|mph|km|cm|mm|ft|yd|mi|gal|{_UNIT_WORDS})
      | [ ](?P<short>m|l|in(?=[ ](?:of|deep)\b))
    )(?![\w/])(?![ ](?:pole|step)s?\b)""",
    re.VERBOSE,
)
# As in "falls by 10 °F", or in an expression, `d4 * 10F` and `temperature - 10F`.
_BEFORE_A_DIFFERENCE = re.compile(r"\bby $|[*/] $|[a-z)] [-+] $")
_NO_ROOM_FOR_ABOUT = re.compile(r"(?i)\b(a|an|the|each|every|per|full|first|about|around|roughly|some) $|[-−+]$")
# As in `(temperature - 90F) / 10F`, which counts steps from a reading.
_AFTER_A_READING = re.compile(r"(, 0)?\)+ ?//? ?[\d.]+ ?°?[CF]\b")
_AFTER_A_DIFFERENCE = re.compile(r" (colder|cooler|warmer|hotter|lower|higher)\b")


@lru_cache(maxsize=2_000)
def prose_in(text: str, units: System) -> str:
    """A sentence with its quantities in these units. A game's own measures, such as hexes and leagues, stay."""
    return _QUANTITY.sub(lambda found: _converted(found, units), text)


def _converted(found: re.Match[str], units: System) -> str:
    unit = unit_spelt(found[found.lastgroup or 0].lower())
    if display_unit(unit, units) == unit:
        return found[0]
    before = found.string[: found.start()]
    is_difference = _BEFORE_A_DIFFERENCE.search(before) or _AFTER_A_DIFFERENCE.match(found.string, found.end())
    if before.endswith("- ") and _AFTER_A_READING.match(found.string, found.end()):
        is_difference = None
    may_hedge = not _NO_ROOM_FOR_ABOUT.search(before)

    def figure(number: re.Match[str]) -> str:
        value = float(number[0].replace(",", "").replace("−", "-"))
        shown = show_threshold(value, unit, units, is_difference=bool(is_difference), may_hedge=may_hedge)
        is_last = number.end() == len(number.string)
        return shown if is_last else shown.rpartition(" ")[0]

    figures = re.sub(_NUMBER, figure, found["figures"])
    if ABOUT not in figures:
        return figures
    # A run of figures is hedged once, at its start.
    opens_sentence = not before or before.endswith(". ")
    return (ABOUT.capitalize() if opens_sentence else ABOUT) + figures.replace(ABOUT, "")
