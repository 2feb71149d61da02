"""How odds keep a pack's tracks: which of them as vectors or grids of chances, and which in the state."""

from functools import lru_cache
from typing import NamedTuple

from weatherwright.rules.compile.pack import Pack
from weatherwright.rules.parts.tracks import Track
from weatherwright.rules.run.situation import Situation


class Layout(NamedTuple):
    """All that odds need to know of a pack, whatever the question. It has a vector or a grid, or else neither."""

    vector_track: Track | None
    grid_tracks: list[Track]
    may_batch: bool  # no hazard asks, partway through a stop or a rest, what has been gained in it
    changing_reads: list[list[str]]  # for each hazard, the tracks, gains and `times` that its firing reads


@lru_cache(maxsize=8)
def layout_of(pack: Pack) -> Layout:
    """The layout that suits a pack: a grid if its hazards mostly change tracks that overflow, and else a vector."""
    hazards = pack.hazards.values()
    partway = [hazard for hazard in hazards if not hazard.completes]
    may_batch = not any(name.startswith("this_") for hazard in partway for name in hazard.reads)
    changing_reads = [[name for name in hazard.reads_if_applies if _changes(pack, name)] for hazard in hazards]

    changed = [change.name for hazard in hazards for change in hazard.changes]
    best = max(_fit_for_a_vector(pack), key=lambda track: changed.count(track.name), default=None)
    overflowing = _overflowing(pack)
    if not overflowing or (best and changed.count(best.name) >= sum(name in overflowing for name in changed)):
        return Layout(best, [], may_batch, changing_reads)
    grid_tracks = [track for name, track in pack.tracks.items() if name in overflowing or track is best]
    return Layout(None, grid_tracks, may_batch, changing_reads)


def have_same_limits(one: Situation, other: Situation) -> bool:
    """Whether the tracks' limits are sure to be the same in two situations."""
    names = _facts_behind_limits(one.pack)
    return names is not None and all(one.given.get(name) == other.given.get(name) for name in names)


@lru_cache(maxsize=8)
def _facts_behind_limits(pack: Pack) -> frozenset[str] | None:
    """All that the tracks' limits read. None if that is more than the character."""
    reads = frozenset[str]().union(*(term.reads for track in pack.tracks.values() for term in track.limits if term))
    return reads if reads & _not_of_the_character(pack) <= pack.tracks.keys() else None


def _not_of_the_character(pack: Pack) -> set[str]:
    return {name for name, fact in pack.inputs.items() if fact.about != "character"}


def reads_history(name: str) -> bool:
    """Whether a name is of what has happened before: how often a hazard has fired, or what has been gained."""
    return name == "times" or name.startswith(("this_stop.", "this_rest."))


def _changes(pack: Pack, name: str) -> bool:
    return name in pack.tracks or reads_history(name)


def _overflowing(pack: Pack) -> set[str]:
    """The tracks that overflow, and those that take what they cannot hold."""
    return {name for track in pack.tracks.values() if track.overflow for name in (track.name, track.overflow)}


def _fit_for_a_vector(pack: Pack) -> list[Track]:
    """The tracks on whose value nothing depends."""
    unfit = set(pack.harm_reads)
    # What overflows depends on how full the track is.
    unfit.update(_overflowing(pack))
    # Whether setting a track to anything but 0 is a gain would depend on its value.
    for hazard in pack.hazards.values():
        for name, how, amount in hazard.changes:
            if how == "set" and (amount.reads or amount.run({})):
                unfit.add(name)
    # The vector is parted at the track's limits only when it changes, so they must hold still.
    moving = _not_of_the_character(pack)
    for name, track in pack.tracks.items():
        if track.yes_no or track.lasts or any(term and term.reads & moving for term in track.limits):
            unfit.add(name)
    return [track for name, track in pack.tracks.items() if name not in unfit]
