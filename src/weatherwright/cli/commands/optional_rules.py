"""The `optional` command: list the game's optional rules, and switch them."""

import click

from weatherwright.cli.campaigns import campaign_option, show_report
from weatherwright.cli.options import json_option
from weatherwright.cli.output import print_json, say, say_wrapped
from weatherwright.errors import choose
from weatherwright.service.campaigns.campaign import Campaign

_SWITCHES = ("on", "off")


@click.command()
@click.argument("name", required=False)
@click.argument("switch", metavar="[on|off]", default="on")
@campaign_option
@json_option
def optional(name: str | None, switch: str, campaign: Campaign, as_json: bool) -> None:
    """List the game's optional rules, or switch one on or off.

    \b
    Examples:
      weatherwright optional
      weatherwright optional wet-clothes on
    """
    if name is not None:
        if name.lower() in _SWITCHES and switch.lower() not in _SWITCHES:  # as some type it: `optional on NAME`
            name, switch = switch, name
        show_report(campaign.switch_optional_rule(name, choose("switch", switch, _SWITCHES) == "on"), as_json)
        return
    offered = campaign.optional_rules()
    if as_json:
        print_json(offered)
        return
    for rule in offered:
        say(f"{rule.name}: {'on' if rule.on else 'off'}", bold=rule.on)
        say_wrapped(f"  {rule.says}")
    if not offered:
        say("This game has no optional rules.")
