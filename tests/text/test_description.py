"""Each word that makes a claim is held against the hours' own numbers."""

import re
from collections import Counter, defaultdict
from functools import cache
from random import Random

import pytest

from weatherwright.exporters.almanacs.icons import day_icon
from weatherwright.rules import Rules, builtin_rules
from weatherwright.sky import Sky, builtin_climate, builtin_climates
from weatherwright.text.description.moment import describe_moment
from weatherwright.text.weather.days import worded_days
from weatherwright.timeline import Pin, Timeline, named_weather, named_weathers
from weatherwright.travel.lands import land_of
from weatherwright.units import DAY, HOUR
from weatherwright.world.world import TERRAINS

CALM = {"precipitation_mm": 0, "thunder": False, "wind_kph": 10, "visibility_m": 20_000, "temperature_c": 15}


def falls(kind):
    return lambda hour: hour.precipitation_kind == kind


# Words, and what at least one hour must show if they are used.
CLAIMS = {
    r"\brain\b|drizzle": falls("rain"),
    r"\bsleet": falls("sleet"),
    r"\bhail": falls("hail"),
    r"\bsnow|drifts run": lambda hour: hour.precipitation_kind == "snow" or hour.snow_depth_cm >= 1,
    r"flurry|flake(?!s of mica)": falls("snow"),
    r"(heavy|pelting|pouring) rain": lambda hour: hour.precipitation_mm >= 7.6,
    r"torrential|deluge": lambda hour: hour.precipitation_mm >= 10,
    r"thunder|lightning": lambda hour: hour.thunder,
    r"\bfog\b": lambda hour: hour.visibility_m < 1_000,
    r"\bmist\b|haze": lambda hour: hour.visibility_m < 5_000,
    r"blizzard": lambda hour: hour.precipitation_kind == "snow" and hour.wind_kph >= 50,
    r"\bgale\b": lambda hour: hour.wind_kph >= 62,
    r"storm.force\b|tempest": lambda hour: hour.wind_kph >= 89,
    r"hurricane": lambda hour: hour.wind_kph >= 118,
    r"(strong|hard|blustering) [\w-]* ?wind": lambda hour: hour.wind_kph >= 39,
    r"frost|freez|frozen|\bicy\b|wintry|\brime": lambda hour: hour.temperature_c <= 0,
    r"lethally cold|killing cold|savage|murderous(ly)? cold|deadly cold": lambda hour: hour.temperature_c <= -35,
    r"searing|lethally hot|murderous heat": lambda hour: hour.temperature_c > 43,
    r"\bwarm\b|balmy": lambda hour: hour.temperature_c > 20,
    r"\bsun\b|sunlight|\bblue\b(?! (butterf|bladder|light))|first light": lambda hour: hour.daylight,
    r"\bmoon|after dark": lambda hour: not hour.daylight,
    r"sandstorm|dust storm": lambda hour: hour.dust >= 0.5,
    r"aurora": lambda hour: hour.aurora > 0,
    r"cyclone": lambda hour: hour.cyclone > 0,
    r"windless|motionless (over|across|on|all)|no wind|hardly a breath": lambda hour: hour.wind_kph < 6,
    r"\bbees?\b|butterfl|grasshopper|cricket|dragonfl": lambda hour: hour.temperature_c > 0,
    r"bitter(?!n)|perishing": lambda hour: hour.temperature_c <= -15,
    r"\bcold\b|chilly|\braw\b": lambda hour: hour.temperature_c <= 10,
    r"\bmild\b": lambda hour: 10 <= hour.temperature_c <= 22,
    r"\bhot\b|sultry|swelter|scorch|baking": lambda hour: hour.temperature_c >= 27,
    r"muggy|humid|sticky|steamy": lambda hour: hour.dew_point_c >= 20,
    r"to slush|slush slops|\bthaw|is melting": lambda hour: hour.temperature_c > 0 and hour.snow_depth_cm > 0,
    r"\bdrifts (lie|are)|(in|the) drifts": lambda hour: hour.snow_depth_cm >= 5,
    r"knee-deep": lambda hour: 35 <= hour.snow_depth_cm <= 70,
    r"\bmud\b|puddles|parched": lambda hour: hour.snow_depth_cm < 1 and not hour.at_sea,
    r"(?<!ully )(?<!artly )sunny|sunshine|blue sky|sun beats": lambda hour: hour.daylight and hour.cloud < 0.5,
    r"overcast|leaden|like slate": lambda hour: hour.cloud > 0.85,
    r"\bstars\b|starry|moonlight": lambda hour: not hour.daylight and hour.cloud < 0.7,
}


def timeline_of(climate, seed=3, rules=None, **more):
    return Timeline(Sky(builtin_climate(climate), seed=seed), rules and builtin_rules(rules), **more)


@cache
def a_year(climate):
    return list(worded_days(timeline_of(climate, seed=len(climate)), 0, 365))


def sentences_of(text):
    return re.findall(r"[^ .][^.]*\.", text)


def check_repeats(daily):
    """No sentence of one text a day comes a fourth time within 60 days."""
    days_of = defaultdict(list)
    for number, text in enumerate(daily):
        for sentence in sentences_of(text):
            days_of[sentence].append(number)
    for sentence, days in days_of.items():
        assert all(later - first >= 60 for first, later in zip(days, days[3:], strict=False)), (sentence, days)


def check_claims(text, hours):
    assert re.fullmatch(r"[A-Z][ -~]*\.", text), text
    assert not re.search(r"\b(\w+) \1\b|\b[Aa] [aeiou]|[{}]|  | [,.;]|None", text), text
    for words, shows in CLAIMS.items():
        if re.search(words, text.lower()):
            assert any(map(shows, hours)), (words, text)
    for metres in re.findall(r"([\d,]+) metres", text):
        assert min(hour.visibility_m for hour in hours) <= int(metres.replace(",", "")), text


def check_moment(timeline, second):
    text = describe_moment(timeline, second)
    check_claims(text, [timeline.at(second).hour])
    assert len(text) <= 260, text
    return text


def check_day(day):
    text, hours = day.description.lower(), [stretch.hour for stretch in day.stretches]
    check_claims(day.description, hours)
    wet = [number for number, hour in enumerate(hours) if hour.precipitation_mm]
    if day.precipitation_mm > 0.5:
        assert re.search(r"rain|drizzle|snow|sleet|hail|shower", text), text
    assert not day.thunder or re.search(r"thunder|lightning", text), text
    assert day.wind.kph < 62 or re.search(r"gale|storm.force|tempest|hurricane|throw|stand against", text), text
    if re.search(r"(rain|snow) (falls|comes down) (all day|all through the day|day and night)", text):
        assert len(wet) >= 23, text
    if re.search(r"(rain|snow) (falls|comes down) (in the dead of night|just after midnight)", text):
        assert wet[0] == 0, text
    if re.search(r"(rain|snow) (falls|comes down) (towards midnight|late at night|from evening)", text):
        assert wet[-1] >= 18, text
    assert not re.search(r"from (\w+) (until|to|till) (late )?\1\b(?<!midnight)", text), text
    if day.low_c <= -35:
        assert re.search(r"kill|dead|savage|lethal|murder|brutal|extreme|terrible|freez", text), text
    assert 2 <= len(sentences_of(text)) <= 4, text
    if re.search(r"hardly a breath|\bcalm\b|^still", text):
        assert day.wind.kph < 39, text
    if re.search(r"long night|sunless day|long dark", text):
        assert not any(hour.daylight for hour in hours), text
    if re.search(r"\b(dawn|dusk)\b", text):
        assert day.sun.rise is not None, text
    if re.search(r"is full\b(?! of)|at the full", text):
        assert day.moons[0].lit > 0.98, text


@pytest.mark.parametrize("climate", builtin_climates())
def test_a_year_of_days_never_contradicts_its_numbers(climate):
    for day in a_year(climate):
        check_day(day)


@pytest.mark.parametrize("climate", builtin_climates())
def test_moments_never_contradict_their_numbers(climate):
    timeline = timeline_of(climate)
    for second in range(0, 365 * DAY, 97 * HOUR + 600):
        check_moment(timeline, second)


@pytest.mark.parametrize("name", named_weathers())
def test_pinned_weather_is_described_truly(name):
    for start, end in ((0, 24), (0, 3), (10, 11), (9, 17), (20, 24)):
        pin = Pin(1, 100 * DAY + start * HOUR, 100 * DAY + end * HOUR, named_weather(name))
        timeline = timeline_of("continental", pins=[pin])
        check_day(next(worded_days(timeline, 100, 1)))
        check_claims(describe_moment(timeline, pin.start), [timeline.at(pin.start).hour])


@pytest.mark.parametrize("climate", builtin_climates())
def test_a_quiet_day_gets_two_sentences(climate):
    for day in a_year(climate):
        hours = [stretch.hour for stretch in day.stretches]
        clear = (
            not (day.falls or day.thunder or day.storms or day.ice_mm or day.at_sea)
            and min(hour.visibility_m for hour in hours) >= 1_000
        )
        if clear and day.wind.kph < 39 and day.low_c > -10 and day.high_c < 28:
            assert len(day.description) <= 220
            assert day.description.count(".") == 2


@pytest.mark.parametrize("climate", builtin_climates())
def test_a_year_is_varied(climate):
    said = Counter(day.description for day in a_year(climate))
    assert len(said) > 340
    check_repeats(day.description for day in a_year(climate))


def test_a_day_reads_the_same_in_any_window():
    for day in a_year("alpine")[60:200:13]:
        assert next(worded_days(timeline_of("alpine", seed=len("alpine")), day.day, 1)).description == day.description


def test_a_moment_tells_nothing_of_what_comes_a_minute_later():
    plain = timeline_of("oceanic")
    for second in range(600, 20 * DAY, 7 * HOUR):
        doomed = plain.with_pins([Pin(1, second + 60, second + DAY, named_weather("blizzard"))])
        assert describe_moment(doomed, second) == describe_moment(plain, second)


@pytest.mark.parametrize(
    ("before", "then", "ground"),
    [
        ({"precipitation_kind": "rain", "precipitation_mm": 1.5}, {}, "mud"),
        ({"precipitation_kind": "rain", "precipitation_mm": 1.5}, {"temperature_c": -5}, "ice"),
        (named_weather("blizzard"), {"temperature_c": -5}, "drifts"),
    ],
)
def test_the_ground_remembers(before, then, ground):
    pins = [Pin(1, 0, 12 * DAY, CALM), Pin(2, 10 * DAY, 11 * DAY, before), Pin(3, 11 * DAY, 12 * DAY, CALM | then)]
    assert ground in describe_moment(timeline_of("hot-desert", pins=pins), 11 * DAY + HOUR).lower()


def test_a_level_with_no_look_is_named():
    pin = Pin(1, 10 * HOUR, 10 * HOUR + 300, {"weather": "earthquake"})
    timeline = timeline_of("oceanic", rules="dbu", pins=[pin])
    day = next(worded_days(timeline, 0, 1))
    assert "earthquake" in day.description.lower()
    assert day.levels["weather"] == "earthquake"
    assert "earthquake" in describe_moment(timeline, pin.start).lower()
    assert "earthquake" not in describe_moment(timeline, pin.start - 1).lower()


def test_a_table_with_no_looks_gets_no_numbers():
    pack = {
        "name": "Omens",
        "scales": {"omen": {"levels": [{"name": "none"}, {"name": "baleful"}]}},
        "weather": {"table": "daily"},
        "tables": {"daily": {"on": [{"set": {"omen": "baleful"}}]}},
    }
    timeline = Timeline(Sky(builtin_climate("oceanic")), Rules.checked("omens", None, [pack]), rolled=True)
    day = next(worded_days(timeline, 0, 1))
    assert "baleful omen" in day.description.lower()
    assert len(sentences_of(day.description)) == 1
    assert (day.high_c, day.low_c, day.precipitation_mm, day.wind, day.sky) == (None,) * 5
    assert "baleful omen" in describe_moment(timeline, HOUR).lower()
    assert len(sentences_of(describe_moment(timeline, HOUR))) == 1
    check_repeats(one.description for one in worded_days(timeline, 0, 61))


def test_distances_follow_the_units():
    timeline = timeline_of("oceanic", pins=[Pin(1, 0, DAY, named_weather("fog"))])
    assert "90 metres" in describe_moment(timeline, HOUR)
    assert "300 feet" in describe_moment(timeline, HOUR, "imperial")


class OneLand:
    def __init__(self, land):
        self.land = land

    def land_at(self, _second):
        return self.land

    def retelling(self, _stretches, of_day):
        return None


def random_pins(random, first_day, days):
    pins = []
    for number in range(1, 13):
        start = first_day * DAY + random.randrange(days * 24) * HOUR
        facts = random.choice(
            [
                named_weather(random.choice(list(named_weathers()))),
                named_weather(random.choice(list(named_weathers()))),
                {"temperature_c": random.randint(-50, 50)},
                {"wind_kph": random.randint(0, 160)},
                {"daylight": False},
            ]
        )
        pins.append(Pin(number, start, start + random.choice([1, 3, 9, 24, 72]) * HOUR, facts))
    return pins


@pytest.mark.parametrize("climate", builtin_climates())
def test_any_terrain_under_any_pins_is_told_truly_and_never_a_fourth_time(climate):
    random = Random(climate)
    for terrain in random.sample([terrain for terrain in TERRAINS if terrain != "sea"], 2):
        first_day = random.randrange(365)
        narration = OneLand(land_of(builtin_climate(climate), terrain))
        pins = random_pins(random, first_day, 64)
        timeline = timeline_of(climate, random.randrange(1000), pins=pins, narration=narration)
        days = list(worded_days(timeline, first_day, 64))
        for day in days:
            check_day(day)
        check_repeats(day.description for day in days)
        for pin in pins:
            check_moment(timeline, pin.start)


@pytest.mark.parametrize("name", ["blizzard", "fog", "hurricane", "sandstorm", "heat wave", "rain", "clear"])
def test_sixty_days_of_one_pin_never_say_anything_a_fourth_time(name):
    timeline = timeline_of("steppe", pins=[Pin(1, 0, 70 * DAY, named_weather(name))])
    check_repeats(day.description for day in worded_days(timeline, 0, 70))
    check_repeats(check_moment(timeline, day * DAY + 9 * HOUR) for day in range(70))


def a_day_of(*spells, climate="continental", day=130):
    """A quiet day with some spells pinned in it, each as its first hour, its last and its weather."""
    pins = [Pin(1, (day - 1) * DAY, (day + 1) * DAY, CALM | {"cloud": 0.5})]
    for number, (first_h, last_h, facts) in enumerate(spells, 2):
        pins.append(Pin(number, day * DAY + first_h * HOUR, day * DAY + last_h * HOUR, facts))
    return next(worded_days(timeline_of(climate, pins=pins), day, 1)).description.lower()


@pytest.mark.parametrize("day", range(130, 135))
class TestWhatMattersMostLeads:
    def test_some_hours_of_deadly_cold(self, day):
        first, *_ = sentences_of(a_day_of((18, 23, {"temperature_c": -35}), day=day))
        assert re.search("kill|deadly|savage|murderous", first)

    def test_a_deadly_day_in_sunshine(self, day):
        first, *_ = sentences_of(a_day_of((0, 24, {"temperature_c": -40, "cloud": 0}), day=day))
        assert re.search("kill|dead|savage|lethal|murder|brutal|extreme|terrible|freez", first)

    def test_darkness_by_day(self, day):
        first, *_ = sentences_of(a_day_of((0, 24, {"daylight": False}), day=day))
        assert re.search("dark|no daylight|light fails", first)

    def test_hail_among_drizzle(self, day):
        drizzle = {"precipitation_kind": "rain", "precipitation_mm": 0.2}
        text = a_day_of((0, 24, drizzle), (12, 18, {"precipitation_kind": "hail", "precipitation_mm": 12}), day=day)
        assert "hail" in sentences_of(text)[0]

    def test_a_hurricane_after_light_snow(self, day):
        snow = {"precipitation_kind": "snow", "precipitation_mm": 0.2, "temperature_c": -1}
        text = a_day_of((2, 9, snow), (12, 20, {"wind_kph": 140}), day=day)
        assert "hurricane" in sentences_of(text)[0]

    def test_and_the_rest_comes_in_its_order(self, day):
        shower = {"precipitation_kind": "rain", "precipitation_mm": 2}
        text = a_day_of((14, 15, shower), (9, 10, {"thunder": True, "precipitation_mm": 0}), day=day)
        assert re.search("thunder.*rain", text)


def test_the_terrain_and_the_season_show():
    def summer_and_winter(terrain):
        timeline = timeline_of("oceanic", narration=OneLand(land_of(builtin_climate("oceanic"), terrain)))
        return [" ".join(day.description for day in worded_days(timeline, first, 55)) for first in (170, 0)]

    woods, bare_woods = summer_and_winter("forest")
    marsh, _ = summer_and_winter("swamp")
    assert re.search("canopy|trunk|the wood", woods) and not re.search("reeds|marsh", woods)
    assert re.search("reeds|marsh|pools", marsh) and not re.search("canopy|trunk", marsh)
    assert not re.search("hums with insects|hoverflies|caterpillar", bare_woods)


def test_rain_that_follows_snow_has_only_begun():
    for day in range(1, 5):
        pins = [Pin(1, 0, day * DAY, named_weather("snow") | {"wind_kph": 5})]
        pins.append(Pin(2, day * DAY, 9 * DAY, named_weather("rain") | {"wind_kph": 5}))
        assert re.search("has begun|has set in", describe_moment(timeline_of("oceanic", pins=pins), day * DAY))


def test_rolled_rain_and_snow_have_the_games_own_words():
    wet = [day for day in worded_days(timeline_of("oceanic", rules="hexhunt", rolled=True), 0, 365) if day.falls]
    assert wet
    for day in wet:
        assert f"{day.levels['intensity']} {day.falls[0].kind}" in day.description.lower()


@pytest.mark.parametrize(("hours", "is_snowy"), [(1, False), (6, True)])
def test_one_flurry_on_a_mild_day_gets_no_snowflake(hours, is_snowy):
    flurry = {"precipitation_kind": "snow", "precipitation_mm": 0.8, "temperature_c": 0}
    pins = [Pin(1, 0, DAY, CALM | {"temperature_c": 13}), Pin(2, 3 * HOUR, (3 + hours) * HOUR, flurry)]
    assert (day_icon(next(worded_days(timeline_of("oceanic", pins=pins), 0, 1))) == "snow") == is_snowy
