"""A campaign in which the GM changes numbers of the rules."""

import pytest

import weatherwright as ww
from weatherwright.importers.packs import read_rules

DC = "hazards.extreme-cold.target"
EVERY = "hazards.extreme-cold.every"
REST = "time.long_rest"


@pytest.fixture
def trek(tmp_path):
    campaign = ww.new_campaign(tmp_path / "trek.campaign", "dnd5e", seed=3, start="12 January 1492 08:00")
    campaign.add_character("Scout", max_hp=20, cold_weather_gear=False)
    campaign.pin(facts={"temperature": "extreme-cold"}, duration="2d")
    return campaign


def changes(campaign):
    return {one.key: (one.value, one.book) for one in campaign.house.numbers(changed=True)}


def unharmed(campaign, span):
    return campaign.odds(span, doing="wait", shelter="none")["Scout"].tracks["exhaustion"][0]


def house_file(text, name="harsh.toml"):
    return read_rules(f'extends = "dnd5e"\n{text}', name)


def test_a_change_is_logged_ruled_undone_and_exported(trek, tmp_path):
    assert trek.house.change(DC, 16).summary == "House rule for Extreme cold: target 16 (was 10)"
    assert unharmed(trek, "1h") == pytest.approx(0.25)
    copy = ww.Campaign.restore(trek.export(), tmp_path / "copy.campaign")
    assert changes(copy) == {DC: ("16", "10")}
    copy.undo()
    assert changes(copy) == {}
    assert unharmed(copy, "1h") == pytest.approx(0.55)


def test_what_was_played_stays_and_a_clock_keeps_its_share(trek):
    trek.set_character("Scout", con_save=30)
    played = ww.to_data(trek.advance("90m", doing="wait", shelter="none"))
    trek.house.change(EVERY, "4h")
    trek.house.change(DC, 60)
    assert ww.to_data(trek.log(3)[0])["story"] == played["story"]
    assert unharmed(trek, "119m") == 1
    assert trek.odds("2h", doing="wait", shelter="none")["Scout"].tracks["exhaustion"] == {1: 1}


def test_changes_are_taken_back_in_any_order(trek):
    for key, to in ((DC, 12), (EVERY, 2), (REST, "10h")):
        trek.house.change(key, to)
    assert "by the book again" in trek.house.take_back(EVERY).summary
    trek.house.take_back(DC)
    assert changes(trek) == {REST: ("10 h", "8 h")}
    with pytest.raises(ww.WeatherwrightError, match="has not been changed"):
        trek.house.take_back(DC)
    with pytest.raises(ww.WeatherwrightError, match="10 h already"):
        trek.house.change(REST, "600 min")


def test_changes_add_up_with_files_and_the_later_wins(trek):
    trek.house.change(DC, 12)
    trek.house.change(EVERY, "2h")
    report = trek.revise_rules(house_file("hazards.extreme-cold.target = 15"))
    assert "takes away the house rule “Extreme cold: target 12”" in report.summary
    assert changes(trek) == {EVERY: ("2 h", "1 h")}
    trek.house.change(DC, 18)
    assert changes(trek)[DC] == ("18", "15")
    trek.remove_house_rule("harsh")
    assert changes(trek) == {EVERY: ("2 h", "1 h"), DC: ("18", "10")}


def test_the_download_holds_files_and_numbers_alike(trek):
    trek.revise_rules(house_file('drop = ["hazards.long-march"]\nhazards.extreme-cold.every = "30m"'))
    trek.house.change(DC, 16)
    rules = read_rules(trek.house.as_pack(), "ours.toml")
    assert "long-march" not in rules.pack.hazards
    assert rules.odds("30m", temperature="extreme-cold")["exhaustion"][0] == pytest.approx(0.25)


def test_dice_that_became_a_plain_number_download_as_a_pack_that_loads(trek):
    trek.revise_rules(ww.load_rules("pf2e"))
    trek.house.change("prediction.roll", 10)
    rules = read_rules(trek.house.as_pack(), "ours.toml")
    assert rules.pack.written["prediction"]["roll"] == "10"


def test_a_fraction_that_no_pack_could_hold_is_refused(trek):
    trek.revise_rules(ww.load_rules("pf2e"))
    with pytest.raises(ww.WeatherwrightError, match="whole number"):
        trek.house.change("prediction.critical_by", 7.5)


def test_a_built_in_game_takes_the_changes_away_and_names_them(trek):
    trek.house.change(DC, 12)
    assert "Extreme cold: target 12" in trek.revise_rules(ww.load_rules("dnd5e")).summary
    with pytest.raises(ww.WeatherwrightError, match="no house rules"):
        trek.house.as_pack()


def test_changes_and_invented_weather_keep_each_other(trek):
    trek.house.change(DC, 12)
    trek.invent("Ashfall", chance="1/6", says="Ash sifts down.")
    trek.house.change(EVERY, "2h")
    assert list(changes(trek)) == [DC, EVERY]
    assert len(trek.overview().rules.pack.phenomena) == 1


def test_it_is_refused_in_battle(trek):
    trek.house.change(DC, 12)
    trek.battle.start("8x8")
    for attempt in (lambda: trek.house.change(DC, 14), lambda: trek.house.take_back(DC)):
        with pytest.raises(ww.WeatherwrightError, match="A battle is on"):
            attempt()
