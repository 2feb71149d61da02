from contextlib import contextmanager

import pytest

from weatherwright.rules.odds import chances, firings
from weatherwright.rules.odds.layout import layout_of


@contextmanager
def _plain_stepping():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chances, "layout_of", lambda pack: layout_of(pack)._replace(vector_track=None, grid_tracks=[]))
        patch.setattr(chances, "Transition", lambda *parts: None)
        patch.setattr(firings, "known_saves", lambda pack: {})
        yield


@pytest.fixture(scope="session")
def plain_stepping():
    """Within it, odds follow every state apart, one firing at a time."""
    return _plain_stepping
