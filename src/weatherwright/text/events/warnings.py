"""Warnings, in words."""

from typing import assert_never

from weatherwright.almanac.sea import knots
from weatherwright.campaign.records.warnings import (
    Caution,
    CycloneAhead,
    Danger,
    DustAhead,
    GlazeAhead,
    NoCamp,
    RanOut,
    RoundsOnly,
)
from weatherwright.errors import WeatherwrightError
from weatherwright.rules import round_note
from weatherwright.text.weather.sight import sight_figure
from weatherwright.text.wording import Wording
from weatherwright.words import listed


def warning_words(warning: Caution, wording: Wording) -> str:
    """One warning, as a sentence or two."""
    match warning:
        case Danger():
            weather = listed(warning.weather) or "the weather"
            return f"Danger {_where_and_when(warning, wording)}: {weather}. {_to_whom(warning)}"
        case CycloneAhead():
            wind = f"{knots(warning.wind_kph)} kn" if warning.at_sea else wording.quantity("wind_kph", warning.wind_kph)
            return f"Cyclone {_where_and_when(warning, wording)}. The wind rises to {wind}."
        case DustAhead():
            sight = sight_figure(warning.sight_m, wording.units)
            return f"Dust storm {_where_and_when(warning, wording)}. Sight falls to {sight}."
        case GlazeAhead():
            ice = wording.quantity("ice_mm", warning.ice_mm)
            return f"Freezing rain {_where_and_when(warning, wording)}. It leaves {ice} of glaze underfoot."
        case NoCamp():
            return f"No camp tonight: {wording.prose(*warning.reasons)}"
        case RoundsOnly():
            return round_note(warning.cost)
        case RanOut():
            return wording.prose(warning.says)
    assert_never(warning)


def _where_and_when(warning: Danger | CycloneAhead | DustAhead | GlazeAhead, wording: Wording) -> str:
    where = f"at {warning.place} " if warning.place else ""
    if warning.start is None:
        return f"{where}within a month"
    return f"{where}now" if warning.start == wording.now else f"{where}from {wording.time(warning.start)}"


def _to_whom(danger: Danger) -> str:
    if not danger.present:
        return "It can harm anyone who is unprepared."
    if not danger.at_risk:
        return "The party is prepared for it."
    whom = "everyone" if len(danger.at_risk) == danger.present > 1 else listed(danger.at_risk)
    return f"It can harm {whom} in the open{', and in camp too' if danger.in_camp else ''}."


def rules_fault_words(fault: WeatherwrightError) -> str:
    """What to tell a GM whose rules no longer compile."""
    return f"This campaign's rules no longer load. Give it mended or other rules to play on. {fault}"
