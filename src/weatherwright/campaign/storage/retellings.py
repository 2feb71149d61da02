"""What a campaign keeps for its descriptions: the GM's own wording, an entry a day, and the lands that places had."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from zlib import crc32

from msgspec import Struct

from weatherwright.campaign.storage.snapshot import Entries
from weatherwright.data import from_json, to_json
from weatherwright.timeline.narration import Landscape, Retelling
from weatherwright.timeline.stretches import Stretch
from weatherwright.units import DAY, HOUR


class StoredRetelling(Struct, frozen=True):
    """A retelling of one day at a place, or of one `hour` of it. `weather` and `levels` digest what it describes."""

    place: str
    hour: int | None
    weather: int
    retelling: Retelling
    levels: dict[str, int] = {}

    def describes(self, stretches: Sequence[Stretch]) -> bool:
        """Whether this is the weather that it was made for. A level that the rules have gained or lost is no change."""
        if self.weather != weather_digest(stretches):
            return False
        return all(self.levels.get(name, digest) == digest for name, digest in level_digests(stretches).items())


class FormerLand(Struct, frozen=True):
    """The land that a place had up to the second `until`."""

    until: int
    land: Landscape


def weather_digest(stretches: Sequence[Stretch]) -> int:
    """A number that changes if the weather does, but not if it is only cut into other stretches, or played."""
    states = []
    for stretch in stretches:
        # The snow that lies is left out, since that follows from the weather of other days.
        hour = stretch.hour._replace(snow_depth_cm=0, ice_mm=0)
        figures = [value if isinstance(value, str) else round(value * 100) for value in hour]
        states.append((stretch.start // HOUR, figures, _is_decreed(stretch), [one.name for one in stretch.phenomena]))
    return _digest(states)


def level_digests(stretches: Sequence[Stretch]) -> dict[str, int]:
    """Such a number for each of the game's levels, over the hours in which they need not follow from the sky."""
    courses: dict[str, list[object]] = {}
    for stretch in filter(_is_decreed, stretches):
        for name, level in stretch.levels.items():
            courses.setdefault(name, []).append((stretch.start // HOUR, level))
    return {name: _digest(course) for name, course in courses.items()}


def _is_decreed(stretch: Stretch) -> bool:
    return stretch.pinned or bool(stretch.unknown)


def _digest(states: Iterable[object]) -> int:
    return crc32(" ".join(dict.fromkeys(map(repr, states))).encode())


def hour_told(stretches: Sequence[Stretch], of_day: bool) -> int | None:
    """The hour of the day under which a moment's retelling is filed, or None for a whole day's."""
    return None if of_day else stretches[0].start % DAY // HOUR


class Retellings:
    """The entries as they stand, with whatever the present action has changed."""

    def __init__(self, store: Entries) -> None:
        self._store = store
        self._changed: dict[str, str | None] = {}

    @cached_property
    def _has_stored(self) -> bool:
        return self._store.first_key("retold/", "retold0") is not None

    def _get(self, key: str) -> str | None:
        stored: str | None = self._changed[key] if key in self._changed else self._store.get(key)
        return stored

    def on(self, day: int) -> list[StoredRetelling]:
        """The retellings of a day and of its hours, at every place."""
        stored = self._get(f"retold/{day}") if self._changed or self._has_stored else None
        return from_json(stored, list[StoredRetelling]) if stored else []

    def keep(self, day: int, retellings: list[StoredRetelling]) -> None:
        """Replaces those of a day."""
        self._changed[f"retold/{day}"] = to_json(retellings) if retellings else None

    def matching(self, stretches: Sequence[Stretch], of_day: bool) -> StoredRetelling | None:
        """The one that describes just this weather."""
        hour = hour_told(stretches, of_day)
        timely = [one for one in self.on(stretches[0].start // DAY) if one.hour == hour]
        return next((one for one in timely if one.describes(stretches)), None)

    def former_lands(self, place: int) -> list[FormerLand]:
        """The lands that a place has had, oldest first."""
        stored = self._get(f"lands/{place}")
        return from_json(stored, list[FormerLand]) if stored else []

    def keep_land(self, place: int, land: Landscape, until: int) -> None:
        """Notes a place's land before a change, so that the days which are past keep their words."""
        former = self.former_lands(place)
        if former and former[-1].until >= until:
            return
        if former and former[-1].land == land:
            former.pop()
        self._changed[f"lands/{place}"] = to_json([*former, FormerLand(until, land)])

    def entries(self) -> dict[str, str | None]:
        """The entries that have changed."""
        return self._changed
