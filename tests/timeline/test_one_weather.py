"""Over any stack of pins, the words, the figures and the levels tell of one weather, and a name eases no danger."""

import re
from contextlib import suppress
from functools import cache
from random import Random

import pytest

import weatherwright as ww
from weatherwright.rules import builtin_packs
from weatherwright.text.description.moment import describe_moment
from weatherwright.timeline import Pin, Timeline, check_pin, named_weather, named_weathers
from weatherwright.units import DAY, HOUR
from weatherwright.weather import Hour

CLIMATES = ("ice-cap", "tundra", "hot-desert", "oceanic", "continental")
GAMES = [*((game, False) for game in builtin_packs()), ("hexhunt", True)]
NUMBERS = {
    "temperature_c": [-55, -20, -3, 10, 48],
    "wind_kph": [0, 35, 55, 130],
    "precipitation_mm": [0, 2, 40],
    "visibility_m": [2, 60, 500, 30_000],
    "cloud": [0, 1],
    "thunder": [True, False],
}
FOG_WORDS = re.compile(r"\bfog", re.IGNORECASE)


@cache
def sky(climate):
    return ww.Sky(ww.load_climate(climate), 5)


def named(name, **more):
    return {"facts": named_weather(name) | more, "name": name, "exact": tuple(more)}


def stacked(stack, second=0, climate="oceanic", game="pf2e", rolled=False):
    pins = [Pin(number, second, second + HOUR, **one) for number, one in enumerate(stack)]
    return Timeline(sky(climate), ww.load_rules(game), pins=pins, rolled=rolled)


def random_stack(random, rules):
    levels = [(name, level) for name, looks in rules.levels.level_looks.items() for level in looks]
    numbers = [(name, value) for name, values in NUMBERS.items() for value in values]
    stack = []
    for _ in range(random.randint(1, 4)):
        choices = random.choice([None, None, levels, numbers])
        one = {"facts": dict([random.choice(choices)])} if choices else named(random.choice(named_weathers()))
        with suppress(ww.WeatherwrightError):
            check_pin(one["facts"], rules)
            stack.append(one)
    return stack


def short(stack):
    return [one.get("name") or one["facts"] for one in stack]


@pytest.mark.parametrize(("game", "rolled"), GAMES)
def test_the_words_the_figures_and_the_levels_agree(game, rolled):
    rules = ww.load_rules(game)
    random = Random(game)
    wrong = []
    outranked = 0
    for _ in range(300):
        stack = random_stack(random, rules)
        second = random.randrange(365 * 24) * HOUR
        timeline = stacked(stack, second, random.choice(CLIMATES), game, rolled)
        stretch = timeline.at(second)
        hour = stretch.hour
        words = describe_moment(timeline, second)
        shown = rules.levels.show(stretch.levels)
        read = rules.read_weather(hour)
        unread = [one for one in shown if one not in rules.levels.show(read)]
        unruled = rules.levels.notable(read).keys() - rules.levels.notable(stretch.levels).keys()
        # A pinned level may be outranked in the figures, as heavy snow is by a gale. The words must then name it.
        # Only Mausritter's table tells its mild days apart, so they read as ordinary.
        mild = read.get("weather") == "ordinary" and not rules.check("travel", **stretch.levels).values["needs_save"]
        outranked += bool(unread) and not stretch.unknown and stretch.levels.get("event") != "dewy" and not mild
        if not stretch.unknown and (unruled or any(one not in words.lower() for one in unread)):
            wrong.append(("levels", short(stack), unread, unruled, hour))
        fog_ruled = any(FOG_WORDS.search(one) for one in shown)
        fog_counts = FOG_WORDS.search(str(rules.levels.show(rules.read_weather(Hour(visibility_m=hour.visibility_m)))))
        if fog_counts and fog_ruled != bool(FOG_WORDS.search(words)):
            wrong.append(("fog", short(stack), shown, words, hour))
    assert not wrong, "\n".join(map(str, [len(wrong), *wrong[:7]]))
    assert outranked <= 6


@pytest.mark.parametrize("game", ["gritty-d20", "pf2e"])
@pytest.mark.parametrize("order", [1, -1])
def test_fog_in_rain_is_ruled_as_both(game, order):
    timeline = stacked([named("pea-soup fog"), named("heavy rain")][::order], 190 * DAY, game=game)
    assert set(timeline.rules.levels.show(timeline.at(190 * DAY).levels)) >= {"thick fog", "heavy rain"}


COLD = ("blizzard", "frost", "cold snap", "deep freeze")
HEAT = ("heat wave", "searing heat")
FOG = ("mist", "fog", "pea-soup fog")
SNOWS = ("sleet", "flurries", "snow", "heavy snow", "blizzard")
ICE = ("freezing rain", "ice storm")
STOP_THE_FALL = ("clear", "overcast", "drizzle", "flurries", "aurora", "dust storm", "sandstorm", *HEAT, *FOG)


@pytest.mark.parametrize(("game", "rolled"), GAMES)
def test_a_named_weather_eases_no_danger_that_it_need_not(game, rolled):
    rules = ww.load_rules(game)
    random = Random(game)
    for name in named_weathers() * 10:
        stack = random_stack(random, rules)[: random.randint(0, 2)]
        where = (random.randrange(365 * 24) * HOUR, random.choice(CLIMATES), game, rolled)
        before = stacked(stack, *where).at(where[0])
        was = before.hour
        now = stacked([*stack, named(name)], *where).at(where[0]).hour
        case = (name, short(stack), was, now)
        if "temperature_c" not in before.unknown:
            unfrozen_c = 0 if was.temperature_c > -10 else -150
            needed_c = -10 if name in ICE else unfrozen_c
            assert name in HEAT or now.temperature_c <= max(was.temperature_c, needed_c), case
            assert name in COLD + SNOWS + ICE or now.temperature_c >= was.temperature_c, case
        if name != "calm" and "wind_kph" not in before.unknown:
            assert now.wind_kph >= (min(was.wind_kph, 28) if name in FOG else was.wind_kph), case
        if name in (*FOG, "blizzard"):
            assert now.visibility_m <= min(was.visibility_m, named_weather(name)["visibility_m"]), case
        if name not in STOP_THE_FALL and now.precipitation_kind == was.precipitation_kind:
            assert now.precipitation_mm >= was.precipitation_mm, case
        if name == "calm":
            assert now.wind_kph == 0, case
        if name == "clear":
            assert (now.cloud, now.precipitation_mm) == (0, 0) and now.visibility_m >= 1_000, case


def test_a_number_beside_a_name_is_exact():
    arctic = {"facts": {"temperature_c": -55, "wind_kph": 120}}
    assert stacked([arctic, named("blizzard")]).at(0).hour[:3:2] == (-55, 120)
    assert stacked([arctic, named("blizzard", temperature_c=-10, wind_kph=70)]).at(0).hour[:3:2] == (-10, 70)
    assert stacked([arctic, named("rain", temperature_c=8)]).at(0).hour.precipitation_kind == "rain"


@pytest.mark.parametrize("begins", [0, 9 * HOUR + 600, 20 * HOUR])
def test_a_reroll_has_no_jump_at_either_end(begins):
    plain = Timeline(sky("continental"))
    most_change = 0
    for day in range(1, 60):
        start, end = day * DAY + begins, (day + 1) * DAY
        rerolled = plain.with_pins([Pin(1, day * DAY, end, reroll=99), Pin(2, start, end, reroll=day)])
        for edge in (start, end):
            for field, slack in {"temperature_c": 5, "dew_point_c": 5, "wind_kph": 9, "cloud": 0.3}.items():
                jump, usual = (
                    abs(getattr(one.at(edge).hour, field) - getattr(one.at(edge - 1).hour, field))
                    for one in (rerolled, rerolled.with_pins(rerolled.pins[:1] if edge == start and begins else []))
                )
                assert jump <= usual + slack * (2 if edge == end or not begins else 1), (day, field)
        hours = zip(rerolled.hourly(day * 24, 24), plain.hourly(day * 24, 24), strict=True)
        most_change = max(most_change, *(abs(new.hour.temperature_c - old.hour.temperature_c) for new, old in hours))
    assert most_change > 15


def test_a_pinned_drizzle_is_told_and_ruled_as_drizzle():
    timeline = stacked([named("drizzle")], second=150 * DAY + 12 * HOUR, game="mausritter")
    assert "drizzle" in timeline.at(150 * DAY + 12 * HOUR).levels.values()
    assert "drizzle" in describe_moment(timeline, 150 * DAY + 12 * HOUR).lower()
