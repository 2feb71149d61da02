"""Proofreads the files of a pack that has just been read."""

from collections.abc import Sequence

from weatherwright.rules.compile.pack import Pack
from weatherwright.rules.proofreading.misreadings import note_misreadings
from weatherwright.rules.proofreading.rolled_facts import mark_as_weather
from weatherwright.rules.proofreading.scales import give_defaults, note_hidden_levels
from weatherwright.rules.source.mistakes import Mistakes
from weatherwright.rules.source.spec import Layer


def proofread(pack: Pack, layers: Sequence[Layer], mistakes: Mistakes) -> bool:
    """Refuses a pack that would be misread. Writes into its layers what goes without saying, and says if it did."""
    note_misreadings(pack, layers, mistakes)
    note_hidden_levels(pack, layers, mistakes)
    changes = [give_defaults(pack, layers, mistakes), mark_as_weather(pack, layers)]
    mistakes.report()
    return any(changes)
