"""The buttons that pass time: their odds, what they do, and asking for a fact that stands in their way."""

from collections.abc import Callable
from typing import NamedTuple

from fastapi import Request, Response

from weatherwright.errors import WeatherwrightError, blaming
from weatherwright.service.answers import OddsAnswer
from weatherwright.service.campaigns.campaign import Campaign
from weatherwright.service.campaigns.snapshot import Snapshot
from weatherwright.service.packs import Fact
from weatherwright.service.views.glance.brief_odds import brief_odds
from weatherwright.service.views.plans import PlanChoice, left_behind, plans_in_words
from weatherwright.text.halts import Ask
from weatherwright.text.reports import Report, whole_result
from weatherwright.web.screen.pages import SentForm, action, address, router
from weatherwright.web.screen.parts.fields import FormField, fields, in_units, with_unit
from weatherwright.web.site import ViewedCampaign
from weatherwright.web.templating import render, templates
from weatherwright.words import lowered

templates.globals.update(plans_in_words=plans_in_words, left_behind=left_behind)


class Lack(NamedTuple):
    """A fact that time cannot pass without, and a field for each character who lacks it."""

    fact: Fact
    fields: dict[str, FormField]


def lack_of(snapshot: Snapshot, name: str | None) -> Lack | None:
    """Who lacks the fact of this name, if it is a character's fact and anyone does."""
    lacking = snapshot.who_lacks(name) if name else []
    if not name or not lacking:
        return None
    overview = snapshot.overview()
    fact = overview.rules.pack.inputs[name]
    asked = {}
    for who in lacking:
        [field] = fields([fact], overview.units, prefix=f"of-{who.encode().hex()}.")
        asked[who] = field._replace(label=f"{who}: {with_unit(fact.label, name, overview.units)}")
    return Lack(fact, asked)


def asks_in_party_order(asks: list[Ask], names: list[str]) -> list[tuple[int, Ask]]:
    """Each ask with its number in the halt. Those of a vessel, or of the whole party, come last."""
    places = {name: place for place, name in enumerate(names)}
    return sorted(enumerate(asks, start=1), key=lambda numbered: places.get(numbered[1].who, len(names)))


@router.get("/odds/brief")
def odds_of_span(
    request: Request,
    campaign: ViewedCampaign,
    span: str = "",
    doing: str = "",
    shelter: str = "",
    carrying_on: str = "",
    revision: str = "",
) -> Response:
    """The odds of a span under a plan, or of carrying on after a halt."""
    snapshot = campaign.snapshot()

    def odds() -> dict[str, OddsAnswer]:
        if not (span.strip() or carrying_on):
            return {}
        # The span is read as an advance reads it: to the odds alone, "3 rounds" would mean a fight.
        length = "" if carrying_on else f"{snapshot.seconds_in(span)}s"
        return snapshot.odds(length, facts=PlanChoice(doing, shelter).facts(snapshot.overview()))

    return odds_line(request, snapshot, revision, odds)


def odds_line(
    request: Request, snapshot: Snapshot, revision: str, odds: Callable[[], dict[str, OddsAnswer]]
) -> Response:
    """A line to go under a button. A page of another `revision` gets none, since it would not be true there."""
    brief = None
    problem = ""
    if revision in ("", request.state.revision):
        try:
            answers = odds()
            brief = brief_odds(answers) if answers else None
        except WeatherwrightError as error:
            problem = _why_no_odds(snapshot, error)
    return render(request, "brief_odds.html", odds=brief, problem=problem)


def _why_no_odds(snapshot: Snapshot, error: WeatherwrightError) -> str:
    """A fact that is lacking needs no trip to the Party page, since the button asks for it."""
    if lack := lack_of(snapshot, error.field):
        return f"No odds yet: you will be asked for {lowered(lack.fact.label)}."
    return error.screen_words(snapshot.overview().units)


@action
def advance(form: SentForm) -> str:
    """Passes the time of the button that was pressed, or else the length that was typed."""
    span = form["stride"] or form["span"]
    if not span:
        raise WeatherwrightError("Say how long: 45m, 8h, 3d, or until 14:00.", "span")
    plan = _plan(form)
    return pass_time(form, lambda campaign: campaign.advance(span, facts=plan), stride=form["stride"])


@action
def carry_on(form: SentForm) -> str:
    """Goes on after a halt, under the plan that the form shows, with the players' totals if any were asked for."""
    halt = form.campaign.now().halt
    if not halt:
        raise WeatherwrightError("Nothing is halted now, so there is nothing to carry on with.")
    totals = [_total(form, f"total-{number}", ask) for number, ask in enumerate(halt.asks, start=1)]
    plan = _plan(form)

    def go_on(campaign: Campaign) -> Report:
        return campaign.answer(totals, facts=plan) if totals else campaign.advance(facts=plan)

    return pass_time(form, go_on, carrying_on="yes", dice=form["dice"])


def _total(form: SentForm, field: str, ask: Ask) -> int | None:
    """A player's total. An empty one goes to the dice only if the GM pressed the button that says so."""
    if form[field]:
        return form.number(field)
    if not form["dice"]:
        raise WeatherwrightError(f"Give {ask.who}'s total, or leave the rest to the dice.", field)
    return None


def _plan(form: SentForm) -> dict[str, str]:
    return PlanChoice(form["doing"], form["shelter"]).facts(form.campaign.overview())


def pass_time(form: SentForm, run: Callable[[Campaign], Report], **pressed: str) -> str:
    """Lets time pass. If a fact is lacking, Now asks for it, and remembers which button was `pressed`."""
    report = asking_for_lacks(form, run, **pressed)
    return "\n".join(whole_result(report)) if report else ""


def asking_for_lacks(form: SentForm, run: Callable[[Campaign], Report], **pressed: str) -> Report | None:
    """Runs an action of the Now page. If a character lacks a fact for it, gives None, and the page asks for that."""
    campaign = _with_facts_supplied(form)
    try:
        report = run(campaign)
    except WeatherwrightError as error:
        lack = lack_of(campaign.snapshot(), error.field)
        if not lack:
            raise
        form.back = address("/", lacking=lack.fact.name, **pressed)
        first = next(iter(lack.fields.values()))
        if first.key in form.fields:
            raise WeatherwrightError("The rules cannot go on without this.", first.key) from None
        form.keeps_typing = True
        return None
    form.back = "/"
    return report


def _with_facts_supplied(form: SentForm) -> Campaign:
    """Saves whatever the GM has typed of a lacking fact, and gives the campaign as it then is."""
    campaign = form.campaign
    lack = lack_of(campaign.snapshot(), form["lacking"]) if form["lacking"] else None
    if not lack:
        return campaign
    given = {}
    for who, field in lack.fields.items():
        if form[field.key]:
            with blaming(field.key):
                given[who] = {lack.fact.name: lack.fact.parse(in_units(lack.fact.name, form[field.key], form.units))}
    if not given:
        return campaign
    campaign.set_characters(given)
    return form.site.campaign()
