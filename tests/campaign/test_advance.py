import pytest

import weatherwright as ww
from weatherwright import WeatherwrightError

FAIR = {"temperature_c": 15, "precipitation_mm": 0, "wind_kph": 5, "visibility_m": 20000}
HARD = {
    "pf2e": ({"temperature": "mild-cold", "precipitation": "moderate", "frozen": False}, {"max_hp": 500}),
    "pf1e": ({"temperature": "severe-heat"}, {"max_hp": 500}),
    "gritty-d20": ({"temperature": "extreme-cold", "lightning": True}, {}),
    "hexhunt": ({"event": "foggy", "intensity": "heavy"}, {}),
    "dbu": ({"weather": "storm"}, {}),
    "spirit-d6": ({"temperature": "freezing"}, {"warmly_dressed": False, "endurance_rank": 1}),
    "dnd5e": ({"temperature": "extreme-cold"}, {"cold_weather_gear": False, "con_save": 6}),
}


def scout(campaign):
    return campaign.now().party["Scout"]


def test_one_long_advance_equals_many_short_ones(start, pack, entries):
    weather, facts = HARD[pack]
    whole, pieces = (start(pack, party=["Scout", "Guide"], facts=facts) for _ in range(2))
    for campaign in (whole, pieces):
        campaign.pin(duration="5h", start="+70m", **weather)
    whole.advance("8h", doing="travel")
    for _ in range(32):
        pieces.advance("15m", doing="travel")
    assert entries(whole) == entries(pieces)
    assert whole.log(1)[0].firings == [firing for report in pieces.log(32) for firing in report.firings]


def test_the_routine_gives_the_same_week_in_any_pieces(start, pack, entries):
    whole, pieces = (start(pack, "subarctic", start="12 January 1492") for _ in range(2))
    whole.advance("7d", stops=False)
    for _ in range(24):
        pieces.advance("7h", stops=False)
    assert entries(whole) == entries(pieces)


def test_undoing_and_repeating_rolls_the_same_dice(start):
    campaign = start(facts={"max_hp": 500})
    campaign.pin(temperature="extreme-heat")
    first = campaign.advance("3h", doing="wait")
    campaign.undo()
    assert len(first.firings) == 18
    assert campaign.advance("3h", doing="wait").firings == first.firings


def test_a_fair_days_march_tires_nobody_and_a_minute_more_does(start):
    campaign = start()
    campaign.pin(duration="2d", **FAIR)
    assert len(campaign.advance("8h", doing="travel").story) == 1
    assert not scout(campaign)["fatigued"]
    campaign.advance("1m", doing="travel")
    assert scout(campaign)["fatigued"]
    campaign.advance("8h", doing="long-rest")
    assert not scout(campaign)["fatigued"]


def test_a_period_that_changes_midway_is_prorated(start):
    campaign = start()
    campaign.pin(duration="1h", temperature_c=15, precipitation="moderate")  # half of two hours
    campaign.pin(start="+1h", temperature_c=15, precipitation="heavy")  # then half of thirty minutes
    assert "soaked in 1 h 15 min" in [one.says for one in campaign.now().characters[0].coming]
    campaign.advance("74m")
    assert not scout(campaign)["soaked"]
    campaign.advance("1m")
    assert scout(campaign)["soaked"]


def test_it_stops_when_someone_drops_and_can_carry_on(start):
    campaign = start("gritty-d20", facts={"clothing": "light"})
    campaign.pin(temperature="extreme-cold", duration="12h")
    report = campaign.advance("8h", doing="travel")
    assert (report.time, report.halt.says) == ("12 May 1492, 12:00", ["Scout is down."])
    assert campaign.advance().time == "12 May 1492, 16:00"
    assert scout(campaign)["damage"] == 40


def test_it_stops_before_a_roll_that_could_kill(start):
    campaign = start("spirit-d6")
    campaign.pin(temperature="freezing", duration="12h")
    report = campaign.advance("8h", doing="long-rest")
    assert report.halt.risks == {"Scout": pytest.approx(0.5)}
    assert (report.time, scout(campaign)["dead"]) == ("12 May 1492, 08:00", False)
    assert "freezing-sleep" in [firing.hazard for firing in campaign.advance().firings]


def test_the_gm_can_turn_back_from_a_deadly_roll(start):
    campaign = start("dnd5e", facts={"exhaustion": 5})
    report = campaign.advance("10h", doing="travel")
    assert (report.time, report.halt.risks) == ("12 May 1492, 17:00", {"Scout": pytest.approx(0.9)})
    campaign.advance("8h", doing="long-rest", shelter="indoors")
    assert scout(campaign)["exhaustion"] == 4


def test_players_roll_a_watch_of_saves_at_one_stop(start):
    campaign = start("dnd5e", party=["Scout", "Guide"], facts={"cold_weather_gear": False})
    campaign.pin(temperature="extreme-cold", duration="12h")
    asks = campaign.advance("4h", ask=True, doing="wait").halt.asks
    assert [(ask.who, ask.roll, ask.target) for ask in asks] == [("Guide", "d20 +2", 10)] * 4 + [
        ("Scout", "d20 +2", 10)
    ] * 4
    with pytest.raises(WeatherwrightError, match="one total"):
        campaign.answer([1])
    report = campaign.answer([10, 10, 10, 10, 9, 11, 14, 13])  # each failure takes 2 from the next
    assert (report.halt, report.time) == (None, "12 May 1492, 12:00")
    assert {name: facts["exhaustion"] for name, facts in campaign.now().party.items()} == {"Scout": 3, "Guide": 0}


def test_a_secret_roll_is_made_once_and_never_asked_for(start):
    campaign = start("hexhunt", party=["Scout", "Guide"])
    campaign.pin(event="foggy", intensity="heavy", duration="1d")
    report = campaign.advance("1 watch", ask=True, doing="travel")
    assert report.halt is None
    assert [firing.who for firing in report.firings] == ["The party"]
    assert len({facts["lost"] for facts in campaign.now().party.values()}) == 1


def test_a_stop_tires_once_however_many_commands_it_takes(start):
    campaign = start("spirit-d6")
    campaign.pin(temperature="freezing", duration="12h")
    for doing in ("wait", "short-rest", "wait"):
        campaign.advance("30m", doing=doing)
    assert scout(campaign)["fatigue"] == 1
    campaign.advance("10m", doing="travel")
    campaign.advance("30m", doing="short-rest", shelter="indoors")
    assert scout(campaign)["fatigue"] == 0


def test_distance_and_supplies_are_counted(start):
    campaign = start("spirit-d6", party=["Scout", "Guide"])
    campaign.set_character("Guide", size=-1)
    campaign.pin(duration="9d", **FAIR)
    campaign.advance("2d")
    assert campaign.now().counts == {"distance_km": 60, "rations": 11, "water_l": 33}
    campaign.trigger("forage", who="Scout", successes=3, pace="half")
    campaign.advance("9h", doing="forced-march")
    assert campaign.now().counts["distance_km"] == 60 + 4 * 8 + 3.5 * 4
    assert campaign.now().counts["rations"] == 15 - 1.5 * 9 / 24
    assert any("rations have run out" in line for line in campaign.advance("20d", shelter="indoors").story)


def test_a_character_may_be_sheltered_elsewhere_absent_or_warded_for_a_while(start):
    campaign = start(party=["Out", "In", "Away", "South", "Warded"], facts={"max_hp": 99, "winter_clothing": False})
    campaign.add_place("Coast", east_km=900)
    campaign.pin(temperature="severe-cold", precipitation="none")
    campaign.pin(place="Coast", **FAIR)
    campaign.set_character("In", shelter="indoors")
    campaign.set_character("Away", absent=True)
    campaign.set_character("South", place="coast")
    campaign.set_character("Warded", warded=True, duration="2h")
    hits = [firing.who for firing in campaign.advance("3h", doing="wait").firings]
    assert sorted(hits) == ["Out", "Out", "Out", "Warded"]


def test_a_month_in_town_harms_nobody(start, pack):
    campaign = start(pack, "subarctic", start="5 January 1492")
    if tiring := {"spirit-d6": "fatigue", "dnd5e": "exhaustion", "pf2e": "fatigued"}.get(pack):
        campaign.hurt("Scout", 2, tiring)
    report = campaign.advance("30d", shelter="indoors")
    assert report.halt is None
    assert not campaign.now().characters[0].conditions
    assert len(report.story) < 12


@pytest.mark.parametrize(("climate", "date"), [("continental", "5 January 1492"), ("subtropical", "10 July 1492")])
@pytest.mark.parametrize("pack", [pack for pack in HARD if pack != "pf1e"])  # its heat can fell anyone
def test_defaults_do_not_kill(start, pack, climate, date):
    for seed in range(20):
        campaign = start(pack, climate, seed=seed, start=date)
        assert campaign.advance("30d").halt is None, seed
        assert not campaign.now().characters[0].status


@pytest.mark.parametrize(("climate", "date"), [("subarctic", "5 January 1492"), ("hot-desert", "5 July 1492")])
@pytest.mark.parametrize("rules", ["pf1e", "pf2e", "gritty-d20"])
def test_hard_climates_do_harm_and_the_gm_is_warned_first(start, rules, climate, date):
    first_hour = start(rules, climate, start=date).now().second // 3600

    def furthest_from_mild_c(seed):
        return abs(ww.Sky(ww.load_climate(climate), seed).hours(first_hour, 20 * 24).temperature_c - 15).max()

    harmed = 0
    for seed in sorted(range(40), key=furthest_from_mild_c)[-4:]:
        campaign = start(rules, climate, seed=seed, start=date)
        warnings = campaign.now().warnings
        for _ in range(20):
            report = campaign.advance("1d", stops=False)
            if any(firing.damage_type in ("cold", "heat", "fire", "freeze", "burn") for firing in report.firings):
                harmed += 1
                assert any(warning.startswith("Danger") for warning in warnings)
            warnings = report.warnings
    assert harmed


def test_until_dusk_and_a_changed_routine(start):
    campaign = start()
    sunset = campaign.now().sun[-5:]
    assert campaign.advance("until dusk").time.endswith(sunset)
    campaign.set_routine(["04:00 travel", "14:00 long-rest camp"])
    campaign.pin(duration="2d", **FAIR)
    campaign.advance("until 13:00")
    assert scout(campaign)["fatigued"]


def test_a_missing_fact_is_asked_for_by_name_and_nothing_changes(start, entries):
    campaign = start("gritty-d20", party=())
    campaign.add_character("Old Scout")
    campaign.pin(temperature="extreme-cold")
    before = entries(campaign)
    with pytest.raises(WeatherwrightError, match='party set "Old Scout" max_hp='):
        campaign.advance("2h")
    assert entries(campaign) == before
    assert campaign.now().characters[0].missing == ["max_hp"]


def test_play_agrees_with_the_odds(start):
    """Each character rolls their own dice, so a large party is a sample."""
    names = [f"Porter {number}" for number in range(100)]
    campaign = start("dnd5e", party=names, facts={"cold_weather_gear": False, "con_save": 5})
    campaign.pin(temperature="extreme-cold", duration="5h", start="+1h")
    odds = campaign.odds("10h", who=names[0], doing="travel")[names[0]]["exhaustion"]
    campaign.advance("10h", doing="travel", stops=False)
    played = [facts["exhaustion"] for facts in campaign.now().party.values()]
    mean = sum(level * chance for level, chance in odds.items())
    spread = sum((level - mean) ** 2 * chance for level, chance in odds.items()) ** 0.5
    assert sum(played) / 100 == pytest.approx(mean, abs=3 * spread / 10)


def test_odds_tell_of_a_fall_that_a_nights_rest_hides(start):
    campaign = start(facts={"max_hp": 6, "winter_clothing": False})
    campaign.pin(duration="2d", **FAIR)
    campaign.pin(temperature="severe-cold", duration="2h")
    odds = campaign.odds("1d")["Scout"]
    assert (odds["damage"], odds.down) == ({0: 1.0}, 0)
    assert odds.ever_down == pytest.approx(26 / 36)  # 2d6 of 6 or more


@pytest.mark.parametrize(
    ("rules", "climate", "date"),
    [
        (rules, *where)
        for rules in ("pf2e", "gritty-d20", "spirit-d6", "dnd5e")
        for where in (("subarctic", "5 January 1492"), ("hot-desert", "5 July 1492"))
    ],
)
def test_a_month_that_holds_harsh_weather_is_announced_whatever_the_gear(start, rules, climate, date):
    for seed in range(3):
        campaign = start(rules, climate, seed=seed, start=date)
        with campaign.open() as game:
            month = game.timeline().stretches(game.now, game.now + 30 * 86_400)
        harsh = {stretch.levels["temperature"] for stretch in month} - {
            "normal",
            "mild",
            "warm",
            "cold",
            "mild-cold",
            "mild-heat",
        }
        assert not harsh or any(warning.startswith("Danger") for warning in campaign.now().warnings)


def test_a_warning_says_who_is_at_risk_and_a_worse_cold_gets_its_own(start):
    campaign = start(party=("Scout", "Guide"))
    campaign.pin(temperature="severe-cold", duration="1d")
    assert campaign.now().warnings == ["Danger now: severe cold. The party is prepared for it."]
    campaign.set_character("Guide", winter_clothing=False)
    campaign.pin(temperature="extreme-cold", start="14:00")
    assert campaign.now().warnings == [
        "Danger now: severe cold. It can harm Guide in the open.",
        "Danger from 14:00: extreme cold. It can harm everyone in the open.",
    ]


def test_a_milder_cold_within_a_month_is_no_news_under_a_worse_one(start):
    campaign = start(party=("Scout",), climate="ice-cap", start="12 April 4710")
    campaign.pin(temperature="normal", wind="calm", precipitation="none", duration="3d")
    assert any("within a month" in warning for warning in campaign.now().warnings)
    campaign.pin(temperature="incredible-cold", duration="3d")
    assert campaign.now().warnings == ["Danger now: incredible cold. It can harm Scout in the open, and in camp too."]


def test_two_dangers_at_once_are_not_told_again_together(start):
    campaign = start("pf1e")
    campaign.invent("Ashfall", chance=0, lasts="6h", harm="1d4")
    campaign.pin(temperature="normal", wind="light", precipitation="none", duration="3d")
    campaign.pin("Ashfall", duration="6h")
    campaign.pin(temperature="very-hot", start="11:00", duration="6h")
    soon = [warning for warning in campaign.now().warnings if "month" not in warning]
    assert [warning.count("very hot") for warning in soon] == [0, 1]


def test_a_cyclone_at_sea_is_warned_of_in_knots(start):
    campaign = start("dnd5e", "tropical-sea")
    campaign.pin("hurricane")
    assert any(warning.startswith("Cyclone now") and warning.endswith(" kn.") for warning in campaign.now().warnings)


def test_a_new_character_is_told_of_no_fact_that_only_the_gms_word_could_call_for(start):
    campaign = start("dnd5e", party=())
    campaign.add_characters({"Scout": {}, "Guide": {"in_frigid_water": True}})
    assert [one.missing for one in campaign.party()] == [[], ["con_score"]]


def test_a_fact_that_a_character_cannot_have_is_met_with_those_that_they_can(start):
    with pytest.raises(WeatherwrightError, match=r"Choose from: .*strength, exhausted, place"):
        start("mausritter", party=()).add_character("Scout", will=7)


def test_a_missing_fact_is_asked_only_of_whoever_needs_it(start):
    campaign = start("dnd5e", party=())
    campaign.add_characters({"Scout": {}, "Guide": {"in_frigid_water": True}})
    with pytest.raises(WeatherwrightError, match=r"con_score for Guide\."):
        campaign.advance("20m")


def test_danger_elsewhere_is_told_if_someone_is_there_or_the_gm_looks(start):
    campaign = start(party=("Scout", "Guide"))
    campaign.add_place("Pass")
    campaign.pin(temperature="extreme-cold", place="Pass")
    assert campaign.now().warnings == []
    assert campaign.now("Pass").warnings[0].startswith("Danger at Pass now: extreme cold")
    campaign.set_character("Guide", place="Pass")
    assert campaign.now().warnings == ["Danger at Pass now: extreme cold. It can harm Guide in the open."]


def test_a_summary_tells_only_of_new_harm_and_owns_up_to_what_heals(start):
    campaign = start(facts={"max_hp": 99, "winter_clothing": False, "damage": 10})
    campaign.pin(duration="3d", **FAIR)

    def headline(span):
        return campaign.odds(span)["Scout"].summary

    assert headline("1h") == "no harm"
    campaign.pin(temperature="severe-cold", duration="2h")
    assert headline("2h") == "typically 7 more damage"
    assert headline("1d") == "no lasting harm"
