"""A house rule that gives the vessel tracks and hazards of its own."""

import pytest

from weatherwright.errors import WeatherwrightError
from weatherwright.service.campaigns.files import export_campaign, import_campaign
from weatherwright.service.packs import read_rules
from weatherwright.units import HOUR

LEAKS = """
extends = "spirit-d6"

[tracks]
leak = { vessel = true, max = 3, down_at = 3, down_as = "foundering" }
lost_mast = { vessel = true, type = "yes-no" }

[hazards.sprung-plank]
says = "Each watch of a gale springs a leak on 1 in 2."
when = "sky.wind_kph >= 62"
every = "4h"
roll = "d2"
on = [{ roll = 1, add = { leak = 1 } }]

[hazards.reef]
says = "A reef holes the hull."
event = "reef"
add = { leak = "2 if vessel == 'rowboat' else 1" }

[slowings.dismasted]
when = "lost_mast and not way.rowed"
share = 0
"""


@pytest.fixture
def voyage(fair):
    def make(wind_kph, by="sailing-ship"):
        campaign = fair("spirit-d6", party=("Ann", "Bo"))
        campaign.configure(rules=read_rules(LEAKS, "leaks.toml"))
        campaign.pin(duration="30d", reach="everywhere", wind_kph=wind_kph, wind_from_deg="N")
        campaign.set_journey("900km", heading="E", by=by)
        return campaign

    return make


def test_a_hazard_is_rolled_once_for_the_vessel_and_halts_the_voyage_when_it_founders(voyage):
    campaign = voyage(70)
    report = campaign.travel()
    assert {firing.who for firing in report.firings if firing.hazard == "sprung-plank"} == {"The sailing ship"}
    assert "The sailing ship is foundering." in report.halt.says
    assert not report.halt.left, "a ship that cannot sail has no time left to tell"
    now = campaign.now()
    assert (now.vessel.status, now.vessel.tracks["leak"], now.journey.speed_kph) == ("foundering", 3, 0)
    assert "leak" not in now.party["Ann"]
    campaign.set_vessel(leak=0)
    assert campaign.now().journey.speed_kph > 0
    assert campaign.now().halt.left
    campaign.undo()
    assert campaign.now().vessel.status == "foundering"


def test_the_vessel_eats_nothing(voyage):
    campaign = voyage(24)
    campaign.travel(duration="1d")
    assert campaign.now().counts["rations"] == 12


def test_a_track_stops_a_ship_and_sends_a_galley_to_its_oars(voyage):
    speeds = []
    for by in ("sailing-ship", "galley"):
        campaign = voyage(24, by)
        campaign.set_vessel(lost_mast=True)
        speeds.append(campaign.now().journey.speed_kph)
    assert speeds == [0, pytest.approx(3 * 1.609344)]


def test_odds_and_plans_count_the_vessel(voyage):
    campaign = voyage(70)
    assert campaign.odds("8h")["The sailing ship"]["leak"] == {0: 0.25, 1: 0.5, 2: 0.25}
    [departure] = campaign.plan("30km", heading="E", leave_within="1h")
    assert (departure.arrives - departure.leaves) // (4 * HOUR) == 3
    assert departure.odds["The sailing ship"].down == 1 / 8
    assert departure.odds["Ann"].harmless


def test_stages_roll_the_same_dice_and_the_state_survives_export(voyage, tmp_path):
    whole, staged = voyage(70), voyage(70)
    whole.travel(duration="15h", stops=False)
    for _ in range(5):
        staged.travel(duration="3h", stops=False)
    export_campaign(staged, tmp_path / "copy.json")
    copy = import_campaign(tmp_path / "copy.json", tmp_path / "copy.campaign")
    assert (whole.now().vessel, whole.now().position) == (copy.now().vessel, copy.now().position)


def test_an_event_befalls_the_vessel_and_its_harm_stays_with_it(voyage):
    campaign = voyage(24, "rowboat")
    campaign.trigger("reef")
    campaign.set_journey(by="galley")
    assert campaign.now().vessel.tracks["leak"] == 0
    campaign.set_journey(by="rowboat")
    assert campaign.now().vessel.tracks["leak"] == 2


def test_ashore_a_gale_springs_no_leak(voyage):
    campaign = voyage(70)
    campaign.stop_journey()
    assert "sprung-plank" not in {firing.hazard for firing in campaign.advance("2d").firings}
    assert campaign.now().vessel is None
    assert "sprung-plank" not in {rule.key for rule in campaign.now().rules}


def test_a_character_cannot_leak(voyage):
    with pytest.raises(WeatherwrightError, match="party vessel leak="):
        voyage(24).set_character("Ann", leak=1)
    with pytest.raises(WeatherwrightError, match="two hazards"):
        read_rules(LEAKS + '[hazards.bail]\nsays = "x"\nwhen = "leak"\nevery = "1h"\nadd = { fatigue = 1 }', "x.toml")
