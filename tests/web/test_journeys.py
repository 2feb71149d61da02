"""Planning and making a journey on the screen, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from weatherwright.units import DAY, HOUR

MILE_KM = 1.609344
FAIR = {"temperature_c": 15, "precipitation_mm": 0, "wind_kph": 5, "visibility_m": 9000, "snow_depth_cm": 0}


@pytest.fixture
def screen(open_page, site, base_url):
    return lambda path="/": open_page(f"{base_url}{path}{'&' if '?' in path else '?'}key={site.gm_secret}")


@pytest.fixture
def party(start_campaign):
    """Two who walk 24 miles a day in fair weather, with Easthaven 60 miles off."""
    campaign = start_campaign(rules="dnd5e", climate="oceanic", start="12 May 1492 08:00", units="imperial")
    campaign.add_characters({name: {"con_save": 2, "cold_weather_gear": False} for name in ("Ann", "Bo")})
    campaign.add_place("Easthaven", east_km=60 * MILE_KM)
    campaign.add_place("The Ford", north_km=45 * MILE_KM)
    campaign.pin(facts=FAIR, duration="30d", reach="everywhere")
    return campaign


@pytest.fixture
def on_the_road(party):
    party.travel("Easthaven", duration="4h", road=True)
    return party


@pytest.fixture
def on_foot(campaign):
    """Two who have hit points and walk 2.5 miles an hour, bound for a ford 60 km off."""
    campaign.add_character("Guide", max_hp=30)
    campaign.add_place("Ford", east_km=60)
    campaign.pin(facts=FAIR, duration="30d", reach="everywhere")
    campaign.set_journey("Ford", road=True)
    return campaign


def press(page, name):
    page.get_by_role("button", name=name).click()


def unfold(page, name):
    page.locator("summary", has_text=name).click()


def miles_left(campaign):
    return round(campaign.now().journey.remaining_km / MILE_KM)


def test_from_now_to_the_journeys_end_and_back_by_undo(screen, party):
    page = screen()
    expect(page.locator("#journey")).to_have_count(0)
    page.get_by_role("link", name="Set out on a journey").click()
    page.get_by_label("A place, or a distance").fill("East")
    expect(page.locator("#departures")).to_contain_text("Go on typing")
    page.get_by_label("A place, or a distance").fill("Easthaven")
    expect(page.locator(".departure")).to_have_count(7)
    page.get_by_label("Road").first.select_option("yes")
    expect(page.locator("#way")).to_contain_text("by road")
    expect(page.locator(".departure").first).to_contain_text("14 May, 12:00")
    press(page, "Set out now")
    expect(page.locator("#journey-title")).to_have_text("60 mi to Easthaven")
    expect(page.locator("#arrival")).to_contain_text("14 May, 12:00")
    press(page, "Go on for a day")
    expect(page.locator("#journey-title")).to_have_text("36 mi to Easthaven")
    press(page, "Go on until they arrive")
    expect(page.locator("#journey")).to_have_count(0)
    assert (party.now().place, party.now().time) == ("Easthaven", "14 May 1492, 12:00")
    expect(page.locator(".plan-words")).to_contain_text("over, so the routine has them waiting in camp until 22:00")
    press(page, "Undo")
    expect(page.locator("#journey-title")).to_have_text("36 mi to Easthaven")


def test_waiting_for_a_later_departure_by_the_other_way(screen, party):
    start = party.now().second
    page = screen("/journey?to=Easthaven&via=The+Ford")
    unfold(page, "Compare with another way")
    page.get_by_label("Straight there").check()
    expect(page.locator("#way")).to_contain_text("120 mi")
    expect(page.locator("#other-way")).to_contain_text("60 mi")
    page.locator("#other-departure-2").check()
    expect(page.locator("#setting-out .odds")).to_have_text("No harm")
    unfold(page, "Leave someone at")
    page.get_by_label("Bo stays").check()
    press(page, "Wait, then set out")
    expect(page.locator("#journey-title")).to_have_text("60 mi to Easthaven")
    assert party.now().second == start + 2 * DAY
    assert [one.place for one in party.party()] == [None, "Start"]


@pytest.mark.parametrize(("query", "miles"), [("to=30&heading=NE", 30), ("to=80.5km&heading=47", 50)])
def test_a_distance_on_a_heading(screen, party, query, miles):
    page = screen(f"/journey?{query}")
    press(page, "Set out now")
    expect(page.locator("#journey-title")).to_have_text(f"{miles} mi to go, heading north-east")


def test_several_stops_in_the_address(screen, party):
    expect(screen("/journey?to=Start&via=The+Ford&via=Easthaven").locator("#way")).to_contain_text("180 mi")


def test_changing_the_manner_turning_back_and_stopping(screen, on_the_road):
    page = screen()
    unfold(page, "Change how they travel")
    page.get_by_label("Terrain").select_option("mountains")
    page.get_by_label("Road").select_option("no")
    page.get_by_label("Sit out bad weather").check()
    press(page, "From here on")
    expect(page.locator("#speed-reasons summary")).to_contain_text("Hard going")
    assert on_the_road.now().journey.manner.sit_out
    press(page, "Undo")
    expect(page.get_by_label("Terrain")).to_have_value("")
    unfold(page, "Turn or stop")
    press(page, "Turn back")
    expect(page.locator("#journey-title")).to_have_text("12 mi to Start")
    press(page, "Stop here")
    expect(page.locator("#sky")).to_contain_text("Short of Start")


def test_the_fallen_are_waited_for_until_they_are_carried(screen, on_foot):
    on_foot.set_character("Scout", damage=22)
    page = screen()
    expect(page.locator(".plan-words")).to_contain_text("in camp until they can go on")
    press(page, "Carry Scout")
    expect(page.locator("#fallen")).to_have_count(0)
    press(page, "An hour")
    expect(page.locator("#journey-title")).to_have_text("56 km to Ford")


def test_someone_is_left_between_places(screen, on_the_road):
    page = screen()
    unfold(page, "Leave someone behind")
    page.get_by_label("Who stays").select_option("Bo")
    page.get_by_label("A name for this spot").fill("The old oak")
    page.keyboard.press("Enter")
    expect(page.locator("#party")).to_contain_text("The old oak")
    on_the_road.travel()
    assert [one.place for one in on_the_road.party()] == [None, "The old oak"]
    on_the_road.set_journey("The old oak")
    assert miles_left(on_the_road) == 48


def test_the_players_roll_on_the_way_and_the_odds_end_with_the_journey(screen, on_the_road):
    on_the_road.set_journey("6mi", heading="E")
    on_the_road.pin(temperature="extreme-cold", duration="3d", reach="party")
    on_the_road.configure(players_roll=True)
    start = on_the_road.now().second
    page = screen()
    for odds in page.locator("#stage-buttons .odds").all():
        expect(odds).to_have_text(f"Everyone: {on_the_road.odds('2h')['Ann'].summary}")
    press(page, "Go on until they arrive")
    expect(page.locator("#halt-title")).to_have_text("The players roll")
    for total in page.get_by_placeholder("total").all():
        total.fill("20")
    page.keyboard.press("Enter")
    expect(page.locator("#journey")).to_have_count(0)
    assert on_the_road.now().second == start + 2 * HOUR


def test_a_lacking_fact_is_asked_for_and_the_journey_goes_on(screen, on_foot):
    on_foot.add_character("Cy")
    on_foot.hurt("Cy", 1)
    on_foot.pin(temperature="extreme-cold", duration="1h", reach="party")
    page = screen("/journey?to=30&heading=N")
    press(page, "Set out now")
    press(page, "Go on for a day")
    page.locator("#lack input:not([type])").fill("90")
    page.keyboard.press("Enter")
    expect(page.locator("#sky")).to_contain_text("In the wilds")


@pytest.mark.parametrize(("miles", "covered"), [("50", False), ("70", True)])
def test_a_pins_radius_is_in_the_gms_units(screen, party, miles, covered):
    page = screen("/weather")
    page.get_by_label("By name").select_option("blizzard")
    unfold(page, "How far it reaches")
    page.get_by_label("It covers").select_option("radius")
    page.get_by_label("Radius (mi)").fill(miles)
    page.keyboard.press("Enter")
    expect(page.locator("#pins")).to_contain_text(f"{miles} mi")
    assert (party.now("Easthaven").weather["wind_kph"] > 5) == covered


def test_between_places_the_weather_pages_are_of_the_partys_spot(screen, on_the_road):
    page = screen("/weather")
    expect(page.locator("#pinning-title")).to_have_text("Pin the weather on the way to Easthaven")
    expect(page.locator("#where-place option:checked")).to_have_text("On the way to Easthaven")
    page.get_by_label("The week after").click()
    expect(page).to_have_url(re.compile("date="))
    on_the_road.travel()
    expect(page.locator("#pinning-title")).to_have_text("Pin the weather at Easthaven")
    expect(page.locator(".error, .failed")).to_have_count(0)


def test_the_players_are_told_nothing_of_the_way(gm, on_the_road):
    on_the_road.players.show_forecast(3)
    assert not re.search("Easthaven|arrive|On the way", gm.get("/players", follow_redirects=True).text)


def test_the_rules_give_the_rates_of_travel(screen, party):
    page = screen("/rules")
    expect(page.locator("#means")).to_contain_text("18, 24 or 30 miles")
    expect(page.locator("#slowings")).to_contain_text("Deep snow")


def test_a_far_journey_shows_its_first_departure_and_then_the_rest(screen, party, gm):
    party.add_place("Land's End", east_km=300 * MILE_KM)
    assert gm.get("/journey", params={"to": "Land's End"}).text.count('name="departure"') == 1
    assert gm.get("/journey", params={"to": "Easthaven"}).text.count('name="departure"') == 7

    page = screen("/journey?to=Land's End")
    expect(page.locator(".departure")).to_have_count(7)
    expect(page.locator("#later-departures")).to_have_count(0)
    page.get_by_label("Pace").first.select_option("slow")
    expect(page.locator("#way")).to_contain_text("slow")
    expect(page.locator(".departure")).to_have_count(7)
    page.locator(".departure").nth(2).click()
    before = party.now().second
    press(page, "Wait, then set out")
    expect(page.locator("#journey")).to_contain_text("Land's End")
    assert party.now().second - before == 2 * DAY


def test_a_choice_made_before_the_scripts_have_come_is_planned_for(screen, party):
    page = screen()
    held = []
    page.route("**/static/screen.js", lambda route: held.append(route))
    with page.expect_request("**/static/screen.js"):
        page.evaluate("location.assign('/journey?to=Easthaven' + location.search.replace('?', '&'))")
    page.get_by_label("Means").first.select_option("sled")
    expect(page.locator("#way")).to_contain_text("on foot")
    held[0].continue_()
    expect(page.locator("#way")).to_contain_text("by sled")
