"""Inventing, changing and removing a phenomenon in a campaign, and playing under it."""

import json

import pytest

import weatherwright as ww
from weatherwright.calendar import Calendar, builtin_calendar
from weatherwright.data import to_data
from weatherwright.errors import WeatherwrightError
from weatherwright.exporters.almanacs import export
from weatherwright.rules import builtin_packs, builtin_rules
from weatherwright.service.campaigns.campaign import Campaign
from weatherwright.service.campaigns.files import new_campaign
from weatherwright.service.maps.frames import Bounds, weather_frame

START = "12 May 1492 08:00"
WORDS = "Grey ash sifts down."
ALWAYS = {"chance": 1, "lasts": "2 days"}


@pytest.fixture
def campaign(tmp_path):
    made = new_campaign(tmp_path / "ash.campaign", "dnd5e", seed=3, start=START)
    made.add_character("Ana", max_hp=400, con_save=2)
    return made


def almanac(campaign, days, form="json", place=None):
    written = "".join(export(campaign.outlook(place, START).almanac(days), form))
    return json.loads(written) if form == "json" else written


def test_it_shows_from_now_on_and_can_be_undone(campaign):
    campaign.advance("2d")
    before = almanac(campaign, 4)
    campaign.invent("Ashfall", says=WORDS, visibility_m=20, **ALWAYS)
    after = almanac(campaign, 4)
    assert [day["phenomena"] for day in after] == [[], [], ["Ashfall"], ["Ashfall"]]
    assert [day["description"] for day in after[:2]] == [day["description"] for day in before[:2]]
    assert campaign.now().description.startswith(WORDS)
    campaign.undo()
    assert almanac(campaign, 4) == before


def test_the_past_keeps_its_phenomena_and_words_even_where_nobody_was(campaign):
    campaign.add_place("Ford", east_km=20)
    campaign.invent("Ashfall", chance=1, says=WORDS, visibility_m=20)
    campaign.advance("5d")

    def past():
        days = almanac(campaign, 5) + almanac(campaign, 5, place="Ford")
        return [(day["description"], day["phenomena"]) for day in days]

    played = past()
    campaign.invent("ashfall", says="Cinders fall.", chance="1/50", rename="Cinderfall")
    assert past() == played
    campaign.remove_phenomenon("Cinderfall")
    assert past() == played
    assert all(WORDS in description for description, _ in played)
    assert not any(day["phenomena"] for day in almanac(campaign, 60)[6:])


def test_a_change_keeps_what_is_not_given_and_drops_what_is_empty(campaign):
    campaign.invent("Ashfall", chance="15%", says=WORDS, when="winter", visibility_m=20, harm="1d4")
    campaign.invent("Ashfall", add={"temperature_c": "-18F"}, visibility_m="", harm="")
    [listed] = campaign.phenomena()
    assert listed.says == WORDS
    assert listed.words == ["Starts on 15% of days in winter, and lasts 2d4 hours.", "The sky: 10 °C colder."]


@pytest.mark.parametrize(("every", "words"), [("10m", "every 10 minutes"), ("1h", "each hour")])
def test_how_often_it_harms_is_spelt_out(campaign, every, words):
    campaign.invent("Ashfall", chance=0, harm="1", every=every)
    assert f"Ashfall brings 1 damage in the open, {words}." in campaign.phenomena()[0].words


def test_it_is_ruled_on_warned_of_and_counted_in_odds(campaign):
    report = campaign.invent("Ashfall", checks={"perception": -2}, harm="1d4", save="con_save", dc=13, **ALWAYS)
    assert any("Ashfall" in warning for warning in report.warnings)
    ruling = json.dumps(to_data(campaign.check("perception")))
    assert '"modifier": -2' in ruling
    assert "Ashfall gives -2 to perception." in ruling
    assert sum("Ashfall" in rule.says for rule in campaign.now().rules) == 2

    def damage(**facts):
        return to_data(campaign.odds("1h", doing="wait", **facts)["Ana"])["tracks"].get("damage")

    assert damage(shelter="none") == pytest.approx({"0": 0.5, "1": 0.125, "2": 0.125, "3": 0.125, "4": 0.125})
    assert damage(shelter="camp") in (None, {"0": 1})


def test_a_games_rules_for_fog_apply_to_ash_under_its_own_name(campaign):
    campaign.revise_rules(ww.load_rules("gritty-d20"))
    campaign.pin("calm", duration="1d")
    campaign.invent("Ashfall", visibility_m=20, **ALWAYS)
    now = campaign.now()
    said = [*now.level_words, *(f"{rule.title} {rule.says}" for rule in now.rules)]
    said += [why.says for why in campaign.check("navigation").why]
    assert "Harder navigation in Ashfall" in " ".join(said)
    assert "fog" not in " ".join(said).lower()


def test_it_does_not_flicker_on_a_walk(campaign):
    campaign.add_place("Far", east_km=900)
    campaign.invent("Ashfall", chance="2/3", lasts="8h", when="hour == 8")
    campaign.travel("Far", duration="15d")
    on = [one.when for day in campaign.outlook(None, START).almanac(15).days() for one in day.phenomena]
    assert 3 < len(on) < 15
    assert all(len(periods) == 1 for periods in on)


def test_a_journey_meets_it_in_the_terrain_underfoot(campaign):
    campaign.set_place("Start", terrain="grassland")
    campaign.add_place("Far", east_km=300, terrain="grassland")
    campaign.invent("Fey fog", when="forest", **ALWAYS)
    campaign.travel("Far", duration="4h", terrain="forest")
    assert [day["phenomena"] for day in almanac(campaign, 1)] == [["Fey fog"]]


def test_a_downpour_comes_every_afternoon_of_the_calendars_own_wet_season(tmp_path):
    calendar = Calendar(builtin_calendar("plain").to_data() | {"seasons": {"Wet": "1 May", "Dry": "1 November"}})
    tropics = new_campaign(tmp_path / "wet.campaign", "dnd5e", calendar=calendar, seed=3, start="1 January 9")
    tropics.invent("The rains", chance=1, lasts="2h", when="season == 'wet' and hour == 15", weather="downpour")
    days = list(tropics.outlook().almanac(360).days())
    assert [bool(day.phenomena) for day in days] == [False] * 120 + [True] * 180 + [False] * 60
    assert all(day.precipitation_mm >= 20 for day in days if day.phenomena)


def test_it_keeps_to_its_terrain_and_its_region(campaign):
    campaign.add_place("Wood", east_km=10, terrain="forest")
    campaign.add_place("Far", east_km=300, terrain="desert")
    campaign.set_place("Start", terrain="grassland")
    campaign.invent("Fey fog", when="terrain == 'forest'", **ALWAYS)
    campaign.invent("Ashfall", near="Far", **ALWAYS)
    seen = {place: almanac(campaign, 3, place=place)[2]["phenomena"] for place in ("Start", "Wood", "Far")}
    assert seen == {"Start": [], "Wood": ["Fey fog"], "Far": ["Ashfall"]}


def test_it_is_pinned_by_name_even_with_a_stock_weathers_name(campaign):
    campaign.invent("Sandstorm", chance=0, says="Black sand screams by.", wind_kph=80)
    campaign.pin("sandstorm", duration="2h")
    assert campaign.now().description.startswith("Black sand screams by.")
    assert campaign.now().weather["wind_kph"] == 80
    campaign.remove_phenomenon("Sandstorm")
    assert campaign.pins() == []


def test_players_see_it_only_while_it_is_on_and_never_how_it_comes(campaign):
    campaign.invent("Ashfall", chance=1, lasts="1h", when="hour == 10", says=WORDS)
    campaign.players.show_map()
    assert "Ashfall" not in json.dumps(to_data(campaign.players.view()))
    campaign.advance("2h30m")
    seen = json.dumps(to_data(campaign.players.view()))
    assert WORDS in seen
    assert "hour ==" not in seen


@pytest.mark.parametrize(
    ("form", "hourly"), [("json", True), ("csv", False), ("csv", True), ("markdown", True), ("html", False)]
)
def test_the_players_almanac_does_not_name_one_that_has_yet_to_come(campaign, form, hourly):
    campaign.invent("Doom", chance=0, harm="1d4")
    campaign.advance("2d")
    assert "doom" not in "".join(export(campaign.outlook().almanac(3, players=True, hourly=hourly), form)).lower()


def test_the_map_shows_where_it_is_on(campaign):
    campaign.invent("Ashfall", chance="1/2", lasts="1 day", when="hour == 0")
    game = campaign.copy_of_game()
    frame = weather_frame(game, game.now, Bounds(-2_000, -2_000, 2_000, 2_000), 20, 20)
    [patch] = frame.phenomena
    assert 0 < patch.cells.mean() < 1
    for row, column in ((0, 0), (3, 15), (9, 9), (12, 4), (17, 18)):
        point = game.point_at(column * 200 - 1_900, 1_900 - row * 200)
        assert patch.cells[row, column] == bool(game.timeline(point).at(game.now).phenomena)


def test_the_words_stay_text(campaign):
    campaign.invent("Ash<b>", says="=1+1 <script>{x}</script> *now*", **ALWAYS)
    assert "<script>{x}" not in almanac(campaign, 2, "html")
    assert "<b>," not in almanac(campaign, 2, "html")
    assert r"\*now\*" in almanac(campaign, 2, "markdown")
    assert "'=1+1 <script>{x}" in almanac(campaign, 2, "csv")


def test_it_survives_export_and_other_rules(campaign, tmp_path):
    campaign.invent("Ashfall", says=WORDS, checks={"perception": -2}, harm="1 exhaustion", **ALWAYS)
    campaign.advance("3h")
    copy = Campaign.restore(json.loads(json.dumps(campaign.export())), tmp_path / "copy.campaign")
    assert almanac(copy, 3) == almanac(campaign, 3)
    report = campaign.revise_rules(ww.load_rules("pf2e"))
    assert "Ashfall has lost the effects that the new rules cannot take." in report.story
    assert campaign.now().description.startswith(WORDS)
    assert [rule.says for rule in campaign.now().rules if "Ashfall" in rule.says] == ["Ashfall gives -2 to perception."]
    assert "ashfall" not in builtin_rules("pf2e").pack.facts


@pytest.mark.parametrize(
    ("typed", "field", "complaint"),
    [
        ({"chance": None}, "chance", "Give its chance"),
        ({"chance": "6"}, "chance", "not a chance"),
        ({"lasts": "soon"}, "lasts", "not a length"),
        ({"lasts": "200 days"}, "lasts", "at most 100 days"),
        ({"when": "season == 'wet'"}, "when", "wet"),
        ({"when": "not ashfall"}, "when", "made before it"),
        ({"when": "rian"}, "when", "Did you mean rain"),
        ({"when": "con_save > 1"}, "when", "cannot depend"),
        ({"when": "__import__('os')"}, "when", "."),
        ({"says": "\x1b[31mred"}, "says", "printable"),
        ({"visibility_m": -1}, "visibility_m", "at least"),
        ({"con_save": 1}, "con_save", "Unknown field"),
        ({"weather": "blizzard", "temperature_c": 30}, "temperature_c", "cannot both hold"),
        ({"checks": {"perception": "awful"}}, "checks", "Unknown effect"),
        ({"harm": "lots"}, "harm", "no amount"),
        ({"harm": "1d4", "save": "con_save"}, "dc", "needs a DC"),
        ({"near": "Nowhere"}, "near", "Unknown place"),
    ],
)
def test_bad_input_is_refused_at_its_field(campaign, typed, field, complaint):
    with pytest.raises(WeatherwrightError, match=complaint) as refusal:
        campaign.invent("Ashfall", **{"chance": "1/6"} | typed)
    assert refusal.value.field == field
    assert campaign.phenomena() == []


def test_one_that_another_waits_for_cannot_be_removed(campaign):
    campaign.invent("Blood moon", chance="1/4", when="full_moon")
    campaign.invent("Howling", chance=1, when="Blood moon")
    with pytest.raises(WeatherwrightError, match="Howling waits for Blood moon"):
        campaign.remove_phenomenon("Blood moon")


@pytest.mark.parametrize("game", builtin_packs())
def test_every_game_takes_a_length_in_hours_even_one_with_a_fact_of_that_name(tmp_path, game):
    campaign = new_campaign(tmp_path / "any.campaign", game, seed=3, start=START)
    campaign.invent("Ashfall", chance="1/6", lasts="2d4 hours")
    assert "lasts 2d4 hours" in campaign.phenomena()[0].words[0]
