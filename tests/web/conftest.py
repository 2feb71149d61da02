"""A campaign, a real server on loopback, and a real browser.

With WEATHERWRIGHT_EDITION=portable, the tests that open a page run on the portable edition instead, and no others run.
"""

import os
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.browsers import PATIENCE_MS, built_edition, chromium, watch_for_faults
from tests.web.portable_tabs import PortableTabs
from weatherwright.portable.edition import CAMPAIGNS, SECRETS
from weatherwright.portable.runtime import ROOT
from weatherwright.service.campaigns.files import new_campaign
from weatherwright.service.kept_secrets import KeptSecret
from weatherwright.web import Site
from weatherwright.web.server import serving

PORTABLE = os.environ.get("WEATHERWRIGHT_EDITION") == "portable"
_NO_KEY = "The GM has no key, cookie or pass there."
# The files, tests and fixtures that have no meaning in the portable edition, and why.
INSTALLED_ONLY = {
    "test_what_another_local_server_is_sent_lets_it_into_nothing": _NO_KEY,
    "test_an_address_read_off_the_screen_lets_nobody_in": _NO_KEY,
    "test_typing_reloading_back_and_a_second_tab_all_work": _NO_KEY,
    "test_the_players_link_stays_theirs_when_the_gm_follows_it": _NO_KEY,
    "test_a_page_left_from_an_earlier_run_says_what_to_do": _NO_KEY,
    "test_a_choice_made_before_the_scripts_have_come_is_planned_for": "Its scripts come with the page.",
    "test_gate.py": "No other site can reach it.",
    "test_sharing.py": "It has no network.",
    "discord": "It can reach no stand-in for Discord. tests/portable posts from a copy that can.",
    "test_blank_plans_are_compared_as_the_routine": _NO_KEY,
    "test_news.py": "It patches the sky's version, which the browser's Python would not see.",
    "test_a_narrow_window_keeps_the_same_jobs_near": "Its strip for copies takes some of the window's height.",
}

expect.set_options(timeout=PATIENCE_MS)


def pytest_collection_modifyitems(items):
    if not PORTABLE:
        return
    items[:] = [
        item for item in items if Path(__file__).parent in item.path.parents and "open_page" in item.fixturenames
    ]
    for item in items:
        for name in INSTALLED_ONLY.keys() & {item.path.name, item.originalname, *item.fixturenames}:
            item.add_marker(pytest.mark.skip(INSTALLED_ONLY[name]))


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with serving(Site(tmp_path_factory.mktemp("unserved"))) as running:
        yield running


@pytest.fixture(scope="package")
def network(server):
    return server.network


@pytest.fixture
def site(server, network, tmp_path):
    """The running server, on an empty folder and with new keys. It serves a campaign once one is opened."""
    folder = tmp_path / "served" / CAMPAIGNS if PORTABLE else tmp_path / "served"
    folder.mkdir(parents=True)
    vars(server).update(vars(Site(folder, port=server.port, network=network)))
    return server


@pytest.fixture
def start_campaign(site):
    """Makes a campaign with `new_campaign`'s options, and serves it."""

    def start(file="trek", **options):
        usual = {"rules": "pf2e", "climate": "subarctic", "seed": 7, "start": "12 January 4710 08:00"}
        new_campaign(site.file(file), **usual | options)
        return site.open(file)

    return start


@pytest.fixture
def campaign(start_campaign):
    campaign = start_campaign()
    campaign.add_character("Scout", max_hp=22)
    return campaign


@pytest.fixture
def base_url(site):
    return f"http://127.0.0.1:{site.port}"


@pytest.fixture
def stranger(base_url):
    """An HTTP client with no key."""
    with httpx.Client(base_url=base_url, trust_env=False, timeout=30) as client:
        yield client


@pytest.fixture
def gm(site, base_url):
    """An HTTP client with the GM's key."""
    headers = {"Authorization": f"Bearer {site.gm_secret}"}
    with httpx.Client(base_url=base_url, headers=headers, trust_env=False, timeout=30) as client:
        yield client


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def faults():
    """Scripts' errors and breaches of the content policy, in the test that is running."""
    return []


@pytest.fixture(scope="package")
def portable_tabs(browser, faults):
    return PortableTabs(browser, built_edition(), lambda page: watch_for_faults(page, faults))


@pytest.fixture
def open_portable_page(portable_tabs, site, monkeypatch):
    monkeypatch.setenv("WEATHERWRIGHT_SECRETS", str(site.folder.parent / SECRETS))
    KeptSecret("players-key", ROOT / CAMPAIGNS).write(site.player_secret)
    portable_tabs.serve(site)
    yield portable_tabs.open
    portable_tabs.release()


@pytest.fixture
def open_installed_page(browser, faults):
    contexts = []

    def visit(url, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        watch_for_faults(page, faults)
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()


@pytest.fixture
def open_page(request, site, faults):
    """Opens an address as a new visitor. A script's error or a breach of the content policy fails the test."""
    faults.clear()
    visit = request.getfixturevalue("open_portable_page" if PORTABLE else "open_installed_page")
    yield lambda url, **options: visit(url, **{"reduced_motion": "reduce"} | options)
    assert faults == []
