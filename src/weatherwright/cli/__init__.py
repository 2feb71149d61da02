"""The command line: parse, call, show."""

from functools import partial
from importlib import import_module
from keyword import iskeyword
from pathlib import Path
from typing import Any

import click

from weatherwright.cli.options import Group, units_in_use
from weatherwright.cli.startup import (
    docstrings_in,
    exiting_promptly,
    seldom_collecting,
    spare_numpy_its_threads,
    with_room_for_calls,
)
from weatherwright.cli.streams import whole_output
from weatherwright.cli.terminal import plain
from weatherwright.errors import WeatherwrightError, unknown

# command -> its module, by the section of the help that lists it. A module is imported only when it is needed.
_SECTIONS = {
    "In the browser": {"serve": "commands.serve"},
    "Weather and rules": {
        "almanac": "commands.weather.almanac",
        "find": "commands.weather.almanac",
        "check": "commands.questions",
        "odds": "commands.questions",
        "roll": "commands.questions",
        "rules": "commands.rules",
        "climates": "commands.world.climates",
        "calendars": "commands.world.calendars",
    },
    "A campaign": {
        "new": "commands.settings",
        "party": "commands.party",
        "now": "commands.play",
        "advance": "commands.play",
        "travel": "commands.journeys",
        "plan": "commands.journeys",
        "answer": "commands.play",
        "trigger": "commands.play",
        "battle": "commands.battle",
        "forecast": "commands.weather.pins",
        "predict": "commands.weather.spells",
        "pin": "commands.weather.pins",
        "send": "commands.weather.pins",
        "unpin": "commands.weather.pins",
        "reroll": "commands.weather.pins",
        "reword": "commands.weather.rewording",
        "cast": "commands.weather.spells",
        "invent": "commands.weather.phenomena",
        "players": "commands.players",
        "chat": "commands.chat",
        "place": "commands.world.places",
        "map": "commands.world.maps",
        "routine": "commands.party",
        "log": "commands.play",
        "undo": "commands.play",
        "redo": "commands.play",
        "settings": "commands.settings",
        "optional": "commands.optional_rules",
        "campaigns": "commands.folder",
        "export": "commands.settings",
        "import": "commands.settings",
    },
}
_MODULES = {name: module for section in _SECTIONS.values() for name, module in section.items()}
_SUMMARY_WIDTH = 66


def _function_name(command: str) -> str:
    return f"{command}_" if iskeyword(command) else command


def _summary(command: str) -> str:
    """A command's line in the help. It is read from the source, since importing every command is slow."""
    path = Path(__file__).parent.joinpath(*_MODULES[command].split(".")).with_suffix(".py")
    return click.Command(command, help=docstrings_in(path)[_function_name(command)]).get_short_help_str(_SUMMARY_WIDTH)


class _Commands(Group):
    """The top level, which imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        """Every command's name, in the help's order."""
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Imports a command's module, and gives the command."""
        if cmd_name not in _MODULES:
            if ctx.resilient_parsing:
                return None
            raise click.UsageError(str(unknown("command", cmd_name, _MODULES)))
        module = import_module(f"weatherwright.cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, _function_name(cmd_name))
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Lists the commands in the help, section by section."""
        for title, section in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name, _summary(name)) for name in section])

    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Runs the program, help and all, so that any output that is cut short is an error."""
        spare_numpy_its_threads()
        with seldom_collecting(), whole_output():
            return with_room_for_calls(partial(super().main, *args, **kwargs))

    def invoke(self, ctx: click.Context) -> object:
        """Runs the command, and turns what the user can mend into a plain message."""
        try:
            return super().invoke(ctx)
        except WeatherwrightError as error:
            raise click.ClickException(plain(error.typed_words(units_in_use(ctx)))) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="weatherwright")
@click.option("--campaign", hidden=True)  # as some type it, before the command
def main(campaign: str | None) -> None:
    """Weather for tabletop role-playing games, and what it does to the party.

    \b
    Examples:
      weatherwright serve
      weatherwright almanac --climate oceanic --rules pf2e --days 7
      weatherwright odds 8h --rules dnd5e temperature=extreme-cold con_save=2
    """


def run() -> None:
    """The `weatherwright` program, in a process of its own. Within another program, call `main`."""
    exiting_promptly(main)
