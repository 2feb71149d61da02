"""Scales that run both ways from fair weather, as temperature does, and so are easy to get wrong."""

from collections.abc import Sequence
from itertools import pairwise

from weatherwright.errors import WeatherwrightError
from weatherwright.rules.compile.pack import Pack
from weatherwright.rules.proofreading.conditions import Conditions
from weatherwright.rules.source.mistakes import Mistakes
from weatherwright.rules.source.spec import Layer, Spec
from weatherwright.weather import Hour


def note_hidden_levels(pack: Pack, layers: Sequence[Layer], mistakes: Mistakes) -> None:
    """Notes each level that the sky can never give, because a later one fits whenever it does."""
    conditions = Conditions(pack)
    for name in _own_scales(pack, layers):
        levels = [level for level in pack.written["scales"][name]["levels"] if "when" in level]
        for low, high in pairwise(levels):
            if conditions.is_within(low["when"], high["when"]):
                mistakes.add(
                    f"scales.{name}",
                    f"Whenever {low['name']} fits, so does {high['name']}, and the last level that fits wins. "
                    f"Change their order, or give {high['name']} both its limits, as in 0F <= temperature < 32F.",
                )


def give_defaults(pack: Pack, layers: Sequence[Layer], mistakes: Mistakes) -> bool:
    """Gives a scale that names no `default` the level of a fair day, and says whether any layer was changed.

    Otherwise its first level would hold indoors, and that may be the coldest.
    """
    changed = False
    for name, written in _own_scales(pack, layers).items():
        first, *others = written["levels"]
        if "default" in pack.written["scales"][name] or "when" not in first or not _misses_fair_day(first, pack):
            continue
        fitting = [level["name"] for level in others if "when" in level and not _misses_fair_day(level, pack)]
        if fitting:
            written["default"] = fitting[-1]
            changed = True
        else:
            meant = next((level["name"] for level in others if "when" not in level), first["name"])
            mistakes.add(
                f"scales.{name}",
                f"No level fits a fair day, so that would be {first['name']}, the first. "
                f'Say which level holds when none fits, as in default = "{meant}".',
            )
    return changed


def _own_scales(pack: Pack, layers: Sequence[Layer]) -> dict[str, Spec]:
    """The scales whose levels are just as one file has them. A house rule may hide a game's level on purpose."""
    return {
        name: written
        for layer in layers
        for name, written in layer.get("scales", {}).items()
        if "levels" in written and _conditions(written) == _conditions(pack.written["scales"].get(name, {}))
    }


def _conditions(scale: Spec) -> list[tuple[str, str | None]]:
    return [(level["name"], level.get("when")) for level in scale.get("levels", [])]


def _misses_fair_day(level: Spec, pack: Pack) -> bool:
    condition = pack.compile_outside(level["when"])
    try:
        return not condition.reads.isdisjoint(pack.sky_fields) and not condition.run(pack.env({}, Hour()))
    except WeatherwrightError:  # it reads a fact that has no default
        return False
