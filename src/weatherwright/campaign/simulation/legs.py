"""Cuts a span into legs, over each of which nothing changes for anyone: not weather, activity, gear or speed."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import repeat

from weatherwright.campaign.game import Game
from weatherwright.campaign.journeys.aboard import (
    DeckWatch,
    facts_ashore,
    stays_in_port,
    stint_aboard,
    vessel_lying_at,
    vessels_stint,
    with_vessel,
)
from weatherwright.campaign.journeys.traveller import Going, Traveller
from weatherwright.campaign.journeys.vessels import as_character
from weatherwright.campaign.model import Character, Orders
from weatherwright.campaign.simulation.counting import seconds_until_run_out
from weatherwright.campaign.simulation.routine import Stint, halted, longest_sleep, stint_at, stint_left_behind
from weatherwright.campaign.simulation.situation_maker import SituationMaker
from weatherwright.campaign.simulation.situations import lacking
from weatherwright.campaign.simulation.strides import Leg, Stride
from weatherwright.campaign.simulation.weather_feed import WeatherFeed
from weatherwright.rules import NEVER, Facts, Means, MissingFact, Situation, Standing, State, fresh_state
from weatherwright.timeline import Stretch
from weatherwright.units import DAY, HOUR

_AHEAD_S = 16 * DAY  # weather is worked out this far at a time, since an advance may stop early
_AHEAD_ON_THE_ROAD_S = 3 * HOUR  # the party soon moves on to another spot's
# The party's weather under None, and that of each place where someone was left under its id.
_Weathers = dict[int | None, Stretch]


class Schedule:
    """Some characters following a plan, from now or from `start`, until `end` or `until_arrival`.

    While a journey is on, the `traveller` follows it. `feeds` gather the weather met: the party's under None, and
    that of each place where someone was left under its id. Whoever fires a hazard that costs time adds it to `delay_s`.
    Schedules of the same characters and plan may share their `situations`.
    """

    def __init__(
        self,
        game: Game,
        characters: Sequence[Character],
        plan: Facts,
        end: int,
        *,
        start: int | None = None,
        until_arrival: bool = False,
        situations: SituationMaker | None = None,
    ) -> None:
        self.game = game
        self.characters = characters
        self.plan = plan
        self.start = game.now if start is None else start
        self.end = end
        unfinished = game.clock.unfinished
        self.held = unfinished.held if unfinished and self.start == game.now else None
        self.traveller = Traveller(game, game.clock.journey, self.start) if game.clock.journey else None
        self.feeds: dict[int | None, WeatherFeed] = {None: WeatherFeed(game, game.here, self.start, end, True)}
        for left_at in {character.place for character in characters if character.place}:
            self.feeds[left_at] = WeatherFeed(game, game.places[left_at], self.start, end, False)
        self.delay_s = game.clock.delay_s
        self._until_arrival = until_arrival
        self._sleep = longest_sleep(game.pack, game.setup.routine)
        self.situations = situations or SituationMaker(game, characters, plan)
        self._states = [character.state for character in characters]
        self._cut_at: int | None = None
        self._deck_watch = DeckWatch(game.pack, plan)

    @classmethod
    def of(cls, game: Game, orders: Orders) -> "Schedule":
        """Everyone who is present, and their vessel, following an advance's orders."""
        return cls(game, with_vessel(game, game.present), orders.plan, orders.end, until_arrival=orders.until_arrival)

    def legs(self) -> Iterator[Leg]:
        """The legs, in order. The party keeps the pace of its present state, unless `strides` says otherwise."""
        now = self.start
        while now < self.end and self._goes_on(now):
            leg = self._leg_from(now)
            self._cut_at = None
            yield leg
            now = leg.end if self._cut_at is None else self._cut_at
            if self.traveller:
                self.traveller.move_to(now)
                if self._sleep_ending(now):
                    self.traveller.days_march.wake()

    def first_stint(self) -> Stint:
        """What the party does at the start, if nothing holds it up."""
        weather = {group: feed.at(self.start) for group, feed in self.feeds.items()}
        return self._out_of_harm(self.start, self._stint_at(self.start), weather)

    def held_stride(self) -> Stride | None:
        """The moment at which an advance halted, as it would be under this plan, if it held any hazards back."""
        if not self.held:
            return None
        game = self.game
        last_second = game.now - 1
        stint = self._stint_at(last_second)
        if self.held.in_camp:
            stint = halted(game, stint) if game.pack.activity(stint.doing).travelling else stint
        judged_at = game.now if self.held.weather_changed else last_second
        weather = {group: feed.at(judged_at) for group, feed in self.feeds.items()}
        stint = self._out_of_harm(last_second, stint, weather)
        situations = self._situations_at(self.characters, last_second, stint, weather)
        leg = Leg(game.now, game.now, stint, situations, self._sleep_ending(game.now))
        return Stride(leg, game.now, 0, [self.held.hazards.get(one.name, []) for one in self.characters])

    def strides(
        self, states: list[State], counting: bool = False, passing_over: Container[int] = ()
    ) -> Iterator[Stride]:
        """The strides, in order. Before asking for the next, the caller moves `states` over the last.

        If it is `counting`, it moves counts that the rules read as well, so each stride is a leg of its own. No stride
        ends for the hazards whose indexes it is `passing_over`, so those may fall due many times in one.
        """
        self._states = states
        if held := self.held_stride():
            states[:] = map(Situation.enter, held.leg.situations, states)
            yield held
        for leg in self.legs():
            states[:] = map(Situation.enter, leg.situations, states)
            now = leg.start
            while now < leg.end:
                waits = map(_seconds_until_due, self.characters, leg.situations, states, repeat(passing_over))
                seconds = min([leg.end - now, *waits])
                if counting:
                    seconds = min(seconds, self._until_counts_matter(now, leg, states))
                lost_s = min(self.delay_s, seconds) if self.delay_s and self._is_under_way(leg) else 0
                delay_s = self.delay_s = self.delay_s - lost_s
                yield Stride(leg, now, seconds, None, lost_s)
                now += seconds
                # What has just fired may change the pace.
                if counting or (leg.going and (seconds or self.delay_s != delay_s)):
                    self._cut_at = now
                    break

    def _until_counts_matter(self, now: int, leg: Leg, states: list[State]) -> int:
        """The seconds until the rules next look at the counts: on the hour, or as one runs out."""
        everyone = zip(self.characters, leg.situations, states, strict=True)
        standings = [one.standing(state) for character, one, state in everyone if character.is_with_the_party]
        return min(HOUR - now % HOUR, seconds_until_run_out(self.game, standings))

    def _is_under_way(self, leg: Leg) -> bool:
        return not leg.going.holdup if leg.going else self.game.pack.activity(leg.stint.doing).travelling

    def _goes_on(self, now: int) -> bool:
        """Takes up the weather of where the party has got to, and says whether there is more to come."""
        traveller = self.traveller
        if not traveller:
            return not self._until_arrival
        traveller.settle()
        if traveller.place is not self.feeds[None].place:
            self.feeds[None].move(traveller.place, now)
        return not (self._until_arrival and (traveller.arrived or traveller.stuck))

    def _leg_from(self, now: int) -> Leg:
        game = self.game
        traveller = self.traveller
        stint = self._stint_at(now)
        expiries = [end for character in self.characters for _, end in character.for_now if end > now]
        midnight = now - now % DAY + DAY
        end = min(self.end, stint.until, midnight, self._next_waking(now), *expiries)
        on_the_road = traveller is not None and not traveller.arrived
        marching = on_the_road and (stint.aboard is not None or game.pack.activity(stint.doing).travelling)
        if traveller:
            traveller.halt()
            end = min(end, traveller.steady_until(), now - now % HOUR + HOUR if marching else NEVER)
        if traveller and marching and not stint.aboard:
            traveller.look_back(self.feeds[None].timeline)  # first, so that a new sky works out both in one go
        weather = {}
        for group, feed in self.feeds.items():
            ahead_s = _AHEAD_ON_THE_ROAD_S if on_the_road and group is None else _AHEAD_S
            weather[group], end = feed.steady(now, end, ahead_s, by_levels=not (marching or self.situations.hourly))
        stint = self._out_of_harm(now, stint, weather)
        situations = self._situations_at(self.characters, now, stint, weather)
        going = None
        if traveller and marching and stint.aboard:
            going = traveller.sailing(self._vessel_standing(stint.aboard, now, stint, weather), weather[None])
            end = min(end, traveller.go(going))
        elif traveller and marching:
            party = self._pace_setters(now, stint, weather, situations)
            going = traveller.going(party, self.feeds[None].timeline, weather[None], pressed="doing" in self.plan)
            end = min(end, traveller.go(going))
            if going.holdup:
                stint = halted(game, stint)
                situations = self._situations_at(self.characters, now, stint, weather)
        if traveller and going and self.delay_s and not going.holdup:
            going = Going(tiring=going.tiring)
            end = min(end, traveller.go(going), now + self.delay_s)
        return Leg(now, end, stint, situations, self._sleep_ending(end), going)

    def _stint_at(self, second: int) -> Stint:
        if vessel := self.vessel_aboard():
            return stint_aboard(self.game, vessel, self.plan, second)
        return stint_at(self.game, self.plan, second, arrived=bool(self.traveller and self.traveller.arrived))

    def vessel_aboard(self) -> Means | None:
        """The vessel that the party is in, if any. One that is told to travel leaves port whatever its plan."""
        traveller = self.traveller
        if not traveller or traveller.arrived:
            return self._vessel_at_rest
        if not traveller.course.means.vessel:
            return None
        ashore = traveller.in_port and stays_in_port(self.game.pack, self.plan) and not self._until_arrival
        return None if ashore else traveller.course.means

    @cached_property
    def _vessel_at_rest(self) -> Means | None:
        return vessel_lying_at(self.game, self.traveller.course.destination if self.traveller else self.game.here)

    def _out_of_harm(self, now: int, stint: Stint, weather: _Weathers) -> Stint:
        """The stint, spent below if it is on deck in weather that would harm anyone who is free to go."""
        if not self._deck_watch.is_kept(stint):
            return stint
        party = [one for one in [*self.characters, *self._other_marchers] if one.is_with_the_party]
        free = [one for one in party if "shelter" not in one.facts_at(now)]
        harmed = any(map(self._deck_watch.harms, self._situations_at(free, now, stint, weather)))
        return self._deck_watch.sent_below(stint) if harmed else stint

    def _vessel_standing(self, means: Means, now: int, stint: Stint, weather: _Weathers) -> Standing:
        """How the vessel stands, whether or not the schedule is its own."""
        followed = [pair for pair in zip(self.characters, self._states, strict=True) if pair[0].vessel]
        if followed:
            [(vessel, state)] = followed
        else:
            vessel = as_character(self.game, means)
            state = vessel.state
        [situation] = self._situations_at([vessel], now, stint, weather)
        return situation.standing(state)

    def _pace_setters(
        self, now: int, stint: Stint, weather: _Weathers, situations: list[Situation]
    ) -> list[tuple[str, Standing]]:
        """How each of those with the party stands on the march, whether or not the schedule is theirs."""
        marchers = list(zip(self.characters, situations, self._states, strict=True))
        if others := self._other_marchers:
            their_situations = self._situations_at(others, now, stint, weather)
            marchers += zip(others, their_situations, (one.state for one in others), strict=True)
        return [(one.name, situation.standing(state)) for one, situation, state in marchers if one.is_with_the_party]

    @cached_property
    def _other_marchers(self) -> list[Character]:
        """Those with the party whose schedule this is not. With no party, somebody ordinary sets the pace."""
        party = [one for one in self.game.present if one.place is None] or [Character("", fresh_state(self.game.pack))]
        followed = {one.name for one in self.characters}
        return [one for one in party if one.name not in followed]

    def _next_waking(self, now: int) -> int:
        return now + (self._sleep.waking - now - 1) % DAY + 1 if self._sleep else NEVER

    def _sleep_ending(self, second: int) -> str | None:
        return self._sleep.doing if self._sleep and second % DAY == self._sleep.waking else None

    def _situations_at(
        self, characters: Sequence[Character], second: int, stint: Stint, weather: _Weathers
    ) -> list[Situation]:
        if not characters:
            return []
        maker = self.situations
        around = {
            group: maker.surroundings(feed.place, feed.timeline.sky.climate, second)
            for group, feed in self.feeds.items()
        }
        if self.traveller:
            around[None] |= self.traveller.ground_facts
        under_way = self.traveller is not None and not self.traveller.arrived
        if self.traveller and self.traveller.has_landed:
            characters = [replace(one, facts=facts_ashore(one)) for one in characters]
        situations = []
        for one in characters:
            own_stint = stint
            if one.vessel:
                own_stint = vessels_stint(self.game.pack, stint, under_way)
            elif one.place and (under_way or stint.aboard):
                own_stint = stint_left_behind(self.game, self.plan, second, stint)
            situations.append(maker.situation(one, own_stint, second, around[one.place], weather[one.place]))
        return situations


def _seconds_until_due(character: Character, situation: Situation, state: State, apart_from: Container[int]) -> int:
    try:
        return situation.wait(state, apart_from)
    except MissingFact as missing:
        raise lacking(situation.pack, [character.name], missing.field or "") from None
