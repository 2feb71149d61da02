"""Output that is cut short never exits with 0."""

import os
import subprocess
import sys

import pytest

import weatherwright as ww

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a POSIX shell")
PROGRAM = f"{sys.executable} -B -c 'from weatherwright.cli import run; run()'"


@pytest.fixture
def shell(tmp_path):
    ww.new_campaign(tmp_path / "trek.campaign", "pf2e", seed=7).advance("90d")

    def run(line, unbuffered=""):
        environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
        command = ["bash", "-o", "pipefail", "-c", line.format(PROGRAM)]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert "Traceback" not in done.stderr and "Exception" not in done.stderr
        return done

    return run


@pytest.mark.parametrize("command", ["export", "--help", "almanac --format csv"])
def test_a_full_disk_is_named(shell, command):
    done = shell(f"{{}} {command} > /dev/full")
    assert done.returncode == 1 and "disk is full" in done.stderr


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("line", ["ulimit -f 4; {} export > out.json", "{} export | head -c 1", "{} now >&-"])
def test_output_that_is_taken_only_in_part_fails(shell, line, unbuffered):
    assert shell(line, unbuffered).returncode == 1


@pytest.mark.parametrize("command", ["export out.json", "almanac --days 90 -o out.json", "new out.json --rules pf2e"])
def test_a_file_that_cannot_be_finished_is_not_left(shell, command, tmp_path):
    assert shell(f"ulimit -f 4; {{}} {command}").returncode == 1
    assert [path.name for path in tmp_path.iterdir()] == ["trek.campaign"]
