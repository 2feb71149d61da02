"""A game's optional rules: off until a campaign switches them on, and kept as its house rules are."""

import json

import pytest

import weatherwright as ww
from weatherwright.importers.packs import read_rules
from weatherwright.rules.examples import try_pack
from weatherwright.service.campaigns.files import import_campaign


def switched_on(campaign):
    return [rule.name for rule in campaign.optional_rules() if rule.on]


def test_a_switch_is_undone_exported_and_kept_beside_house_rules(start, tmp_path):
    campaign = start("dnd5e")
    assert switched_on(campaign) == []
    assert "wet" not in campaign.now().characters[0].tracks

    campaign.switch_optional_rule("wet-clothes")
    campaign.revise_rules(read_rules('extends = "dnd5e"\nhazards.extreme-cold.target = 5', "kind.toml"))
    campaign.pin(duration="1d", facts={"heavy_rain": True})
    campaign.advance("1h")
    assert campaign.now().characters[0].tracks["wet"]

    (tmp_path / "out.json").write_text(json.dumps(campaign.export()), encoding="utf-8")
    assert switched_on(import_campaign(tmp_path / "out.json", tmp_path / "copy.campaign")) == ["wet-clothes"]
    assert campaign.overview().rules.house_rules == ("wet clothes (optional rule)", "kind")
    campaign.switch_optional_rule("wet-clothes", on=False)
    assert campaign.overview().rules.house_rules == ("kind",)
    campaign.undo()
    assert switched_on(campaign) == ["wet-clothes"]
    assert campaign.now().characters[0].tracks["wet"]


def test_what_cannot_be_switched_says_why(start):
    with pytest.raises(ww.WeatherwrightError, match="no optional rules"):
        start("dbu").switch_optional_rule("wet-clothes")
    campaign = start("dnd5e")
    with pytest.raises(ww.WeatherwrightError, match="already off"):
        campaign.switch_optional_rule("wet-clothes", on=False)
    campaign.switch_optional_rule("wet-clothes")
    campaign.revise_rules(
        read_rules('extends = "dnd5e"\noptional.wet-clothes.on = true\nderived.weariness.value = "wet"', "own.toml")
    )
    with pytest.raises(ww.WeatherwrightError, match="is needed by"):
        campaign.switch_optional_rule("wet-clothes", on=False)


def test_testing_a_pack_finds_a_mistake_in_a_rule_that_is_off():
    text = '[optional.odd]\nsays = "Odd."\nhazards.odd = { says = "Odd.", every = "1h", add = { nothing = 1 } }'
    [trial] = [trial for trial in try_pack(read_rules(text, "mine.toml")) if trial.faults]
    assert trial.place == "optional.odd"
    assert "nothing" in trial.faults[0]
