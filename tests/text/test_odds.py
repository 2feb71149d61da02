import pytest

from weatherwright import load_rules
from weatherwright.rules.odds import Odds
from weatherwright.text.odds import summarize


@pytest.mark.parametrize(
    ("fatigued", "down", "dead", "headline"),
    [
        (1, 0, 0, "fatigued"),
        (1, 0.25, 0, "fatigued, 25% unconscious"),
        (0.09, 0, 1, "9% fatigued, 100% dead"),
        (0.09, 1, 0, "9% fatigued, 100% unconscious"),
        (1, 1e-15, 1 - 1e-15, "fatigued, dead"),
    ],
)
def test_what_is_certain_never_seems_to_share_the_chance_before_it(fatigued, down, dead, headline):
    odds = Odds(nonlethal={0: 1}, damage={0: 1}, fatigued={0: 1 - fatigued, 1: fatigued})
    odds.before = dict.fromkeys(odds, 0)
    odds.down = down
    odds.dead = dead
    odds.ever_down = down + dead
    assert summarize(load_rules("pf1e").pack, odds).headline == headline
