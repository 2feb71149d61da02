"""Five games as a new GM would play them, from the welcome page to an arrival, with slips and changes of mind."""

import re

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from tests import map_maker, picture_maker
from tests.web.test_map_tools import drag, on_page
from weatherwright.cli import main

LAPTOP = {"width": 1366, "height": 768}
MOST_TABS = 60
FOCUSED = """() => {
    const one = document.activeElement;
    return one.matches("body, main") ? "" : one.labels?.[0]?.innerText ?? one.innerText;
}"""


class Gm:
    """Someone at the screen. After each step they wait for what it `says`, or for a part that it `shows`."""

    def __init__(self, page):
        self.page = page

    def sees(self, says=None, shows=None):
        if says:
            expect(self.page.locator("#toast")).to_contain_text(says)
        if shows:
            expect(self.page.locator(shows).first).to_be_visible()
        expect(self.page.locator("html.scripted:not(.busy, .asking)")).to_have_count(1)

    def press(self, name, **result):
        self.page.get_by_role("button", name=name).first.click()
        self.sees(**result)

    def follow(self, name, **result):
        self.page.get_by_role("link", name=name, exact=True).first.click()
        self.sees(**result)

    def unfold(self, name):
        self.page.locator("summary", has_text=name).click()

    def field(self, label):
        return self.page.get_by_label(label).locator("visible=true").first

    def enter(self, label, text, **result):
        self.field(label).fill(text)
        self.key("Enter", **result)

    def key(self, key, **result):
        self.page.keyboard.press(key)
        self.sees(**result)

    def tab_to(self, words):
        for _ in range(MOST_TABS):
            self.page.keyboard.press("Tab")
            if self.page.evaluate(FOCUSED).strip().startswith(words):
                return
        pytest.fail(f"{words} is more than {MOST_TABS} tabs away.")

    def type_in(self, label, text):
        self.tab_to(label)
        self.page.keyboard.type(text)

    def reads(self, selector, words):
        expect(self.page.locator(selector).first).to_contain_text(words)

    def fill_in_the_welcome(self, game, climate, first_day):
        self.field(game).check()
        self.field("Climate").select_option(climate)
        self.sees()
        self.field("First day").fill(first_day)
        self.page.locator(".roster input").first.fill("Wren")
        self.unfold("Choose the seed")
        self.field("Seed").fill("4")

    def take_up_a_map(self, file, place=""):
        self.press("Start, and choose a map", shows="#first-map")
        self.page.set_input_files("#import-map-map", file)
        self.enter("Where the party is", place, says="Took up", shows="#map-view[data-bounds]:not([data-land=''])")

    def arrives(self, place):
        self.press("Go on until they arrive")
        self.reads("#lately b", f"to {place}")
        expect(self.page.locator("#journey")).to_have_count(0)


@pytest.fixture
def gm(site, open_page):
    return Gm(open_page(site.gm_url, viewport=LAPTOP))


def test_a_sled_journey_through_an_endless_polar_night(gm):
    gm.fill_in_the_welcome("Fifth edition", "tundra", "3 July 1490")
    gm.press("Start the campaign", shows="#moment")
    gm.follow("Settings", shows="#players")
    gm.field("Seasons").select_option("winter")
    gm.enter("Hours of daylight", "0", says="the sun never rises")
    gm.follow("Map", shows="#editor")
    gm.page.locator("#editor").get_by_label("Name", exact=True).fill("Easthaven")
    gm.enter("East of the start", "120", says="Added the place Easthaven")
    gm.follow("Travel here", shows=".departure")
    gm.field("Means").select_option("sled")
    gm.reads("#way", "by sled")
    gm.page.reload()
    gm.reads("#way", "by sled")
    gm.press("Set out now", shows="#journey")
    gm.reads("#sky", "winter · the sun does not rise")

    gm.unfold("Set the weather")
    gm.field("From now, for").fill("1d")
    gm.press("blizzard", says="Pinned")
    gm.press("Go on for a day", says="toward Easthaven")
    gm.unfold("Turn or stop")
    gm.press("Turn back", says="Set out for Start")
    gm.press("Undo", says="Undid")
    gm.arrives("Easthaven")


def test_a_hex_crawl_on_a_picture(gm, tmp_path):
    gm.fill_in_the_welcome("Hexhunt", "oceanic", "3 June 1490")
    gm.take_up_a_map(picture_maker.saved(tmp_path))
    gm.enter("Its width", "200", says="The map is 200 km")
    gm.follow("Hexes", shows="#set-hexes")
    gm.enter("Side to side", "10", says="Laid")
    gm.follow("Terrain", shows="#terrain-paints")
    gm.field("Forest").check()
    drag(gm.page, (60, 10), (60, 90))  # too long a wood to go round
    gm.sees(says="Painted forest")
    gm.key("u", says="Undid")
    gm.key("r", says="Redid")
    gm.follow("Places", shows="#tool >> text=Choose a point")
    gm.page.mouse.click(**on_page(gm.page, (35, 50)))
    gm.enter("A new place here", "Old Mine", says="Added the place Old Mine")

    gm.page.locator("#map-tools a").first.click()
    gm.sees(shows="#spot")
    gm.page.mouse.click(**on_page(gm.page, (85, 60)))
    gm.press("Travel there", says="to Hex")
    gm.enter("Find a hex or place", "Old Mine", shows="#spot >> text=Old Mine")
    gm.follow("Plan it first", shows=".departure")
    gm.reads("#way", "forest")
    gm.press("Set out now", shows="#journey")
    gm.arrives("Old Mine")
    gm.reads("#lately", "into hex")


def sail(gm, map_file, home, abroad):
    gm.fill_in_the_welcome("Fifth edition", "oceanic", "3 March 1490")
    gm.take_up_a_map(map_file, home)
    gm.enter("Find a town or place", abroad, shows=f"#spot h2 >> text={abroad}")
    gm.reads("#spot .tag", "port")
    gm.follow("Plan a journey", shows=".departure >> nth=2")
    gm.reads("#way", "by sailing ship")
    gm.page.locator(".departure").nth(2).click()
    gm.press("Wait, then set out", shows="#journey")
    gm.enter("Or any length", "6d", says="nautical miles", shows="#watches")
    gm.unfold("Set the weather")
    gm.press("hurricane", says="Pinned")
    gm.reads("#warnings", " kn.")
    gm.unfold("Turn or stop")
    gm.press("Drop anchor", says="at anchor")
    gm.key("d", says="no headway")
    gm.press("Weigh anchor", shows="#stage-buttons")
    gm.arrives(abroad)


def test_weeks_at_sea_between_two_ports(gm, tmp_path):
    settings = "km|5|square|m|2|°C|||||||1000|1||||||{}|Great Isles|0"
    (tmp_path / "isles.map").write_bytes(map_maker.save({1: settings}))
    sail(gm, tmp_path / "isles.map", "Westhaven", "Farholm")


def test_a_caravan_in_a_sandstorm_by_keyboard_alone(gm):
    gm.type_in("Climate", "Hot")
    gm.reads("#new figure", "Phoenix")
    gm.type_in("First day", "20 June 1492\nIdris\n14\n2")
    gm.tab_to("Start the campaign")
    gm.key("Enter", shows="#moment")
    gm.key("j", shows="#course")
    gm.type_in("A place, or a distance", "90")
    gm.reads(".error", "Give a heading")
    gm.type_in("Heading", "e")
    gm.type_in("Means", "By w")
    gm.reads("#way", "by wagon")
    gm.tab_to("Set out now")
    gm.key("Enter", shows="#journey")

    gm.key("s", shows="#quick-pin form")
    gm.type_in("From now, for", "10h\n")
    gm.tab_to("sandstorm")
    gm.key("Enter", says="Pinned")
    gm.key("w", says="Poor sight")
    gm.key("u", says="Undid")
    gm.key("6", shows="#map-legend >> text=Dust")
    gm.key("1", shows="#journey")
    gm.key("g", says="1 day on the routine")
    gm.tab_to("Go on until they arrive")
    gm.key("Enter", says="to the journey’s end")


def test_a_land_of_falling_ash_by_commands_and_then_on_the_screen(site, open_page, monkeypatch):
    file = str(site.file("Ash"))
    monkeypatch.setenv("WEATHERWRIGHT_CAMPAIGN", file)
    for command in (
        ["new", file, "--rules", "pf1e", "--climate", "oceanic", "--seed", "7", "--start", "2 July 4712"],
        ["party", "add", "Ember", "max_hp=30"],
        ["invent", "Ashfall", "--chance", "1/6", "--lasts", "2d4 hours", "--says", "Grey ash sifts down."],
        ["invent", "Ashfall", "visibility_m=20", "--check", "perception=-2", "--harm", "1", "--every", "2h"],
        ["place", "add", "Cinderhome", "east_km=50"],
        ["travel", "Cinderhome", "--set"],
        ["pin", "Ashfall", "--for", "5h"],
    ):
        result = CliRunner().invoke(main, command)
        assert result.exit_code == 0, result.output
    gm = Gm(open_page(site.gm_url, viewport=LAPTOP))
    gm.press("Ash", shows="#journey")
    players = open_page(site.player_url, viewport={"width": 400, "height": 768}).locator("body")
    expect(players).to_contain_text("Grey ash sifts down.")
    gm.reads("#in-force", "-2")

    gm.press("Hold it still", shows="text=Let it follow again")
    gm.press("A watch", says="4 h on the routine", shows="#party .bar.harm")
    expect(players).to_contain_text("08:00")
    gm.press("Let it follow again")
    expect(players).to_contain_text(re.compile("12:00.*lethal damage 2", re.DOTALL))
    gm.follow("Weather", shows="#pinning")
    gm.follow("Invent", shows="#phenomena")
    gm.follow("Change Ashfall", shows="text=Leave it as it is")
    gm.enter("Your words, to read out", "Warm cinders drift down.", says="Changed Ashfall")
    expect(players).to_contain_text("Warm cinders drift down.")
    expect(players).not_to_contain_text("Cinderhome")
    gm.follow("Now", shows="#journey")
    gm.arrives("Cinderhome")
