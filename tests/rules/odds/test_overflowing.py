"""Odds with tracks that overflow, against icepool and against following every state apart."""

import icepool
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from weatherwright import load_rules
from weatherwright.rules.odds.grids import ChanceGrid
from weatherwright.rules.odds.lookups import Lookup
from weatherwright.rules.run.situation import Situation
from weatherwright.rules.run.state import fresh_state
from weatherwright.rules.spans import Span, Stay, odds_over
from weatherwright.units import HOUR, MINUTE

PACK = """
name = "Bruises"
[facts]
cold = { about = "weather" }
biting = { about = "weather" }
[tracks]
bruises = { max = "max_hp", overflow = "wounds", down_at = "max_hp - wounds + 1" }
wounds = { dead_at = "max_hp + 3" }
weary = { type = "yes-no" }
dazed = { type = "yes-no", lasts = "round" }
[hazards.chill]
says = "Chill."
when = "cold"
every = "20m"
restarts = true
while_down = true
roll = "d6"
target = "3 + times"
on = [{ result = "failure", add = { bruises = "d3" }, set = { weary = true } }]
[hazards.bite]
says = "Bite."
when = "biting and not dazed"
every = "30m"
add = { wounds = "d2 - 1" }
[hazards.warm]
says = "Warm."
recovery = true
when = "not cold and bruises > 0"
every = "1h"
add = { bruises = "-2 if bruises > 3 else -1" }
[hazards.wake]
says = "Wake."
recovery = true
completes = "short-rest"
when = "not this_rest.bruises"
set = { weary = false }
[hazards.hail]
says = "Hail."
when = "biting"
each = "round"
roll = "d4"
on = [{ when = "roll == 1 and not dazed", add = { bruises = 2 }, set = { dazed = true } }]
"""


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    path = tmp_path_factory.mktemp("pack") / "bruises.toml"
    path.write_text(PACK)
    return load_rules(path)


def test_saves_that_get_harder_agree_with_icepool(rules):
    def firing(bruises, wounds, times, roll, harm):
        if wounds >= 8 or roll >= 3 + times:
            return bruises, wounds, times + 1
        return min(bruises + harm, 5), wounds + max(bruises + harm - 5, 0), times + 1

    end = icepool.Die([(0, 0, 0)]).map(lambda state, *dice: firing(*state, *dice), icepool.d6, icepool.d(3), repeat=9)
    odds = rules.odds("3h", cold=True, max_hp=5)
    for place, track in enumerate(["bruises", "wounds"]):
        theirs = end.marginals[place]
        assert odds[track] == pytest.approx({value: float(theirs.probability(value)) for value in theirs})
    assert odds.dead == pytest.approx(float(end.marginals[1].probability(">=", 8)))


FACTS = {"cold": st.booleans(), "biting": st.booleans(), "doing": st.sampled_from(["wait", "travel", "short-rest"])}
LEGS = st.lists(
    st.tuples(st.sampled_from([25 * MINUTE, HOUR, 2 * HOUR]), st.fixed_dictionaries(FACTS)), min_size=1, max_size=4
)


@settings(max_examples=40)
@given(
    legs=LEGS,
    span=st.sampled_from([Span(), Span(), Span(), Span(rounds=4)]),
    bruises=st.integers(0, 6),
    own=st.sampled_from([{"max_hp": 6}, {"max_hp": 6}, {}]),
)
def test_grouping_changes_nothing(rules, plain_stepping, legs, span, bruises, own):
    def odds():
        stays = [Stay(Situation(rules.pack, facts | own), seconds) for seconds, facts in legs]
        return odds_over(span, fresh_state(rules.pack, {"bruises": bruises}), stays)

    grouped = odds()
    with plain_stepping():
        apart = odds()
    for track in rules.pack.tracks:
        assert grouped[track] == pytest.approx(apart[track], abs=1e-12)
    assert (grouped.down, grouped.dead, grouped.ever_down) == pytest.approx((apart.down, apart.dead, apart.ever_down))


@pytest.mark.parametrize("later_hp", [2, 3])
def test_who_is_dead_follows_the_limits_of_each_stay(rules, plain_stepping, later_hp):
    def odds():
        harsh = Situation(rules.pack, {"cold": True, "biting": True, "max_hp": 2})
        calm = Situation(rules.pack, {"max_hp": later_hp})
        return odds_over(Span(), fresh_state(rules.pack), [Stay(harsh, 2 * HOUR), Stay(calm, HOUR)])

    grouped = odds()
    with plain_stepping():
        apart = odds()
    assert 0 < grouped.dead < 1
    assert grouped.dead == pytest.approx(apart.dead)
    assert grouped["bruises"] == pytest.approx(apart["bruises"])


def test_tracks_that_rise_together_are_not_taken_to_be_independent(pack, plain_stepping):
    rules = pack("""
        tracks.bruises = { max = "max_hp", overflow = "wounds" }
        tracks.wounds = {}
        [hazards.fall]
        says = "A fall."
        every = "1h"
        roll = "d2"
        on = [{ roll = 1, add = { bruises = "d3" } }, { add = { wounds = "d3" } }]
        [hazards.fester]
        says = "They fester."
        when = "bruises > 4"
        every = "2h"
        add = { wounds = "d4" }
    """)
    grouped = rules.odds("9h")
    with plain_stepping():
        apart = rules.odds("9h")
    for track in rules.pack.tracks:
        assert grouped[track] == pytest.approx(apart[track], abs=1e-12)


def minute_by_minute(hit_points, minutes, minutes_between_saves, sides):
    """pf1e's deadly air and its saves at +5, on the whole table of nonlethal by lethal damage."""
    death = hit_points + 10
    table = np.zeros((hit_points + 1, death + 12))
    table[0, 0] = 1
    for minute in range(1, minutes + 1):
        if minute % minutes_between_saves == 0:
            dc = 14 + minute // minutes_between_saves
            passes = sum(face == 20 or (face > 1 and face + 5 >= dc) for face in range(1, 21)) / 20
            failed = table[:, :death] * (1 - passes) / sides
            table[:, :death] *= passes
            for die in range(1, sides + 1):
                table[die:, :death] += failed[:-die]
                for excess in range(1, die + 1):
                    table[-1, excess : death + excess] += failed[hit_points - die + excess]
        living = table[:, :death] / 6
        table[:, :death] = 0
        for die in range(1, 7):
            table[:, die : death + die] += living
    return table


@pytest.mark.parametrize(("temperature", "saves"), [("extreme-cold", (1, 4)), ("extreme-heat", (5, 4))])
def test_a_day_of_deadly_air_for_one_with_hundreds_of_hit_points(temperature, saves):
    odds = load_rules("pf1e").odds("24h", temperature=temperature, fort_save=5, max_hp=300)
    table = minute_by_minute(300, 160, *saves)  # nobody lasts longer
    for track, theirs in {"nonlethal": table.sum(axis=1), "damage": table.sum(axis=0)}.items():
        assert [odds[track].get(value, 0) for value in range(len(theirs))] == pytest.approx(theirs, abs=1e-12)
    assert odds.dead == pytest.approx(1)


@pytest.mark.parametrize(("temperature", "saves"), [("extreme-cold", 1440), ("extreme-heat", 288)])
def test_a_day_of_deadly_air_for_one_with_no_hit_points_given(temperature, saves):
    odds = load_rules("pf1e").odds("24h", temperature=temperature, fort_save=5)
    fails = [min(9 + times, 19) / 20 for times in range(saves)]
    means = {"damage": 1440 * 3.5, "nonlethal": 2.5 * sum(fails)}
    variances = {"damage": 1440 * 35 / 12, "nonlethal": sum(7.5 * fail - (2.5 * fail) ** 2 for fail in fails)}
    for track, mean in means.items():
        assert sum(value * chance for value, chance in odds[track].items()) == pytest.approx(mean)
        variance = sum((value - mean) ** 2 * chance for value, chance in odds[track].items())
        assert variance == pytest.approx(variances[track])
    assert odds.ever_down == 0


def test_a_table_of_cells_stays_small_however_often_its_box_steps_down():
    lookup = Lookup(lambda cell: [cell[0] + 1_000 * cell[1]], width=1, axes={0, 1})
    for value in [*range(200, -1, -1), 300, 0]:
        _, (answers,) = lookup.over(ChanceGrid((value, 7), np.full((2, 1), 0.5)))
        assert answers.ravel().tolist() == [7_000 + value, 7_001 + value]
