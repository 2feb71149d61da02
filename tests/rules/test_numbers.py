"""Changing one number of a game's rules: what is ruled, what is said, and the pack that holds the changes."""

import random
import re

import pytest

from weatherwright.errors import WeatherwrightError
from weatherwright.exporters.toml_files import pack_toml
from weatherwright.importers.packs import read_rules
from weatherwright.rules import Rules, builtin_packs, builtin_rules, prose_in
from weatherwright.rules.examples import try_pack
from weatherwright.rules.numbers import numbers_of
from weatherwright.rules.optional import with_optional_rule
from weatherwright.rules.reference import rulebook
from weatherwright.weather import Hour

MOOR = """
name = "Moor"

[scales.cold]
default = "none"
levels = [
  { name = "bitter", penalty = -4, when = "temperature < 10F", looks_like = { temperature_c = [-20, -15] } },
  { name = "raw", penalty = -2, when = "temperature >= 10F", looks_like = { temperature_c = [-8, -2] } },
  { name = "none", penalty = 0, when = "temperature >= 40F", looks_like = { temperature_c = [10, 15] } },
]

[values.modifier]
[checks.climb]
values = ["modifier"]

[rules.numb]
says = "Raw cold gives -2 to climb, and bitter cold -4."
checks = ["climb"]
add = { modifier = "cold.penalty" }

[rules.gusts]
label = "Climbing at -3"
says = "From 30 mph, wind gives -3."
checks = ["climb"]
when = "sky.wind_kph >= 48.28032"
add = { modifier = -3 }

[rules.scree]
says = "Loose scree needs a DC 11 save, or does 1d4."
checks = ["climb"]

[tracks]
harm = {}
dread = {}

[hazards.chill]
says = "Each hour needs a DC 10 save, or does 1d6. Furs are no help."
every = "1h"
roll = "d20"
target = 10
on = [{ result = "failure", add = { harm = "d6" } }]

[hazards.gloom]
says = "Every 2 hours, a save at DC 5 and rising by 1 keeps off dread."
every = "2h"
roll = "d20"
target = "5 + times"
on = [{ result = "failure", add = { dread = 1 } }]

[optional.wisps]
says = "Wisps lure those who fail a DC 13 save."

[optional.wisps.hazards.wisps]
says = "A lure."
every = "8h"
roll = "d20"
target = 13
on = [{ result = "failure", add = { dread = 2 } }]
"""
TARGET = "hazards.chill.target"
RAW = "scales.cold.levels.bitter.when"


@pytest.fixture(scope="module")
def moor():
    return read_rules(MOOR, "moor.toml")


def changed(rules, *pairs, units="imperial"):
    for key, typed in pairs:
        rules = numbers_of(rules).with_number(key, typed, units)
    return rules


def downloaded(rules):
    return read_rules(pack_toml(numbers_of(rules).as_one_file()), "ours.toml")


def test_a_changed_dc_is_ruled_and_said(moor):
    rules = changed(moor, (TARGET, "16"))
    assert rules.odds("1h")["harm"][0] == pytest.approx(5 / 20)
    assert rules.pack.hazards["chill"].says == "Each hour needs a DC 16 save, or does 1d6. Furs are no help."


def test_changes_add_up_and_one_number_is_one_change(moor):
    damage = "hazards.chill.on.1.add.harm"
    rules = changed(moor, (TARGET, "16"), (damage, "2d4+1"), ("hazards.chill.every", "30 min"), (TARGET, "21"))
    rules = changed(rules, (damage, "d4 + 2"))
    assert rules.pack.hazards["chill"].says.startswith("Every 30 minutes needs a DC 21 save, or does d4 + 2.")
    assert rules.odds("30m")["harm"] == pytest.approx(dict.fromkeys([3, 4, 5, 6], 0.25))
    numbers = numbers_of(rules)
    listed = [(one.value, one.book) for one in numbers.described("metric", numbers.changed)]
    assert listed == [("21", "10"), ("d4 + 2", "d6"), ("30 min", "1 h")]
    assert Rules.from_data(rules.to_data()).pack.written == rules.pack.written


def test_the_books_own_number_takes_the_change_back(moor):
    assert changed(moor, ("hazards.chill.every", "2"), ("hazards.chill.every", "60 minutes")).changes == []


def test_a_rule_that_quotes_a_column_follows_it(moor):
    ruling = changed(moor, ("scales.cold.levels.raw.penalty", "-1")).check("climb", cold="raw", wind_kph=0)
    assert ruling.values["modifier"] == -1
    assert "Raw cold gives -1 to climb, and bitter cold -4." in ruling.reasons[0]


def test_a_label_follows_too(moor):
    assert changed(moor, ("rules.gusts.add.modifier", "−5")).pack.rules["gusts"].label == "Climbing at -5"


def test_a_number_that_only_looks_like_the_changed_one_is_not_rewritten(moor):
    says = changed(moor, ("hazards.gloom.on.1.add.dread", "3")).pack.hazards["gloom"].says
    assert "rising by 3" not in says
    assert "dread + 3" in says


def test_a_sentence_that_cannot_be_mended_gives_way(moor):
    says = changed(moor, ("slowings.gale.share", "75%")).pack.written["slowings"]["gale"]["says"]
    assert says == "Speed × 0.75, when wind speed is at least 62 km/h."


def test_a_reminders_numbers_are_changed_in_its_sentence(moor):
    rules = changed(moor, ("rules.scree.says:1", "14"), ("rules.scree.says:2", "2d6+1"), ("rules.scree.says:1", "9"))
    assert rules.pack.rules["scree"].says == "Loose scree needs a DC 9 save, or does 2d6 + 1."


@pytest.mark.parametrize(("units", "typed", "shown"), [("imperial", "25.5", "25.5 mph"), ("metric", "41", "41 km/h")])
def test_a_quantity_is_typed_and_given_back_in_the_gms_units(moor, units, typed, shown):
    rules = changed(moor, ("rules.gusts.when", typed), units=units)
    assert numbers_of(rules).one("rules.gusts.when", units).value == shown
    assert prose_in(rules.pack.rules["gusts"].says, units) == f"From {shown}, wind gives -3."
    assert rules.check("climb", wind_kph=shown).values["modifier"] == -3
    assert rules.check("climb", wind_kph=40.9).values["modifier"] == 0


def test_a_threshold_moves_for_both_of_its_levels_and_takes_their_looks_along(moor):
    rules = changed(moor, (RAW, "-10"))
    levels = [rules.read_weather(Hour(), {"temperature_c": degrees})["cold"] for degrees in (-24, -23, -15)]
    assert levels == ["bitter", "raw", "raw"]
    assert [trial.faults for trial in try_pack(rules)] == [[], [], []]


@pytest.mark.parametrize(
    ("key", "typed", "mend"),
    [
        (TARGET, "hard", "Give a number, such as 10"),
        (TARGET, "12.5", "whole number"),
        (TARGET, "", "Give a number"),
        (TARGET, "1 + times", "Give a number"),
        ("hazards.chill.every", "0", "length of time"),
        ("hazards.chill.on.1.add.harm", "900d6", "from 1 to 100 dice"),
        ("rules.gusts.when", "3 ft", "Give a speed, such as 30 mph"),
        ("rules.gusts.when", "-3", "below 0"),
        ("rules.gusts.add.modifier", "d6", "Give a number"),
        ("slowings.gale.share", "3", "from 0 to 1"),
        ("means.foot.speed_kph", "0", "above 0"),
        (RAW, "45", "Keep it below 40 °F"),
        ("hazards.chill.taget", "3", TARGET),
    ],
)
def test_bad_input_names_the_mend(moor, key, typed, mend):
    with pytest.raises(WeatherwrightError, match=re.escape(mend)):
        changed(moor, (key, typed))


def test_an_optional_rules_offer_follows_its_numbers_and_they_wait_while_it_is_off(moor):
    rules = changed(with_optional_rule(moor, "wisps"), ("hazards.wisps.target", "17"))
    assert rules.pack.written["optional"]["wisps"]["says"] == "Wisps lure those who fail a DC 17 save."
    off = with_optional_rule(rules, "wisps", on=False)
    assert numbers_of(off).changed == []
    assert numbers_of(with_optional_rule(off, "wisps")).one("hazards.wisps.target", "metric").value == "17"


def test_a_file_of_house_rules_has_its_numbers_put_into_the_old_sentence():
    rules = read_rules('extends = "dnd5e"\nhazards.extreme-cold.target = 15', "harsh.toml")
    assert "DC 15" in rules.pack.hazards["extreme-cold"].says
    assert re.findall(
        r"\d+", changed(rules, ("hazards.extreme-cold.target", "12")).pack.hazards["extreme-cold"].says
    ) == [
        "12",
        "12",
    ]


def test_a_whole_game_of_the_gms_own_is_downloaded_whole(moor):
    rules = changed(with_optional_rule(moor, "wisps"), (TARGET, "16"), (RAW, "0"), ("time.long_rest", "10"))
    again = downloaded(rules)
    assert again.odds("8h")["dread"] == rules.odds("8h")["dread"]
    assert without_marks(rulebook(again, "metric")) == without_marks(rulebook(rules, "metric"))


def without_marks(book):
    return re.sub(r"house=\w+|id='[\w-]+'", "", repr(book))


def another(figure):
    """Something else that a GM might type for a figure."""
    if figure.kind in ("dice", "rolls", "chance"):
        return {"dice": "2d6", "rolls": figure.text, "chance": "1 in 7"}[figure.kind]
    if figure.kind == "time":
        return f"{round(figure.amount * 2) or 60}s"
    if figure.kind == "quantity":
        return f"{figure.amount * 1.02:.3f} {figure.unit}"
    return "1/3" if 0 < figure.amount < 1 else str(round(figure.amount) + 1)


@pytest.mark.parametrize("game", builtin_packs())
def test_a_games_changes_and_optional_rules_are_downloaded_as_the_same_rules(game):
    rules = builtin_rules(game)
    for name in list(rules.pack.written["optional"])[:2]:
        rules = with_optional_rule(rules, name)
    numbers = numbers_of(rules)
    offered = {one.key for one in numbers.described("metric")}
    figures = [one for one in numbers.figures if one.key in offered]
    for figure in random.Random(game).sample(figures, 6):
        try:
            rules = changed(rules, (figure.key, another(figure)), units="metric")
        except WeatherwrightError as refusal:
            assert refusal.field == "to"
    assert len(rules.changes) >= 2
    assert without_marks(rulebook(downloaded(rules), "metric")) == without_marks(rulebook(rules, "metric"))


def test_one_levels_cell_is_changed_alone_though_it_came_from_the_columns_default():
    text = MOOR.replace('default = "none"', 'default = "none"\ncolumns = { penalty = 0 }').replace("penalty = -2, ", "")
    rules = changed(
        read_rules(text.replace("penalty = 0, ", ""), "moor.toml"), ("scales.cold.levels.raw.penalty", "-1")
    )
    for game in (rules, downloaded(rules)):
        assert [game.check("climb", cold=level, wind_kph=0).values["modifier"] for level in ("raw", "none")] == [-1, 0]


def test_a_predictions_sentence_keeps_no_number_that_followed_from_its_old_target():
    says = changed(builtin_rules("dnd5e"), ("prediction.target", "12")).pack.written["prediction"]["says"]
    assert re.findall(r"\d+", says) == ["12"]


@pytest.mark.parametrize(("figure", "typed", "harm"), [(1, "35", 2), (2, "3", 5)])
def test_degrees_in_a_sum_can_be_changed_in_the_other_scale(figure, typed, harm):
    steps = 'add = { harm = "floor((temperature - 86F) / 9F)" }'
    rules = read_rules(f'tracks.harm = {{}}\n[hazards.heat]\nsays = "Heat."\nevery = "1h"\n{steps}', "heat.toml")
    rules = changed(rules, (f"hazards.heat.add.harm:{figure}", typed), units="metric")
    assert rules.odds("1h", temperature_c=45)["harm"] == {harm: 1}
