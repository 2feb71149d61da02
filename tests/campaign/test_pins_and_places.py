"""A GM's pins by name and by date, and almanacs of a party that has moved."""

import csv
import io
import json

import pytest

import weatherwright as ww
from weatherwright.exporters.almanacs import as_csv, as_html, as_json, as_markdown
from weatherwright.units import DAY


@pytest.fixture
def campaign(tmp_path):
    return ww.new_campaign(tmp_path / "trek.campaign", "pf2e", "steppe", seed=4, start="10 March 912")


def present(campaign):
    with campaign.open() as game:
        return game.timeline().at(game.now).hour


def test_a_name_gives_way_to_worse_cold_and_a_number_does_not(campaign):
    campaign.pin(temperature_c=-55)
    campaign.pin("blizzard", duration="2d")
    assert present(campaign).temperature_c == -55
    campaign.pin("blizzard", temperature_c=-10)
    assert present(campaign).temperature_c == -10


def test_rain_in_deep_cold_says_what_it_became(campaign):
    campaign.pin(temperature_c=-40)
    report = campaign.pin("heavy rain")
    assert "It is too cold for rain, which falls as snow" in str(report.story)
    assert (present(campaign).temperature_c, present(campaign).precipitation_kind) == (-40, "snow")


def test_a_date_with_no_year_is_the_nearest(campaign):
    for act in (
        lambda: campaign.pin("fog", start="9 March"),
        lambda: campaign.pin("fog", start="20 December 14:00"),
        lambda: campaign.reroll("9 March"),
        lambda: campaign.advance("until 9 March"),
    ):
        with pytest.raises(ww.WeatherwrightError, match=r"is past|not in the future"):
            act()
    with pytest.raises(ww.WeatherwrightError, match="ends after it begins"):
        campaign.pin("fog", until="9 March")
    assert next(campaign.outlook(start="9 March").almanac(1).days()).date == "9 March 912"
    assert list(campaign.outlook().almanac(1, players=True, today="9 March").days())[-1].date == "9 March 912"
    campaign.pin("fog", start="1 August")
    assert campaign.pins()[0]["start"] // 86_400 - campaign.now().second // 86_400 == 144


@pytest.fixture
def travelled(campaign):
    """Two days at home and two in the south, with a look at the lair that took no time and was not the last move."""
    campaign.add_place("Lair", ww.load_climate("ice-cap"))
    campaign.add_place("South", ww.load_climate("hot-desert"))
    campaign.advance("until midnight")
    had = []
    for hour in range(96):
        if hour == 36:
            campaign.go("Lair")
            campaign.go("South")
            campaign.go("Lair")
            campaign.undo()
        had.append(present(campaign).temperature_c)
        campaign.advance("1h")
    return campaign, had


def test_an_almanac_follows_the_party(travelled):
    campaign, had = travelled
    home = campaign.places()[0]["name"]
    for players, place in ((True, None), (True, "South"), (False, None)):
        almanac = campaign.outlook(place, "11 March").almanac(4, players=players, hourly=True)
        days = json.loads("".join(as_json.write(almanac)))
        assert [hour["temperature_c"] for day in days for hour in day["hours"]] == had
        assert [day["place"] for day in days] == [home, f"{home}, then South", "South", "South"]
        rows = list(csv.DictReader(io.StringIO("".join(as_csv.write(almanac)))))
        assert [float(row["temperature_c"]) for row in rows] == had
        assert [row["place"] for row in rows] == [home] * 36 + ["South"] * 60
    for writer in (as_csv, as_html, as_json, as_markdown):
        text = "".join(writer.write(campaign.outlook().almanac(4, players=True)))
        assert "then South" in text and "Lair" not in text
        assert "Lair" in "".join(writer.write(campaign.outlook("Lair").almanac(1)))


@pytest.mark.parametrize(("daylight", "swings"), [(8, True), (0, False)])
def test_a_long_blizzard_is_colder_by_night_only_if_there_is_a_day(start, daylight, swings):
    campaign = start("dnd5e")
    campaign.configure(daylight=daylight)
    campaign.pin("blizzard", duration="2d")
    game = campaign.copy_of_game()
    degrees = {stretch.hour.temperature_c for stretch in game.timeline().stretches(game.now, game.now + DAY)}
    assert (max(degrees) - min(degrees) > 2) == swings
