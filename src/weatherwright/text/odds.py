"""Odds in a GM's words, with the bars of a small histogram."""

import math
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from weatherwright.rules import Pack, Track
from weatherwright.text.facts import joined

if TYPE_CHECKING:
    from weatherwright.rules.odds import Odds

MOST_BARS = 8
_ROUNDING = 1e-12  # chances closer than this are the same
_FAINT = 0.002  # tails beyond this share are folded into the end bars


class Histogram(Struct):
    """How likely each value of one track is."""

    track: str
    label: str
    bars: list[tuple[str, float]]  # a value or a range, and its chance


class OddsSummary(NamedTuple):
    """Odds in brief. They are `harmless` if nothing could do any harm on the way."""

    headline: str  # "62% fatigued, 4% down, typically 7 damage"
    histograms: list[Histogram]
    notes: list[str]
    harmless: bool


class _State(NamedTuple):
    """Something that a character may become, such as "fatigued"."""

    chance: float
    words: str


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1 - _ROUNDING:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def summarize(pack: Pack, odds: "Odds") -> OddsSummary:
    """The headline tells only of new harm. The histograms keep the totals."""
    counted = [track for track in pack.tracks.values() if not track.yes_no]
    conditions = [track for track in pack.tracks.values() if track.yes_no and not track.can_kill]
    states = [_State(_chance_of_rise(odds, track), track.label.lower()) for track in conditions]
    headline = joined(*_in_a_row([*states, *_fates(pack, odds)]), *(_amount(odds, track) for track in counted))
    return OddsSummary(
        headline=headline or ("no lasting harm" if odds.threatened else "no harm"),
        histograms=[
            Histogram(one.name, one.label, _bars(odds[one.name])) for one in counted if len(odds[one.name]) > 1
        ],
        notes=list(odds.notes),
        harmless=not (headline or odds.threatened),
    )


def _chance_of_rise(odds: "Odds", track: Track) -> float:
    return sum(chance for value, chance in odds[track.name].items() if value > odds.before[track.name])


def _amount(odds: "Odds", track: Track) -> str:
    """How far a track is likely to rise, or nothing if it cannot."""
    chance = _chance_of_rise(odds, track)
    if not chance:
        return ""
    spread = odds[track.name]
    had = odds.before[track.name]
    more = f"more {track.label.lower()}" if had else track.label.lower()
    typical = _quantile(spread, 0.5) - had
    if len(spread) == 1:
        return f"{typical} {more}"
    return f"typically {typical} {more}" if typical > 0 else f"{percent(chance)} chance of {more}"


def _fates(pack: Pack, odds: "Odds") -> list[_State]:
    """The chances of going down and of dying."""
    dead = _State(odds.dead, "dead")
    if _is_certain(odds.dead):
        return [dead]
    down_as = next((track.down_as for track in pack.tracks.values() if track.down_as != "down"), "down")
    if odds.ever_down > odds.down + odds.dead + _ROUNDING:
        return [_State(odds.ever_down, f"{down_as} at some point"), dead]
    return [_State(odds.down, down_as), dead]


def _in_a_row(states: list[_State]) -> list[str]:
    """What is certain needs no figure, unless it would seem to share an earlier one: "9% fatigued, 100% dead"."""
    phrases = []
    has_figures = False
    for chance, words in states:
        if chance:
            has_figures |= not _is_certain(chance)
            phrases.append(f"{percent(chance)} {words}" if has_figures else words)
    return phrases


def _is_certain(chance: float) -> bool:
    return percent(chance) == "100%"


def _quantile(spread: dict[int, float], share: float) -> int:
    so_far = 0.0
    for value, chance in spread.items():
        so_far += chance
        if so_far >= share - _ROUNDING:
            return value
    return max(spread)


def _bars(spread: dict[int, float]) -> list[tuple[str, float]]:
    if len(spread) <= MOST_BARS:
        return [(str(value), chance) for value, chance in spread.items()]
    # No harm at all is worth a bar of its own.
    harmed = sum(chance for value, chance in spread.items() if value)
    some = {value: chance / harmed for value, chance in spread.items() if value}
    low, high = _quantile(some, _FAINT), _quantile(some, 1 - _FAINT)
    width = math.ceil((high - low + 1) / (MOST_BARS - (0 in spread)))
    groups: dict[int, list[int]] = {}
    for value in spread:
        groups.setdefault((min(max(value, low), high) - low) // width if value else -1, []).append(value)
    return [
        ("–".join(map(str, dict.fromkeys([values[0], values[-1]]))), sum(spread[value] for value in values))
        for values in groups.values()
    ]
