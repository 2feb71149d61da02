"""Spells and predictions on the screen, in a real browser, and on the other fronts."""

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from weatherwright.cli import main


@pytest.fixture
def fair(start_campaign):
    campaign = start_campaign(rules="dnd5e", units="imperial")
    campaign.add_character("Druid", con_score=12)
    campaign.pin(facts={"temperature_c": 10, "wind_kph": 20}, duration="12h")
    return campaign


@pytest.fixture
def visit(open_page, site, base_url):
    return lambda path: open_page(f"{base_url}{path}?key={site.gm_secret}")


def test_a_spell_is_cast_moved_further_and_ended_on_the_weather_page(fair, visit):
    page = visit("/weather")
    spell = page.locator("#spell-control-weather")
    expect(spell.get_by_role("button")).to_be_hidden()
    spell.locator("summary").click()
    spell.get_by_role("button", name="Cast").click()
    expect(spell.locator(".error")).to_have_text("Choose at least one change.")
    spell.get_by_label("Temperature").select_option(label="colder: cold")
    spell.get_by_label("Wind", exact=True).select_option(label="stronger: strong wind")
    spell.get_by_role("button", name="Cast").click()
    expect(page.locator("#toast")).to_contain_text("within 5 mi of the party")
    expect(spell.get_by_label("Wind", exact=True)).to_have_value("")
    spell.get_by_label("Temperature").select_option(label="colder: freezing")
    spell.get_by_role("button", name="Change it further").click()
    expect(page.locator("#pins")).to_contain_text("Control Weather, freezing")
    expect(spell.get_by_label("Temperature").locator("option")).to_have_text(["as it is: freezing", "warmer: cold"])
    spell.get_by_role("button", name="End the spell").click()
    expect(page.locator("#pins")).not_to_contain_text("Control Weather")


def test_a_game_with_no_spell_shows_none(campaign, gm):
    assert "/do/cast" not in gm.get("/weather").text


def test_the_command_and_the_api_cast_and_end_as_the_library_does(fair, gm):
    def command(*words):
        return CliRunner().invoke(main, ["cast", *words, "--campaign", str(fair.path)]).output

    summary = fair.cast(wind="up").summary
    fair.undo()
    assert gm.post("/api/cast", json={"changes": {"wind": "up"}}).json()["summary"] == summary
    assert "Ended Control Weather" in command("--end")
    fair.undo(2)
    assert summary in " ".join(command("control", "weather", "wind=up").split())
    assert "wind=stronger gives gale" in " ".join(command().split())
    assert gm.post("/api/cast/end").json()["summary"] == "Ended Control Weather"


def test_a_wrong_forecast_is_marked_for_the_gm_and_shown_like_any_other(fair, visit):
    page = visit("/weather/forecast")
    page.get_by_text("Roll to predict the weather").click()
    total = page.get_by_label("Or the player's total")
    total.fill("12")
    total.press("Enter")
    expect(page.locator("#rolled")).to_contain_text("no forecast")
    expect(page.get_by_role("button", name="Show them")).to_have_count(0)
    total.fill("25")
    total.press("Enter")
    expect(page.locator(".forecast tbody tr")).to_have_count(1 + 5)
    expect(page.locator(".forecast tbody tr").first).to_contain_text("Rest of today")
    total.fill("2")
    total.press("Enter")
    expect(page.locator("#rolled")).to_contain_text("For you alone: it is wrong.")
    page.get_by_role("button", name="Show them").click()
    expect(page.locator("#told")).to_contain_text(fair.forecast()[0].text)
    expect(page.locator("#told")).not_to_contain_text("wrong")


def test_a_refused_bonus_has_a_whole_line_for_its_error(campaign, site, base_url, open_page):
    page = open_page(site.gm_url, viewport={"width": 400, "height": 768})
    page.goto(f"{base_url}/weather/forecast")
    page.get_by_text("Roll to predict the weather").click()
    page.get_by_label("bonus").fill("x")
    page.keyboard.press("Enter")
    expect(page.locator("#predict .error")).to_be_visible()
    assert page.locator("#predict .error").bounding_box()["width"] == page.locator("#predict").bounding_box()["width"]
