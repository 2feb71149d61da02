"""The Map page, in a real browser."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import weatherwright as ww
from tests import map_maker

EASTWICK = (165, 65)
OPEN_SEA = (120, 40)
FOREST = (70, 100)
PIXEL = """([canvas, x, y]) => [
  ...document.querySelectorAll("#map-view canvas")[canvas].getContext("2d").getImageData(x, y, 1, 1).data,
]"""


@pytest.fixture
def mapped(start_campaign, small_map):
    campaign = start_campaign(world=small_map, start="12 June 4710 08:00")
    campaign.add_character("Scout", max_hp=22)
    return campaign


@pytest.fixture
def visit(open_page, site, base_url):
    def visit(query="", **options):
        page = open_page(f"{base_url}/map?key={site.gm_secret}&{query}", **options)
        shows_weather(page, re.compile("."))
        return page

    return visit


def shows_weather(page, layer_and_hours):
    expect(page.locator("#map-view")).to_have_attribute("data-weather", layer_and_hours)


def bounds(page):
    return [float(km) for km in page.locator("#map-view").get_attribute("data-bounds").split(",")]


def after(page, move):
    """The bounds once a move has changed them."""
    before = page.locator("#map-view").get_attribute("data-bounds")
    move()
    expect(page.locator("#map-view")).not_to_have_attribute("data-bounds", before)
    return bounds(page)


def pixel_of(page, point):
    west, south, east, north = bounds(page)
    box = page.locator("#map-view").bounding_box()
    return {
        "x": (point[0] - west) / (east - west) * box["width"],
        "y": (north - point[1]) / (north - south) * box["height"],
    }


def choose(page, point):
    page.locator("#map-view").click(position=pixel_of(page, point))


def wait_for_colour(page, canvas, point, test):
    arguments = [canvas, *pixel_of(page, point).values()]
    for _ in range(300):
        if test(*page.evaluate(PIXEL, arguments)):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"The colour at {point} is {page.evaluate(PIXEL, arguments)}")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def title(page):
    return expect(page.locator("#spot h2"))


def test_the_land_and_pinned_rain_are_drawn_where_they_are(visit, mapped):
    mapped.pin(precipitation_mm=0, cloud=0, reach="everywhere", duration="1d")
    mapped.pin(precipitation_mm=8, precipitation_kind="rain", place="Eastwick", reach="25km", duration="1d")
    page = visit()
    wait_for_colour(page, 0, FOREST, lambda red, green, blue, _: green > red > blue)
    wait_for_colour(page, 0, OPEN_SEA, lambda red, green, blue, _: blue > green > red)
    wait_for_colour(page, 1, EASTWICK, lambda red, _, blue, alpha: blue > 2 * red and alpha > 100)
    wait_for_colour(page, 1, (165, 135), lambda *colour: colour[3] == 0)


def test_a_town_is_chosen_and_back_returns_to_the_one_before(visit, mapped):
    page = visit()
    title(page).to_have_text("Westhaven")
    choose(page, EASTWICK)
    title(page).to_have_text("Eastwick")
    expect(page.locator("#spot")).to_contain_text("66 km east of the party")
    expect(page.get_by_role("link", name="Plan a journey")).to_have_attribute("href", "/journey?to=Eastwick")
    choose(page, FOREST)
    expect(page.locator("#spot .tag")).to_have_text("forest")
    page.go_back()
    title(page).to_have_text("Eastwick")
    page.get_by_role("link", name="Pin weather").click()
    expect(page.locator("#pin [name=place]")).to_have_value("Eastwick")


def test_a_point_becomes_a_place_with_the_maps_land_and_undo_takes_it_back(visit, mapped):
    page = visit()
    choose(page, (205, 35))
    page.get_by_label("Call it").fill("<b>Dunes</b>")
    page.keyboard.press("Enter")
    title(page).to_have_text("<b>Dunes</b>")
    card = mapped.snapshot().place_card("<b>Dunes</b>")
    assert card.terrain == "desert"
    assert card.settings["east_km"] == pytest.approx(205, abs=1)
    press(page, "Undo")
    expect(page.locator(".place")).to_have_count(1)


def test_a_journey_is_planned_to_a_bare_point(visit, mapped):
    page = visit()
    choose(page, FOREST)
    page.get_by_label("Call it").fill("Old Oak")
    press(page, "Plan a journey")
    expect(page).to_have_url(re.compile(r"/journey\?to=Old\+Oak"))
    expect(page.locator("main")).to_contain_text("Old Oak")
    expect(page.locator("main .error")).to_have_count(0)


def test_with_no_map_a_point_keeps_the_climate_that_was_shown_for_it(gm, campaign):
    campaign.add_place("Dunes", ww.load_climate("hot-desert"), east_km=300)
    gm.post("/do/mark-place", data={"name": "Well", "at": "290,5"})
    assert campaign.snapshot().climate("Well") == ww.load_climate("hot-desert")


def test_a_place_typed_in_takes_the_maps_climate_and_its_terrain_can_be_changed(visit, mapped):
    page = visit()
    page.get_by_label("Name", exact=True).fill("Peak")
    page.get_by_label("East of the corner").fill("140")
    page.get_by_label("North of the corner").fill("165")
    press(page, "Add")
    card = page.get_by_role("region", name="Peak")
    expect(card.locator(".tag")).to_have_text("mountains")
    assert mapped.snapshot().climate("Peak").elevation_m > 2_000
    card.get_by_role("link", name="Edit").click()
    page.get_by_label("Terrain").select_option("hills")
    press(page, "Save")
    expect(card.locator(".tag")).to_have_text("hills")


def test_a_search_finds_a_town_and_brings_it_into_view(visit, mapped):
    page = visit()
    for _ in range(5):  # The bounds are written a frame later, so each move is waited for.
        after(page, lambda: press(page, "Zoom in"))
    page.keyboard.press("f")
    page.keyboard.type("selune")
    west, _, east, _ = after(page, lambda: page.keyboard.press("Enter"))
    title(page).to_have_text("Sélune's Rest")
    assert west < 35 < east
    page.get_by_label("Find a town").fill("Zzyzx")
    page.keyboard.press("Enter")
    expect(page.locator("#find .error")).to_contain_text("No place or town")


def test_it_moves_by_keys_mouse_and_fingers_and_a_reload_keeps_the_view(visit, mapped):
    page = visit(has_touch=True)
    whole = bounds(page)
    page.locator("#map-view").focus()
    *_, near = (after(page, lambda: page.keyboard.type("+")) for _ in range(3))
    assert near[2] - near[0] < (whole[2] - whole[0]) / 3
    moved = after(page, lambda: page.keyboard.press("ArrowRight"))
    assert moved[0] > near[0]

    def drag():
        page.mouse.move(400, 300)
        page.mouse.down()
        page.mouse.move(400, 380)
        page.mouse.up()

    dragged = after(page, drag)
    assert dragged[3] > moved[3]
    assert "at=" not in page.url
    touch = page.context.new_cdp_session(page)

    def pinch():
        for kind, xs in (("touchStart", (380, 420)), ("touchMove", (340, 460)), ("touchEnd", ())):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 300} for x in xs]})

    pinched = after(page, pinch)
    assert pinched[2] - pinched[0] < (dragged[2] - dragged[0]) / 2
    page.reload()
    shows_weather(page, "rain 0")
    assert bounds(page) == pytest.approx(pinched)


def test_the_slider_and_play_show_the_hours_ahead_in_the_gms_units(visit, mapped):
    mapped.configure(units="imperial")
    mapped.pin(temperature_c=35, start="13 June 4710", duration="1d")
    page = visit()
    page.get_by_label("Temperature").check()
    expect(page.locator("#map-legend")).to_contain_text("°F")
    page.get_by_label("Hours ahead").fill("28")
    shows_weather(page, "temperature 28")
    expect(page.locator("#spot")).to_contain_text("95 °F")
    page.get_by_label("Hours ahead").fill("165")
    press(page, "Play the days ahead")
    shows_weather(page, "temperature 168")
    expect(page).to_have_url(re.compile("hours=168"))


def test_a_map_is_refused_imported_removed_and_brought_back(visit, campaign, small_map):
    page = visit()
    page.get_by_text("Use a map of your world").click()
    upload = page.get_by_label("Your map")
    upload.set_input_files({"name": "notes.map", "mimeType": "text/plain", "buffer": b"Buy rope."})
    press(page, "Import the map")
    expect(page.locator("#import-map .error")).to_contain_text("notes.map")
    upload.set_input_files(small_map)
    page.get_by_label("Where the party is").fill("Eastwick")
    press(page, "Import the map")
    title(page).to_have_text("Eastwick")
    expect(page.locator("#map-view")).to_have_attribute("data-land", re.compile("."))
    page.get_by_text("Save, replace or remove the map").click()
    press(page, "Remove the map")
    expect(page.locator("#map-view")).to_have_attribute("data-land", "")
    press(page, "Undo")
    expect(page.get_by_role("heading", name="Little Isles")).to_be_visible()


def test_the_welcome_page_leads_to_the_import(open_page, site, base_url):
    page = open_page(f"{base_url}/welcome?key={site.gm_secret}")
    press(page, "Start, and choose a map")
    expect(page.get_by_label("Your map")).to_be_visible()


def test_the_old_address_leads_here(open_page, site, base_url, campaign):
    page = open_page(f"{base_url}/places?edit=1&key={site.gm_secret}")
    expect(page.get_by_role("heading", name="Edit Start")).to_be_visible()


def test_the_players_key_reaches_none_of_it(stranger, site, mapped):
    for path in ("/map", "/places", "/map/land", "/map/weather", "/map/picture.svg"):
        assert stranger.get(path, params={"key": site.player_secret}).status_code == 403


def test_a_towns_name_stays_text(gm, start_campaign, tmp_path):
    path = tmp_path / "odd.map"
    path.write_bytes(map_maker.save().replace(b"Eastwick", b"<i>'East'</i>"))
    start_campaign(world=path)
    assert "<i>'East" not in gm.get("/map", params={"find": "East"}).text
    picture = ElementTree.fromstring(gm.get("/map/picture.svg").text)
    assert any("East" in text for text in picture.itertext())
    assert not [element for element in picture.iter() if element.tag.endswith(("}i", "}script"))]


def test_a_mistyped_address_is_explained(gm, mapped):
    for query in ("at=1", "at=a,b", "at=nan,1", "at=9999,1", "hours=-4&layer=x&edit=x"):
        assert gm.get(f"/map?{query}").status_code == 200
    for query in ("", "layer=rain&bounds=1,1,1,1", "layer=x&bounds=0,0,9,9"):
        assert 400 <= gm.get(f"/map/weather?{query}").status_code < 500


def test_the_route_is_parted_at_the_party(mapped):
    mapped.travel("Eastwick", duration="6h")
    scene = mapped.snapshot().map.scene()
    (behind,) = scene.trails
    assert behind[0] == pytest.approx((99.5, 65))
    assert behind[-1] == pytest.approx(scene.party, abs=0.01)
    assert scene.party == scene.ahead[0] != behind[0]
    assert scene.ahead[-1] == pytest.approx(EASTWICK)


def test_the_trail_outlasts_the_journey_and_goes_with_undo(mapped):
    mapped.travel("Eastwick", stops=False)
    scene = mapped.snapshot().map.scene()
    assert not scene.ahead
    assert scene.trails[0][-1] == pytest.approx(EASTWICK)
    mapped.undo()
    assert mapped.snapshot().map.scene().trails == []


@pytest.mark.parametrize("layer", ["rain", "wind", "temperature"])
def test_rolled_weather_is_drawn_with_no_map(gm, start_campaign, layer):
    start_campaign(rules="hexhunt", weather="rolled", start=None)
    assert gm.get("/map").status_code == 200
    assert ElementTree.fromstring(gm.get(f"/map/picture.svg?layer={layer}").text).tag.endswith("svg")
