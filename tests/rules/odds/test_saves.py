"""Saves and chains of them, whose short cuts are checked against throwing the dice in every way."""

from collections import Counter
from itertools import product

import pytest

from weatherwright.expressions import every_way
from weatherwright.rules import MissingFact, Situation, State, fresh_state

SAVE = """
facts.knack = {{ default = 2 }}
tracks.harm = {{}}
[hazards.chill]
says = "Chill."
every = "1h"
roll = "{roll}"
{aim} = {target}
{naturals}
on = [{rows}{{ result = "failure", add = {{ harm = "d2" }} }}]
"""
ROLLS = ["d20 + knack", "knack + 2d6 - 1", "(worst(2, 8) if knack else d8) + 0.5", "successes(knack)", "12 - d6", "d1"]


@pytest.mark.parametrize(("roll", "aim"), list(product(ROLLS, ["target", "at_most"])))
@pytest.mark.parametrize("naturals", ["", "shift", "decide"])
def test_a_save_has_the_chances_of_its_throws(pack, roll, aim, naturals):
    critical = '{ result = "critical-failure", add = { harm = 9 } }, ' if naturals else ""
    written = f'naturals = "{naturals}"' if naturals else ""
    rules = pack(SAVE.format(roll=roll, aim=aim, target='"harm / 2"', naturals=written, rows=critical))
    hazard = rules.pack.hazards["chill"]
    situation = Situation(rules.pack, {})
    for harm in (0, 2, 6, 7, 16, 17, 44, 60):
        env = situation.env(fresh_state(rules.pack, {"harm": harm}), hazard)
        thrown = Counter()
        for chance, effect in every_way(lambda throw, env=env: hazard.resolve(env, throw)):
            thrown[effect.changes] += chance
        assert hazard.chances(env) == pytest.approx(dict(thrown))


def test_a_chain_asks_for_no_fact_that_its_span_is_too_short_to_need(pack):
    rules = pack("""
        facts.grit = { type = "whole" }
        tracks.chill = {}
        [hazards.cold]
        says = "Cold."
        every = "1h"
        roll = "d4 + (grit if chill >= 5 else 0)"
        target = 3
        on = [{ result = "failure", add = { chill = 1 } }]
    """)
    assert rules.odds("5h")["chill"] == pytest.approx({n: ways / 32 for n, ways in enumerate([1, 5, 10, 10, 5, 1])})
    with pytest.raises(MissingFact):
        rules.odds("6h")


def test_facts_follow_the_tracks_that_they_rest_on_unless_they_are_given(pack):
    rules = pack("""
        tracks.chill = { down_at = "9 - numbness" }
        facts.numbness = { default = 0, follows = [{ when = "chill > 0", value = "2 * chill" }] }
        derived.penalty = { value = "numbness + 1" }
    """)

    def standings(given):
        situation = Situation(rules.pack, given)
        found = (situation.standing(State((chill,), ())) for chill in (1, 3, 0))
        return [(standing.env["penalty"], standing.out) for standing in found]

    assert standings({}) == [(3, False), (7, True), (1, False)]
    assert standings({"numbness": 8}) == [(9, True), (9, True), (9, False)]


@pytest.mark.parametrize("harm", ["2", "frailty"])
def test_a_save_that_was_worked_out_for_one_character_does_not_answer_for_another(pack, harm):
    rules = pack(f"""
        facts = {{ knack = {{ default = 0 }}, frailty = {{ default = 2 }}, bite = {{ default = 3 }} }}
        tracks.harm = {{}}
        [hazards.chill]
        says = "Chill."
        every = "1h"
        roll = "d6 + knack"
        target = "bite"
        on = [{{ result = "failure", add = {{ harm = "{harm}" }} }}]
    """)
    for knack, bite, frailty in [*product([0, 1], [3, 5], [2, 7])] * 2:
        odds = rules.odds("1h", knack=knack, bite=bite, frailty=frailty)
        fails = (bite - knack - 1) / 6
        assert odds["harm"] == pytest.approx({0: 1 - fails, 2 if harm == "2" else frailty: fails})
        assert odds.threatened == {"harm"}
