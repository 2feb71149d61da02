"""The command line, as a GM types it."""

import json
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from weatherwright.cli import main

NEW = 'new trek.campaign --rules pf2e --climate subarctic --seed 7 --start "12 January 4710"'


@pytest.fixture
def ww(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, fails=False):
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        assert not (fails and result.stdout)
        return result.stderr if fails else json.loads(result.stdout) if "--json" in line else result.stdout

    return run


def test_check_odds_and_roll_need_no_campaign(ww):
    ruling = ww("check perception --rules gritty-d20 fog=thick sense=sight distance_m=13ft --json")
    assert (ruling["values"]["disadvantage"], len(ruling["reasons"])) == (1, 1)
    odds = ww("odds 3h --rules gritty-d20 temperature=extreme-cold max_hp=40 --json")
    assert odds["Anyone"]["tracks"]["damage"] == {"36": 1.0}
    assert "50% dead" in ww("odds 8h --rules spirit-d6 temperature=freezing doing=long-rest endurance_rank=3")
    assert "typically 21 damage" in ww("odds 2 rounds --rules gritty-d20 hail=thick")
    assert ww("roll storm --rules gritty-d20 --seed 4 --json") == ww("roll storm --rules gritty-d20 --seed 4 --json")


def test_a_row_that_has_only_words_is_headed_by_them(ww, tmp_path):
    pack = tmp_path / "omens.toml"
    pack.write_text('name = "Omens"\n[tables.omen]\nroll = "d6"\non = [{ says = "A comet." }]\n', encoding="utf-8")
    assert ww(f"roll omen --rules {pack}").startswith("A comet")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("check perceptoin --rules pf2e", "Did you mean perception"),
        ("check perception --rules gritty-d20 fgo=thick", "Did you mean fog"),
        ("check perception --rules gritty-d20 fog=thik", "Did you mean thick"),
        ("check perception --rules gritty-d20 fog=thick", "distance_m"),
        ("check perception", "--rules"),
        ("check ranged --rules pf2e --who Scout", "needs a campaign"),
        ("odds 9999d --rules pf2e", "at most"),
        ("now", "no campaign"),
        ("advnace", "Did you mean advance"),
    ],
)
def test_a_mistake_gets_its_cause_and_mend(ww, line, says):
    assert says in ww(line, fails=True)


def test_an_evening(ww):
    ww(NEW)
    ww("party add Scout max_hp=22 winter_clothing=true")
    ww("party add Guide max_hp=30")
    assert "dresses for the weather" in ww("party list")
    ww("pin temperature_c=-20 precipitation=heavy wind=gale --for 6h --note secret")
    now = ww("now --json")
    assert (now["weather"]["temperature_c"], now["levels"]["precipitation"]) == (-20, "heavy")
    assert (now["party"]["Scout"]["max_hp"], now["party"]["Guide"]["winter_clothing"]) == (22, True)
    assert ww("check ranged --who scout distance_ft=60 --json")["values"]["modifier"] == -3
    assert ww("odds 5h doing=travel --json")["Guide"]["tracks"]["fatigued"] == {"1": 1.0}
    assert "Everyone: fatigued" in ww("advance 5h doing=travel")
    ww("party hurt Scout 5")
    ww("party heal Scout damage=2")
    assert ww("party list --json")["Scout"]["damage"] == 3
    for _ in range(3):
        ww("undo")
    assert ww("now --json") == now
    ww("redo")
    assert [entry["id"] for entry in ww("log --json")] == [1, 2, 3, 4]
    assert len(ww("forecast --days 5 --json")) == 5


def test_the_almanac_takes_what_it_is_not_told_from_the_campaign(ww):
    ww(NEW)
    alone = ww('almanac --climate subarctic --rules pf2e --seed 7 --start "13 January 4710" --days 2 --json')
    assert ww("almanac --days 3 --json")[1:] == alone
    ww("pin temperature_c=30 --from tomorrow --for 1d")
    ww("advance 3d shelter=indoors")
    assert ww('almanac --start "13 January 4710" --days 1 --json')[0]["low_c"] == 30
    assert ww("almanac --climate hot-desert --days 1 --json")[0]["date"] == "15 January 4710"


def test_which_campaign(ww, monkeypatch):
    ww(NEW)
    ww("new other --rules dnd5e --start 1492-11-20")
    assert "several campaigns" in ww("now", fails=True)
    assert ww("check fly --rules pf2e wind=gale --json")["values"]["dc"] == 30
    monkeypatch.setenv("WEATHERWRIGHT_CAMPAIGN", "other.campaign")
    assert "1492" in ww("now --json")["time"]
    assert "4710" in ww("now --campaign trek.campaign --json")["time"]
    assert "4710" in ww("--campaign trek.campaign now --json")["time"]


def test_a_party_from_a_spreadsheet(ww):
    ww(NEW)
    Path("party.csv").write_text("Name;Hit points;Winter clothing\nScout;22;yes\nGuide;30;\n", encoding="utf-8")
    ww("party import party.csv")
    assert {name: facts["max_hp"] for name, facts in ww("party list --json").items()} == {"Scout": 22, "Guide": 30}


def test_text_cannot_steer_the_terminal_or_stand_in_for_an_option(ww):
    ww(NEW)
    assert "printable" in ww("party add '\x1b[2JScout'", fails=True)
    ww("pin fog --note '\x1b]0;title\x07'")
    assert "\x1b" not in ww("pin")
    assert "Unknown fact 'progress'" in ww("advance 1h progress=1", fails=True)


def test_one_command_adds_a_whole_party(ww):
    ww(NEW)
    ww('party add Scout max_hp=22 Guide "Old Porter" max_hp=30')
    assert {name: one["max_hp"] for name, one in ww("party --json").items()} == {
        "Scout": 22,
        "Guide": 30,
        "Old Porter": 30,
    }
    assert "name=value" in ww("party add Cook max_hp 22", fails=True)
    assert "taken" in ww("party add Cook cook", fails=True)
    assert ww("--json party") == ww("party --campaign trek.campaign list --json")


@pytest.mark.parametrize(
    ("words", "ends"),
    [
        ("14:00", "12 January 4710, 14:00"),
        ("to noon", "12 January 4710, 12:00"),
        ("an hour", "12 January 4710, 09:00"),
        ("watch", "12 January 4710, 12:00"),
        ("tomorrow 6:00", "13 January 4710, 06:00"),
        ("1 month", "11 February 4710, 08:00"),
    ],
)
def test_spans_as_people_say_them(ww, words, ends):
    ww(NEW)
    assert ww(f"advance {words} indoors --json")["time"] == ends


def test_plans_need_no_names_and_can_be_compared(ww):
    ww(NEW)
    ww("party add Scout max_hp=22")
    assert list(ww("odds 5h travel or wait camp --json").values()) == [
        ww("odds 5h doing=travel --json"),
        ww("odds 5h doing=wait shelter=camp --json"),
    ]
    told = ww("advance 5h travel")
    assert ww("now --json")["description"] in told
    assert "Scout: fatigued" in told
    ww("undo 5")
    assert ww("log --json") == []


def test_pins_by_name_and_until(ww):
    ww(NEW)
    assert "#1 heat wave:" in ww("pin heat wave --for 3d")
    assert [(day["low_c"], day["high_c"]) for day in ww("almanac --days 2 --json")[1:]] == [(33, 43)]
    ww("pin extreme-cold --from 18:00 --until 06:00")
    pin = ww("pin --json")[1]
    assert (pin["facts"], pin["end"] - pin["start"]) == ({"temperature": "extreme-cold"}, 12 * 3_600)
    assert "precipitation=light or fog=light" in ww("pin light", fails=True)
    ww("unpin all")
    assert ww("pin --json") == []


@pytest.mark.parametrize(
    ("pinned", "typed", "modifier"),
    [
        ("clear temperature_c=-20", "", 0),
        ("clear temperature_c=15", "temperature=severe-cold", 0),
        ("snow", "temperature_c=20", -3),
    ],
)
def test_typed_precipitation_is_snow_in_the_cold(ww, pinned, typed, modifier):
    ww(NEW)
    ww(f"pin {pinned}")
    assert ww(f"check perception sense=hearing precipitation=heavy {typed} --json")["values"]["modifier"] == modifier


def test_a_battle_in_few_words_with_diagonals_of_5_10_5(ww):
    ww(NEW)
    ww("party add Scout Guide max_hp=22")
    ww("battle start 20x20 --at 0,0")
    ww("battle add 2 bandits")
    ww("battle put Bandit 1 4,4 Bandit 2 5,5")
    assert "occupied" in ww("battle put Guide 9,9 Scout 4,4", fails=True)
    assert ww("battle --json")["positions"] == {
        "Scout": [0, 0],
        "Guide": [1, 0],
        "Bandit 1": [4, 4],
        "Bandit 2": [5, 5],
    }
    ww("battle cover very-heavy")
    at_30_and_35_feet = [ww(f"check ranged --who Scout --target 'Bandit {one}' --json") for one in (1, 2)]
    assert [ruling["values"]["concealed"] for ruling in at_30_and_35_feet] == [False, True]


def test_what_the_players_see(ww):
    ww(NEW)
    assert ww("players --json")["forecast"] is None
    ww("players show forecast --days 2")
    ww("players hold")
    seen = ww("players --json")
    assert len(seen["forecast"]["days"]) == 2
    ww("advance 1h")
    assert ww("players --json") == seen
    ww("players release")
    ww("players hide forecast")
    assert "09:00" in ww("players")
    assert "Forecast" not in ww("players")


def test_what_a_rule_comes_to_is_in_the_gms_units(ww):
    ww("new trek --rules gritty-d20 --seed 1 --start 1492-05-01")
    ww("pin fog=mild --for 1d")
    assert "visibility 30 m" in ww("now")
    assert "visibility 98 ft" in ww("now --units imperial")
    assert "visibility 98 ft" in ww("almanac --days 1 --units imperial --format html")


def test_odds_with_no_span_are_for_the_rest_of_an_advance_that_stopped(ww):
    ww(NEW)
    ww("party add Scout max_hp=6 winter_clothing=false")
    ww("party add Guide max_hp=900 winter_clothing=false")
    assert "Say over what span" in ww("odds", fails=True)
    ww("pin temperature=severe-cold --for 1d")
    began = ww("now --json")["second"]
    assert "Scout is down" in ww("advance 10h wait")
    hours_left = 10 - (ww("now --json")["second"] - began) // 3600
    assert ww("odds --json") == ww(f"odds {hours_left}h wait --json")
    assert "Guide: no harm" in ww("odds wait indoors --who Guide")


def test_an_optional_rule_is_switched_whichever_word_comes_first(ww):
    ww("new trek.campaign --rules dnd5e")
    ww("optional on wet-clothes")
    assert "wet-clothes: on" in ww("optional")
    ww("optional wet-clothes OFF")
    assert "wet-clothes: off" in ww("optional")
    assert "Choose from: on, off" in ww("optional wet-clothes maybe", fails=True)
