import pytest

from weatherwright.text.weather.endings import levels_ending


@pytest.mark.parametrize(
    ("levels", "phrases"),
    [
        ([], []),
        (["very hot"], ["no longer very hot"]),
        (["cold, tier 1"], ["no longer cold, tier 1"]),
        (["severe cold", "fog"], ["no more severe cold and fog"]),
        (["high wind", "freezing"], ["no longer freezing", "no more high wind"]),
    ],
)
def test_a_level_that_ends_reads_as_english(levels, phrases):
    assert levels_ending(levels) == phrases
