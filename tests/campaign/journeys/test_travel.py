"""Journeys with no map. In these rules, the party walks 4 km an hour, from 08:00 to 16:00."""

import random

import pytest

import weatherwright as ww
from weatherwright.errors import WeatherwrightError
from weatherwright.units import DAY, HOUR


def where(campaign):
    position = campaign.now().position
    return position.east_km, position.north_km


def arrived(report):
    return report.events[0].headway.arrived


def test_the_party_goes_on_until_it_arrives(fair):
    campaign = fair()
    report = campaign.travel("Ford")
    now = campaign.now()
    assert (now.time, now.place, now.journey, where(campaign)) == ("15 May 1492, 09:00", "Ford", None, (100, 0))
    assert [line for line in report.story if "Covered 32 km in 8 h" in line] == report.story[1:4]
    assert report.story[-1].strip() == "Reached Ford at 09:00."


def test_naming_the_destination_again_only_goes_on(fair):
    campaign = fair()
    campaign.travel("Ford", duration="5h")
    report = campaign.travel("ford", duration="1h")
    assert campaign.now().journey.share_done == pytest.approx(0.24)
    assert not any("Set out" in line for line in report.story)


def test_naming_the_destination_again_leaves_out_a_stop_on_the_way(fair):
    campaign = fair()
    campaign.add_place("Mill", north_km=50, terrain="grassland")
    campaign.travel("Ford", via=["Mill"], duration="1h")
    campaign.travel("Ford", duration="1h")
    assert campaign.now().journey.via == []


def test_an_unknown_destination_is_told_how_to_become_known(fair):
    with pytest.raises(WeatherwrightError, match=r"Unknown place 'Zyx'.*place add") as refused:
        fair().travel("Zyx")
    assert refused.value.field == "to"
    assert "Map page" in refused.value.screen_words("metric")


def test_an_advance_moves_the_party_only_while_it_travels(fair):
    campaign = fair()
    campaign.travel("Ford", duration="90m")
    assert (campaign.now().journey.to, campaign.now().journey.remaining_km) == ("Ford", 94)
    campaign.advance("3h", doing="wait")
    assert where(campaign) == (6, 0)
    campaign.advance("1d")
    assert (where(campaign), campaign.now().place) == ((38, 0), "On the way to Ford")


def test_a_party_that_has_arrived_marches_no_more(fair):
    campaign = fair("spirit-d6")
    campaign.set_journey("Ford")
    campaign.advance("6d")
    campaign.advance("2d")
    assert (campaign.now().place, campaign.now().counts["distance_km"]) == ("Ford", 100)


def test_by_way_of_a_place_and_on_a_heading(fair):
    campaign = fair()
    campaign.add_place("Tor", east_km=30, north_km=40, terrain="hills")
    report = campaign.travel("12km", via=["Tor"], heading="W")
    assert where(campaign) == (18, 40)
    # 25 km of grassland at 4 km an hour, then 37 km of hills at 3: 18 h 35 min.
    assert campaign.now().time == "14 May 1492, 10:35"
    assert report.story[0].endswith("across hills and grassland")
    assert any("Passed Tor at 14:35" in line for line in report.story)


def test_turning_aside_turning_back_and_stopping(fair):
    campaign = fair()
    campaign.travel("Ford", duration="5h")
    campaign.travel("8km", heading="N")
    assert where(campaign) == (20, 8)
    campaign.travel("Ford", duration="30m")
    campaign.stop_journey()
    stopped_at = where(campaign)
    campaign.advance("2d")
    assert (where(campaign), campaign.now().journey) == (stopped_at, None)
    campaign.go("Start")
    campaign.travel("Ford", duration="17h")  # From 15:30: half an hour today, and as much tomorrow.
    campaign.travel(back=True)
    assert (campaign.now().place, campaign.now().time[-5:]) == ("Start", "09:30")


def test_the_terrain_can_be_changed_on_the_way(fair):
    campaign = fair()
    campaign.travel("Ford", duration="1h")
    campaign.set_journey(terrain="swamp")
    assert (campaign.now().terrain, campaign.now().journey.speed_kph) == ("swamp", 2)
    campaign.travel(duration="1h")
    assert where(campaign) == (6, 0)


def test_the_slowest_sets_the_pace(fair):
    campaign = fair("pf2e", party=("Scout", "Dwarf"), facts={"speed_ft": 30})
    campaign.set_character("Dwarf", speed_ft=20)
    campaign.travel("Ford", duration="1h")
    assert where(campaign)[0] == pytest.approx(2 * 1.609344)


def test_nobody_moves_while_someone_is_down_unless_they_are_carried(fair):
    campaign = fair("pf2e", party=("Scout", "Guide"))
    campaign.hurt("Guide", 22)
    report = campaign.travel("Ford")
    assert where(campaign) == (0, 0)
    assert "while Guide is down" in report.story[2]
    assert "no headway" in report.story[-1]
    campaign.travel(carried=True)
    assert campaign.now().place == "Ford"


def test_a_standing_order_to_sit_out_bad_weather(fair):
    campaign = fair()
    campaign.pin(wind_kph=70, duration="3h")
    campaign.travel("Ford", duration="4h")
    assert where(campaign) == (10, 0)
    campaign.undo()
    report = campaign.travel("Ford", duration="4h", sit_out=True)
    assert where(campaign) == (4, 0)
    assert any("Stayed put for 3 h, sitting out the weather" in line for line in report.story)


def test_the_mud_that_is_described_is_the_mud_that_slows(fair):
    campaign = fair()
    campaign.pin(precipitation_mm=6, duration="1d", reach="everywhere")
    campaign.advance("1d", shelter="indoors")
    campaign.set_journey("Ford")
    assert campaign.now().journey.speed_kph == 3
    assert campaign.now().journey.reasons[0].startswith("Mud")


def test_a_games_daily_limit_holds(fair):
    campaign = fair("spirit-d6")
    campaign.travel("Ford", duration="12h", doing="travel")
    assert where(campaign)[0] == campaign.now().counts["distance_km"] == 30


@pytest.mark.parametrize("stage", ["5d", "170m"])
def test_in_thin_air_a_party_camps_before_it_is_exhausted(fair, stage):
    campaign = fair("dnd5e", facts={"con_save": -20})
    campaign.set_place(elevation_m=3500)
    campaign.set_journey("Ford")
    campaign.set_place("Ford", elevation_m=2000, east_km=60)
    reports = [campaign.travel(duration=stage)]
    while not arrived(reports[-1]):
        reports.append(campaign.travel(duration=stage))
    assert not any(report.firings for report in reports)
    # Four hours on the first day, where a usual day would have covered 39 km.
    assert campaign.now().time.startswith("14 May")


def test_the_party_climbs_into_the_cold(start):
    campaign = start("dbu", "continental", start="1 July 1492")
    campaign.add_place("Peak", east_km=30, elevation_m=4000)
    campaign.travel("Peak", duration="4h", terrain="grassland")
    degrees = [campaign.now(place).weather["temperature_c"] for place in ("Start", None, "Peak")]
    assert degrees[0] - 8 > degrees[1] > degrees[2] + 8


def test_one_who_is_left_behind_keeps_that_weather_and_can_be_fetched(fair):
    campaign = fair("pf2e", party=("Scout", "Guide"), facts={"max_hp": 900})
    campaign.pin(temperature_c=-40, start="+3h", duration="2h", reach="place")
    campaign.travel("Ford", duration="6h", leave=["Guide"], shelter="none")
    scout, guide = campaign.party()
    assert (scout.place, scout.tracks["damage"]) == (None, 0)
    assert (guide.place, guide.tracks["damage"] > 0) == ("Start", True)
    campaign.travel(back=True)
    assert [one.place for one in campaign.party()] == [None, None]


def test_one_who_is_left_behind_does_not_tire_of_the_partys_march(fair):
    campaign = fair("dnd5e", party=("Scout", "Guide"), facts={"con_save": -20})
    campaign.travel("Ford", duration="11h", leave=["Guide"], doing="travel", stops=False)
    party = campaign.now().party
    assert (party["Scout"]["exhaustion"], party["Guide"]["exhaustion"]) == (3, 0)


def test_one_who_is_left_in_port_does_not_stand_the_vessels_watch(fair):
    campaign = fair("pf2e", party=("Scout", "Guide"), facts={"max_hp": 900})
    campaign.invent("Ashfall", chance=0, harm="1 damage", every="1h")
    campaign.pin("Ashfall", duration="1d", reach="everywhere")
    campaign.travel("200km", heading="E", by="galley", duration="3h", leave=["Guide"], shelter="deck")
    assert [one.tracks["damage"] for one in campaign.party()] == [3, 0]


def test_a_journey_is_undone_whole(fair, entries):
    campaign = fair()
    before = entries(campaign)
    campaign.travel("Ford", duration="2d")
    campaign.undo()
    assert entries(campaign) == before


def hard_road(start, pack, seed):
    campaign = start(pack, "continental", party=("Scout", "Guide"), seed=seed, start="20 February 1492")
    campaign.add_place("Tor", ww.load_climate("subarctic"), east_km=35, north_km=20, terrain="hills")
    campaign.add_place("Ford", east_km=70, north_km=-5)
    campaign.pin("blizzard", start="+26h", duration="7h", place="Tor", reach="25km")
    campaign.pin("rain", start="+50h", duration="10h", reach="everywhere")
    campaign.set_journey("Ford", via=["Tor"], carried=True)
    return campaign


def outcome(campaign):
    now = campaign.now()
    with campaign.open() as game:
        states = [character.state for character in game.party]
    return now.second, now.place, now.position, now.weather, now.counts, states


def test_one_long_journey_and_many_short_stages_end_alike(start, pack):
    seed = len(pack)
    whole = hard_road(start, pack, seed)
    whole.travel(stops=False)
    staged = hard_road(start, pack, seed)
    chance = random.Random(seed)
    spans = (chance.choice(["7m", "1h", "100m", "5h", "19h"]) for _ in range(200))
    assert any(arrived(staged.travel(duration=span, stops=False)) for span in spans)
    assert outcome(staged) == outcome(whole)


def test_a_daily_limit_holds_from_stage_to_stage_with_nobody_in_the_party(tmp_path):
    campaign = ww.new_campaign(tmp_path / "empty.campaign", "spirit-d6", seed=1, start="12 June 1492 08:00")
    campaign.pin(precipitation_mm=0, temperature_c=15, wind_kph=5, start="now", duration="2d", reach="everywhere")
    campaign.set_routine(["8am travel", "22:00 long-rest camp"])
    campaign.set_journey("200km", heading="E")
    campaign.advance("12h")
    at_once = where(campaign)
    campaign.undo()
    for _ in range(4):
        campaign.advance("3h")
    assert where(campaign) == at_once
    assert 0 < at_once[0] <= 7.5 * 4


def test_halts_for_the_players_rolls_change_nothing(start):
    def frozen():
        campaign = hard_road(start, "dnd5e", 1)
        campaign.set_character("Scout", cold_weather_gear=False, con_save=6)
        campaign.pin(temperature_c=-30, duration="6h", reach="party")
        return campaign

    whole = frozen()
    whole.travel(stops=False)
    asking = frozen()
    report = asking.travel(ask=True, stops=False)
    assert report.halt.asks
    assert report.halt.left.startswith(("2 days", "3 days", "4 days", "5 days"))
    while report.halt:
        report = asking.answer(["auto"])
    assert outcome(asking) == outcome(whole)


def test_making_camp_at_a_halt_lasts_no_longer_than_the_journey_would_have(fair):
    campaign = fair("dnd5e", facts={"cold_weather_gear": False})
    campaign.pin(temperature_c=-30, duration="1h")
    began = campaign.now().second
    campaign.travel("Ford", ask=True)
    campaign.advance(shelter="indoors")
    assert 2 * DAY < campaign.now().second - began < 3 * DAY


def test_danger_farther_along_the_road_is_warned_of(fair):
    campaign = fair("pf2e")
    campaign.pin(temperature_c=-70, start="+50h", duration="3h", place="Ford", reach="40km")
    assert not any("incredible cold" in warning for warning in campaign.now().warnings)
    assert any("incredible cold" in warning for warning in campaign.set_journey("Ford").warnings)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda campaign: campaign.travel(), "bound nowhere"),
        (lambda campaign: campaign.travel("Fort"), "Did you mean Ford"),
        (lambda campaign: campaign.travel("Start"), "already at Start"),
        (lambda campaign: campaign.travel("60km"), "Give a heading"),
        (lambda campaign: campaign.travel("0km", heading="N"), "above nothing"),
        (lambda campaign: campaign.travel("1e9km", heading="N"), "."),
        (lambda campaign: campaign.travel("5km", heading="up"), "direction"),
        (lambda campaign: campaign.travel("Ford", by="camel"), "horse"),
        (lambda campaign: campaign.travel("Ford", pace="slow"), "no paces"),
        (lambda campaign: campaign.travel("Ford", terrain="sea"), "sea on the way"),
        (lambda campaign: campaign.travel("Ford", doing="wait"), "never be on the move"),
        (lambda campaign: campaign.travel(back=True), "Only a party on a journey"),
        (lambda campaign: campaign.stop_journey(), "bound nowhere"),
        (lambda campaign: campaign.plan("Ford", leave_within="1000d"), "at most 30 days"),
    ],
)
def test_refusals(fair, entries, call, message):
    campaign = fair()
    before = entries(campaign)
    with pytest.raises(WeatherwrightError, match=message):
        call(campaign)
    assert entries(campaign) == before


def test_a_place_with_no_position_cannot_be_travelled_to(fair):
    campaign = fair()
    campaign.add_place("Pass")
    with pytest.raises(WeatherwrightError, match="Say how far off"):
        campaign.travel("Pass")


def test_a_journey_outlasts_a_change_of_rules(fair):
    campaign = fair("dnd5e")
    campaign.travel("Ford", duration="1h", pace="slow")
    campaign.revise_rules(ww.load_rules("dbu"))
    assert campaign.now().journey.speed_kph == 4


def test_a_plan_says_when_the_party_will_arrive(start, pack):
    campaign = hard_road(start, pack, 1)
    for name in ("Scout", "Guide"):
        campaign.remove_character(name)
    departures = campaign.plan(leave_within="3d")
    began = campaign.now().second
    assert [one.leaves for one in departures] == [began, began + DAY, began + 2 * DAY]
    campaign.advance("2d", doing="wait")
    campaign.travel()
    assert campaign.now().second == departures[2].arrives


def test_a_plans_odds_are_those_of_the_journey(fair):
    campaign = fair("pf2e", facts={"max_hp": 900, "winter_clothing": False})
    campaign.pin(temperature_c=-20, duration="3h", reach="party")
    now, tomorrow = campaign.plan("20km", heading="E", leave_within="2d")
    assert tomorrow.odds["Scout"].harmless
    # Three hours of severe cold, at 1d6 each.
    assert now.odds["Scout"]["damage"][3] == pytest.approx(6**-3)
    assert now.arrives - now.leaves == pytest.approx(20 / 2.5 / 1.609344 * HOUR, abs=1)
    assert campaign.now().journey is None
    assert (now.hazards[0], tomorrow.hazards) == ("Exposure", [])


def test_hexes_are_refused_plainly_where_there_are_none(fair):
    with pytest.raises(WeatherwrightError, match=r"has no hexes\. Give a distance"):
        fair().travel("3 hexes", heading="N")
