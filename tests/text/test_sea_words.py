"""What is said at sea, and that none of it is said on land."""

import csv
import io
import json
import re

import pytest
from click.testing import CliRunner

from weatherwright.almanac.sea import beaufort_force, knots, sea_state
from weatherwright.cli import main
from weatherwright.rules import builtin_rules
from weatherwright.sky import Sky, builtin_climate
from weatherwright.text.description.moment import describe_moment
from weatherwright.text.weather.days import worded_days
from weatherwright.text.weather.figures import brief_wind
from weatherwright.timeline import Pin, Timeline
from weatherwright.timeline.named import named_weather, named_weathers
from weatherwright.units import DAY, HOUR

SEAS = ("tropical-sea", "open-sea", "polar-sea")
OF_LAND = re.compile(
    r"\b(puddles?|ruts?|ground|land|trees?|grass|frost|frosty|dew|dewy|mud|muddy|paths?|trail|tracks|underfoot|dust"
    r"|stone|earth|hollows?|step|traveller|glaze|lying|boots)\b"
)
OF_SEA = re.compile(r"\b(seas?|swell|spray|whitecaps|waves?|water|white horses|foam)\b", re.IGNORECASE)


def all_said(timeline, days, every_h=37):
    for day in worded_days(timeline, 0, days):
        yield day.description
    for second in range(0, days * DAY, every_h * HOUR + 600):
        yield describe_moment(timeline, second)


def run(line):
    result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def in_a_gale(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new voyage.campaign --rules dnd5e --climate open-sea --units imperial --start 1492-11-05")
    run("pin wind_kph=37kn wind_from_deg=SW wave_m=5 --for 5d")


@pytest.mark.parametrize("climate", SEAS)
def test_a_year_at_sea_never_speaks_of_land(climate):
    said = list(all_said(Timeline(Sky(builtin_climate(climate), 5)), 365))
    assert not [text for text in said if OF_LAND.search(text)]
    assert sum(bool(OF_SEA.search(text)) for text in said) > len(said) / 2


@pytest.mark.parametrize("name", named_weathers())
def test_nor_does_any_pinned_weather(name):
    timeline = Timeline(Sky(builtin_climate("open-sea")), pins=[Pin(1, 9 * HOUR, 2 * DAY, named_weather(name))])
    assert not [text for text in all_said(timeline, 3, every_h=5) if OF_LAND.search(text)]


def test_nor_do_rolled_tables():
    timeline = Timeline(Sky(builtin_climate("polar-sea")), builtin_rules("hexhunt"), rolled=True)
    assert not [text for text in all_said(timeline, 200) if OF_LAND.search(text)]


def test_the_water_is_described_as_its_figures_are():
    timeline = Timeline(Sky(builtin_climate("open-sea"), 5))
    for second in range(0, 365 * DAY, 17 * HOUR):
        hour = timeline.at(second).hour
        text = describe_moment(timeline, second).lower()
        if re.search("whitecaps|white horses|breaking white|foam", text):
            assert hour.wind_kph > 19, text
        if re.search(r"\brough|heavy s(eas|well)|high seas|house", text):
            assert hour.wave_m > 2.4, text


# From the Met Office's table of the Beaufort scale.
@pytest.mark.parametrize(("kn", "force"), [(0, 0), (1, 1), (10, 3), (11, 4), (27, 6), (33, 7), (34, 8), (64, 12)])
def test_forces(kn, force):
    assert (knots(kn * 1.852), beaufort_force(kn * 1.852)) == (kn, force)


def test_the_least_gale_of_the_rules_is_force_8_and_a_sea_is_named_by_its_height():
    assert beaufort_force(62) == 8
    assert [sea_state(wave_m) for wave_m in (0.2, 1, 3, 3.98, 15)] == [
        *("smooth", "slight", "rough", "very rough", "phenomenal")
    ]


@pytest.mark.usefixtures("in_a_gale")
@pytest.mark.parametrize("line", ["now", "almanac --days 2", "almanac --days 2 --hourly", "almanac --format markdown"])
def test_the_wind_is_in_knots_and_the_waves_in_the_gms_units(line):
    said = " ".join(run(line).split())
    assert "SW 37 kn, force 8" in said
    assert "very rough, 16 ft" in said


@pytest.mark.usefixtures("in_a_gale")
def test_every_form_of_the_almanac_has_the_watches():
    tomorrow = "almanac --start 1492-11-06 --days 1"
    assert "08:00 forenoon watch" in run(tomorrow)
    assert "watches 8 8 8 8 8 8" in run(f"{tomorrow} --format html")
    (day,) = json.loads(run(f"{tomorrow} --json"))
    assert [(watch["force"], watch["wave_m"]) for watch in day["watches"]] == [(8, 5)] * 6
    (row,) = csv.DictReader(io.StringIO(run(f"{tomorrow} --format csv")))
    assert (row["wind_kn"], row["wave_ft"], row["force_by_watch"]) == ("37", "16.4", "8 8 8 8 8 8")
    hours = list(csv.DictReader(io.StringIO(run(f"{tomorrow} --format csv --hourly"))))
    assert (hours[13]["watch"], hours[13]["force"], hours[13]["sea_state"]) == ("afternoon", "8", "very rough")


@pytest.mark.usefixtures("in_a_gale")
def test_now_gives_the_coming_watches():
    assert re.findall(r"(\w+) watch +SW", run("now")) == ["forenoon", "afternoon", "dog", "first", "middle", "morning"]


@pytest.mark.parametrize(
    ("sought", "holds"),
    [
        ("heavy-seas", lambda found: found["wave_m"] >= 4),
        ("calm-sea", lambda found: found["wave_m"] < 1.25 and found["wind_kph"] < 12),
        ("sea-fog", lambda found: found["visibility_m"] < 1000),
        ("gale", lambda found: found["wind_kph"] >= 62),
    ],
)
def test_find_looks_for_the_seas_weather(sought, holds, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    matches = json.loads(run(f"find {sought} --climate open-sea --json"))
    assert matches
    assert all(holds(match["weather"]) for match in matches)


@pytest.mark.usefixtures("in_a_gale")
def test_a_forecast_gives_knots_and_waves():
    assert re.search(r"wind [\d to]+ kn, force [\d to]+; sea [a-z ]+, [\d to]+ ft", " ".join(run("forecast").split()))


@pytest.mark.parametrize("options", ["", "--hourly", "--json", "--format csv", "--format markdown", "--format html"])
def test_land_shows_none_of_it(options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    almanac = run(f"almanac --climate oceanic --days 9 --seed 1 --start 2027-03-01 {options}")
    assert not re.search(r"\bkn\b|force \d|watch|wave_", almanac)


def test_a_brief_wind_is_in_knots_at_sea_and_has_no_force():
    wind = {"wind_kph": 37, "wind_from_deg": 225}
    at_sea, ashore = (
        Timeline(Sky(builtin_climate(climate)), pins=[Pin(1, 0, DAY, wind)]).at(HOUR)
        for climate in ("open-sea", "steppe")
    )
    assert (brief_wind(at_sea, "imperial"), brief_wind(ashore, "imperial")) == ("SW 20 kn", "SW 23 mph")
