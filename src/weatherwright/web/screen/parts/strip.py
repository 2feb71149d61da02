"""The coming hours, as the cells of a strip."""

from typing import NamedTuple

from weatherwright.exporters.almanacs.icons import hour_icon
from weatherwright.service.views.glance.coming_hours import ComingHours, LevelChange
from weatherwright.text.weather.endings import levels_ending
from weatherwright.text.weather.figures import brief_wind, hour_cells, shown
from weatherwright.thresholds import NOTABLE_BREEZE_KPH
from weatherwright.units import System, clock_time


class StripCell(NamedTuple):
    """One hour. The wind is left out unless it is worth a glance, and `in_full` has all that is known."""

    time: str
    icon: str
    degrees: str
    wind: str
    is_dark: bool
    in_full: str


def strip_cells(coming: ComingHours, units: System) -> list[StripCell]:
    """A cell for each hour."""
    cells = []
    for stretch in coming.hours:
        hour = stretch.hour
        words = hour_cells(stretch, None, units)
        degrees = f"{round(shown(hour.temperature_c, 'c', units))}°".replace("-", "−")
        cells.append(
            StripCell(
                time=words.time,
                icon=hour_icon(stretch),
                degrees=degrees if words.temperature else "",
                wind=brief_wind(stretch, units) if hour.wind_kph >= NOTABLE_BREEZE_KPH else "",
                is_dark=not hour.daylight,
                in_full=", ".join(filter(None, [words.temperature, words.sky, words.wind])),
            )
        )
    return cells


def change_words(change: LevelChange) -> tuple[str, str]:
    """The time of a change, and what comes and what ends then."""
    return clock_time(change.second), ", ".join([*change.come, *levels_ending(change.gone)])
