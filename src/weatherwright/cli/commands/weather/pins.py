"""The commands that set and foretell the weather: pin, send, unpin, reroll and forecast."""

from functools import partial

import click

from weatherwright.cli.campaigns import campaign_option, show_report
from weatherwright.cli.options import json_option, split_facts, units_option
from weatherwright.cli.output import print_json, say, say_wrapped, tell
from weatherwright.cli.pages.now import show_change
from weatherwright.service.campaigns.campaign import Campaign
from weatherwright.service.party import FORECASTING_SKILLS
from weatherwright.units import System

place_option = click.option("--place", metavar="NAME", help="Default: where the party is.")


@click.command()
@click.argument("words", nargs=-1, metavar="[NAME] [FACTS]...")
@click.option("--for", "duration", metavar="SPAN", help="How long. Default: 6h, or as the game's table says.")
@click.option("--from", "start", metavar="WHEN", help="A time, a date, dusk, tomorrow or +2h. Default: now.")
@click.option("--until", metavar="WHEN", help="When it ends, in place of --for.")
@click.option("--note", default="", metavar="TEXT", help="For your eyes only.")
@click.option("--surprise", is_flag=True, help="Forecasts miss it.")
@place_option
@click.option("--radius", metavar="DISTANCE", help="How far it reaches. Default: 50km. With 0, the place alone.")
@click.option("--everywhere", is_flag=True, help="It covers the whole world.")
@click.option("--follow", is_flag=True, help="It follows the party.")
@campaign_option
@json_option
def pin(
    words: tuple[str, ...],
    duration: str | None,
    start: str | None,
    until: str | None,
    note: str,
    surprise: bool,
    place: str | None,
    radius: str | None,
    everywhere: bool,
    follow: bool,
    campaign: Campaign,
    as_json: bool,
) -> None:
    """Set the weather for a while. Alone, list the pins and named weathers.

    Pin by number, by the game's level, or by name. The name of one of the game's tables rolls it.

    \b
    Examples:
      weatherwright pin temperature_c=-20 precipitation=heavy --for 6h
      weatherwright pin fog --until noon
      weatherwright pin rain --follow --for 3d
      weatherwright pin blizzard --from "tomorrow 14:00" --for 2d --surprise --note "the hag's doing"
    """
    name, facts = split_facts(words)
    if words or duration or start or until or radius or everywhere or follow:
        place = facts.pop("place", place)
        reaches = [reach for reach in (radius, everywhere and "everywhere", follow and "party") if reach]
        if len(reaches) > 1:
            raise click.UsageError("Give only one of --radius, --everywhere and --follow.")
        report = campaign.pin(
            name,
            duration=duration,
            start=start,
            until=until,
            note=note,
            surprise=surprise,
            place=place,
            reach=reaches[0] if reaches else None,
            facts=facts,
        )
        if start or place:
            show_report(report, as_json)
        else:
            show_change(campaign, report, as_json)
    elif as_json:
        print_json(campaign.pins())
    else:
        pins = campaign.pins()
        for one in pins:
            say_wrapped(f"{one['words']} ({one['note']})" if one["note"] else one["words"])
        if not pins:
            say("No weather is pinned.")
        say_wrapped(f"Named weathers: {', '.join(campaign.weather_names())}.", dim=True)


@click.command(context_settings={"ignore_unknown_options": True})  # so that a position may begin with a minus
@click.argument("words", nargs=-1, metavar="WEATHER FROM [TO] [FACTS]...")
@click.option("--from", "start", metavar="WHEN", help="When it sets out. Default: now.")
@click.option("--speed", metavar="SPEED", help="Default: 30kph, or for a cyclone 20kph.")
@click.option("--for", "duration", metavar="SPAN", help="How long it takes to arrive, in place of --speed.")
@click.option("--radius", metavar="DISTANCE", help="Default: 80km, or for a cyclone 400km.")
@click.option("--note", default="", metavar="TEXT", help="For your eyes only.")
@click.option("--surprise", is_flag=True, help="Forecasts miss it.")
@campaign_option
@json_option
def send(
    words: tuple[str, ...],
    start: str | None,
    speed: str | None,
    duration: str | None,
    radius: str | None,
    note: str,
    surprise: bool,
    campaign: Campaign,
    as_json: bool,
) -> None:
    """Send a storm from one point to another. It is listed and lifted as a pin.

    A point is a place, a town, a position (120,-40), or a way from the party ("300km SE"). With no TO, it makes for
    the party. Put quotes round anything of two words.

    \b
    Examples:
      weatherwright send typhoon "600km SE"
      weatherwright send blizzard "200km N" "200km S" --from dusk --for 12h --radius 100km
    """
    for word in words:
        if word.startswith("--"):
            raise click.NoSuchOption(word)
    named = [word for word in words if "=" not in word]
    _, facts = split_facts(words)
    if len(named) not in (2, 3):
        raise click.UsageError('Give a weather, where it starts and where it goes: send "dust storm" "200km W" Home.')
    report = campaign.send_storm(
        *named, facts=facts, start=start, speed=speed, duration=duration, radius=radius, note=note, surprise=surprise
    )
    show_report(report, as_json)


@click.command()
@click.argument("number", default="")
@click.option("--all", "everything", is_flag=True, help="Lift every pin.")
@campaign_option
@json_option
def unpin(number: str, everything: bool, campaign: Campaign, as_json: bool) -> None:
    """Lift a pin, by default the latest. Hours already played stay as they were.

    \b
    Examples:
      weatherwright unpin
      weatherwright unpin 3
      weatherwright unpin all
    """
    everything |= number.lower() == "all"
    chosen = click.INT(number.removeprefix("#")) if number and not everything else None
    show_report(campaign.unpin(chosen, everything), as_json)


@click.command()
@click.argument("day", nargs=-1)
@place_option
@campaign_option
@json_option
def reroll(day: tuple[str, ...], place: str | None, campaign: Campaign, as_json: bool) -> None:
    """Draw other weather for a day, by default the rest of today.

    Example: weatherwright reroll tomorrow
    """
    show_report(campaign.reroll(" ".join(day), place), as_json)


@click.command()
@click.argument("count", type=int, required=False, metavar="[DAYS]")
@click.option("--days", type=int, default=3, show_default=True, help="1 to 7.")
@click.option("--who", metavar="NAME", help="Who reads the sky. Default: the best in the party.")
@click.option(
    "--skill", type=click.Choice(FORECASTING_SKILLS, case_sensitive=False), help="In place of the character's."
)
@click.option("--truth", is_flag=True, help="What will really happen, for the GM.")
@click.option("--today", is_flag=True, help="Put the rest of today first in the JSON too.")
@place_option
@campaign_option
@units_option
@json_option
def forecast(
    count: int | None,
    days: int,
    who: str | None,
    skill: str | None,
    truth: bool,
    today: bool,
    place: str | None,
    campaign: Campaign,
    units: System | None,
    as_json: bool,
) -> None:
    """Today and the coming days, as the characters read them.

    \b
    Examples:
      weatherwright forecast --days 5
      weatherwright forecast --truth
    """
    days = days if count is None else count
    read = partial(campaign.forecast, days, who=who, skill=skill, truth=truth, place=place)
    if as_json:
        print_json(read(units="metric", today=today))
        return
    rest_of_today, *ahead = read(units=units, today=True)
    calendar = campaign.overview().calendar
    say("The truth, for the GM" if truth else "As the characters read the sky", bold=True)
    say_wrapped(f"Rest of today: {rest_of_today.text}", indent=2)
    for day in ahead:
        say_wrapped(f"{calendar.format_short(day.day)}: {day.text}", indent=2)
    roll = None if truth else campaign.roll_behind(who, skill, place)
    if roll:
        tell(f"{roll.words} For you alone: it is wrong." if roll.wrong else roll.words)
