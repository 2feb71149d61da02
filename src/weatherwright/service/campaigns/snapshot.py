"""A campaign at one moment, with the readings that lay a page out."""

from typing import TYPE_CHECKING

from weatherwright.campaign.actions.routine import routine_words
from weatherwright.campaign.game import Game
from weatherwright.service.campaigns.access import CopiedGame, reading
from weatherwright.service.campaigns.readings import Readings
from weatherwright.service.views import characters, lists, questions
from weatherwright.service.views.days import day_in_month, day_named, moment_on
from weatherwright.service.views.glance.coming_hours import coming_hours
from weatherwright.service.views.glance.time_buttons import seconds_in, time_buttons
from weatherwright.service.views.own_words import description, own_words
from weatherwright.service.views.phenomena import phenomenon_choices
from weatherwright.service.views.places import climate_of, place_card, place_cards, place_name
from weatherwright.service.views.searches import described_matches
from weatherwright.service.views.travel.journeys import (
    journey_end,
    journey_in_words,
    travel_choices,
)
from weatherwright.service.views.travel.vessels import is_near_water

if TYPE_CHECKING:
    from weatherwright.service.campaigns.maps import MapReadings


class Snapshot(Readings):
    """A campaign as it stood at one moment. Its readings agree with each other, and keep nobody waiting.

    Besides those of a `Campaign`, it has the readings that only lay a page out, which have no JSON form.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(CopiedGame(game))
        self.revision = game.store.revision

    @property
    def map(self) -> "MapReadings":
        """The map, its marks and its weather."""
        # Most commands draw no map, and should not wait for the drawing to load.
        from weatherwright.service.campaigns.maps import MapReadings

        return MapReadings(self._source)

    time_buttons = reading(time_buttons)
    coming_hours = reading(coming_hours)
    seconds_in = reading(seconds_in)
    travel_choices = reading(travel_choices)
    is_near_water = reading(is_near_water)
    journey_end = reading(journey_end)
    journey_in_words = reading(journey_in_words)
    who_lacks = reading(questions.who_lacks)
    day_named = reading(day_named)
    moment_on = reading(moment_on)
    day_in_month = reading(day_in_month)
    description = reading(description)
    own_words = reading(own_words)
    described_matches = reading(described_matches)
    character_sheet = reading(characters.character_sheet)
    passing_facts = reading(characters.passing_facts)
    routine_words = reading(routine_words)
    counts = reading(lists.counts)
    place_cards = reading(place_cards)
    place_card = reading(place_card)
    place_name = reading(place_name)
    climate = reading(climate_of)
    phenomenon_choices = reading(phenomenon_choices)
    check_inputs = reading(questions.check_inputs)
