"""The actions that move the clock or set off an event."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from weatherwright.campaign.actions.answers import leave_to_the_engine, take_answers
from weatherwright.campaign.battles.fight import meeting, situations_now
from weatherwright.campaign.game import Game
from weatherwright.campaign.journeys.aboard import planned_phrase, with_vessel
from weatherwright.campaign.journeys.vessels import keep_state, vessels_own
from weatherwright.campaign.model import Character, Orders, Unfinished
from weatherwright.campaign.moments import parse_end
from weatherwright.campaign.plans import parse_plan, revised_plan
from weatherwright.campaign.records import Event, Record
from weatherwright.campaign.records.firings import Firing
from weatherwright.campaign.records.journeys import StillToGo
from weatherwright.campaign.records.time import (
    CountTotals,
    EventSetOff,
    Headway,
    NothingCame,
    Struck,
    TimePassed,
    TimeStood,
    TotalUsed,
)
from weatherwright.campaign.records.values import stated
from weatherwright.campaign.simulation.counting import PartyCosts, stated_count
from weatherwright.campaign.simulation.firing import delay_of, fire_due, once_for_the_party
from weatherwright.campaign.simulation.halts import rolls_put_off
from weatherwright.campaign.simulation.indoor_spells import ending_spells_indoors
from weatherwright.campaign.simulation.passage import Passage, Progress
from weatherwright.campaign.simulation.routine import ever_travels
from weatherwright.campaign.simulation.situations import naming_who_lacks
from weatherwright.campaign.simulation.story import how_they_fared, sum_up
from weatherwright.campaign.simulation.warnings import warnings
from weatherwright.errors import WeatherwrightError, blaming, choose
from weatherwright.rules import Facts, Pack
from weatherwright.units import DAY
from weatherwright.words import listed

MAX_ADVANCE_DAYS = 3_660
NO_FACTS: Mapping[str, object] = MappingProxyType({})


def span_end(game: Game, span: str) -> int:
    """The second at which a span ends: a duration, some watches, or "until" a moment."""
    with blaming("span"):
        end = parse_end(game, span)
    if end <= game.now:
        raise WeatherwrightError(f"{game.calendar.format_moment(end)} is not in the future. To go back, undo.", "span")
    if end - game.now > MAX_ADVANCE_DAYS * DAY:
        raise WeatherwrightError(f"One span is at most {MAX_ADVANCE_DAYS:,} days. Take it in parts.", "span")
    return end


def named_or_present(game: Game, who: Sequence[str]) -> list[Character]:
    """The characters named, or with no names, everyone who is present."""
    names = [who] if isinstance(who, str) else who
    return [game.character(name) for name in names] or game.present


def _without_tracks(pack: Pack, plan: Facts) -> Facts:
    track = next((name for name in plan if name in pack.tracks), None)
    if track in pack.vessel_tracks:
        raise vessels_own(pack.vessel_tracks[track])
    if track:
        raise WeatherwrightError(
            f"{track} belongs to a character. Set it with `party set`.",
            track,
            on_screen=f"{pack.tracks[track].label} belongs to a character. Set it on the Party page.",
        )
    return plan


def new_orders(game: Game, end: int, facts: Mapping[str, object], stops: bool) -> Orders:
    """The orders for an advance. A deadly roll that the GM has been told of is not news again."""
    plan = _without_tracks(game.pack, parse_plan(game.pack, facts))
    risked = game.clock.unfinished.orders.risked if game.clock.unfinished else None
    return Orders(end, plan, game.setup.players_roll, stops, risked=risked)


def advance(
    game: Game, span: str | None, facts: Mapping[str, object], ask: bool | None, stops: bool, progress: Progress | None
) -> Record:
    """Lets a span pass, or with none, carries on where the last one stopped."""
    unfinished = game.clock.unfinished
    if span:
        end = span_end(game, span)
        orders = new_orders(game, end, facts, stops)
    elif unfinished:
        orders = unfinished.orders
        _revise(game, unfinished, facts)
        orders.stops &= stops
    else:
        raise WeatherwrightError("Say how long: 8h, 3d, 2 watches, or until dusk.", "span")
    if ask is not None:
        orders.ask = ask
    return carry_out(game, orders, progress)


def answer(
    game: Game, totals: Sequence[object], progress: Progress | None = None, *, facts: Mapping[str, object] = NO_FACTS
) -> Record:
    """Takes the players' answers, in the order asked, and carries on. None or "auto" leaves one to the engine.

    One "auto" alone leaves them all. `facts` change the plan, as they do for `advance`.
    """
    unfinished = game.clock.unfinished
    if not unfinished or not unfinished.halt.asks:
        raise WeatherwrightError(
            "Nobody has been asked to roll. Advance with --ask first.", on_screen="Nobody has been asked to roll."
        )
    orders = unfinished.orders
    put_off = rolls_put_off(game, unfinished)
    take_answers(orders, unfinished.halt.asks, totals)
    leave_to_the_engine(orders, unfinished.halt.asks, put_off)
    _revise(game, unfinished, facts)
    return carry_out(game, orders, progress)


def _revise(game: Game, unfinished: Unfinished, facts: Mapping[str, object]) -> None:
    """Changes a halted advance's plan. One that now goes nowhere lasts as long as the journey would have."""
    orders = unfinished.orders
    orders.plan = _without_tracks(game.pack, revised_plan(game, facts))
    if orders.until_arrival and not ever_travels(game, orders.plan):
        orders.end = game.now + unfinished.halt.left_s
        orders.until_arrival = False


def carry_out(game: Game, orders: Orders, progress: Progress | None) -> Record:
    """Lets the time of some orders pass, and records what came of it."""
    if game.battle:
        raise WeatherwrightError("A battle is on. Play its rounds, or end it, before the party moves on.", "span")
    start = game.now
    counts_before = {name: game.count(name) for name in game.pack.counts}
    with ending_spells_indoors(game, orders) as spells_ended:
        passage = Passage(game, orders)
        states_before = {character.name: character.state for character in passage.characters}
        vessel = passage.schedule.vessel_aboard()
        with naming_who_lacks(game.pack, game.present):
            passage.run(progress)

    weather = [stretch for stretch in passage.schedule.feeds[None].stretches if stretch.start < game.now]
    details: list[Event] = [*_totals_used(game, orders, passage.firings), *sum_up(game, passage.days, weather)]
    details += spells_ended
    if counts := [stated_count(game, name) for name, had in counts_before.items() if game.count(name) != had]:
        details.append(CountTotals(counts))
    headway = None
    if traveller := passage.schedule.traveller:
        destination = traveller.course.destination
        to = destination.proper_name
        afloat = traveller.course.means.vessel
        headway = Headway(float(passage.journeyed_km), to, traveller.arrived, afloat)
        if not traveller.arrived:
            stuck = orders.until_arrival and traveller.stuck
            details.append(StillToGo(to, float(traveller.remaining_km), stuck, afloat))
    fared = how_they_fared(game, passage.characters, states_before)
    headline: Event = TimeStood(bool(passage.firings), fared)
    if game.now > start:
        plan = orders.plan
        others = stated(game.pack, {name: value for name, value in plan.items() if name not in ("doing", "shelter")})
        activity = planned_phrase(game.pack, vessel, plan)
        headline = TimePassed(game.now - start, activity, not activity and "shelter" in plan, others, fared, headway)
    halt = game.clock.unfinished.halt if game.clock.unfinished else None
    return Record(headline, details, passage.firings, [*warnings(game, month=False)], halt)


def _totals_used(game: Game, orders: Orders, firings: list[Firing]) -> list[TotalUsed]:
    """What came of each total that a player gave. Those whose moment is still ahead stay in the orders."""
    rolled = {(firing.who, firing.label, firing.second): firing for firing in firings if firing.own_roll}
    used = []
    waiting = []
    for given in orders.given:
        request = given.request
        firing = rolled.get((request.who, request.label, request.second))
        if not firing and game.clock.unfinished and request.second >= game.now:
            waiting.append(given)
        else:
            counted, target = (firing.total, firing.target) if firing else (None, None)
            used.append(TotalUsed(request.who, request.label, request.second, given.total, counted, target))
    orders.given = waiting
    return used


def trigger(game: Game, event: str, who: Sequence[str], facts: Mapping[str, object]) -> Record:
    """Sets off one of the pack's events, for those named or else for everyone present."""
    pack = game.pack
    if not pack.events:
        raise WeatherwrightError(f"{pack.name} has no events to set off.", "event")
    if not event:
        raise WeatherwrightError(f"Say which event: {', '.join(pack.events)}.", "event")
    event = choose("event", event, pack.events, "event")
    hazards = pack.events[event]
    given = _without_tracks(pack, pack.parse_facts(facts))
    characters = [] if all(hazard.vessel for hazard in hazards) else named_or_present(game, who)
    if any(hazard.vessel for hazard in hazards):
        characters = with_vessel(game, characters)
        if not characters:
            raise WeatherwrightError("That befalls a vessel, and the party is aboard none.", "event")
    if not characters:
        raise WeatherwrightError("There is nobody for it to happen to. Add a character first.", "who")
    changes_counts = any(
        change.name in pack.counts for hazard in hazards if not hazard.party for change in hazard.changes
    )
    if changes_counts and not who and len(characters) > 1:
        raise WeatherwrightError(f"Say who does it: {listed(one.name for one in characters)}?", "who")

    fired: list[Firing] = []
    applied = False
    dice_key: list[int | str] = ["event", game.draw()]
    costs = PartyCosts(game)
    for character in characters:
        with naming_who_lacks(game.pack, [character]):
            situation = meeting(situations_now(game, character, given), character.state, hazards)
            state = situation.set_off(character.state, hazards)
            applied |= bool(state.due)
            character.state, firings = fire_due(costs, character.name, situation, state, game.now, dice_key)
        keep_state(game, character)
        fired += firings
    fired = once_for_the_party(fired)
    game.clock.delay_s += delay_of(fired)
    if not fired:
        return Record(EventSetOff(event, hazards[0].label), [NothingCame(rule=None if applied else hazards[0].says)])
    return Record(EventSetOff(event, hazards[0].label), [Struck(firing) for firing in fired], fired)
