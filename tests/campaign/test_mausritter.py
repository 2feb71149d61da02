"""Mausritter, against its book's table."""

import pytest

import weatherwright as ww
from weatherwright.rules.tables.chances import result_chances
from weatherwright.units import DAY, HOUR

RULES = ww.load_rules("mausritter")
# From a 2 to a 12. A star marks poor weather.
BOOK = {
    "spring": "*rain-storm drizzle overcast bright-and-sunny clear-and-warm",
    "summer": "*thunder-storm *very-hot clear-hot pleasantly-sunny beautifully-warm",
    "autumn": "*wild-winds *heavy-rain cool patchy-rain clear-and-crisp",
    "winter": "*snow-storm *sleet *bitter-cold overcast clear-and-crisp",
}


def exhausted(span, **facts):
    return dict(RULES.odds(span, **{"strength": 8, "doing": "travel"} | facts)["exhausted"])


@pytest.mark.parametrize("season", BOOK)
def test_each_season_has_its_column_and_only_poor_weather_needs_a_save(season):
    entries = BOOK[season].split()
    book = {entry.lstrip("*"): ways / 36 for entry, ways in zip(entries, [1, 9, 16, 9, 1], strict=True)}
    assert result_chances(RULES.pack, "day", {"season": season})["weather"] == pytest.approx(book)
    for entry in entries:
        expected = {0: 0.4, 1: 0.6} if entry.startswith("*") else {0: 1}
        assert exhausted("6h", weather=entry.lstrip("*")) == pytest.approx(expected)


def test_the_save_takes_a_full_watch_of_travel_in_the_open():
    assert exhausted("359m", weather="sleet") == {0: 1}
    assert exhausted("6h", weather="sleet", shelter="indoors") == {0: 1}
    assert exhausted("6h", weather="sleet", doing="forced-march", strength=0) == pytest.approx({1: 1})


def test_a_day_without_rest_exhausts_and_a_watch_of_rest_clears_all():
    assert [exhausted(span) for span in ("23h", "24h", "48h")] == [{0: 1}, {1: 1}, {2: 1}]
    assert [exhausted(span, doing="long-rest", exhausted=3) for span in ("5h", "6h", "2d")] == [{3: 1}, {0: 1}, {0: 1}]


@pytest.mark.parametrize(("terrain", "days"), [("grassland", 1), ("hills", 3)])
def test_four_miles_take_two_days_or_four(start, terrain, days):
    campaign = start("mausritter", facts={"strength": 20})
    campaign.pin("clear-and-warm", duration="9d", reach="everywhere")
    campaign.add_place("Stump", east_km=4 * 1.609344)
    began = campaign.copy_of_game().now
    campaign.travel("Stump", terrain=terrain)
    assert campaign.copy_of_game().now - began == days * DAY + 12 * HOUR
    assert campaign.now().counts["miles"] == pytest.approx(4)


def test_a_short_night_is_no_watch_of_rest(start):
    campaign = start("mausritter", facts={"strength": 20})
    assert "xhausted" not in " ".join(campaign.advance("5d").story)
    assert campaign.copy_of_game().party[0].state.tracks == (0,)
    campaign.set_routine(["08:00 travel", "20:00 wait camp", "02:00 long-rest camp", "06:00 wait camp"])
    campaign.advance("49h")
    assert campaign.copy_of_game().party[0].state.tracks == (2,)


def test_the_players_are_asked_to_roll_under(start):
    campaign = start("mausritter", facts={"strength": 8})
    campaign.pin("sleet", duration="1d")
    [ask] = campaign.advance("6h", ask=True).halt.asks
    assert "8 or under" in ask.words


def test_odds_name_everyone_who_lacks_a_number_at_once(start):
    campaign = start("mausritter", party=())
    campaign.add_characters({"Scout": {}, "Guide": {}})
    campaign.pin("bitter cold", duration="2d")
    with pytest.raises(ww.WeatherwrightError, match="strength for Scout, Guide"):
        campaign.odds("8h", doing="travel")
