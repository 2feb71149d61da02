"""Spells that move the weather a stage at a time."""

from itertools import pairwise

import pytest

import weatherwright as ww
from weatherwright.service.maps.frames import Bounds, weather_frame
from weatherwright.service.views.glance.coming_hours import coming_hours
from weatherwright.units import HOUR, MINUTE

# The tables of the book, from one end to the other.
BOOK = {
    "precipitation": [
        *("clear", "light clouds", "overcast or ground fog", "rain, hail or snow"),
        "torrential rain, driving hail or blizzard",
    ],
    "temperature": ["freezing", "cold", "cool", "warm", "hot", "heat wave"],
    "wind": ["calm", "moderate wind", "strong wind", "gale", "storm"],
}
FAIR = {"temperature_c": 10, "wind_kph": 20, "cloud": 0, "precipitation_mm": 0}


@pytest.fixture
def fair(start):
    """A dnd5e party at 08:00, under a cool, clear sky with a moderate wind."""
    campaign = start("dnd5e", start="12 May 1492 08:00")
    campaign.pin(facts=FAIR, duration="3d", reach="everywhere")
    return campaign


def stages(campaign, place=None):
    return {scale.name: scale.stage for scale in campaign.spells(place)[0].scales}


def hour_at(campaign, second, place=None):
    game = campaign.copy_of_game()
    return game.timeline(game.place_named(place)).at(second).hour


def wait(campaign, span):
    campaign.advance(span, doing="wait", shelter="camp")


def house(tmp_path, text):
    path = tmp_path / "spells.toml"
    path.write_text(text, encoding="utf-8")
    return ww.load_rules(path)


def test_it_waits_out_its_delay_holds_eight_hours_and_eases_back(fair):
    cast_at = fair.now().second
    cast = fair.cast("Control Weather", temperature="colder", wind="up").events[0]
    [[die]] = [roll.faces for roll in cast.rolls]
    assert cast.takes_effect == cast_at + die * 10 * MINUTE
    assert hour_at(fair, cast.takes_effect - 1).temperature_c == 10
    for second in (cast.takes_effect, cast_at + 8 * HOUR - 1):
        hour = hour_at(fair, second)
        assert (hour.temperature_c, hour.wind_kph, hour.cloud) == (-4, 50, 0)
    after = [hour_at(fair, cast_at + hours * HOUR).temperature_c for hours in (7, 8, 9, 10)]
    assert all(colder < warmer for colder, warmer in pairwise(after))
    assert after[-1] == 10


def test_the_levels_the_rulings_and_the_words_agree(fair):
    fair.cast(wind="stronger", wind_from="NW")
    assert not fair.now().levels["strong_wind"]
    wait(fair, "40m")
    now = fair.now()
    assert now.levels["strong_wind"]
    assert now.weather["wind_from_deg"] == 315
    assert "north-west" in " ".join([now.description, *now.readings]) or "NW" in " ".join(now.readings)
    assert fair.check("ranged").values["disadvantage"] == 1


@pytest.mark.parametrize("scale", BOOK)
@pytest.mark.parametrize("weather", ["blizzard", "fog", "sandstorm", "thunderstorm"])
def test_every_stage_is_reached_in_the_books_order_and_the_ends_are_refused(start, scale, weather):
    campaign = start("dnd5e")
    campaign.pin(weather, duration="12h")
    while stages(campaign)[scale] != BOOK[scale][0]:
        campaign.cast(changes={scale: "down"})
    with pytest.raises(ww.WeatherwrightError, match=f"“{BOOK[scale][0]}”, the end"):
        campaign.cast(changes={scale: "down"})
    for stage in BOOK[scale][1:]:
        campaign.cast(changes={scale: "up"})
        assert stages(campaign)[scale] == stage
    with pytest.raises(ww.WeatherwrightError, match=f"“{BOOK[scale][-1]}”, the end"):
        campaign.cast(changes={scale: "+1"})


def test_a_further_change_waits_for_the_last_and_does_not_prolong_the_spell(fair):
    first = fair.cast(temperature="colder", precipitation="wetter").events[0]
    second = fair.cast(temperature="freezing").events[0]
    assert second.takes_effect >= first.takes_effect + 10 * MINUTE
    assert second.ends == first.ends
    assert hour_at(fair, second.takes_effect - 1).temperature_c == -4
    wait(fair, "80m")
    assert fair.now().levels["temperature"] == "extreme-cold"
    assert stages(fair)["precipitation"] == "light clouds"
    wait(fair, "391m")
    with pytest.raises(ww.WeatherwrightError, match="would be over"):
        fair.cast(wind="up")


def test_a_stage_that_was_taken_back_does_not_return_as_the_spell_fades(fair):
    fair.cast(temperature="colder")
    ends = fair.cast(temperature="warmer").events[0].ends
    assert {hour_at(fair, ends + minutes * MINUTE).temperature_c for minutes in (-1, 0, 60, 119)} == {10}


def test_ending_it_cancels_what_is_to_come_and_eases_the_rest(fair):
    fair.cast(temperature="colder")
    wait(fair, "65m")
    fair.cast(temperature="colder", wind="up")
    assert "eases back to normal by 11:05" in fair.end_spell().summary
    now = fair.now()
    assert -4 < now.weather["temperature_c"] < 10
    assert hour_at(fair, now.second + HOUR).wind_kph == 20
    assert hour_at(fair, now.second + 2 * HOUR).temperature_c == 10
    assert hour_at(fair, now.second - 1).temperature_c == -4
    assert fair.spells()[0].ends is None
    with pytest.raises(ww.WeatherwrightError, match="No spell is on"):
        fair.end_spell()


def test_it_is_undone_and_survives_export(fair, entries, tmp_path):
    before = entries(fair)
    fair.cast(wind="up")
    restored = ww.Campaign.restore(fair.export(), tmp_path / "restored.campaign")
    assert restored.spells() == fair.spells()
    assert restored.log(1)[0].summary.startswith("Cast Control Weather")
    fair.undo()
    assert entries(fair) == before


def test_a_later_pin_wins_and_a_further_stage_starts_from_it(fair):
    fair.cast(temperature="colder")
    wait(fair, "1h")
    fair.pin(temperature_c=30)
    assert fair.now().weather["temperature_c"] == 30
    assert fair.cast(temperature="colder").story == ["Temperature: from hot to warm."]


def test_it_reaches_five_miles_and_goes_with_the_party(fair):
    for name, east_km in {"Mill": 7, "Fort": 9, "City": 60}.items():
        fair.add_place(name, east_km=east_km, north_km=0)
    fair.cast(temperature="colder")
    wait(fair, "1h")
    assert [stages(fair, name)["temperature"] for name in ("Mill", "Fort")] == ["cold", "cool"]
    game = fair.copy_of_game()
    for for_players in (False, True):
        row = weather_frame(game, game.now, Bounds(-40, -40, 40, 40), 40, 40, for_players).temperature_c[20]
        assert row[20] == pytest.approx(-4)
        assert row[32] > 5
    fair.travel("City", duration="5h")
    assert fair.now().position.east_km > 10
    assert fair.now().weather["temperature_c"] == -4


def test_one_cast_at_another_place_stays_there(fair):
    fair.add_place("Tower", east_km=100, north_km=0)
    assert "of Tower" in fair.cast(wind="up", place="Tower").summary
    wait(fair, "1h")
    assert (stages(fair)["wind"], stages(fair, "Tower")["wind"]) == ("moderate wind", "strong wind")
    fair.end_spell()
    assert fair.spells("Tower")[0].ends is None


@pytest.mark.parametrize(
    ("spell", "changes", "says"),
    [
        (None, {}, "Say what Control Weather changes"),
        ("fireball", {"wind": "up"}, "Unknown spell"),
        (None, {"fog": "up"}, "Unknown scale"),
        (None, {"wind": "sideways"}, "Unknown change"),
        (None, {"wind": "storm"}, "one stage at a time. Choose “calm” or “strong wind”"),
        (None, {"wind": "up", "wind_from": "yonder"}, "yonder"),
    ],
)
def test_a_bad_casting_is_refused_and_changes_nothing(fair, entries, spell, changes, says):
    before = entries(fair)
    with pytest.raises(ww.WeatherwrightError, match=says):
        fair.cast(spell, changes=changes)
    assert entries(fair) == before


def test_a_game_with_no_spell_lists_none(start):
    campaign = start("pf2e")
    assert campaign.spells() == []
    with pytest.raises(ww.WeatherwrightError, match="no spell"):
        campaign.cast(wind="up")


ROLLED = """
name = "Rolled"
[scales.wind]
levels = [{ name = "still" }, { name = "breezy" }, { name = "howling" }]
[tables.day]
on = [{ set = { wind = "breezy" } }]
[weather]
table = "day"
[spells.gust]
lasts = "2h"
radius = 1
scales = { wind = {} }
"""


def test_a_packs_own_scale_is_moved_over_rolled_weather(start, tmp_path):
    campaign = start(house(tmp_path, ROLLED))
    campaign.cast(wind="up")
    assert campaign.now().levels["wind"] == "howling"
    campaign.cast(wind="down")
    campaign.cast(wind="down")
    assert campaign.now().levels["wind"] == "still"
    wait(campaign, "2h")
    assert campaign.now().levels["wind"] == "breezy"


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("{ wind = {} }", "{ wnd = {} }", "Did you mean wind"),
        ("scales = { wind = {} }", "", "something to move"),
        ('lasts = "2h"', "", "needs `lasts"),
        ("radius = 1", "radius = 0", "must reach"),
        ("wind = {}", 'x = { stages = [{ name = "a" }, { name = "b" }] }', "Give every stage a `when`"),
    ],
)
def test_a_spells_mistake_is_named(tmp_path, old, new, says):
    with pytest.raises(ww.WeatherwrightError, match=says):
        house(tmp_path, ROLLED.replace(old, new))


def is_on(campaign):
    return campaign.spells()[0].ends is not None


def test_going_indoors_ends_control_weather_until_it_is_undone(fair):
    fair.cast(temperature="colder")
    wait(fair, "1h")
    report = fair.advance("3h", doing="wait", shelter="indoors")
    assert "Control Weather ended when the party went indoors." in str(report)
    assert not is_on(fair)
    assert fair.now().weather["temperature_c"] == FAIR["temperature_c"]
    fair.undo()
    assert is_on(fair)


def test_it_holds_while_anyone_stays_outside(fair):
    fair.add_character("Druid", shelter="none")
    fair.cast(temperature="colder")
    fair.advance("2h", doing="wait", shelter="indoors")
    assert is_on(fair)


def test_it_ends_when_the_routine_goes_indoors_but_not_if_time_stops_first(fair):
    fair.set_routine(["08:00 wait none", "12:00 wait indoors"])
    fair.cast(temperature="colder")
    fair.set_character("Scout", in_frigid_water=True, con_score=10)
    pins = fair.pins()
    assert fair.advance("6h", ask=True).halt
    assert is_on(fair)
    assert fair.pins() == pins
    fair.undo()
    fair.set_character("Scout", in_frigid_water=False)
    noon = fair.now().second + 4 * HOUR
    fair.advance("5h")
    assert not is_on(fair)
    assert hour_at(fair, noon - MINUTE).temperature_c < 0 < hour_at(fair, noon + HOUR).temperature_c


def test_the_odds_and_the_coming_hours_foresee_that_going_indoors_ends_it(fair):
    fair.set_character("Scout", cold_weather_gear=False, con_save=0)
    fair.cast(temperature="colder")
    wait(fair, "1h")
    fair.cast(temperature="colder")
    wait(fair, "1h")
    assert not fair.odds("4h", doing="wait", shelter="none")["Scout"].harmless

    fair.set_routine(["10:00 wait indoors", "12:00 wait none"])
    snapshot = fair.snapshot()
    pins = snapshot.pins()
    assert snapshot.odds("6h")["Scout"].harmless
    assert coming_hours(fair.copy_of_game()).hours[3].hour.temperature_c == FAIR["temperature_c"]
    assert snapshot.pins() == pins
    assert not fair.advance("6h").firings
