"""A GM's own hazards in play: what players are asked, what they choose, and costs that the party shares."""

import json

import pytest

import weatherwright as ww
from weatherwright.service.campaigns.files import import_campaign

HEAD = """
name = "Own"
[facts]
strength = { default = 8 }
note = { default = 0 }
[tracks]
hurt = { down_at = 50 }
tired = {}
cursed = { secret = true }
[counts]
food = { start = 10 }
lost = { party = "slowest" }
miles = { party = "slowest", when = "travelling", rate = 1, km = 1.609344 }
[hazards.it]
label = "Ordeal"
says = "It happens."
"""
HOURLY = 'every = "1h"\n'
FAILS = 'on = [{ result = "failure", add = { hurt = 1 } }]'


@pytest.fixture
def under(start, tmp_path):
    def make(hazard, party=("Ann",), **options):
        path = tmp_path / "own.toml"
        path.write_text(HEAD + hazard, encoding="utf-8")
        return start(path, party=party, **options)

    return make


def tracks(campaign, name):
    return [character.tracks[name] for character in campaign.now().characters]


def asked(campaign):
    return [ask.words for ask in campaign.advance("1h", ask=True).halt.asks]


@pytest.mark.parametrize(
    ("hazard", "words"),
    [
        (f'roll = "d20"\nat_most = "strength"\n{FAILS}', "Ann rolls d20, needing 8 or under"),
        (
            'roll = "d20"\ntarget = "strength"\non = [{ when = "roll > target", add = { hurt = 1 } }]',
            "Ann rolls d20, needing 8 or under",
        ),
        (
            'roll = "d20"\ntarget = "strength"\non = [{ when = "roll >= target", add = { hurt = 1 } }]',
            "Ann rolls d20, needing 7 or under",
        ),
        (f'roll = "d20 + strength"\ntarget = 15\n{FAILS}', "Ann rolls d20 +8, needing 15"),
        (f'roll = "d20"\ntarget = 15\nprompt = "Fortitude, DC {{target}}"\n{FAILS}', "Ann rolls d20: Fortitude, DC 15"),
        (
            'roll = "d20"\ntarget = 9\non = [{ result = "failure", add = { hurt = 1, cursed = 1 } }]',
            "Ann rolls d20, needing 9",
        ),
    ],
)
def test_a_roll_is_asked_for_as_the_book_puts_it(under, hazard, words):
    assert asked(under(HOURLY + hazard)) == [words]


def test_a_roll_whose_whole_outcome_is_secret_is_not_asked_for(under):
    campaign = under(HOURLY + 'roll = "d20"\ntarget = 99\non = [{ result = "failure", add = { cursed = 1 } }]')
    assert campaign.advance("1h", ask=True).halt is None
    assert tracks(campaign, "cursed") == [1]


@pytest.mark.parametrize(
    "roll",
    [
        'roll = "d20"\nat_most = "strength"',
        'roll = "d20 + 30"\ntarget = 15\nnaturals = "decide"',
        'roll = "d20 - 9"\ntarget = 15\nnaturals = "shift"\ncritical_by = 10',
    ],
)
def test_the_players_totals_come_to_what_the_odds_say(under, tmp_path, roll):
    campaign = under(f"{HOURLY}{roll}\n{FAILS}")
    [ask] = campaign.advance("1h", ask=True).halt.asks
    failures = 0
    for face in range(20):
        campaign.answer([ask.least + face])
        failures += tracks(campaign, "hurt")[0]
        campaign.undo()
    assert 0 < failures < 20
    assert ww.load_rules(tmp_path / "own.toml").odds("1h")["hurt"][1] == pytest.approx(failures / 20)


def test_a_natural_is_asked_for_when_the_total_does_not_tell(under):
    campaign = under(f'{HOURLY}roll = "d20 + d4"\ntarget = 3\nnaturals = "decide"\n{FAILS}')
    assert asked(campaign) == ["Ann rolls d20 + d4, needing 3", "Ann: what did the d20 show?"]
    campaign.answer([5, 1])
    assert tracks(campaign, "hurt") == [1]


def test_a_pool_is_asked_for_by_its_sixes_and_ones(under):
    campaign = under(
        f'{HOURLY}pools = {{ base = "strength" }}\nroll = "base.sixes"\ntarget = 1\npush = "roll < target"\n'
        f'add = {{ tired = "base.ones if pushed else 0" }}\n{FAILS}'
    )
    assert asked(campaign) == [
        "Ann rolls 8d6, needing 1: how many sixes, after any push?",
        "Ann: how many ones?",
        "Ann: was the roll pushed?",
    ]
    for answers, mend in [([9, 0, "no"], "0 to 8"), ([5, 4, "no"], "come to 9"), ([1, "auto", "no"], "every figure")]:
        with pytest.raises(ww.WeatherwrightError, match=mend):
            campaign.answer(answers)
    campaign.answer([0, 3, "yes"])
    assert (tracks(campaign, "hurt"), tracks(campaign, "tired")) == ([1], [3])


def test_named_dice_in_a_roll_are_asked_for_one_by_one(under):
    campaign = under(
        f'{HOURLY}dice = {{ red = "d6", blue = "d6" }}\nroll = "red + blue + strength"\n'
        'on = [{ when = "red == blue", add = { hurt = "roll" } }]'
    )
    assert asked(campaign) == ["Ann rolls d6 (red)", "Ann rolls d6 (blue)"]
    campaign.answer([4, 4])
    assert tracks(campaign, "hurt") == [16]


def test_a_target_is_not_laid_on_one_of_several_named_dice(under):
    campaign = under(f'{HOURLY}dice = {{ red = "d6", blue = "d6" }}\nroll = "red + blue"\ntarget = 9\n{FAILS}')
    assert asked(campaign) == ["Ann rolls d6 (red), toward a total of 9", "Ann rolls d6 (blue)"]


CHOICE = 'choose = [{ says = "Wait it out", delay = "2h" }, { says = "Press on", add = { tired = 1 } }]'


def test_a_cost_is_chosen_after_the_roll_that_brings_it(under):
    campaign = under(f'{HOURLY}roll = "d20"\ntarget = 10\non = [{{ result = "failure", {CHOICE} }}]', ("Ann", "Bo"))
    assert len(asked(campaign)) == 2
    halt = campaign.answer([15, 3]).halt
    assert (halt.title, [(ask.who, ask.options) for ask in halt.asks]) == (
        "The players choose",
        [("Bo", ["Wait it out (the party loses 2 h of travel)", "Press on (tired + 1)"])],
    )
    with pytest.raises(ww.WeatherwrightError, match=r"1 = Wait it out.*2 = Press on"):
        campaign.answer([3])
    report = campaign.answer(["press"])
    assert report.halt is None and tracks(campaign, "tired") == [0, 1]
    assert report.firings[-1].result == "Press on, tired +1"


@pytest.mark.parametrize("ask", [False, True])
def test_a_lost_time_is_lost_once_for_the_party_and_across_stages(under, ask):
    campaign = under(f'once = "day"\nwhen = "travelling"\n{CHOICE}', ("Ann", "Bo"))
    report = campaign.advance("1h", ask=ask, doing="travel")
    if ask:
        report = campaign.answer(["auto"])
    assert "  The party lost 2 h of travel (ordeal)." in report.story
    campaign.advance("3h", doing="wait")
    campaign.advance("4h", doing="travel")
    assert campaign.now().counts["miles"] == 3


def test_a_lost_time_makes_a_journey_so_much_longer(under):
    arrivals = []
    for delay in ("", 'delay = "90m"'):
        campaign = under(f'once = "day"\nwhen = "travelling"\nadd = {{ tired = 1 }}\n{delay}')
        campaign.pin(
            duration="2d", temperature_c=15, wind_kph=5, precipitation_mm=0, visibility_m=9_000, snow_depth_cm=0
        )
        campaign.travel("8km", heading="N", road=True)
        arrivals.append(campaign.now().second)
    assert arrivals[1] - arrivals[0] == 90 * 60


@pytest.mark.parametrize(
    ("keys", "count", "expected"),
    [
        ("party = true\nadd = { lost = 1 }", "lost", 1),
        ("party = true\nadd = { food = -2 }", "food", 28),
        ('add = { lost = "strength" }', "lost", 12),
        ("add = { food = -2 }", "food", 24),
    ],
)
def test_a_shared_cost_is_paid_once_and_a_daily_one_once_a_day(under, keys, count, expected):
    campaign = under(f'once = "day"\nwhen = "travelling"\n{keys}', ("Ann", "Bo", "Cy"))
    campaign.set_character("Bo", strength=12)
    for doing in ("travel", "short-rest", "travel"):
        campaign.advance("2h", doing=doing)
    assert campaign.now().counts[count] == expected


def test_once_a_day_comes_again_after_each_night(under):
    campaign = under('once = "day"\nwhen = "travelling"\nadd = { tired = 1 }')
    campaign.advance("5d")
    assert tracks(campaign, "tired") == [5]


def test_one_roll_is_told_and_taken(under):
    campaign = under(
        'event = "gust"\ndice = { gust = "d4" }\non = [{ says = "blown {gust * 10ft}", add = { hurt = "gust" } }]',
        units="imperial",
    )
    [firing] = campaign.trigger("gust").firings
    [hurt] = tracks(campaign, "hurt")
    assert firing.result == f"blown {hurt * 10} ft, hurt +{hurt}"


@pytest.mark.parametrize(
    "when", ['"sky.temperature_c < 0"', '"temperature < 32F"', '"bitter"\n[derived.bitter]\nvalue = "temperature < 0C"']
)
def test_a_hazard_that_reads_the_sky_is_listed_warned_of_and_kept_out_by_walls(under, when):
    campaign = under(f"{HOURLY}add = {{ hurt = 1 }}\nwhen = {when}")
    campaign.pin(temperature_c=10, duration="5d")
    assert not campaign.now().rules
    campaign.pin(temperature_c=-10, duration="2d")
    now = campaign.now()
    assert [rule.label for rule in now.rules] == ["Ordeal"]
    assert "Danger now: ordeal. It can harm Ann in the open, and in camp too." in now.warnings
    campaign.advance("3h", doing="wait", shelter="indoors")
    campaign.advance("2h", doing="wait")
    assert tracks(campaign, "hurt") == [2]


def test_a_hazard_that_speaks_of_shelter_decides_for_itself(under):
    campaign = under(HOURLY + 'add = { hurt = 1 }\nwhen = "temperature < (-30C if shelter.encloses else 0C)"')
    campaign.pin(temperature_c=-35, duration="1d")
    campaign.advance("3h", doing="wait", shelter="indoors")
    assert tracks(campaign, "hurt") == [3]


def test_a_fact_may_share_its_name_with_an_option(under):
    campaign = under(HOURLY + 'add = { hurt = "note" }')
    campaign.set_character("Ann", note=2)
    campaign.advance("1h")
    assert tracks(campaign, "hurt") == [2]


def test_a_choice_and_a_delay_survive_export_and_import(under, tmp_path):
    campaign = under(f'{HOURLY}when = "travelling"\n{CHOICE}')
    campaign.advance("2h", ask=True, doing="travel")
    campaign.answer([1])
    path = tmp_path / "trek.json"
    path.write_text(json.dumps(campaign.export()), encoding="utf-8")
    copy = import_campaign(path, tmp_path / "copy.campaign")
    assert copy.now().halt == campaign.now().halt
    copy.answer([2])
    copy.advance("1h", doing="travel")
    assert (copy.now().counts["miles"], tracks(copy, "tired")) == (1, [1])


def test_a_search_in_the_books_units_passes_over_what_a_table_left_unsaid(start, tmp_path):
    path = tmp_path / "rolled.toml"
    rolled = '[weather]\ntable = "day"\nevery = "1d"\n[tables.day]\non = [{ set = { wind_kph = "31mph" } }]'
    path.write_text(f'name = "Rolled"\n{rolled}', encoding="utf-8")
    campaign = start(path)
    assert campaign.outlook().find("wind >= 31mph", "3d")
    assert not campaign.outlook().find("temperature > -100F", "3d")


def test_a_shelter_that_is_only_named_still_shelters(under):
    choices = '[facts.shelter]\nchoices = ["none", "camp", "indoors", "cave"]'
    campaign = under(f'{HOURLY}when = "not sheltered"\nadd = {{ hurt = 1 }}\n{choices}')
    campaign.advance("2h", doing="wait", shelter="cave")
    campaign.advance("1h", doing="wait")
    assert tracks(campaign, "hurt") == [1]
