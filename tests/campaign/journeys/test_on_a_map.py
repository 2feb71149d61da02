"""Campaigns on a map."""

from itertools import pairwise
from math import dist
from statistics import correlation

import pytest

import weatherwright as ww
from weatherwright.errors import WeatherwrightError
from weatherwright.importers.packs import read_rules


@pytest.fixture
def world(small_map):
    return ww.load_world(small_map)


@pytest.fixture
def campaign(start, world):
    return start("dbu", world=world, place="Westhaven", start="1 July 1492")


def where(campaign):
    position = campaign.now().position
    return position.east_km, position.north_km


def test_a_campaign_begins_at_a_town_in_the_maps_climate(campaign, world):
    now = campaign.now()
    assert (now.place, now.terrain, where(campaign)) == ("Westhaven", "town", world.position("Westhaven"))
    sky = ww.Sky(world.climate_at(*where(campaign)), 7, None, *where(campaign))
    assert now.weather["temperature_c"] == pytest.approx(sky.hours(now.second // 3600, 1).temperature_c[0], abs=0.01)


def test_looking_at_a_town_or_planning_for_it_does_not_make_it_a_place(campaign):
    assert campaign.now("selune's rest").place == "Sélune's Rest"
    assert campaign.plan("Eastwick", leave_within="1d")[0].arrives
    assert [place["name"] for place in campaign.places()] == ["Westhaven"]


def test_a_journey_keeps_to_the_land_and_arrives_as_planned(campaign, world):
    planned = campaign.plan("Eastwick", leave_within="1d")[0].arrives
    campaign.set_journey("Eastwick")
    track = [where(campaign)]
    while campaign.now().journey:
        campaign.travel(duration="5h")
        track.append(where(campaign))
    assert "sea" not in {world.terrain_at(*point) for point in track}
    assert max(dist(*step) for step in pairwise(track)) <= 5 * 4 + 0.001
    assert (campaign.now().place, track[-1], campaign.now().second) == ("Eastwick", world.position("Eastwick"), planned)


def test_only_fliers_reach_an_island(campaign, world):
    with pytest.raises(WeatherwrightError, match=r"water|sea"):
        campaign.travel("Farholm")
    campaign.set_journey("Farholm", by="flight")
    crow_km = dist(world.position("Westhaven"), world.position("Farholm"))
    assert campaign.now().journey.remaining_km == pytest.approx(crow_km, abs=0.01)
    campaign.travel()
    assert campaign.now().place == "Farholm"


def test_taking_to_the_air_on_the_way_straightens_it(campaign, world):
    campaign.travel("Eastwick", duration="3h")
    stood_at = where(campaign)
    campaign.set_journey(by="flight")
    assert where(campaign) == stood_at
    assert campaign.now().journey.remaining_km == pytest.approx(dist(stood_at, world.position("Eastwick")), abs=0.01)


def test_a_new_place_has_the_climate_and_terrain_of_where_it_lies(campaign, world):
    east_km, north_km = world.position("Highpass")
    campaign.add_place("Cave", east_km=east_km + 2, north_km=north_km)
    assert campaign.now("Cave").terrain == world.terrain_at(east_km + 2, north_km)
    assert campaign.places()[1]["climate"] == world.climate_at(east_km + 2, north_km).to_data()


def test_a_map_taken_up_in_play_keeps_the_past_the_places_and_the_pins(start, world, entries):
    campaign = start("dbu")
    campaign.add_place("Mill", east_km=5)
    campaign.add_place("ashford")
    campaign.advance("2d")
    campaign.pin(temperature_c=-9)

    def first_day(place):
        return campaign.outlook(place).timeline.hours(began // 3600, 24).temperature_c.tolist()

    began = campaign.now().second - 2 * 86_400
    past = first_day("Mill")
    before = entries(campaign)
    campaign.set_world(world, "Westhaven")
    east_km, north_km = world.position("Westhaven")
    positions = {one["name"]: (one["east_km"], one["north_km"]) for one in campaign.places()}
    assert positions == {
        "Westhaven": (east_km, north_km),
        "Mill": (east_km + 5, north_km),
        "Ashford": world.position("Ashford"),
    }
    assert campaign.now("Mill").weather["temperature_c"] == -9
    assert first_day("Mill") == pytest.approx(past, abs=0.006)  # Stored weather is rounded.
    campaign.undo()
    assert entries(campaign) == before


def test_the_file_holds_its_world(campaign, small_map, tmp_path):
    copy = ww.Campaign.restore(campaign.export(), tmp_path / "copy.campaign")
    assert [town.name for town in copy.towns("ashf")] == ["Ashford", "Ashford (2)"]
    assert copy.towns(count=1)[0].words.endswith("where the party is")


def test_an_unknown_name_is_looked_for_among_the_towns(campaign):
    with pytest.raises(WeatherwrightError, match="Did you mean Eastwick"):
        campaign.travel("Eastwik")


def test_an_advance_stores_no_more_for_many_places_than_for_one(start):
    def stored_by_an_advance(places):
        campaign = start("dbu")
        for number in range(places):
            campaign.add_place(f"Farm {number}", east_km=number)
        before = campaign.export()["entries"]
        campaign.advance("3d")
        return [row for row in campaign.export()["entries"] if row not in before and row["key"] != "clock"]

    assert stored_by_an_advance(12) == stored_by_an_advance(0)


def test_a_place_with_a_climate_of_its_own_shares_the_maps_fronts(campaign):
    east_km, north_km = where(campaign)
    campaign.add_place("Garden", ww.load_climate("monsoon"), east_km=east_km + 3, north_km=north_km)
    hour = campaign.now().second // 3600
    winds = [campaign.outlook(place).timeline.hours(hour, 2000).wind_kph for place in ("Westhaven", "Garden")]
    assert correlation(*(wind.tolist() for wind in winds)) > 0.8


@pytest.mark.parametrize(("before", "after"), [("mausritter", "dbu"), ("dbu", "mausritter")])
def test_another_game_taken_up_on_the_way_finds_the_land_as_it_would_have_from_the_start(start, world, before, after):
    def on_the_way(game):
        campaign = start(game, party=(), world=world, place="Westhaven")
        campaign.set_journey("5km", heading="N")
        campaign.advance("5m", doing="travel")
        return campaign

    def facts_of_points(campaign):
        game = campaign.copy_of_game()
        return [point.facts for point in (game.here, game.place_named("Westhaven"), game.clock.journey.stops[-1])]

    changed = on_the_way(before)
    native = on_the_way(after)
    assert facts_of_points(changed) != facts_of_points(native)
    changed.configure(rules=ww.load_rules(after))
    assert facts_of_points(changed) == facts_of_points(native)


def test_a_route_goes_round_what_the_games_own_rules_make_slow(campaign):
    campaign.set_journey("Eastwick")
    tall_grass = """extends = "dbu"\nslowings.tall-grass = { when = "way.terrain == 'grassland'", share = 0.1 }"""
    campaign.revise_rules(read_rules(tall_grass, "tall-grass.toml"))
    [old_way] = campaign.plan(leave_within="1h")
    campaign.stop_journey()
    [new_way] = campaign.plan("Eastwick", leave_within="1h")
    assert new_way.arrives - new_way.leaves < 0.9 * (old_way.arrives - old_way.leaves)
