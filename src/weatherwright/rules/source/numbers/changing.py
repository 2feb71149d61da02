"""Puts changed numbers into a pack as it is written."""

from collections.abc import Collection, Iterable, Sequence
from copy import deepcopy

from weatherwright.rules.source.numbers.figures import EntryPath, Figure
from weatherwright.rules.source.numbers.finding import PackFigures, value_at
from weatherwright.rules.source.numbers.looks import move_looks
from weatherwright.rules.source.numbers.rewording import Rewording
from weatherwright.rules.source.spec import Layer, NumberChange, copy_of


def figures_changed_by(change: NumberChange, found: PackFigures) -> list[Figure]:
    """What a change changes in a pack: nothing, if that part has since been rewritten."""
    figures = found.under(change.key)
    return figures if figures and figures[0].shape == change.shape else []


def with_changes(book: Layer, changes: Sequence[NumberChange]) -> Layer:
    """A pack with some numbers changed, and its sentences and the looks of its levels made to agree."""
    before = PackFigures(book)
    new_text = {figure: change.now for change in changes for figure in figures_changed_by(change, before)}
    pack = copy_of(book)
    entries = {figure.entry for figure in new_text}
    for section, name in entries:
        pack[section][name] = deepcopy(book[section][name])
    # From the right, so that those still to be changed keep their places.
    for figure in sorted(new_text, key=lambda figure: figure.span, reverse=True):
        _write(pack, figure, new_text[figure])
    after = PackFigures(pack)
    changed = changed_figures(before, after, entries)
    for section, name in entries:
        if isinstance(pack[section][name], dict):
            pack[section][name]["house"] = True
            move_looks(pack[section][name], before.of((section, name)), changed, before.names)
    return _reworded(pack, before.entries(), Rewording(before, after, changed, adds_notes=True))


def _write(pack: Layer, figure: Figure, text: str) -> None:
    old = str(value_at(pack, figure.path))
    start, end = figure.span
    if figure.is_in_prose and figure.kind == "dice":
        text = figure._replace(text=text).stated()
    new = old[:start] + text + old[end:]
    value: str | float = new
    # A roll must be text, even once its dice have become a plain number.
    if figure.kind != "dice" and new.removeprefix("-").replace(".", "", 1).isdecimal():
        value = float(new) if "." in new else int(new)
    value_at(pack, figure.path[:-1])[figure.path[-1]] = value


def changed_figures(before: PackFigures, after: PackFigures, entries: Iterable[EntryPath]) -> dict[str, Figure]:
    """The figures of some entries that are in the same place in both packs, and differ: each as it is `after`."""
    changed = {}
    for entry in entries:
        now = {figure.place: figure for figure in after.of(entry)}
        for old in before.of(entry):
            new = now.get(old.place)
            if new and new.shape == old.shape and not new.equals(old):
                changed[old.key] = new
    return changed


def reworded_for_file(before: Layer, after: Layer, patched: Sequence[EntryPath], but: Collection[EntryPath]) -> Layer:
    """The pack `after` a file has patched some entries, with all sentences made to agree, `but` those that it gave."""
    old = PackFigures(before)
    new = PackFigures(after)
    changed = changed_figures(old, new, patched)
    entries = [entry for entry in old.entries() if changed and entry not in but]
    # A file's changes are noted as it is laid, whether they are numbers or not.
    return _reworded(after, entries, Rewording(old, new, changed, adds_notes=False))


def _reworded(pack: Layer, entries: Sequence[EntryPath], rewording: Rewording) -> Layer:
    pack = copy_of(pack)
    for section, name in entries:
        # A phenomenon's words are read out to the players, and are no statement of its rule.
        if isinstance(pack[section].get(name), dict) and section != "phenomena":
            pack[section][name] = rewording.entry((section, name))
    of_prediction = [entry for entry in entries if entry[0] == "prediction"]
    pack["prediction"] = rewording.summary(pack["prediction"], of_prediction)
    for name, spec in pack.get("optional", {}).items():
        if spec.get("on"):
            pack["optional"][name] = rewording.optional_rule(spec)
    return pack
