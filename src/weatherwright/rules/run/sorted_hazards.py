"""A pack's hazards sorted by kind, once, so that passing time looks only at those that can matter."""

from functools import lru_cache

from weatherwright.expressions import THROW
from weatherwright.rules.compile.pack import Pack
from weatherwright.rules.parts.hazards import Hazard


class SortedHazards:
    """A pack's hazards, and those of each kind, whole or by index. `gains` are the marks that any of them reads."""

    def __init__(self, pack: Pack) -> None:
        self.all = list(pack.hazards.values())
        self.timed = [hazard for hazard in self.all if hazard.every or hazard.once]
        self.timed_on_the_move = [hazard for hazard in self.timed if hazard.once not in ("stop", "rest")]
        self.each_round = [hazard for hazard in self.all if hazard.each_round]
        self.onsets = [hazard for hazard in self.timed if hazard.once == "onset" and not hazard.after]
        self.once_a_rest = [hazard.index for hazard in self.timed if hazard.once == "rest"]
        self.once_a_stop = [hazard.index for hazard in self.timed if hazard.once == "stop"]
        self.daily = [hazard.index for hazard in self.timed if hazard.once == "day"]
        self.spaced = [hazard.index for hazard in self.all if hazard.wait_between_s or hazard.once_a_march]
        self.restarting = [hazard.index for hazard in self.all if hazard.restarts]
        self.gains = {name for hazard in self.all for name in hazard.reads if name.startswith("this_")}
        # What decides which clocks run, and how fast: how often these hazards have fired, and these tracks.
        self.counting = [hazard.index for hazard in self.timed if "times" in _timing_reads(hazard)]
        timing_reads = frozenset[str]().union(*map(_timing_reads, self.timed))
        self.timing_tracks = [track.index for name, track in pack.tracks.items() if name in timing_reads]
        # If the dice are supposed to do no harm, it makes no difference just when these fire, nor how often.
        repeating = [hazard for hazard in self.timed if not hazard.once and hazard.index not in self.counting]
        self.left_to_dice = frozenset(hazard.index for hazard in repeating if THROW in hazard.reads)


def _timing_reads(hazard: Hazard) -> frozenset[str]:
    reads = frozenset[str]().union(*(term.reads for term in (hazard.when, hazard.every, hazard.after) if term))
    return reads | {"times"} if hazard.once == "onset" else reads


sorted_hazards = lru_cache(maxsize=8)(SortedHazards)
