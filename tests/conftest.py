import random

import pytest
from hypothesis import settings

from tests import map_maker

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_settings_from_the_environment(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("WEATHERWRIGHT_SECRETS", str(tmp_path_factory.getbasetemp() / "secrets"))
    monkeypatch.delenv("WEATHERWRIGHT_CAMPAIGN", raising=False)
    monkeypatch.delenv("WEATHERWRIGHT_UNITS", raising=False)


@pytest.fixture(autouse=True)
def the_same_luck_each_run(request):
    """A test that gives no seed is dealt the same one whenever it runs."""
    random.seed(request.node.nodeid)


@pytest.fixture
def small_map(tmp_path):
    """The path of a `.map` file of two islands, which `map_maker` describes."""
    path = tmp_path / "isles.map"
    path.write_bytes(map_maker.save())
    return path
