"""The answers to `check`, `odds` and `roll`, laid out for the terminal."""

from weatherwright.cli.output import say, say_wrapped
from weatherwright.service.answers import ANYONE, CheckAnswer, OddsAnswer, RollAnswer, TimedFacts, sharing_odds
from weatherwright.text.odds import Histogram, percent
from weatherwright.units import clock_time, show_duration
from weatherwright.words import as_typed, sentence

_BAR_WIDTH = 30
_SOURCE_MARKS = {"game": "", "ours": " [ours]", "house": " [house rule]"}


def show_check(answer: CheckAnswer) -> None:
    """Prints a check's outcome, its values, and the rules that led to them."""
    outcome = answer.values["outcome"]
    if outcome != "roll":
        say(f"{answer.label}: {outcome}", bold=True)
    elif answer.shown or answer.reasons:
        say(answer.label, bold=True)
    else:
        say(f"{answer.label}: the weather changes nothing", bold=True)
    if answer.distance:
        say_wrapped(sentence(answer.conditions), indent=2, dim=True)
    width = max(map(len, answer.shown), default=0)
    for label, shown in answer.shown.items():
        say(f"  {label:<{width}}  {shown}")
    if answer.reasons:
        say("Why", dim=True)
    for why in answer.why:
        say_wrapped(str(why) + _SOURCE_MARKS[why.source], indent=2)


def show_odds(span: str, answers: dict[str, OddsAnswer]) -> None:
    """Prints each character's odds. Those whose odds are alike share them."""
    for names, answer in sharing_odds(answers):
        whose = f"After {span}" if names == [ANYONE] else ", ".join(names)
        say_wrapped(f"{whose}: {answer.summary}", bold=True)
        for histogram in answer.histograms:
            _show_histogram(histogram)
    for note in dict.fromkeys(note for answer in answers.values() for note in answer.notes):
        say_wrapped(f"! {note}", fg="yellow")


def _show_histogram(histogram: Histogram) -> None:
    say(f"  {histogram.label}", dim=True)
    tallest = max(chance for _, chance in histogram.bars)
    width = max(len(value) for value, _ in histogram.bars)
    for value, chance in histogram.bars:
        bar = "█" * round(_BAR_WIDTH * chance / tallest)
        say(f"    {value:>{width}} {percent(chance):>4} {bar}".rstrip())


def show_roll(rolled: RollAnswer) -> None:
    """Prints what a table gave, as facts to type, and then the dice."""
    # Only a roll needs the wording of dice, and a cold `check` should not wait for it.
    from weatherwright.text.events.firings import rolls_words
    from weatherwright.text.facts import joined

    timed = {name for part in rolled.timed for name in part.facts}
    steady = " ".join(f"{name}={as_typed(value)}" for name, value in rolled.facts.items() if name not in timed)
    changes = "; ".join(filter(None, [steady, *map(_timed_words, rolled.timed)]))
    if changes:
        say(changes, bold=True)
        say(f"  {joined(rolls_words(rolled.rolls), *rolled.says)}", dim=True)
    else:
        say(joined(*rolled.says) or "No change", bold=True)
        say(f"  {rolls_words(rolled.rolls)}", dim=True)


def _timed_words(part: TimedFacts) -> str:
    words = [f"{name}={as_typed(value)}" for name, value in part.facts.items()]
    if part.by_clock:
        words.append(f"from {clock_time(part.starts_s or 0)}")
    elif part.starts_s:
        words.append(f"after {show_duration(part.starts_s)}")
    if part.lasts_s:
        words.append(f"for {show_duration(part.lasts_s)}")
    return " ".join(words)
