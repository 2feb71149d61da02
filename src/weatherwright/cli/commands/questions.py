"""The commands that ask the rules: check, odds and roll."""

from itertools import groupby
from pathlib import Path

import click

from weatherwright.cli.campaigns import campaign_path_option, campaigns_at_hand, show_report
from weatherwright.cli.options import json_option, parse_facts, rules_option, split_plan, units_option
from weatherwright.cli.output import print_json, say, tell
from weatherwright.cli.pages.answers import show_check, show_odds, show_roll
from weatherwright.errors import WeatherwrightError
from weatherwright.service.asking import Asked, ask_by_name
from weatherwright.service.referee import need_tables
from weatherwright.units import System


def asked_rules(rules: str | None, path: Path | None) -> Asked:
    """The rules to ask, and who answers by them. Another game's rules take nothing from the campaign."""
    asked = ask_by_name(rules, campaigns_at_hand(path), "with --rules")
    tell(*asked.notes)
    return asked


@click.command()
@click.argument("name", required=False)
@click.argument("facts", nargs=-1)
@rules_option
@click.option("--who", metavar="NAME", help="A character of the campaign.")
@click.option("--target", metavar="NAME", help="In a battle: take the distance to them, and the worst weather between.")
@campaign_path_option
@units_option
@json_option
def check(
    name: str | None,
    facts: tuple[str, ...],
    rules: str | None,
    who: str | None,
    target: str | None,
    campaign: Path | None,
    units: System | None,
    as_json: bool,
) -> None:
    """What the weather does to a check, and why.

    In a campaign the weather and the character come from it, out of doors; any fact that you give overrides them.

    \b
    Examples:
      weatherwright check perception --rules gritty-d20 fog=thick distance_m=4
      weatherwright check exposure --rules pf2e temperature_c=-4F soaked=true
      weatherwright check ranged --who Scout distance_ft=60
      weatherwright check ranged --who Scout --target "Bandit 2"
    """
    asked = asked_rules(rules, campaign)
    if not name:
        raise WeatherwrightError(f"Say which check: {', '.join(asked.rules.pack.checks)}.")
    given = parse_facts(facts)
    answer = asked.referee.check(name, who, target, facts=given, units=None if as_json else units)
    tell(*asked.assumptions(given))
    if as_json:
        print_json(answer)
    else:
        show_check(answer)


@click.command()
@click.argument("words", nargs=-1, metavar="[SPAN] [FACTS]...")
@rules_option
@click.option("--who", metavar="NAME", multiple=True, help="Only this character. Repeat it for more.")
@campaign_path_option
@json_option
def odds(words: tuple[str, ...], rules: str | None, who: tuple[str, ...], campaign: Path | None, as_json: bool) -> None:
    """The exact odds of what the weather will do.

    SPAN is a duration, a number of rounds, or one of the game's events. In a campaign the odds are for the real party
    over the true coming weather, on the routine unless you give `doing`. Put `or` between plans to compare them.
    With no SPAN, they are for the rest of an advance that has stopped.

    \b
    Examples:
      weatherwright odds 8h --rules spirit-d6 temperature=freezing endurance_rank=3 doing=travel
      weatherwright odds 3 rounds --rules gritty-d20 hail=thick armor_score=4
      weatherwright odds 8h doing=travel
      weatherwright odds until dusk travel or wait camp
    """
    asked = asked_rules(rules, campaign)
    parts = [list(part) for is_or, part in groupby(words, key=lambda word: word.lower() == "or") if not is_or]
    plans = [split_plan(part, asked.rules.pack) for part in parts or [[]]]
    if not (plans[0][0] or (asked.campaign and asked.campaign.now().halt)):
        raise WeatherwrightError("Say over what span, such as 8h, 3d or 3 rounds.", "span")
    spans = {}
    answers = {}
    for own_span, facts in plans:
        span = own_span or plans[0][0]
        span_words = span or "the rest"
        title = " ".join([span_words, *map("=".join, facts.items())])
        spans[title] = span_words
        answers[title] = asked.referee.odds(span, who, facts=facts)
    tell(*asked.assumptions(plans[0][1]))
    if as_json:
        print_json(answers if len(plans) > 1 else answers[title])
        return
    for title, span in spans.items():
        if len(plans) > 1:
            say(f"── {title}", fg="cyan")
        show_odds(span, answers[title])


@click.command()
@click.argument("table", required=False)
@click.argument("facts", nargs=-1)
@rules_option
@click.option("--seed", type=int, help="The same seed rolls the same dice. Default: a new one.")
@click.option(
    "--pin", "pinning", is_flag=True, help="Make the result the campaign's weather; `pin TABLE` has more options."
)
@campaign_path_option
@json_option
def roll(
    table: str | None,
    facts: tuple[str, ...],
    rules: str | None,
    seed: int | None,
    pinning: bool,
    campaign: Path | None,
    as_json: bool,
) -> None:
    """Roll on one of the game's tables.

    Weather given as facts is the previous result, for tables that depend on it.

    \b
    Examples:
      weatherwright roll storm --rules gritty-d20
      weatherwright roll daily --rules hexhunt month=12 temperature=cold --seed 7
    """
    asked = asked_rules(rules, campaign)
    need_tables(asked.rules.pack)
    if not table:
        raise WeatherwrightError(f"Say which table: {', '.join(asked.rules.pack.tables)}.")
    if pinning:
        if not asked.campaign:
            raise WeatherwrightError(f"That needs a campaign that plays by {asked.rules.id}, and there is none here.")
        show_report(asked.campaign.pin(table, facts=parse_facts(facts)), as_json)
        return
    rolled = asked.referee.roll(table, seed, facts=parse_facts(facts))
    if seed is None:
        tell(f"Seed {rolled.seed}")
    if as_json:
        print_json(rolled)
    else:
        show_roll(rolled)
