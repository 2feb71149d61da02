"""A GM invents weather on the screen, changes it and removes it."""

from playwright.sync_api import expect

WORDS = "Grey <b>ash</b> sifts down."


def own_weather(site, open_page):
    page = open_page(site.gm_url)
    page.get_by_role("link", name="Weather", exact=True).click()
    page.get_by_role("link", name="Invent").click()
    return page


def test_ash_is_invented_mended_changed_and_removed(start_campaign, site, open_page):
    campaign = start_campaign()
    campaign.configure(units="imperial")
    page = own_weather(site, open_page)
    page.get_by_label("Name", exact=True).fill("Ashfall")
    page.get_by_label("Your words").fill(WORDS)
    page.get_by_label("Chance each day").fill("often")
    page.get_by_label("It lasts").fill("2 days")
    page.get_by_text("What it does to the sky").click()
    page.get_by_label("Visibility (ft)").fill("60")
    page.get_by_label("Warmer by (°F)").fill("-18")
    page.keyboard.press("Enter")
    expect(page.get_by_text("'often' is not a chance")).to_be_visible()
    page.get_by_label("Chance each day").fill("100%")
    page.keyboard.press("Enter")
    expect(page.locator("#phenomena")).to_contain_text(WORDS)
    expect(page.locator("#phenomena")).to_contain_text("18 °F colder")
    expect(page.get_by_label("Name", exact=True)).to_have_value("")
    [made] = campaign.phenomena()
    assert made.invention.adds == {"temperature_c": -10}
    assert made.invention.sets == {"visibility_m": 18.288}

    page.get_by_role("link", name="Change Ashfall").click()
    expect(page.get_by_label("Warmer by (°F)")).to_have_value("-18")
    page.get_by_label("Name", exact=True).fill("Cinders")
    page.get_by_text("When and where it comes").click()
    page.get_by_label("Season").select_option("winter")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#phenomena")).to_contain_text("Starts every day in winter")
    assert campaign.phenomena()[0].invention.sets == made.invention.sets

    page.get_by_role("button", name="Remove Cinders").click()
    expect(page.locator("#toast")).to_contain_text("Removed Cinders")
    assert campaign.phenomena() == []


def test_a_typed_condition_is_shown_in_words_and_outlasts_a_change(start_campaign, site, open_page):
    campaign = start_campaign()
    campaign.invent("Ashfall", chance="1/6", when="temperature_c < 0")
    page = own_weather(site, open_page)
    page.get_by_role("link", name="Change Ashfall").click()
    page.get_by_label("Chance each day").fill("1 in 3")
    expect(page.locator("main")).not_to_contain_text("temperature_c")
    page.keyboard.press("Enter")
    expect(page.locator("#phenomena")).to_contain_text("1 day in 3")
    assert campaign.phenomena()[0].invention.condition == "temperature_c < 0"


def test_a_refusal_opens_only_the_fold_that_is_at_fault(campaign, site, open_page):
    page = own_weather(site, open_page)
    page.get_by_label("Name", exact=True).fill("Ashfall")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Give its chance")).to_be_visible()
    expect(page.locator("#inventing details[open]")).to_have_count(0)
    page.get_by_label("Chance each day").fill("1 in 6")
    harm = page.get_by_text("What it does to those in the open")
    harm.click()
    page.get_by_label("Harm", exact=True).fill("plenty")
    harm.click()
    page.get_by_role("button", name="Invent").click()
    expect(page.locator("#inventing details[open] > summary")).to_have_text(["What it does to those in the open"])


def test_a_phenomenon_is_offered_once_and_told_once(start_campaign, site, open_page):
    campaign = start_campaign(rules="dnd5e", climate="oceanic")
    campaign.invent("Ashfall", chance="1/1000", checks={"ranged": "disadvantage"}, harm="1d4")
    page = open_page(site.gm_url)
    page.get_by_text("Set the weather").click()
    ashfall = page.locator("#quick-pin").get_by_role("button", name="Ashfall")
    expect(ashfall).to_have_count(1)
    ashfall.click()
    expect(page.locator(".modifiers > div", has_text="Ranged").locator("dd")).to_have_text("disadvantage ashfall")
    page.get_by_role("link", name="Weather", exact=True).click()
    expect(page.locator("#day .tag", has_text="Ashfall")).to_have_text(["▲ Ashfall 08:00–14:00"])


def test_the_weather_pages_tabs_share_one_line_of_a_narrow_window(campaign, site, open_page):
    page = own_weather(site, open_page)
    page.set_viewport_size({"width": 400, "height": 768})
    expect(page.locator("#inventing")).to_be_visible()
    assert len(set(page.locator(".tabs a").evaluate_all("tabs => tabs.map(tab => tab.offsetTop)"))) == 1
