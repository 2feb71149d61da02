"""What `odds` can be asked about: a duration, a number of rounds, or an event."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from weatherwright.errors import WeatherwrightError, choose
from weatherwright.rules.compile.pack import Pack
from weatherwright.rules.run.round_costs import RoundCost, round_costs, round_note
from weatherwright.rules.run.situation import Situation
from weatherwright.rules.run.state import State
from weatherwright.units import DAY

if TYPE_CHECKING:
    from weatherwright.rules.odds import Odds

MAX_ODDS_DAYS, MAX_ROUNDS = 366, 1_000
_ROUNDS = re.compile(r"\d+\s*rounds?")


class Span(Struct, frozen=True):
    """A length of time, which may be a number of rounds; or else an event."""

    seconds: int = 0
    rounds: int = 0
    event: str = ""


@lru_cache(maxsize=32)
def parse_span(pack: Pack, typed: str) -> Span:
    """Reads a span such as "8h", "3 rounds", "day" or the name of an event."""
    text = typed.strip().lower()
    if text in ("round", "watch", "hour", "day", "week") and text not in pack.events:
        text = f"1 {text}"
    if not text[:1].isdigit() or typed in pack.events:
        try:
            return Span(event=choose("event", typed, pack.events))
        except WeatherwrightError as error:
            also = "A span can also be 45m, 8h, 3d or 3 rounds."
            on_screen = f"{error.screen_words('metric')} {also}"
            raise WeatherwrightError(f"{error} {also}", "span", on_screen) from None
    seconds = pack.duration(text)
    rounds = seconds // pack.round_s if _ROUNDS.fullmatch(text) else 0
    if rounds > MAX_ROUNDS or seconds > MAX_ODDS_DAYS * DAY:
        limit = f"{MAX_ROUNDS:,} rounds" if rounds else f"{MAX_ODDS_DAYS} days"
        raise WeatherwrightError(f"Odds reach at most {limit}. Ask about a shorter span.", "span")
    return Span(seconds, rounds)


class Stay(Struct, frozen=True):
    """Some seconds in one situation. If it `ends_day`, the character's day of travel is over when it is."""

    situation: Situation
    seconds: int
    ends_day: bool = False


def odds_over(span: Span, state: State, stays: Iterable[Stay]) -> "Odds":
    """The odds over some stays, in order. Rounds and events use the first alone."""
    from weatherwright.rules.odds.chances import Chances

    chances = None
    costs: dict[str, RoundCost] = {}  # by their sentences, so that costs which read alike are told once
    for stay in stays:
        situation = stay.situation
        first = chances is None
        chances = chances or Chances(situation, state)
        chances.enter(situation)
        if span.event:
            chances.set_off(situation.pack.events[span.event])
        for _ in range(span.rounds):
            chances.round()
        if span.event or span.rounds:
            break
        for cost in round_costs(situation, state):
            costs.setdefault(round_note(cost), cost)
        if first:
            chances.expire("round")
        chances.elapse(stay.seconds)
        if stay.ends_day:
            chances.end_day()
    assert chances is not None
    odds = chances.odds()
    if costs:
        odds.notes = tuple(costs)
        odds.round_costs = tuple(costs.values())
    return odds
