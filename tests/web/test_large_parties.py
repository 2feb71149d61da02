"""Now, with many characters whose names are long and whose hit points differ."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.test_now_at_a_glance import LAPTOP
from weatherwright.text.odds import percent

NAMES = [
    "Seraphina Thistlewood-Blackbriar",
    "Brother Aldous of the Ninth Lantern",
    "Grumbold Ironfoot",
    "Xanathiel",
    "Pip",
    "Lady Morwenna Ravenscroft III",
]


@pytest.fixture
def freezing(start_campaign):
    """Six on the road in severe cold, the frailest first."""
    campaign = start_campaign(rules="pf1e", units="imperial")
    campaign.add_characters({name: {"max_hp": 10 + 3 * place, "con_score": 12} for place, name in enumerate(NAMES)})
    campaign.set_journey("200km", heading="E")
    campaign.pin(temperature_c=-24, duration="2d", reach="everywhere")
    return campaign


@pytest.fixture
def mice(start_campaign):
    """Six in a blizzard, whose strength has not been given."""
    campaign = start_campaign(rules="mausritter")
    campaign.add_characters({name: {} for name in NAMES})
    campaign.pin("blizzard", duration="2d")
    return campaign


def test_odds_that_differ_leave_the_buttons_and_the_journey_in_view(freezing, site, open_page):
    page = open_page(site.gm_url, viewport=LAPTOP)
    expect(page.locator("#strides .odds").last).not_to_be_empty()
    for selector in ("#strides", "#journey .progress", "#party > .ruled"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_a_button_tells_of_the_worst_off_and_a_fold_of_everyone(freezing, site, open_page):
    odds = freezing.odds("4h")
    page = open_page(site.gm_url, viewport=LAPTOP)
    next_worst = max(odds[name].ever_down for name in NAMES[1:])
    expect(page.locator("#strides button", has_text="A watch").locator(".odds")).to_have_text(
        f"▲ {NAMES[0]}: {odds[NAMES[0]].summary}. Others: up to {percent(next_worst)} down", use_inner_text=True
    )
    page.locator("#strides-odds summary").click()
    for name in NAMES[:3]:
        expect(page.locator("#strides-odds").get_by_text(f"{name}: {odds[name].summary}", exact=True)).to_be_visible()


def test_fair_weather_has_no_fold_of_odds(campaign, site, open_page):
    page = open_page(site.gm_url, viewport=LAPTOP)
    expect(page.locator("#strides .odds").last).not_to_be_empty()
    expect(page.locator("#strides-odds")).to_be_hidden()


def test_what_is_coming_to_most_is_said_once(freezing, site, open_page):
    page = open_page(site.gm_url, viewport=LAPTOP)
    expect(page.locator("#party .next")).to_have_text(["Everyone: A roll for exposure in 1 h"])
    freezing.set_character("Pip", damage=99)
    page.reload()
    expect(page.locator("#party .next")).to_have_text(["All but Pip: A roll for exposure in 1 h"])


def test_a_fact_that_the_odds_lack_is_asked_for_by_the_button(mice, site, open_page):
    page = open_page(site.gm_url, viewport=LAPTOP)
    watch = page.locator("#strides button", has_text="A watch")
    expect(watch.locator(".odds")).to_have_text("No odds yet: you will be asked for strength.")
    watch.click()
    expect(page.locator("#lack")).to_be_in_viewport(ratio=1)


def test_six_rolls_fit_the_window_and_are_typed_in_the_partys_order(mice, site, open_page):
    for name in NAMES:
        mice.set_character(name, strength=9)
    mice.advance("6h", ask=True, doing="travel")
    page = open_page(site.gm_url, viewport=LAPTOP)
    expect(page.locator("#halt .whose")).to_have_text(NAMES)
    expect(page.locator("#carry-on")).to_be_in_viewport(ratio=1)
    page.get_by_label(re.compile(f"^{NAMES[0]} rolls d20")).focus()
    for total in ("20", "1", "1", "1", "19", "1"):
        page.keyboard.type(total)
        page.keyboard.press("Enter")
    expect(page.locator("#halt")).to_be_hidden()
    assert [one.name for one in mice.now().characters if one.tracks["exhausted"]] == [NAMES[0], "Pip"]
