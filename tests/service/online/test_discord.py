"""Posting to Discord, against a stand-in that enforces its API."""

import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import weatherwright as ww
from tests.discord_stand_in import TOKEN, settled, standing_in
from weatherwright.cli import main
from weatherwright.exporters.markdown import markdown_text
from weatherwright.service.online import transport
from weatherwright.service.online.courier import deliver_waiting
from weatherwright.service.online.webhooks import message_bodies, webhook_address


@pytest.fixture
def discord():
    with standing_in() as server:
        yield server


def start(path):
    campaign = ww.new_campaign(path, "pf2e", "oceanic", seed=7, start="12 May 4710 08:00")
    campaign.add_character("@everyone <@80351110224678912>", max_hp=30)
    campaign.pin(temperature_c=12, precipitation_mm=0, wind_kph=5, duration="9d", note="the witch")
    return campaign


@pytest.fixture
def campaign(tmp_path):
    return start(tmp_path / "trek.campaign")


@pytest.fixture
def automatic(campaign, discord):
    campaign.discord.connect(discord.webhook)
    campaign.discord.set_automatic(True)
    return campaign


def run(campaign, *words, typed=None):
    result = CliRunner().invoke(main, [*words, "--campaign", str(campaign.path)], input=typed, catch_exceptions=False)
    assert TOKEN not in result.output
    return result


def test_a_webhook_is_given_once(campaign, discord):
    assert "--webhook" in run(campaign, "players", "post").output
    assert run(campaign, "players", "post", "--webhook", discord.webhook).exit_code == 0
    campaign.players.show_forecast(2)
    assert run(campaign, "players", "post").exit_code == 0
    first, second = discord.messages
    assert "Forecast" not in first
    assert second == campaign.chat.view().discord
    assert markdown_text(campaign.players.view().forecast.days[1].text) in second
    assert "witch" not in second


def test_the_command_can_ask_for_the_webhook_and_never_repeats_it(campaign, discord):
    assert run(campaign, "players", "post", discord.webhook).exit_code == 2
    assert run(campaign, "players", "post", "--webhook", f"{discord.webhook}/slack").exit_code == 1
    assert run(campaign, "players", "post", "--webhook", "-", typed=discord.webhook).exit_code == 0
    assert len(discord.messages) == 1


def test_the_webhook_is_kept_only_among_the_secrets_until_it_is_forgotten(automatic):
    def holders():
        files = [*automatic.path.parent.iterdir(), *Path(os.environ["WEATHERWRIGHT_SECRETS"]).iterdir()]
        return {file for file in files if TOKEN.encode() in file.read_bytes()}

    automatic.discord.post()
    assert TOKEN not in json.dumps([automatic.export(), ww.to_data(automatic.discord.status())])
    before = holders()
    automatic.discord.forget()
    [kept] = before - holders()
    assert automatic.path.parent not in [file.parent for file in before]
    assert not kept.exists()
    assert not automatic.discord.status().connected


def test_neither_an_import_nor_a_new_campaign_of_the_same_name_posts(automatic, tmp_path):
    imported = ww.Campaign.restore(automatic.export(), tmp_path / "copy.campaign")
    automatic.path.unlink()
    for other in (imported, start(automatic.path)):
        other.advance("1h")
        status = other.discord.status()
        assert not (status.connected or status.automatic or status.sending)


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        "http://discord.com/api/webhooks/1/abc",
        "https://discord.com.example.org/api/webhooks/1/abc",
        "https://discord.com@example.org/api/webhooks/1/abc",
        "https://notdiscord.com/api/webhooks/1/abc",
        "https://discord.com:8443/api/webhooks/1/abc",
        "https://discord.com/api/webhooks/1/abc/../../../users",
        "https://discord.com/channels/1/2",
        "http://127.0.0.1.example.org/api/webhooks/1/abc",
        "http://127.0.0.1:99999/api/webhooks/1/abc",
        "http://192.0.2.1/api/webhooks/1/abc",
        "file:///api/webhooks/1/abc",
    ],
)
def test_other_addresses_are_refused(pasted):
    with pytest.raises(ww.WeatherwrightError, match="not a Discord webhook"):
        webhook_address(pasted)


@pytest.mark.parametrize("host", ["discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com"])
def test_discords_own_addresses_are_taken(host):
    address = f"https://{host}/api/v10/webhooks/1/a-b_C"
    assert webhook_address(f" {address}\n") == f"{address}?wait=true"
    assert webhook_address(f"{address}?thread_id=5&wait=false") == f"{address}?wait=true&thread_id=5"


@given(st.lists(st.tuples(st.text("a *\\🌩", min_size=1, max_size=6), st.integers(1, 900)), min_size=1, max_size=4))
def test_a_long_post_is_split_with_nothing_lost_and_no_escape_broken(lines):
    markdown = "\n".join(markdown_text(f"x{piece * times}") for piece, times in lines)
    contents = [json.loads(body)["content"] for body in message_bodies(markdown)]
    assert "".join(contents).replace("\n", "") == markdown.replace("\n", "")
    for content in contents:
        assert 0 < len(content.encode("utf-16-le")) <= 4000
        assert "*" not in content.replace("\\\\", "").replace("\\*", "")


def test_a_big_party_takes_several_messages_within_the_allowance(campaign, discord):
    names = [f"{'*' * 30} {number}" for number in range(40)]
    campaign.add_characters({name: {"max_hp": 9} for name in names})
    discord.headers_on_success = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.2"}
    campaign.discord.post(discord.webhook)
    assert len(discord.messages) > 1
    assert "\n".join(discord.messages) == campaign.chat.view().discord


def test_a_short_rate_limit_is_waited_out_and_a_long_one_is_remembered(campaign, discord):
    discord.limit(0.3)
    campaign.discord.post(discord.webhook)
    assert len(discord.messages) == 1
    discord.limit(600)
    for _ in range(2):
        with pytest.raises(ww.WeatherwrightError, match="no more posts for"):
            campaign.discord.post()
    assert discord.requests == 3


@pytest.mark.parametrize("status", [302, 307, 400, 500])
def test_a_refusal_is_told_without_the_webhook_and_no_redirect_is_followed(campaign, discord, status):
    discord.script.append((status, {"message": discord.webhook}, {"Location": discord.webhook}))
    assert f"error {status}" in run(campaign, "players", "post", "--webhook", discord.webhook).output
    assert discord.requests == 1
    assert campaign.discord.status().connected


def test_loopback_takes_no_proxy(campaign, discord, monkeypatch):
    with standing_in() as proxy:
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.server_port}")
        monkeypatch.setenv("no_proxy", "")
        campaign.discord.post(discord.webhook)
    assert proxy.requests == 0
    assert len(discord.messages) == 1


def test_nothing_is_posted_by_default_or_while_the_view_is_held(campaign, discord):
    campaign.discord.connect(discord.webhook)
    campaign.advance("1h")
    campaign.discord.set_automatic(True)
    campaign.players.hold()
    campaign.advance("1h")
    with pytest.raises(ww.WeatherwrightError, match="held still"):
        campaign.discord.post()
    assert settled(campaign).trouble is None
    assert discord.requests == 0


def test_advances_and_journeys_are_posted_in_order_and_wait_for_nothing(automatic, discord):
    automatic.add_place("Ford", east_km=60)
    discord.answering.clear()
    discord.limit(0.2)
    automatic.advance("1h")
    automatic.travel("Ford", duration="1h")
    # The whole program ends, with its output closed, while Discord has yet to answer.
    program = "from weatherwright.cli import run; run()"
    command = [sys.executable, "-c", program, "advance", "1h", "--campaign", automatic.path]
    subprocess.run(command, capture_output=True, check=True)
    assert discord.messages == []
    discord.answering.set()
    assert settled(automatic).trouble is None
    assert [message.split("\n")[0][-7:-2] for message in discord.messages] == ["09:00", "10:00", "11:00"]


def test_a_deleted_webhook_is_told_of_once_and_never_used_again(automatic, discord):
    discord.deleted = True
    assert run(automatic, "advance", "1h").exit_code == 0
    assert not settled(automatic).connected
    assert any("deleted" in warning for warning in automatic.advance("1h").warnings)
    assert "deleted" in run(automatic, "now").stderr
    assert "deleted" not in run(automatic, "advance", "1h").output
    assert run(automatic, "players", "post").exit_code == 1
    assert discord.requests == 1


@pytest.fixture
def other_host(monkeypatch):
    """Both functions replaced, as where there are no sockets. Gives what was sent, and a way to run the courier."""
    sent = []
    called_for = []

    async def send(address, body):
        sent.append(body)

    monkeypatch.setattr(transport, "send", send)
    monkeypatch.setattr(transport, "in_background", called_for.append)

    def deliver():
        # In a thread of its own, since the browser's tests leave an event loop running in this one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, deliver_waiting(called_for.pop())).result()

    return sent, deliver


def test_no_answer_is_told_of_later(automatic, other_host):
    sent, deliver = other_host
    automatic.advance("1h")
    deliver()
    assert len(sent) == 1
    assert "did not answer" in automatic.discord.status().trouble


@pytest.mark.parametrize("withdraw", [lambda one: one.players.hold(), lambda one: one.discord.forget()])
def test_a_post_that_has_not_gone_is_withdrawn(automatic, other_host, withdraw):
    sent, deliver = other_host
    automatic.advance("1h")
    withdraw(automatic)
    deliver()
    assert sent == []


def test_an_advance_outlives_a_courier_that_cannot_start(automatic, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert automatic.advance("1h").time.endswith("09:00")
    assert "would not start" in automatic.discord.status().trouble
