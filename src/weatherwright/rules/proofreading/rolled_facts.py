"""Facts that the daily tables set, but that were not said to be about the weather."""

from collections.abc import Sequence

from weatherwright.rules.compile.pack import Pack
from weatherwright.rules.source.spec import Layer

_SAYS_WHOSE = {"about", "usual", "party"}


def mark_as_weather(pack: Pack, layers: Sequence[Layer]) -> bool:
    """Makes each such fact a weather fact, and says whether any layer was changed.

    Otherwise it would be a character's, and what was rolled would be lost. One that only passes a figure from one
    table to the next is left alone.
    """
    tables = [pack.tables[name] for name in pack.reading.weather_tables]
    rolled = {name for table in tables for row in table.rows for name in (*row.sets, *row.afterwards)}
    passed_on = {name for table in tables for name in table.reads} - {fact.name for fact in pack.character_facts}
    unmarked = [
        spec
        for layer in layers
        for name, spec in layer.get("facts", {}).items()
        if name in rolled - passed_on
        and pack.facts[name].about == "character"
        and not pack.written["facts"][name].keys() & _SAYS_WHOSE
    ]
    for spec in unmarked:
        spec["about"] = "weather"
    return bool(unmarked)
