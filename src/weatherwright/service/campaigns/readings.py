"""All that can be read from a campaign without changing it.

A cold command should not wait for what it does not use, so the larger parts are imported when they are asked for.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from weatherwright.campaign import forecasting
from weatherwright.campaign.journeys.departures import Leaving
from weatherwright.campaign.journeys.orders import Destination
from weatherwright.campaign.named_weather import roll_here
from weatherwright.service.answers import (
    ANYONE,
    CheckAnswer,
    OddsAnswer,
    RollAnswer,
    check_answer,
    odds_answer,
    roll_answer,
)
from weatherwright.service.campaigns.access import GameSource, need_rules, reading
from weatherwright.service.maps.towns import towns
from weatherwright.service.referee import NO_FACTS, RulesAlone, Typed, need_tables, new_seed
from weatherwright.service.views import characters, lists, overview, present
from weatherwright.service.views.spells import roll_behind, spells
from weatherwright.service.views.travel.journeys import (
    USUAL_WAIT,
    DepartureView,
    departure_views,
)
from weatherwright.text.weather.forecasts import WordedForecast, worded_forecast
from weatherwright.units import System

if TYPE_CHECKING:
    from weatherwright.service.campaigns.battle import BattleReadings
    from weatherwright.service.campaigns.showing.players import PlayersReadings
    from weatherwright.service.online.chat import ChatReadings
    from weatherwright.service.outlook import Outlook
    from weatherwright.service.views.phenomena import PhenomenonView


class Readings:
    """The readings that a `Campaign` and a `Snapshot` of one share."""

    def __init__(self, source: GameSource) -> None:
        self._source = source

    overview = reading(overview.overview)
    now = reading(present.now)
    party = reading(characters.party)
    pins = reading(lists.pins)
    spells = reading(spells)
    roll_behind = reading(roll_behind)
    weather_names = reading(lists.weather_names)
    places = reading(lists.places)
    towns = reading(towns)
    routine = reading(lists.routine)
    settings = reading(lists.settings)
    optional_rules = reading(lists.optional_rules)

    def phenomena(self) -> list[PhenomenonView]:
        """The weather of the GM's own, and any that comes with the rules."""
        from weatherwright.service.views.phenomena import phenomena

        with self._source.open() as game:
            return phenomena(game)

    def outlook(self, place: str | None = None, start: str | None = None) -> Outlook:
        """The campaign's own days, as they were played and as they will be. With no place, they follow the party."""
        from weatherwright.service.outlook import campaign_outlook

        return campaign_outlook(self._source.copy(), place, start)

    @property
    def battle(self) -> BattleReadings:
        """The battle, if one is on."""
        from weatherwright.service.campaigns.battle import BattleReadings

        return BattleReadings(self._source)

    @property
    def players(self) -> PlayersReadings:
        """What the players can see."""
        from weatherwright.service.campaigns.showing.players import PlayersReadings

        return PlayersReadings(self._source)

    @property
    def chat(self) -> ChatReadings:
        """Text to paste into the players' chat."""
        from weatherwright.service.online.chat import ChatReadings

        return ChatReadings(self._source)

    def check(
        self,
        name: str,
        /,
        who: str | None = None,
        target: str | None = None,
        *,
        facts: Typed = NO_FACTS,
        units: System | None = None,
        **more_facts: object,
    ) -> CheckAnswer:
        """What the present weather does to a check, out of doors unless told otherwise. Facts override the campaign's.

        In a battle it is the weather of the character's square, or the worst on the line to a `target`.
        """
        from weatherwright.campaign import rulings
        from weatherwright.campaign.battles.fight import metres_apart

        with self._source.open() as game:
            need_rules(game)
            check = game.pack.find_check(name)
            envs = rulings.check_envs(game, check, who, target, {**facts, **more_facts})
            apart_m = metres_apart(game, who, target) if who and target else None
            return check_answer(game.rules, check, envs, units or game.setup.units, apart_m)

    def odds(
        self, span: str, /, who: Sequence[str] = (), *, facts: Typed = NO_FACTS, **more_facts: object
    ) -> dict[str, OddsAnswer]:
        """Each character's exact odds over the true coming weather, on the routine unless `doing` is given."""
        from weatherwright.campaign import rulings

        game = self._source.copy()
        need_rules(game)
        found = rulings.party_odds(game, span, who, {**facts, **more_facts}, ANYONE)
        return {name: odds_answer(game.pack, odds) for name, odds in found.items()}

    def plan(
        self,
        to: str | None = None,
        /,
        *,
        via: Sequence[str] = (),
        heading: str | float | None = None,
        leave: str | None = None,
        leave_within: str = USUAL_WAIT,
        forecast: bool = False,
        who: str | None = None,
        skill: str | None = None,
        facts: Typed = NO_FACTS,
        **more_facts: object,
    ) -> list[DepartureView]:
        """Leaving now or at the moment `leave`, and on each later day `leave_within` a span. See `travel`.

        It reads the true coming weather. With `forecast`, or a reader `who` or a `skill`, it reads only what the
        characters foresee, and each departure has its `doubt`.
        """
        game = self._source.copy()
        need_rules(game)
        where = Destination(to, via, heading)
        facts = {**facts, **more_facts}
        leaving = Leaving(leave, leave_within)
        if not (forecast or who or skill):
            return departure_views(game, where, facts, leaving)
        from weatherwright.service.views.travel.expected_departures import expected_departures

        return expected_departures(game, where, facts, leaving, who, skill)

    def roll(self, table: str, seed: int | None = None, *, facts: Typed = NO_FACTS) -> RollAnswer:
        """Rolls a table for the present season and weather, or for the facts given. `pin` rolls one and applies it."""
        with self._source.open() as game:
            need_rules(game)
            if facts:
                return RulesAlone(game.rules).roll(table, seed, facts=facts)
            need_tables(game.pack)
            seed = new_seed() if seed is None else seed
            return roll_answer(roll_here(game, table, game.here, game.now, seed), seed)

    def forecast(
        self,
        days: int = 3,
        *,
        who: str | None = None,
        skill: str | None = None,
        truth: bool = False,
        place: str | None = None,
        units: System | None = None,
        today: bool = False,
    ) -> list[WordedForecast]:
        """The coming days as a character reads them (by default, the party's best), or with `truth` as they will be.

        They start tomorrow. With `today`, the rest of today comes before them.
        """
        game = self._source.copy()
        ahead = forecasting.days_ahead(game, days, who, skill, truth, place)
        if today:
            ahead = [forecasting.hours_ahead(game, who, skill, truth, place), *ahead]
        return [worded_forecast(day, game.calendar, units or game.setup.units) for day in ahead]
