"""Another wording and the GM's own: kept, shown, undone, and set aside when the weather changes."""

import json

import pytest
from click.testing import CliRunner

from weatherwright import Campaign, WeatherwrightError, load_rules
from weatherwright.cli import main

OWN = "Rain, and <b>a smell</b> of {smoke}."


def run(*words):
    result = CliRunner().invoke(main, list(words), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def days(*more):
    return [day["description"] for day in json.loads(run("almanac", "--start", "1400-06-01", "--json", *more))]


@pytest.fixture
def campaign(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new", "trek.campaign", "--rules", "pf2e", "--climate", "oceanic", "--seed", "4", "--start", "1400-06-01")
    return Campaign("trek.campaign")


def test_another_wording_changes_only_the_words_and_is_undone(campaign):
    before = campaign.now()
    told = [before.description]
    for _ in range(5):
        campaign.reword()
        told.append(campaign.now().description)
    assert len(set(told)) == 6
    assert campaign.now().weather == before.weather
    assert campaign.players.view().description == told[-1]
    campaign.undo()
    assert campaign.now().description == told[-2]
    campaign.reword(text="")
    assert campaign.now().description == told[0]


def test_own_words_for_the_present_last_until_the_hour_is_out(campaign):
    campaign.reword(text=f"  {OWN}\n")
    campaign.advance("20m")
    assert campaign.now().description == campaign.players.view().description == OWN
    campaign.advance("1h")
    assert campaign.now().description != OWN


def test_own_words_for_a_day_stay_once_it_is_played_and_survive_an_export(campaign, tmp_path):
    campaign.pin("rain", start="tomorrow 09:10", duration="3h")
    usual = days()
    campaign.reword("tomorrow", text=OWN)
    assert days() == [usual[0], OWN, *usual[2:]]
    campaign.advance("1510m")
    assert OWN not in days("--edition", "players")
    campaign.advance("2d")
    assert days()[:3] == days("--edition", "players")[:3] == [usual[0], OWN, usual[2]]
    (tmp_path / "trek.json").write_text(run("export"), encoding="utf-8")
    run("import", "trek.json", "again.campaign")
    assert days("--campaign", "again.campaign")[1] == OWN


def test_own_words_are_set_aside_while_the_weather_is_other(campaign):
    tomorrow = campaign.overview().today + 1
    campaign.reword("tomorrow", text=OWN)
    campaign.pin("blizzard", start="tomorrow 12:00")
    assert "blizzard" in days()[1]
    assert campaign.snapshot().own_words(tomorrow).outdated == OWN
    campaign.unpin()
    assert days()[1] == OWN


@pytest.fixture
def omens(tmp_path):
    path = tmp_path / "omens.toml"
    path.write_text(
        'name = "Omens"\nextends = "pf2e"\n[scales.omen]\nlevels = [{ name = "none" }, { name = "dire" }]\n'
    )
    return load_rules(path)


def test_own_words_for_pinned_weather_outlast_what_the_rules_gain_and_lose(campaign, omens):
    campaign.pin("rain", duration="3d")
    campaign.reword(text=OWN)
    campaign.reword("tomorrow", text=OWN)
    for change in (
        lambda: campaign.invent("Doom", chance=0),
        lambda: campaign.revise_rules(omens),
        lambda: campaign.remove_house_rule("Omens"),
    ):
        change()
        assert campaign.now().description == days()[1] == OWN


def test_own_words_are_set_aside_for_a_pinned_level_that_the_sky_does_not_show(campaign, omens):
    campaign.revise_rules(omens)
    campaign.pin("rain")
    campaign.reword(text=OWN)
    campaign.pin(omen="dire")
    assert "dire" in campaign.now().description.lower()


def test_a_surprise_later_in_the_hour_does_not_touch_the_present(campaign):
    campaign.reword(text=OWN)
    campaign.pin("blizzard", start="+10m", surprise=True)
    assert campaign.players.view().description == OWN


def test_each_place_has_its_own_words(campaign):
    campaign.add_place("Far", east_km=900)
    campaign.reword(place="Far", text=OWN)
    assert campaign.now("Far").description == OWN != campaign.now().description


def test_played_days_keep_their_words_when_the_terrain_changes(campaign):
    campaign.advance("12d")
    before = days("--days", "40")
    campaign.set_place(campaign.now().place, terrain="swamp")
    after = days("--days", "40")
    assert after[:12] == before[:12]
    assert after[13:] != before[13:]


@pytest.mark.parametrize(("text", "said"), [("", "usual words already"), ("x" * 1001, "1,000"), ("a\x07", "shown")])
def test_bad_words_are_refused(campaign, text, said):
    with pytest.raises(WeatherwrightError, match=said):
        campaign.reword(text=text)


def test_the_command_prints_the_new_words(campaign):
    said = " ".join(run("reword", "tomorrow").split())
    assert said.startswith("Another wording for 2 Jun")
    assert days()[1] in said
