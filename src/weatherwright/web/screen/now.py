"""Now: the sky, the party and the clock."""

from fastapi import Request, Response

from weatherwright.errors import WeatherwrightError
from weatherwright.exporters.sky_picture import sky_picture
from weatherwright.service.packs import asked_by
from weatherwright.service.views.glance.modifiers import checks_in_force
from weatherwright.service.views.glance.party_notes import party_notes
from weatherwright.service.views.plans import PlanChoice
from weatherwright.text.reports import Report
from weatherwright.text.weather.figures import present_figures
from weatherwright.web.online.copying import to_copy
from weatherwright.web.screen.pages import SentForm, action, page, router
from weatherwright.web.screen.parts.fields import about, fields, typed_facts
from weatherwright.web.screen.parts.outcomes import outcome_of
from weatherwright.web.screen.parts.strip import change_words, strip_cells
from weatherwright.web.screen.passing_time import asking_for_lacks, asks_in_party_order, lack_of
from weatherwright.web.screen.weather.days import weathers_of_kind
from weatherwright.web.screen.welcome import pack_names, welcome_page
from weatherwright.web.site import CurrentSite

_RECENT_ACTIONS = 4
_EVERYONE = "_everyone"
_TIME_KEYS = "hwnd"  # the keyboard's key for each of the buttons that pass time


@router.get("/")
def now_page(request: Request, site: CurrentSite, lacking: str = "") -> Response:
    """The present, or the welcome page if no campaign can be shown. It asks for the fact `lacking`."""
    if site.campaign_path is None:
        return welcome_page(request, site)
    request.state.revision = site.revision()
    campaign = site.campaign()
    try:
        recent = campaign.log_openings(_RECENT_ACTIONS)
        snapshot = campaign.snapshot()
    except WeatherwrightError as error:  # the file was moved or damaged, and the GM needs a way to another
        outcome_of(request).fail("", error)
        return welcome_page(request, site)
    overview = snapshot.overview()
    rules = overview.rules
    now = snapshot.now()
    coming = snapshot.coming_hours()
    levels = [fact for fact in about(rules, "weather") if fact.name not in rules.pack.phenomena]  # those go by name
    return page(
        request,
        "now.html",
        snapshot,
        now=now,
        own_words=snapshot.own_words(),
        picture=sky_picture(now.weather, now.second, overview.calendar, snapshot.climate()),
        readings=present_figures(now.weather, overview.units, now.second),
        hours=strip_cells(coming, overview.units),
        changes=[change_words(change) for change in coming.changes],
        checks=checks_in_force(now.rules),
        notes=party_notes(now.characters),
        numbered_asks=asks_in_party_order(now.halt.asks if now.halt else [], overview.names),
        time_buttons=dict(zip(_TIME_KEYS, snapshot.time_buttons(), strict=True)),
        plan=PlanChoice.of_halt(overview, now.halt) if now.halt else PlanChoice(),
        offered=snapshot.travel_choices(),
        lack=lack_of(snapshot, lacking),
        event_targets=_event_targets(overview.names),
        events={name: fields(asked_by(rules, name), overview.units) for name in rules.pack.events},
        weathers=weathers_of_kind(snapshot, "named"),
        tables=weathers_of_kind(snapshot, "table"),
        levels=fields(levels, overview.units, blank=""),
        recent=recent[::-1],
        description_to_copy=snapshot.chat.now(),
        story_to_copy=to_copy(campaign.chat.story, recent[-1].report.id) if recent else None,
        shown=snapshot.players.shown(),
        packs=pack_names() if overview.rules_fault else {},
    )


def _event_targets(names: list[str]) -> dict[str, str]:
    """The choices of whom an event befalls."""
    targets = {name: name for name in names}
    return targets | {_EVERYONE: "everyone"} if len(names) > 1 else targets


@action
def trigger(form: SentForm) -> Report | str:
    """Sets off one of the game's events."""
    if not form["who"]:
        raise WeatherwrightError("Choose whom it happens to.", "who")
    who = [] if form["who"] == _EVERYONE else [form["who"]]
    event = form["event"]
    facts = typed_facts(form.fields, form.units)
    return asking_for_lacks(form, lambda campaign: campaign.trigger(event, who, facts=facts), event=event) or ""
