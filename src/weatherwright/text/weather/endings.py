"""Saying that some of a game's levels are over."""

from weatherwright.words import listed

# A level such as "very hot" says how the weather is, and one such as "heavy rain" what it brings.
_ADJECTIVES = frozenset(
    ["brisk", "chill", "cool", "crisp", "freezing", "hellish", "hot", "overcast", "sunny", "vile", "warm"]
)


def levels_ending(levels: list[str]) -> list[str]:
    """Phrases such as "no longer very hot" and "no more fog and strong wind", for levels that are in words."""
    states = [level for level in levels if _is_a_state(level)]
    things = [level for level in levels if level not in states]
    return [f"{lead} {listed(gone)}" for lead, gone in (("no longer", states), ("no more", things)) if gone]


def _is_a_state(level: str) -> bool:
    name = level.partition(",")[0]
    return name == "cold" or name.rpartition(" ")[2] in _ADJECTIVES
