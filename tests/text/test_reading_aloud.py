"""What a table would notice on hearing a description: its order, its force, and words that do not suit the day."""

import re

import pytest

from weatherwright.sky import Sky, builtin_climate
from weatherwright.text.description.moment import describe_moment
from weatherwright.text.description.voice import deck, sections
from weatherwright.text.weather.days import worded_days
from weatherwright.timeline import Pin, Timeline
from weatherwright.units import DAY, HOUR

FAIR = {
    "precipitation_mm": 0,
    "thunder": False,
    "wind_kph": 10,
    "visibility_m": 20_000,
    "temperature_c": 16,
    "cloud": 0.5,
    "aurora": 0,
}
FIRST_DAY = 130
# Enough for every lead to meet every part.
DAYS = range(FIRST_DAY, FIRST_DAY + 20)


def rain(mm):
    return {"precipitation_kind": "rain", "precipitation_mm": mm}


def timeline_with(*spells, climate="continental", usual=None):
    """Fair days, each with the same spells: a first hour, a last, and the weather between them."""
    pins = [Pin(1, (FIRST_DAY - 12) * DAY, DAYS.stop * DAY, FAIR | (usual or {}))]
    for day in DAYS:
        for first_h, last_h, facts in spells:
            pins.append(Pin(len(pins) + 1, day * DAY + first_h * HOUR, day * DAY + last_h * HOUR, facts))
    return Timeline(Sky(builtin_climate(climate), 3), pins=pins)


def told(*spells, **more):
    return [day.description.lower() for day in worded_days(timeline_with(*spells, **more), FIRST_DAY, len(DAYS))]


def test_the_days_air_comes_between_its_morning_and_its_evening():
    for text in told((5, 8, {"visibility_m": 200}), (19, 22, rain(2))):
        assert re.search(r"fog.*\. .*mild.*\. .*rain", text), text


def test_a_thunderstorm_with_a_downpour_in_it_says_so():
    for text in told((14, 19, rain(1.5) | {"thunder": True}), (16, 17, rain(15) | {"thunder": True})):
        assert "heavy rain" in text


def test_a_thunderstorm_does_not_drizzle():
    assert not [text for text in told((14, 15, rain(0.2) | {"thunder": True})) if "drizzle" in text]


def test_the_height_of_a_fall_is_not_given_the_time_of_its_start():
    for text in told((12, 22, rain(1)), (12, 13, rain(12))):
        assert "at first" in text
        assert text.count("midday") == 1


def test_snow_does_not_pour_or_roar():
    snow = {"precipitation_kind": "snow", "precipitation_mm": 0.5}
    for text in told((6, 20, snow), (12, 13, snow | {"precipitation_mm": 5}), usual={"temperature_c": -5}):
        assert not re.search("pours|roar|drench|sheets", text), text


def test_nothing_is_gentle_in_a_strong_wind():
    timeline = timeline_with((6, 20, rain(0.6) | {"wind_kph": 55}))
    said = [day.description for day in worded_days(timeline, FIRST_DAY, len(DAYS))]
    said += [describe_moment(timeline, day * DAY + 9 * HOUR) for day in DAYS]
    assert not [text for text in said if re.search(r"gentl|soft|whisper|patter|\beasy|kind to|sweet", text)]


def test_a_fog_through_which_one_sees_far_is_thin():
    for text in told((6, 10, {"visibility_m": 800})):
        assert re.search("(thin|light|pale|veil of) fog", text), text


def test_the_day_after_a_bitter_night_is_not_told_as_the_rest_of_something_else():
    snow = {"precipitation_kind": "snow", "precipitation_mm": 0.3}
    for text in told((0, 7, {"temperature_c": -24}), (18, 21, snow), usual={"temperature_c": -4}):
        assert not re.search("otherwise|the rest of|those hours|other times|apart from", text), text
        assert re.search("(bitter|ache|fiercely|deep cold).*(by day|daytime|(of|during) the day).*snow", text), text


def test_a_heavy_sea_is_not_crowded_out_by_ordinary_air():
    storm = ((0, 24, rain(2) | {"wind_kph": 70, "wave_m": 5}), (3, 6, {"visibility_m": 60}))
    timeline = timeline_with(*storm, climate="open-sea")
    said = [day.description for day in worded_days(timeline, FIRST_DAY, len(DAYS))]
    said += [describe_moment(timeline, day * DAY + 12 * HOUR) for day in DAYS]
    assert not [text for text in said if not re.search(r"\b([Ss]eas?|[Ww]aves?|crests?)\b(?<!the open sea)", text)]


def test_midnight_does_not_repeat_the_hour_before_it():
    timeline = timeline_with()
    for day in DAYS:
        before, after = (describe_moment(timeline, day * DAY + second).split(". ") for second in (-1, 0))
        assert set(before).isdisjoint(after)


@pytest.fixture(scope="module")
def two_years_of_desert():
    return list(worded_days(Timeline(Sky(builtin_climate("cold-desert"), 5)), 0, 730))


@pytest.mark.parametrize(
    ("opening", "belongs"), [("After dark, ", r"\bdark\b|moon|crescent"), ("At first light, ", "dawn|dew|frost")]
)
def test_a_detail_that_is_given_a_time_belongs_to_it(two_years_of_desert, opening, belongs):
    headings = [heading for heading in sections("details") if re.search(belongs, heading)]
    lines = {line.replace("{moon}", "the moon") for heading in headings for line in deck("details", heading)}
    said = [line for day in two_years_of_desert for line in re.findall(rf"{opening}([^.]*)", day.description)]
    assert said
    assert lines.issuperset(said)


def test_first_light_is_told_first(two_years_of_desert):
    assert not [day.description for day in two_years_of_desert if ". At first light" in day.description]


def test_a_mild_day_sometimes_warns_of_its_freezing_night(two_years_of_desert):
    lines = deck("details", "telling frosty-night")
    warning = [day for day in two_years_of_desert if any(line in day.description.lower() for line in lines)]
    assert warning
    assert all(day.low_c < 0 and day.high_c >= 13 for day in warning)


def test_a_day_cut_short_for_print_keeps_what_matters_most_in_its_order():
    timeline = timeline_with((5, 8, {"visibility_m": 300}), (10, 11, rain(0.2)), (19, 23, {"wind_kph": 70}))
    for day in worded_days(timeline, FIRST_DAY, len(DAYS)):
        assert day.description_within(len(day.description)) == day.description
        assert "gale" in day.description_within(10)
        assert re.fullmatch(r"[^.]*[Ff]og[^.]*\. [^.]*gale[^.]*\.", day.description_within(len(day.description) - 1))


def test_a_sentence_is_never_printed_without_the_one_whose_time_it_shares():
    timeline = timeline_with((6, 12, rain(0.2) | {"wind_kph": 45}), (14, 20, {"visibility_m": 50}))
    for day in worded_days(timeline, FIRST_DAY, len(DAYS)):
        assert re.search("all the while|the whole time|throughout|all that time", day.description.lower())
        for letters in range(0, 300, 20):
            short = day.description_within(letters).lower()
            assert bool(re.search("wind (?!-)", short)) == bool(re.search("drizzle", short)), short


def test_some_hours_of_pinned_frost_are_told_on_a_cool_day():
    for text in told((10, 18, {"temperature_c": -3}), usual={"temperature_c": 9}):
        assert re.match(r"[^.]*(freez|icy)", text), text


def test_a_day_of_pinned_sleet_is_warm_only_outside_its_hours():
    sleet = {"precipitation_kind": "sleet", "precipitation_mm": 1.5, "temperature_c": 1}
    for text in told((10, 18, sleet), usual={"temperature_c": 22}):
        assert re.search(r"(otherwise|rest of|outside those|other times|apart from)[^.]*warm", text), text


def test_a_hurricane_is_not_followed_by_a_word_on_the_pleasant_air():
    timeline = timeline_with((6, 20, rain(20) | {"wind_kph": 130}))
    assert not [day for day in DAYS if "mild" in describe_moment(timeline, day * DAY + 9 * HOUR)]


def moments(timeline, hour=12):
    return [describe_moment(timeline, day * DAY + hour * HOUR).lower() for day in DAYS]


def test_twelve_below_is_told_with_more_force_than_two_below():
    hard = r"biting|bites hard|freezing hard|far below|numbs|burn|hurts|chatter|hard cold|tighten|without gloves"
    for text in (*told(usual={"temperature_c": -12}), *moments(timeline_with(usual={"temperature_c": -12}))):
        assert re.search(hard, sentences_about_air(text)), text
    for text in told(usual={"temperature_c": -2}):
        assert not re.search(hard, sentences_about_air(text)), text


def sentences_about_air(text):
    return " ".join(sentence for sentence in text.split(". ") if re.search("cold|freez|icy|white", sentence))


def test_a_shower_and_the_thunder_around_it_are_one_sentence():
    for text in told((14, 17, {"thunder": True}), (17, 18, rain(2))):
        assert re.search(r"thunder[^.]*rain|rain[^.]*thunder", text), text


@pytest.mark.parametrize(("mm", "how_hard"), [(2, "rain"), (12, "sheets|downpour|pours|roar")])
def test_thunder_in_a_long_rain_is_told_with_it_and_given_its_own_time(mm, how_hard):
    for text in told((7, 21, rain(1.5)), (14, 15, rain(mm) | {"thunder": True})):
        (sentence,) = [sentence for sentence in text.split(". ") if "thunder" in sentence]
        assert "rain" in sentence and "in the afternoon" in sentence and re.search(how_hard, sentence), text


def test_hours_of_drizzle_before_a_cloudburst_are_not_called_torrential():
    for text in told((12, 18, rain(0.2)), (18, 24, rain(45))):
        assert re.search("midday[^.]*, and later", text), text


def test_the_heavier_of_two_falls_is_named():
    for text in told((5, 8, rain(1)), (17, 20, rain(1)), (18, 19, rain(12))):
        assert "in the second spell" in text, text


@pytest.mark.parametrize(
    ("spells", "words"),
    [
        ([(7, 12)], "morning"),
        ([(12, 17)], "afternoon"),
        ([(0, 8), (18, 24)], "both ends|early and late|start and end|again late"),
        ([(0, 17), (20, 21)], "most of the day|nearly all day|greater part"),
        ([(0, 8), (9, 12), (13, 15), (17, 21)], "most of the day|nearly all day|greater part"),
    ],
)
def test_a_span_that_has_a_plain_name_is_given_it(spells, words):
    for text in told(*[(first, last, rain(2)) for first, last in spells]):
        (sentence, *_) = [sentence for sentence in text.split(". ") if re.search(r"\brain", sentence)]
        assert re.search(words, sentence) and not re.search("midday|until|between", sentence), text


def test_otherwise_comes_after_what_it_leaves_out():
    snow = {"precipitation_kind": "snow", "precipitation_mm": 0.8, "temperature_c": -1}
    for text in told((14, 15, snow)):
        assert re.search("snow.*(otherwise|rest of|outside those|other times|apart from)", text), text


def test_a_pinned_sky_does_not_make_news_of_an_ordinary_night_frost():
    timeline = Timeline(Sky(builtin_climate("continental"), 3), pins=[Pin(1, 0, 365 * DAY, {"aurora": 0})])
    frosts = [day.description for day in worded_days(timeline, 60, 60) if -5 < day.low_c < 0 and 6 < day.high_c < 10]
    assert frosts
    assert not [text for text in frosts if re.search("freez|icy", text)]


def test_icy_ground_is_not_taken_for_an_ice_sheet():
    timeline = timeline_with((6, 10, rain(2)), (10, 24, {"temperature_c": -4}))
    of_ice_sheet = deck("details", "ice dry open")
    said = [text for hour in range(11, 15) for text in moments(timeline, hour)]
    assert all(" ice" in text for text in said)
    assert not [text for text in said if any(line in text for line in of_ice_sheet)]


@pytest.mark.parametrize("climate", ["rainforest", "oceanic", "open-sea"])
def test_a_detail_does_not_echo_the_rest(climate):
    lines = {line for heading in sections("details") for line in deck("details", heading)}
    timeline = Timeline(Sky(builtin_climate(climate), 5))
    said = [day.description for day in worded_days(timeline, 0, 365)]
    said += [describe_moment(timeline, hour * HOUR) for hour in range(0, 8760, 29)]
    for text in said:
        sentences = text.lower().removesuffix(".").split(". ")
        for detail in lines.intersection(sentences):
            rest = " ".join(sentence for sentence in sentences if sentence != detail)
            for word in re.findall(r"\b(?:air|water|sea|leather|damp|wet|horizon|everything)\b", detail):
                assert not re.search(rf"\b{word}\b", rest), text
