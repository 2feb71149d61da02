"""A GM's own files, each under its name, and how newly given ones join those that a campaign has."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from weatherwright.rules.source.spec import Layer
from weatherwright.words import spoken

# What the name of a file begins with, if all that it does is switch an optional rule.
SWITCH_PREFIX = "optional-"


class OwnFile(NamedTuple):
    """One file of rules. Its `name` has no suffix, and is empty for text that came without one."""

    name: str
    layer: Layer

    @property
    def label(self) -> str:
        """What the GM knows it as."""
        if self.name.startswith(SWITCH_PREFIX) and self.layer.keys() == {"optional"}:
            return f"{spoken(self.name.removeprefix(SWITCH_PREFIX))} (optional rule)"
        return spoken(self.name) or self.layer.get("name") or "unnamed"

    def is_edition_of(self, other: "OwnFile") -> bool:
        """Whether the two are one file, perhaps edited. Text with no name goes by the name in it, or its contents."""
        if self.name or other.name:
            return self.name.casefold() == other.name.casefold()
        return self.label == other.label if self.layer.get("name") else self.layer == other.layer


def own_files(id: str, layers: Sequence[Layer], names: Sequence[str] | None = None) -> list[OwnFile]:
    """Layers with their names. Without `names`, they are one chain: each file is named by the one that extends it."""
    if names is None or len(names) != len(layers):
        names = [*(PurePath(str(layer.get("extends", ""))).stem for layer in layers[1:]), id]
    return [OwnFile(name, layer) for name, layer in zip(names, layers, strict=False)]


def house_files(base: str | None, files: Sequence[OwnFile]) -> Sequence[OwnFile]:
    """The house rules among a GM's files. With no built-in `base`, the first file is the game itself."""
    return files if base else files[1:]


def stacked(had: Sequence[OwnFile], given: Sequence[OwnFile]) -> list[OwnFile]:
    """House rules with some more. A new edition keeps the old one's place, and a file stays under what extends it."""
    files = list(had)
    place = len(files)
    for new in reversed(given):
        old = next((at for at, file in enumerate(files) if new.is_edition_of(file)), None)
        if old is None:
            files.insert(place, new)
        else:
            files[old] = new
            place = old
    return files
