"""Leaving now against leaving on the next days: when the party would arrive, through what, and at what risk."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from weatherwright.campaign.game import Game
from weatherwright.campaign.journeys.aboard import with_vessel
from weatherwright.campaign.journeys.orders import Destination, new_journey, split_manner, with_anchor, with_manner
from weatherwright.campaign.model import Character, Journey
from weatherwright.campaign.moments import parse_moment
from weatherwright.campaign.plans import parse_plan
from weatherwright.campaign.records.journeys import Hindrance, SailingCondition
from weatherwright.campaign.simulation.indoor_spells import foreseeing_spells_end
from weatherwright.campaign.simulation.legs import Schedule
from weatherwright.campaign.simulation.routine import ever_travels
from weatherwright.campaign.simulation.situation_maker import SituationMaker
from weatherwright.campaign.simulation.situations import naming_who_lacks
from weatherwright.campaign.simulation.story import as_conditions
from weatherwright.campaign.simulation.strides import Stride
from weatherwright.campaign.simulation.upcoming import supposed_strides
from weatherwright.errors import WeatherwrightError, blaming
from weatherwright.rules import NEVER, Facts, Span, Stay, odds_over
from weatherwright.timeline import Stretch
from weatherwright.timeline.stretches import clipped
from weatherwright.units import DAY

if TYPE_CHECKING:
    from weatherwright.rules.odds import Odds

MAX_DEPARTURES = 30
MAX_PLANNED_DAYS = 366


class Leaving(NamedTuple):
    """When the party could set out: `first` at some moment or else now, and `within` a span of that."""

    first: str | None
    within: str


class Departure(NamedTuple):
    """A journey as it would go, if the party set out in its present state and no dice slowed it."""

    leaves: int
    arrives: int | None  # None if it would be stuck, or take over a year
    weather: list[Stretch]
    hindrances: list[Hindrance]  # from the one that costs the most time
    hazards: list[str]  # the labels of those that would fall due
    odds: dict[str, "Odds"]
    conditions: list[SailingCondition]  # for how long each calm, gale or head wind would slow a vessel


def departures(game: Game, where: Destination, facts: Mapping[str, object], leaving: Leaving) -> list[Departure]:
    """The first departure, and one at the start of each later day's march."""
    with _supposing(game):
        return _departures(game, where, facts, leaving)


def supposed_journey(game: Game, where: Destination, manner: Mapping[str, object]) -> Journey:
    """A journey that the party might make. With no destination, it is the one that is on, in this manner."""
    if where.is_given or not game.clock.journey:
        return new_journey(game, where, manner, game.place_named)
    return with_manner(game, game.clock.journey, manner)


@contextmanager
def _supposing(game: Game) -> Iterator[None]:
    """Other readings may share the game, so what the block does to its clock is taken back."""
    clock = game.clock
    game.clock = replace(clock)
    try:
        yield
    finally:
        game.clock = clock


def _departures(game: Game, where: Destination, facts: Mapping[str, object], leaving: Leaving) -> list[Departure]:
    manner, others = split_manner(facts)
    plan = parse_plan(game.pack, others)
    game.clock.journey = with_anchor(supposed_journey(game, where, manner), down=False)
    game.clock.last_manner = None
    if not ever_travels(game, plan):
        raise WeatherwrightError("The party would never be on the move. Put a march in its routine.", "doing")
    people = [character for character in game.present if character.place is None]
    party = with_vessel(game, people)
    situations = SituationMaker(game, party, plan)
    with foreseeing_spells_end(game, plan, NEVER), naming_who_lacks(game.pack, people):
        return [_departure(game, party, plan, second, situations) for second in _times_to_leave(game, leaving)]


def _first_departure(game: Game, typed: str | None) -> int:
    first = parse_moment(game, typed, "leave") if typed else game.now
    if first == game.now - game.now % DAY:  # today's date, with no time
        return game.now
    if first < game.now:
        raise WeatherwrightError(f"{game.calendar.format_moment(first)} is past. Give a time to come.", "leave")
    if first > game.now + MAX_PLANNED_DAYS * DAY:
        raise WeatherwrightError(f"Plan at most {MAX_PLANNED_DAYS} days ahead.", "leave")
    return first


def _times_to_leave(game: Game, leaving: Leaving) -> list[int]:
    first = _first_departure(game, leaving.first)
    with blaming("leave_within"):
        within_s = game.pack.duration(leaving.within)
    if within_s > MAX_DEPARTURES * DAY:
        raise WeatherwrightError(f"Compare at most {MAX_DEPARTURES} days at once.", "leave_within")
    marches = [step.start for step in game.setup.routine if game.pack.activity(step.doing).travelling]
    time_of_day = marches[0] if marches else first % DAY
    # Before the first day's march, leaving is leaving with it.
    next_day = first - first % DAY + DAY + time_of_day
    return [first, *range(next_day, first + within_s, DAY)]


def _departure(game: Game, party: list[Character], plan: Facts, leaves: int, situations: SituationMaker) -> Departure:
    latest = leaves + MAX_PLANNED_DAYS * DAY
    schedule = Schedule(game, party, plan, latest, start=leaves, until_arrival=True, situations=situations)
    supposed = list(supposed_strides(schedule))
    strides = [stride for stride, _ in supposed]
    hazards = [due.hazard for _, dues in supposed for due in dues]
    end = strides[-1].end if strides else leaves
    arrived = schedule.traveller is not None and schedule.traveller.arrived
    return Departure(
        leaves=leaves,
        arrives=end if arrived else None,
        weather=clipped(schedule.feeds[None].stretches, leaves, end),
        hindrances=_by_time_lost(strides),
        hazards=list(dict.fromkeys(hazard.label for hazard in hazards if not hazard.recovery)),
        odds=_odds(party, strides) if strides else {},
        conditions=_conditions(strides),
    )


def _by_time_lost(strides: list[Stride]) -> list[Hindrance]:
    lost_s: dict[Hindrance, float] = {}
    for stride in strides:
        for hindrance in _slowing(stride):
            lost_s[hindrance] = lost_s.get(hindrance, 0) + stride.seconds * (1 - hindrance.share)
    return sorted(lost_s, key=lost_s.__getitem__, reverse=True)


def _conditions(strides: list[Stride]) -> list[SailingCondition]:
    hindered_s = Counter[Hindrance]()
    for stride in strides:
        if stride.leg.stint.aboard:
            hindered_s.update(dict.fromkeys(_slowing(stride), stride.seconds))
    return as_conditions(hindered_s)


def _slowing(stride: Stride) -> list[Hindrance]:
    """What holds the party back in a stride. A fair wind does not."""
    going = stride.leg.going
    return [hindrance for hindrance in going.hindrances if hindrance.share < 1] if going else []


def _odds(party: list[Character], strides: list[Stride]) -> dict[str, "Odds"]:
    """Those who start alike and meet the same share their odds."""
    known: dict[tuple[object, ...], Odds] = {}
    odds = {}
    for index, character in enumerate(party):
        stays = _stays(index, strides)
        state = stays[0].situation.expire(character.state, "round", "battle")
        if strides[0].releases is not None:
            state = strides[0].elapsed([one.state for one in party])[index]
        key = (state, *stays)
        if key not in known:
            known[key] = odds_over(Span(), state, stays)
        odds[character.name] = known[key]
    return odds


def _stays(index: int, strides: list[Stride]) -> list[Stay]:
    """One character's strides, joined where they are in the same situation."""
    stays = []
    for (situation, sleep), run in groupby(strides, key=lambda one: (one.leg.situations[index], one.leg.sleep)):
        seconds = sum(stride.seconds for stride in run)
        stays.append(Stay(situation, seconds, situation.doing == sleep))
    return stays
