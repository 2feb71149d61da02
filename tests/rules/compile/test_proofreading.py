"""A pack in a book's own habits either means what the book does, or is told what to write."""

import re
import tomllib

import pytest

from weatherwright import Rules, WeatherwrightError, load_rules
from weatherwright.rules.examples import try_pack
from weatherwright.rules.proofreading.idle import idle_parts
from weatherwright.rules.reference.notation import Notation
from weatherwright.rules.source.layers import builtin_packs, builtin_text
from weatherwright.rules.source.sentences.wording import PlainWords
from weatherwright.rules.tables.chances import result_chances
from weatherwright.weather import Hour

HEAD = 'name = "Mine"\ntracks.damage = {}\nfacts.con = { default = 2 }\nfacts.wet = {}\n'
HAZARD = HEAD + '[hazards.h]\nsays = "Harm."\n'
HOURLY = HAZARD + 'every = "1h"\n'
TIMED = HAZARD + "add = { damage = 1 }\n"
TABLE = HEAD + 'facts.day = { about = "weather", choices = ["fair", "hot, dry", "1-3"] }\n[tables.t]\n'
SAVE = HOURLY + 'roll = "d20"\ntarget = 10\n'


def scale(*levels):
    rows = [f'{{ name = "{name}"' + (f', when = "{when}" }}' if when else " }") for name, when in levels]
    return HEAD + f"[scales.air]\nlevels = [{', '.join(rows)}]\n"


def faults(rules):
    return " ".join(fault for trial in try_pack(rules) for fault in trial.faults)


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        (HOURLY + 'roll = "3d"', "as in 3d6"),
        (HOURLY + 'add = { damage = "1d-1" }', "as in 1d6"),
        (TABLE + 'on = [{ set = { wind_kph = "2d * 5" } }]', "as in 2d6"),
        (HEAD + '[phenomena.ash]\nchance = "5%"\nharm = { amount = "2d" }', "as in 2d6"),
        (HOURLY + 'add = { damage = "2-5" }', "write dice: d4 + 1"),
        (HOURLY + 'when = "month in [11-12]"', "11 <= ... <= 12"),
        (HEAD + 'facts.f = { about = "weather", looks_like = { temperature_c = "10-20" } }', "[10, 20]"),
        (TABLE + 'on = [{ says = "x", lasts = "2-8 hours" }]', "2 minus 8"),
        (TABLE + 'on = [{ says = "x", lasts = "1h + d4 hours" }]', "Use one unit"),
        (HOURLY + 'when = "month == 1 or 2"', "month in [1, 2]"),
        (TIMED + 'every = "2h if wet else 4"', "4 has no unit"),
        (TIMED + 'every = "con"', "con has no unit"),
        (HOURLY + '[optional.o]\nsays = "x"\nhazards.h.roll = "3d"', "optional.o.hazards.h.roll"),
        (scale(("cold", "temperature < 0C"), ("mild", ""), ("hot", "temperature > 30C")), 'default = "mild"'),
        (
            scale(("mild", ""), ("frigid", "temperature < 0F"), ("cold", "temperature < 0C")),
            "frigid fits, so does cold",
        ),
        (HOURLY + 'when = "cloud > 50%"', "0.5 for 50%"),
        (HOURLY + 'when = "elevation > 5,000ft"', "no comma"),
        (HOURLY + 'when = "hour >= 18:00"', "hour >= 18."),
        (HOURLY + 'when = "temperature between 0F and 32F"', "0F <= temperature < 32F"),
        (HOURLY + 'when = "temperature < 32°"', "which degrees"),
        (HOURLY + 'add = { damage = "d6x10" }', "d6 * 10"),
        (HOURLY + 'add = { damage = "(con + 1)d6" }', "dice(times + 1, 6)"),
        (TIMED + 'every = "24 + con hours"', "in brackets"),
        (TABLE + "on = [{ roll = [1, 2] }]", "a whole number or text"),
    ],
)
def test_a_habit_that_would_be_misread_is_refused(pack, text, mend):
    with pytest.raises(WeatherwrightError) as refusal:
        pack(text)
    assert mend in str(refusal.value)


def test_a_campaign_that_already_holds_such_a_pack_still_opens():
    stored = {"id": "old", "base": None, "layers": [tomllib.loads(TIMED + 'every = "1h if wet else 30"')]}
    for rules in (Rules.from_data(stored), Rules.checked(**stored)):
        assert rules.odds("1m")["damage"] == {2: 1}


@pytest.mark.parametrize(
    ("every", "firings"),
    [
        ("1/2 hour", 8),
        ("con hours", 2),
        ("(con + 2) hours", 1),
        ("hour", 4),
        ("con * 30m", 4),
        ("6 if wet else 3600", 4),
    ],
)
def test_lengths_of_time(pack, every, firings):
    assert pack(TIMED + f'every = "{every}"').odds("4h")["damage"] == {firings: 1}


def test_a_count_may_go_by_the_watch(pack):
    assert (
        pack(HEAD + 'time.watch = "6h"\ncounts.oil = { rate = -1, per = "1 watch" }').pack.counts["oil"].per == 21_600
    )


@pytest.mark.parametrize(
    ("dice", "rolls", "chance"),
    [("d66", "11-26", 1 / 3), ("d%", "96-00", 0.05), ("d6 - 3", "0 or less", 0.5), ("d6", "5 or more", 1 / 3)],
)
def test_rows_as_books_write_them(pack, dice, rolls, chance):
    rules = pack(TABLE + f'roll = "{dice}"\non = [{{ roll = "{rolls}", set = {{ day = "hot, dry" }} }}]')
    assert result_chances(rules.pack, "t", {})["day"]["hot, dry"] == pytest.approx(chance)
    assert faults(rules) == ""


def test_indoors_is_not_the_coldest_level(pack):
    rules = pack(scale(("cold", "temperature < 5C"), ("mild", "temperature >= 5C"), ("hot", "temperature > 30C")))
    for held in (rules, Rules.from_data(rules.to_data())):
        frost = Hour(temperature_c=-10)
        assert held.pack.env({}, frost)["air"] == "cold"
        assert held.pack.env({"shelter": "indoors"}, frost)["air"] == "mild"


def test_what_the_daily_table_sets_is_weather(pack):
    tables = 'weather.table = "t"\ntables.t.on = [{ set = { con = 5 }, then = ["u"] }]\n'
    rules = pack(HEAD + tables + 'tables.u.on = [{ set = { wet = "con > 3" } }]')
    assert rules.pack.is_weather("wet")
    assert not rules.pack.is_weather("con")  # it only passes from one table to the next


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (HOURLY + 'when = "hour >= 22 and hour <= 6"', "can never hold"),
        (HOURLY + 'when = "wet and sky.cloud > 50"', "from 0 to 1"),
        (HOURLY + 'when = "0C < temperature < 20F"', "can never hold"),
        (SAVE + "add = { damage = 1 }", "whatever is rolled"),
        (SAVE + 'on = [{ result = "failure" }, { when = "roll <= target - 5" }]', "on[2] can never happen"),
        (HOURLY + "add = { damage = 0.5 }", "adds nothing"),
        (TABLE + 'on = [{ when = "month > 3" }, { when = "wet and month > 6" }]', "on[2] can never happen"),
        (TABLE + 'on = [{ set = { cloud = "d100" } }]', "cloud is at most 1"),
        (TABLE + 'on = [{ afterwards = { day = "fair" } }]', "Say how long"),
        (TABLE + 'on = [{ says = "x", lasts = "1d4h" }]', '"1d4 hours"'),
        (
            TABLE + """roll = "d6 + (2 if season == 'summer' else -1)"\non = [{ roll = "1-3" }, { roll = "4-6" }]""",
            "No row takes 0, 7-8.",
        ),
        (TABLE + 'roll = "d6 / 2"\non = [{ roll = 1 }, { roll = "2-3" }]', "Round the roll"),
        (HEAD + "facts.strength = { min = 3, max = 18 }", "is a yes or no"),
        (HEAD + "facts.fog = { looks_like = { visibility_m = 50 } }", 'about = "weather"'),
        (HEAD + f'derived.x = {{ by = ["month"], table = {list(range(12))} }}', '"month - 1"'),
        (
            HEAD
            + 'derived.x = { value = 0, cases = [{ when = "con > 1", value = 1 }, { when = "con > 2", value = 2 }] }',
            "cases[2] can never happen",
        ),
        (HEAD + "tracks.hp = { down_at = 0 }", "counts up from 0"),
        (HEAD + "tracks.chill = { max = 3, down_at = 4 }", "never reaches"),
        (HEAD + "slowings.s = { share = 50 }", "from 0 to 1"),
    ],
)
def test_an_idle_part_is_named(pack, text, named):
    assert named in faults(pack(text))


@pytest.mark.parametrize(
    "text",
    [
        HOURLY + 'when = "hour >= 22 or hour <= 6"',
        HOURLY + 'when = "con >= 3 and con <= 3"',
        HOURLY + 'when = "20F < temperature < 0C"',
        SAVE + 'add = { damage = "max(0, target - roll)" }',
        SAVE + 'on = [{ when = "roll <= target - 5" }, { result = "failure" }]',
        SAVE + 'on = [{ when = "roll < 10" }, { when = "roll <= 10" }]',
        SAVE + 'on = [{ result = "failure", when = "wet" }, { when = "roll < target - 5" }]',
        TABLE + 'on = [{ set = { day = "1-3" }, lasts = "1d" }]',
        TABLE + """roll = "d6 - 2 * wet"\non = [{ roll = "3 or less" }, { roll = "4+" }]""",
        scale(("clear", ""), ("haze", "visibility < 1km"), ("fog", "visibility < 200m")),
        scale(("calm", "wind < 10mph"), ("windy", "wind >= 10mph"), ("tornado", "")),
    ],
)
def test_a_sound_pack_passes(pack, text):
    assert faults(pack(text)) == ""


@pytest.mark.parametrize("name", builtin_packs())
def test_a_copy_of_a_built_in_pack_is_read_as_it_stands(pack, name):
    assert pack(builtin_text(name)).to_data()["layers"] == [tomllib.loads(builtin_text(name))]
    assert idle_parts(load_rules(name).pack) == []


@pytest.mark.parametrize("wording", [PlainWords, Notation])
@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("floor((temperature - 86F) / 9F)", ["30 °C", "5 °C"]),
        ("floor((41F - temperature) / 18F)", ["5 °C", "10 °C"]),
        ("temperature - 18F < 41F", ["10 °C", "5 °C"]),
    ],
)
def test_a_temperature_that_steps_are_counted_from_is_shown_as_a_reading(pack, wording, written, shown):
    words = wording(pack(HEAD).pack.written).expression(written)
    assert re.findall(r"-?[\d.]+ °C", words) == shown
