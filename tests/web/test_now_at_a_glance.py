"""Now, in the middle of a game."""

import pytest
from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}
NARROW = {"width": 400, "height": 768}
PARTY = {name: {"max_hp": 30} for name in ("Scout", "Guide", "Cleric", "Porter", "Wizard", "Bard")}


@pytest.fixture
def stormy(start_campaign):
    """Six on the road, in a gale that is pinned for three hours."""
    campaign = start_campaign(climate="oceanic", start="12 May 4710 09:00")
    campaign.add_characters(PARTY)
    campaign.set_journey("200km", heading="E")
    campaign.pin(
        duration="1d", temperature_c=12, wind_kph=5, precipitation_mm=0, visibility_m=20_000, reach="everywhere"
    )
    campaign.pin(wind="gale", precipitation="heavy", duration="3h", reach="everywhere")
    return campaign


def test_a_laptop_shows_all_that_the_table_asks_with_no_scrolling(stormy, site, open_page):
    page = open_page(site.gm_url, viewport=LAPTOP)
    expect(page.locator("#strides .odds").last).not_to_be_empty()
    for selector in (
        ".read-aloud",
        ".strip",
        ".modifiers",
        "#party > .ruled",
        "#journey .progress",
        "#strides",
        "#quick-pin",
    ):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_a_narrow_window_keeps_the_same_jobs_near(stormy, site, open_page):
    page = open_page(site.gm_url, viewport=NARROW)
    for selector in (".read-aloud", ".strip", ".modifiers", "#quick-pin", "#strides button >> nth=0"):
        expect(page.locator(selector)).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= NARROW["width"]


def test_each_modifier_has_its_number_first_and_it_is_the_rulings(stormy, site, open_page):
    page = open_page(site.gm_url, viewport=LAPTOP)
    ruled = stormy.check("ranged", "Scout").values["modifier"]
    assert ruled < 0
    expect(page.locator(".modifiers > div", has_text="Ranged").locator("b")).to_have_text(str(ruled))
    expect(page.locator(".modifiers > div", has_text="Move").locator("b")).to_have_text("DC 15")


def test_the_strip_has_the_coming_hours_and_says_when_the_storm_ends(stormy, site, open_page):
    page = open_page(site.gm_url, viewport=LAPTOP)
    expect(page.locator(".strip .time")).to_have_text([f"{hour}:00" for hour in range(10, 22)])
    assert page.locator(".strip use").evaluate_all("all => all.map(one => one.href.baseVal)").count("#icon-rain") == 2
    expect(page.locator(".turns")).to_contain_text("12:00 no more heavy rain and gale winds")


@pytest.mark.parametrize("size", [LAPTOP, NARROW])
def test_long_odds_are_never_cut(stormy, site, open_page, size):
    for number, name in enumerate(PARTY):
        stormy.set_character(name, max_hp=8 + 3 * number, winter_clothing=False)
    stormy.pin(temperature="extreme-cold", duration="1d", reach="everywhere")
    page = open_page(site.gm_url, viewport=size)
    odds = page.locator("#strides .odds").first
    expect(odds).to_contain_text("Scout: ", use_inner_text=True)
    assert odds.evaluate(
        "one => one.scrollHeight <= one.clientHeight && one.offsetHeight < one.parentElement.offsetHeight"
    )


def test_a_level_is_set_in_two_clicks_and_the_panel_closes(campaign, site, open_page):
    page = open_page(site.gm_url, viewport=LAPTOP)
    page.keyboard.press("s")
    expect(page.locator("#quick-pin > summary")).to_be_focused()
    gale = page.get_by_role("button", name="Wind: gale")
    page.keyboard.press("Escape")
    expect(gale).to_be_hidden()
    page.get_by_text("Set the weather").click()
    page.get_by_label("From now, for").fill("soon")
    gale.click()
    expect(page.locator("#quick-pin .error")).to_be_visible()
    page.get_by_label("From now, for").fill("2h")
    gale.click()
    expect(page.locator("#sky .caption")).to_contain_text("gale winds")
    expect(gale).to_be_hidden()
    assert campaign.now().levels["wind"] == "gale"


def test_a_pages_key_works_from_a_checkbox(start_campaign, site, open_page):
    start_campaign(rules="dnd5e")
    page = open_page(site.gm_url, viewport=LAPTOP)
    page.get_by_role("link", name="Rules", exact=True).click()
    page.get_by_label("Count the water").focus()
    page.keyboard.press("1")
    expect(page.locator("#strides")).to_be_visible()


@pytest.mark.parametrize("rules", ["pf2e", "gritty-d20"])
def test_no_storm_pushes_the_buttons_out_of_a_narrow_window(start_campaign, site, open_page, rules):
    campaign = start_campaign(rules=rules)
    campaign.add_characters(PARTY)
    campaign.pin("blizzard", duration="9h")
    page = open_page(site.gm_url, viewport=NARROW)
    expect(page.locator("#strides .odds").last).not_to_be_empty()
    for selector in (".read-aloud", "#strides"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="An hour").click()
    expect(page.locator("#moment")).to_contain_text("09:00")


def test_named_weathers_come_before_the_games_tables(start_campaign, site, open_page):
    start_campaign(rules="pf1e")
    page = open_page(site.gm_url, viewport=LAPTOP)
    page.get_by_text("Set the weather").click()
    rows = page.locator("#quick-pin dd")
    expect(rows.first).to_contain_text("blizzard")
    expect(rows.first).not_to_contain_text("abnormal")
    rows.last.get_by_role("button", name="Roll for abnormal").click()
    expect(page.locator("#toast")).to_contain_text("Pinned")


def test_a_track_with_no_ceiling_has_a_bar_that_fills_at_death(start_campaign, site, open_page):
    campaign = start_campaign(rules="pf1e")
    campaign.add_character("Scout", max_hp=28, con_score=12)
    campaign.set_character("Scout", damage=10)
    page = open_page(site.gm_url, viewport=LAPTOP)
    expect(page.locator("#party .bar.harm rect").last).to_have_attribute("width", "25.0%")


def test_long_odds_do_not_cover_a_narrow_window(stormy, site, open_page):
    for number, name in enumerate(PARTY):
        stormy.set_character(name, max_hp=8 + 3 * number, winter_clothing=False)
    stormy.pin(temperature="extreme-cold", duration="1d", reach="everywhere")
    page = open_page(site.gm_url, viewport=NARROW)
    expect(page.locator("#strides .odds").last).not_to_be_empty()
    page.wait_for_function(
        """() => {
            const { top, height } = document.getElementById("strides").getBoundingClientRect();
            return height > innerHeight / 3 && top > innerHeight * 0.75 && top < innerHeight - 100;
        }"""
    )
