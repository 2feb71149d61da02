"""The list of games, a pack's reference and the outcome of testing one, laid out for the terminal."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

import click

from weatherwright.cli.output import print_lines, say
from weatherwright.cli.terminal import Rows, page_width, plain, wrap, wrapped_table
from weatherwright.service.packs import (
    CheckEntry,
    CountEntry,
    DerivedEntry,
    FactEntry,
    HazardEntry,
    MeansEntry,
    PackReference,
    PackSummary,
    PackTrials,
    ReferenceEntry,
    ResultLine,
    Rules,
    ScaleEntry,
    SlowingEntry,
    TableEntry,
    TrackEntry,
    ValueEntry,
)
from weatherwright.words import counted

if TYPE_CHECKING:
    from weatherwright.service.campaigns.house_rules import RuleNumber

T = TypeVar("T")

_NARROWEST = 50
_ABOUT = {"weather": "Weather", "character": "Character", "action": "Action", "place": "Place", "time": "Time"}


def _paragraph(text: str, indent: int = 0, lead: str = "", *, bold: bool = False, dim: bool = False) -> None:
    """Prints wrapped text, with an unstyled `lead` before its first line."""
    margin = " " * indent + lead
    for line in wrap(plain(text), page_width(_NARROWEST) - len(margin)):
        click.echo(margin + click.style(line, bold=bold or None, dim=dim or None))
        margin = " " * len(margin)


def _grid(rows: Rows, indent: int = 2, header: bool = False) -> None:
    print_lines(wrapped_table(rows, page_width(_NARROWEST), indent=indent, header=header))


def _section(title: str) -> None:
    say()
    say(f"{title} ".ljust(page_width(_NARROWEST), "─"), bold=True, fg="cyan")


def _marked(entry: ReferenceEntry) -> str:
    """What an entry says, and whose it is."""
    words = [entry.says]
    if entry.house and "House rule:" not in entry.says:
        words.append("[house rule]")
    if entry.ours:
        words.append("[ours]" if entry.ours is True else f"[ours: {entry.ours}]")
    return " ".join(words).strip()


def _heading(entry: ReferenceEntry, aside: str = "") -> None:
    say()
    name = plain(entry.name)
    lines = wrap(plain(aside), max(page_width(_NARROWEST) - len(name) - 2, 20)) or [""]
    for number, line in enumerate(lines):
        lead = " " * len(name) if number else click.style(name, bold=True)
        click.echo(f"{lead}  {click.style(line, dim=True)}" if line else lead)
    _paragraph(_marked(entry), 2)


def print_list(packs: list[PackSummary]) -> None:
    """Prints a line for each pack."""
    rows = [[pack.id, pack.name, ", ".join(pack.checks)] for pack in packs]
    _grid([["Pack", "Game", "Checks"], *rows], indent=0, header=True)
    say("\nRead one with: weatherwright rules show PACK", dim=True)


def print_numbers(numbers: Sequence["RuleNumber"], if_none: str) -> None:
    """Prints each number with its key, and the words around it beneath."""
    for number in numbers:
        book = f" (the book has {plain(number.book)})" if number.book else ""
        click.echo(f"{plain(number.key)} = {click.style(plain(number.value), bold=True)}{book}")
        _paragraph(f"{number.rule}: {number.part}", 2, dim=True)
    say("\nChange one with: weatherwright rules change KEY NUMBER" if numbers else if_none, dim=bool(numbers))


def print_trials(rules: Rules, outcome: PackTrials) -> None:
    """Prints each example, any other trial that failed, and the totals."""
    examples = len(rules.pack.examples)
    for number, trial in enumerate(outcome.trials):
        if trial.faults:
            say(f"✗ {trial.place}: {trial.asks}", fg="red")
        elif number < examples:
            say(f"✓ {trial.place}: {trial.asks}")
        for fault in trial.faults:
            say(f"    {fault}")
    verdict = f"{outcome.failed} wrong" if outcome.failed else "all right"
    looks = sum(map(len, rules.levels.level_looks.values()))
    tried = f"{counted(examples, 'example')} and {counted(looks, 'look')} of the sky"
    say(f"{rules.name}: {verdict}, of {tried}.", bold=True)


def print_reference(page: PackReference) -> None:
    """Prints a pack's whole reference, leaving out the sections that it has nothing for."""
    _paragraph(f"{page.name} ({page.id})", bold=True)
    if page.source:
        _paragraph(f"Source: {page.source}")
    if page.licence:
        _paragraph(f"Licence: {page.licence}")
    _paragraph("[ours] marks a choice of the pack's author, where the game is silent.", dim=True)
    _paragraph(page.procedure)
    _one_by_one("Scales", page.scales, _scale)
    _facts(page.facts)
    _glossary("Activities", [[entry.name, _marked(entry)] for entry in page.activities])
    _glossary("Shelters", [[entry.name, _marked(entry)] for entry in page.shelters])
    _one_by_one("Checks", page.checks, _check)
    _one_by_one("Hazards", [hazard for hazard in page.hazards if not hazard.recovery], _hazard)
    _one_by_one("Recovery", [hazard for hazard in page.hazards if hazard.recovery], _hazard)
    _glossary("Tracks", [*map(_track, page.tracks), *map(_count, page.counts)])
    _glossary("Means of travel", [_means(entry) for entry in page.means])
    _glossary("What slows travel (of each kind, only the worst)", [_slowing(entry) for entry in page.slowings])
    _one_by_one("Tables", page.tables, _table)
    _one_by_one("Phenomena", page.phenomena, _heading)
    _one_by_one("Spells", page.spells, _heading)
    _glossary("Predicting the weather", [[page.prediction.label, _marked(page.prediction)]] if page.prediction else [])
    _glossary("Terms used above", [_derived(entry) for entry in page.derived])


def _one_by_one(title: str, entries: Sequence[T], show: Callable[[T], None]) -> None:
    """A section in which each entry has a heading of its own."""
    if entries:
        _section(title)
    for entry in entries:
        show(entry)


def _glossary(title: str, rows: list[list[str]]) -> None:
    """A section of names, each beside its meaning."""
    if rows:
        _section(title)
        say()
        _grid(rows)


def _scale(scale: ScaleEntry) -> None:
    _heading(scale)
    rows = [["level", *scale.columns, "from the sky"]]
    for level in scale.levels:
        name = f"{level.name} (default)" if level.default else level.name
        rows.append([name, *level.cells, level.from_sky])
    _grid(rows, header=True)


def _facts(facts: list[FactEntry]) -> None:
    if facts:
        _section("Facts")
    for about, title in _ABOUT.items():
        if rows := [[fact.name, _fact(fact)] for fact in facts if fact.about == about]:
            say(f"\n{title}", bold=True)
            _grid(rows)


def _fact(fact: FactEntry) -> str:
    default = "" if fact.default in ("", "no") else f" (default {fact.default})"
    from_sky = f" From the sky: {fact.from_sky}." if fact.from_sky else ""
    return f"{fact.takes}{default}.{from_sky} {_marked(fact)}"


def _check(check: CheckEntry) -> None:
    _heading(check, f"with {', '.join(check.asks)}" if check.asks else "")
    values = [value for value in check.values if value.name != "outcome" or value.start != "roll"]
    if values:
        _paragraph(f"Starts from: {', '.join(map(_start, values))}", 2, dim=True)
    for value in values:
        if says := _marked(value):
            _paragraph(f"{value.name}: {says}", 2, dim=True)
    for rule in check.rules:
        _paragraph(_marked(rule), 2, "• ")
        _paragraph(rule.effect, 4, "→ ", dim=True)


def _start(value: ValueEntry) -> str:
    return value.name if value.start in ("", value.name) else f"{value.name} {value.start}"


def _hazard(hazard: HazardEntry) -> None:
    _heading(hazard, hazard.trigger)
    rows = [["if", hazard.when], ["roll", hazard.roll], ["does", hazard.effect]]
    rows += [["on", f"{row.on} → {_result(row)}"] for row in hazard.rows]
    for word, text in rows:
        _paragraph(text, 4, word.ljust(6), dim=True)


def _result(row: ResultLine) -> str:
    return ": ".join(filter(None, [row.says, row.effect])) or "nothing"


def _track(track: TrackEntry) -> list[str]:
    return [track.name, f"{track.takes}. {_marked(track)}"]


def _count(count: CountEntry) -> list[str]:
    condition = f", while {count.when}" if count.when else ""
    return [count.name, f"for the party, {count.rate}{condition}. {_marked(count)}"]


def _means(means: MeansEntry) -> list[str]:
    speed = f"Speed: {means.speed}. " if means.speed else ""
    return [means.name, speed + _marked(means)]


def _slowing(slowing: SlowingEntry) -> list[str]:
    condition = f", if {slowing.when}" if slowing.when else ""
    rule = "" if slowing.says else f"Speed × {slowing.share}{condition}. "
    return [slowing.name, f"({slowing.group}) {rule}{_marked(slowing)}"]


def _table(table: TableEntry) -> None:
    _heading(table, table.roll)
    _grid([[row.on, _result(row)] for row in table.rows], indent=4)


def _derived(entry: DerivedEntry) -> list[str]:
    return [entry.name, f"{'; '.join(entry.lines)}. {_marked(entry)}"]
