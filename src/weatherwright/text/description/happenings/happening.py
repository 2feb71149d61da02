"""One thing that the weather does, and the order in which several are told."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from weatherwright.text.description.voice import Voice
from weatherwright.timeline import Stretch
from weatherwright.units import DAY, HOUR

# A happening of the first weight is told before lesser ones that it meets, and one of the second before any lesser one.
GRAVE = 5
_OVERWHELMING = 8
# It is lesser if it weighs at least this much less.
_LESSER_BY = 3
# Until this hour, the party is taken to be asleep.
_WAKING_H = 5
_WINDY = ("wind.", "cyclone.", "murk.blizzard", "murk.blowing-snow", "murk.dust-storm", "murk.sandstorm")


class Happening(NamedTuple):
    """Something that holds during some stretches, and is at its height in `peak`.

    `weight` is how much it matters, from 1 for drizzle to 10 for a hurricane. `heading` names its phrases.
    """

    stretches: Sequence[Stretch]
    peak: Stretch
    weight: float
    heading: str
    slots: Mapping[str, str] = {}

    @property
    def start(self) -> int:
        """Its first second."""
        return self.stretches[0].start

    @property
    def end(self) -> int:
        """The second after its last."""
        return self.stretches[-1].end

    @property
    def tells_wind(self) -> bool:
        """Whether its sentence leaves no need to speak of the wind."""
        return self.heading.startswith(_WINDY)

    @property
    def is_slight(self) -> bool:
        """Whether it is drizzle, a few flakes or a faint aurora."""
        return self.weight < 2

    @property
    def is_over_before_waking(self) -> bool:
        """Whether it ends in the small hours."""
        return (self.end - 1) % DAY < _WAKING_H * HOUR

    def words(self, voice: Voice, how: str) -> str:
        """Its sentence. `how` says when it happens, or where, or on what wind."""
        return voice.say(self.heading, how=how, **self.slots)


def in_telling_order(happenings: Sequence[Happening]) -> list[tuple[Happening, bool]]:
    """Happenings as they begin, each with whether it is in its turn. A small thing waits until a grave one is told."""
    ordered = sorted(happenings, key=lambda one: (one.start, -one.weight))
    if len(ordered) < 2:
        return [(one, True) for one in ordered]
    gravest = max(ordered, key=attrgetter("weight"))
    waiting = [one for one in ordered if _gives_way(one, gravest)]
    return [(one, True) for one in ordered if one not in waiting] + [(one, False) for one in waiting]


def _gives_way(happening: Happening, gravest: Happening) -> bool:
    if gravest.weight < GRAVE or happening.weight > gravest.weight - _LESSER_BY or happening.start >= gravest.start:
        return False
    return gravest.weight >= _OVERWHELMING or happening.end > gravest.start or happening.weight <= 1
