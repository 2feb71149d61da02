"""Plans and journeys under house rules whose speeds read the hour, or a track that rises on the way."""

import pytest

import weatherwright as ww
from weatherwright.units import HOUR

SIESTA = """
extends = "dbu"
[slowings.siesta]
says = "Nobody hurries from noon to two."
when = "12 <= hour < 14"
share = 0.5
"""
BLISTERS = """
extends = "dbu"
tracks.blisters = {}
tracks.bites = {}
[hazards.rubbing]
says = "Boots rub."
when = "travelling"
every = "150m"
add = { blisters = 1 }
[hazards.midges]
says = "Midges bite."
every = "1m"
add = { bites = "d2" }
[slowings.limping]
says = "Blisters halve the pace."
when = "blisters > 0"
share = 0.5
"""


@pytest.fixture
def walkers(fair, tmp_path):
    """A party that walks 4 km an hour from 08:00, under a house rule."""

    def make(house_rule):
        path = tmp_path / "house.toml"
        path.write_text(house_rule)
        campaign = fair()
        campaign.revise_rules(ww.load_rules(path))
        return campaign

    return make


@pytest.mark.parametrize(("house_rule", "km", "hours"), [(SIESTA, 24, 7), (BLISTERS, 15, 5)], ids=["hour", "track"])
def test_the_plan_and_the_journey_take_as_long_as_the_rule_says(walkers, house_rule, km, hours):
    campaign = walkers(house_rule)
    [departure] = campaign.plan(f"{km}km", heading="E", leave_within="1h")
    assert departure.arrives - departure.leaves == hours * HOUR
    campaign.travel(f"{km}km", heading="E")
    assert campaign.now().second == departure.arrives


def test_a_plan_counts_every_roll_of_a_hazard_that_comes_each_minute(walkers):
    [departure] = walkers(BLISTERS).plan("15km", heading="E", leave_within="1h")
    assert departure.hazards == ["Midges", "Rubbing"]
    bites = departure.odds["Scout"]["bites"]
    assert sum(value * chance for value, chance in bites.items()) == pytest.approx(5 * 60 * 1.5)
