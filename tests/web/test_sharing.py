"""Sharing to phones, and the players' lasting link. Two network namespaces stand for a laptop and a phone."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from weatherwright.service.campaigns.files import new_campaign
from weatherwright.web import Site

SERVE = [sys.executable, "-c", "from weatherwright.cli import run; run()", "serve", "--json"]
# Prints each line of a reply as it comes, then how the exchange ended.
FETCH = """
import sys, urllib.request
url, *body = sys.argv[1:]
request = urllib.request.Request(url, body[0].encode() if body else None, {"Content-Type": "application/json"})
try:
    for line in urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60):
        print(line.decode().strip(), flush=True)
except Exception as error:
    print(error)
"""
LAPTOP_ADDRESS = "192.168.77.1"


def ip(*words):
    subprocess.run(["ip", *words], check=True, capture_output=True)


@pytest.fixture
def hosts():
    """The start of a command that runs on the laptop, and of one on the phone. A cable joins the two."""
    names = [f"ww-{host}-{os.getpid()}" for host in ("laptop", "phone")]
    if not shutil.which("ip") or subprocess.run(["ip", "netns", "add", names[0]], capture_output=True).returncode:
        pytest.skip("Making network namespaces needs Linux's iproute2, and root")
    try:
        ip("netns", "add", names[1])
        ip("link", "add", "wifi", "netns", names[0], "type", "veth", "peer", "name", "wifi", "netns", names[1])
        for name, address in zip(names, (LAPTOP_ADDRESS, "192.168.77.2"), strict=True):
            ip("-n", name, "address", "add", f"{address}/24", "dev", "wifi")
            for link in ("lo", "wifi"):
                ip("-n", name, "link", "set", link, "up")
        yield [["ip", "netns", "exec", name] for name in names]
    finally:
        for name in names:
            subprocess.run(["ip", "netns", "delete", name], capture_output=True)


@contextmanager
def served(folder, *options, host=()):
    with subprocess.Popen([*host, *SERVE, *options], cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield json.loads(process.stdout.readline())
        finally:
            process.kill()


def fetch(host, *request):
    return subprocess.run([*host, sys.executable, "-c", FETCH, *request], capture_output=True, text=True).stdout


def test_a_phone_reaches_the_view_only_while_it_is_shared(hosts, tmp_path):
    laptop, phone = hosts
    new_campaign(tmp_path / "trek.campaign", "pf2e", start="12 January 4710")
    with served(tmp_path, host=laptop) as links:
        switch = links["gm_url"].replace("/?", "/api/sharing/set?")
        link = links["player_url"].replace("127.0.0.1", LAPTOP_ADDRESS)
        assert "refused" in fetch(phone, link)

        assert json.loads(fetch(laptop, switch, '{"shared": true}')) == {"player_url": link, "shared": True}
        assert "12 January 4710" in fetch(phone, link)
        assert "403" in fetch(phone, link.replace("/players", "/settings"))

        watching = [*phone, sys.executable, "-c", FETCH, link.replace("?", "/events?")]
        with subprocess.Popen(watching, stdout=subprocess.PIPE, text=True) as watcher:
            assert watcher.stdout.readline().startswith("data:")
            assert not json.loads(fetch(laptop, switch, '{"shared": false}'))["shared"]
            watcher.communicate(timeout=30)
        assert "refused" in fetch(phone, link)
        assert "12 January 4710" in fetch(laptop, links["player_url"])

    with served(tmp_path, "--share", host=laptop) as next_evening:
        assert next_evening["player_url"] == link
        assert "12 January 4710" in fetch(phone, link)


def test_the_players_key_lasts_until_it_is_replaced_and_the_gms_does_not(tmp_path):
    runs = []
    for options in ([], [], ["--new-link"]):
        with served(tmp_path, "--port", "0", *options) as links:
            runs.append({whose: urlsplit(link).query for whose, link in links.items()})
    assert runs[0]["player_url"] == runs[1]["player_url"] != runs[2]["player_url"]
    assert runs[0]["gm_url"] != runs[1]["gm_url"]
    assert list(tmp_path.iterdir()) == []


def test_each_folder_has_its_own_key_which_only_its_user_can_read(tmp_path, monkeypatch):
    monkeypatch.setenv("WEATHERWRIGHT_SECRETS", str(tmp_path / "secrets"))
    sites = [Site(tmp_path / name) for name in ("a", "b")]
    for site in sites:
        site.keep_players_link()
    assert sites[0].player_secret != sites[1].player_secret
    if os.name == "posix":
        assert {kept.stat().st_mode & 0o077 for kept in Path(os.environ["WEATHERWRIGHT_SECRETS"]).iterdir()} == {0}


def test_a_replaced_link_stops_working_even_in_an_open_page(campaign, site, open_page):
    old = site.player_url
    page = open_page(site.gm_url)
    page.get_by_role("link", name="Settings").click()
    with (
        httpx.Client(trust_env=False, timeout=30) as player,
        player.stream("GET", old.replace("?", "/events?")) as open_,
    ):
        lines = open_.iter_lines()
        assert next(lines).startswith("data:")
        page.get_by_role("button", name="Replace the link").click()
        expect(page.locator("#toast")).to_contain_text("new link")
        campaign.advance("1d")
        assert "13 January" not in "".join(lines)
        assert (player.get(old).status_code, player.get(site.player_url).status_code) == (401, 200)
    expect(page.get_by_role("link", name=site.player_url)).to_be_visible()


class OneNetwork:
    addresses = ()

    def share(self, on):
        self.addresses = ["192.0.2.7"] if on else []


def test_settings_switch_sharing_on_and_off(campaign, site, open_page):
    site.network = OneNetwork()
    page = open_page(site.gm_url)
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("button", name="Share to phones").click()
    expect(page.get_by_alt_text("A QR code of the players' link")).to_be_visible()
    expect(page.get_by_role("link", name="http://192.0.2.7")).to_be_visible()
    page.get_by_role("button", name="Stop sharing").click()
    expect(page.get_by_role("link", name="http://127.0.0.1")).to_be_visible()


def test_with_no_network_the_gm_is_told(campaign, gm, monkeypatch):
    monkeypatch.setattr("weatherwright.web.sharing.network_addresses", list)
    reply = gm.post("/api/sharing/set", json={"shared": True})
    assert (reply.status_code, "on no network" in reply.text) == (422, True)
    assert not gm.get("/api/sharing").json()["shared"]
