"""A cold command imports only what it needs."""

import gc
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from weatherwright.cli import main

_LIST_MODULES = """
import sys
from weatherwright.cli import main
main(standalone_mode=False)
print(*sys.modules, file=sys.stderr)
"""


@pytest.mark.parametrize(
    ("command", "needed", "unwanted"),
    [
        ("--help", "cli", {"cli.commands", "rules", "sky"}),
        ("climates", "sky.climate", {"rules", "campaign"}),
        ("calendars show gregorian", "calendar", {"rules", "campaign", "sky"}),
        ("check exposure --rules pf2e", "rules", {"calendar", "sky", "campaign.game"}),
    ],
)
def test_a_light_command_leaves_the_rest_alone(tmp_path, command, needed, unwanted):
    launch = [sys.executable, "-c", _LIST_MODULES, *command.split()]
    done = subprocess.run(launch, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    modules = {name.removeprefix("weatherwright.") for name in done.stderr.split() if "weatherwright." in name}
    assert needed in modules
    assert not modules & unwanted
    assert not {"numpy", "pydantic", "jinja2"} & set(done.stderr.split())


def test_a_command_that_fails_gives_the_collector_back():
    before = gc.get_threshold()
    assert CliRunner().invoke(main, ["climates", "show", "nowhere"]).exit_code == 1
    assert gc.get_threshold() == before


_LEAVE_WORK_BEHIND = """
import atexit, sys, threading
from weatherwright.cli.startup import exiting_promptly

def program():
    atexit.register(print, "at exit")
    threading.Timer(0.1, print, ["in a thread"]).start()
    print("not flushed")
    sys.exit(int(sys.argv[1]))

exiting_promptly(program)
"""


@pytest.mark.parametrize("code", [0, 3])
def test_a_prompt_exit_loses_no_output_and_keeps_its_code(code, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    done = subprocess.run([sys.executable, "-c", _LEAVE_WORK_BEHIND, str(code)], capture_output=True, encoding="utf-8")
    assert (done.returncode, sorted(done.stdout.splitlines())) == (code, ["at exit", "in a thread", "not flushed"])


def test_the_help_lists_each_command_by_its_own_summary():
    listed = " ".join(CliRunner().invoke(main, ["--help"]).output.split())
    context = click.Context(main)
    for name in main.list_commands(context):
        assert f"{name} {main.get_command(context, name).get_short_help_str(66)}" in listed
