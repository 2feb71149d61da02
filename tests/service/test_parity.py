"""The library, the command and the API give the same answer to every operation, and leave the same campaign."""

import json
import shlex
from contextlib import chdir
from operator import attrgetter
from typing import NamedTuple

import click
import httpx
import jsonschema
import pytest
from click.testing import CliRunner

import weatherwright as ww
from tests import picture_maker
from weatherwright.cli import main
from weatherwright.data import to_data
from weatherwright.exporters.almanacs import export
from weatherwright.service import calendars, climates, packs
from weatherwright.service.campaigns.battle import Battle
from weatherwright.service.campaigns.campaign import Campaign
from weatherwright.service.campaigns.files import new_campaign
from weatherwright.service.campaigns.house_rules import HouseRules
from weatherwright.service.campaigns.picture import PictureActions
from weatherwright.service.campaigns.showing.players import Players
from weatherwright.service.online.chat import Chat
from weatherwright.service.online.discord import Discord
from weatherwright.service.outlook import make_outlook
from weatherwright.service.referee import RulesAlone
from weatherwright.service.views.characters import party_facts
from weatherwright.web import Site
from weatherwright.web.server import serving

FILE = "trek.campaign"
START = "12 January 4710 08:00"


class Call:
    """A call of a campaign's method. `then` makes the answer out of its result."""

    def __init__(self, method, /, *args, then=lambda result: result, **options):
        self.method = method
        self.args = args
        self.options = options
        self.then = then

    def __call__(self, campaign):
        return self.then(attrgetter(self.method)(campaign)(*self.args, **self.options))


class Sent(NamedTuple):
    verb: str
    path: str
    fields: dict


def get(address, /, **query):
    return Sent("get", address if address.startswith("/") else f"/api/{address}", query)


def post(address, /, **body):
    return Sent("post", f"/api/{address}", body)


class Row(NamedTuple):
    """One operation in its three spellings."""

    library: object
    command: str
    request: Sent


def days_of(outlook):
    return json.loads("".join(export(outlook.almanac(2, hourly=True), "json")))


def alone(game):
    return RulesAlone(packs.builtin_rules(game))


def steppe():
    return make_outlook(climates.builtin_climate("steppe"), seed=3, start="1492-11-20")


COLD = {"temperature": "extreme-cold", "max_hp": 40}
PAIR = {"Guide": {"max_hp": 30}, "Porter": {"max_hp": 25}}
STEPS = ["06:00 travel", "20:00 long-rest camp"]
HOOK = "http://127.0.0.1/api/webhooks/1/never-posted-to"
HAIL = {"hail": "thick"}

# One session, played in this order.
# fmt: off
ROWS = [
    Row(lambda _: packs.games(), "rules list", get("rules")),
    Row(lambda _: packs.reference(packs.builtin_rules("dnd5e")), "rules show dnd5e", post("rules/show", rules="dnd5e")),
    Row(lambda _: climates.list_climates(), "climates list", get("climates")),
    Row(lambda _: calendars.list_calendars(), "calendars list", get("calendars")),
    Row(lambda _: alone("gritty-d20").check("perception", facts={"fog": "thick", "distance_m": "13ft"}),
        "check perception --rules gritty-d20 fog=thick distance_m=13ft",
        post("check", name="perception", rules="gritty-d20", facts={"fog": "thick", "distance_m": "13ft"})),
    Row(lambda _: alone("gritty-d20").odds("3h", facts=COLD),
        "odds 3h --rules gritty-d20 temperature=extreme-cold max_hp=40",
        post("odds", span="3h", rules="gritty-d20", facts=COLD)),
    Row(lambda _: alone("gritty-d20").roll("storm", 3), "roll storm --rules gritty-d20 --seed 3",
        post("roll", table="storm", rules="gritty-d20", seed=3)),
    Row(lambda _: days_of(steppe()), "almanac --climate steppe --seed 3 --start 1492-11-20 --days 2 --hourly",
        post("almanac", climate="steppe", seed=3, start="1492-11-20", days=2, hourly=True)),

    Row(Call("add_character", "Scout", max_hp=90), "party add Scout max_hp=90",
        post("party/add", name="Scout", facts={"max_hp": 90})),
    Row(Call("add_characters", PAIR), "party add Guide max_hp=30 Porter max_hp=25", post("party/add-many", party=PAIR)),
    Row(Call("set_character", "Guide", duration="8h", cold_weather_gear=False),
        "party set Guide cold_weather_gear=false --for 8h",
        post("party/set", name="Guide", duration="8h", facts={"cold_weather_gear": False})),
    Row(Call("set_character", "Porter", duration="1h", max_hp=40), "party set Porter max_hp=40 --for 1h",
        post("party/set", name="Porter", duration="1h", facts={"max_hp": 40})),
    Row(Call("end_fact", "Porter", "max_hp"), "party end Porter max_hp",
        post("party/end", name="Porter", fact="max_hp")),
    Row(Call("hurt", "Porter", 3), "party hurt Porter 3", post("party/hurt", name="Porter", amount=3)),
    Row(Call("clear_track", "exhaustion"), "party clear exhaustion", post("party/clear", track="exhaustion")),
    Row(Call("hurt", "Scout", 5), "party hurt Scout 5", post("party/hurt", name="Scout", amount=5)),
    Row(Call("heal", "Scout", 2), "party heal Scout 2", post("party/heal", name="Scout", amount=2)),
    Row(Call("remove_character", "Porter"), "party remove Porter", post("party/remove", name="Porter")),
    Row(Call("party", then=party_facts), "party list", get("party")),
    Row(Call("set_routine", STEPS), "routine '06:00 travel' '20:00 long-rest camp'", post("routine/set", steps=STEPS)),
    Row(Call("routine"), "routine", get("routine")),
    Row(Call("configure", units="imperial"), "settings --units imperial", post("settings/set", units="imperial")),
    Row(Call("settings"), "settings", get("settings")),

    Row(Call("invent", "Ashfall", chance="1/6", add={"temperature_c": -10}, checks={"perception": -2}, visibility_m=20),
        "invent Ashfall --chance 1/6 --check perception=-2 visibility_m=20 temperature_c-=10",
        post("invent", name="Ashfall", chance="1/6", add={"temperature_c": -10}, checks={"perception": -2},
             facts={"visibility_m": 20})),
    Row(Call("phenomena"), "invent", get("phenomena")),
    Row(Call("remove_phenomenon", "Ashfall"), "invent Ashfall --remove", post("phenomena/remove", name="Ashfall")),

    Row(Call("add_place", "Pass", east_km=40), "place add Pass east_km=40",
        post("places/add", name="Pass", settings={"east_km": 40})),
    Row(Call("set_place", "Pass", climates.builtin_climate("alpine"), rename="Gap"),
        "place set Pass --climate alpine --rename Gap",
        post("places/set", name="Pass", climate="alpine", settings={"rename": "Gap"})),
    Row(Call("go", "Gap"), "place go Gap", post("places/go", name="Gap")),
    Row(Call("set_place", warmer_c=3.0), "place set --warmer 3", post("places/set", settings={"warmer_c": 3})),
    Row(Call("remove_place", "Start"), "place remove Start", post("places/remove", name="Start")),
    Row(Call("places"), "place list", get("places")),

    Row(Call("add_place", "Ford", east_km=60), "place add Ford east_km=60",
        post("places/add", name="Ford", settings={"east_km": 60})),
    Row(Call("plan", "Ford", leave_within="2d", by="sled"), "plan Ford --leave-within 2d by=sled",
        post("plan", to="Ford", leave_within="2d", facts={"by": "sled"})),
    Row(Call("plan", "Ford", leave="noon", leave_within="1d", forecast=True),
        "plan Ford --leave noon --leave-within 1d --forecast",
        post("plan", to="Ford", leave="noon", leave_within="1d", forecast=True)),
    Row(Call("players.show_plan", "Ford", leave_within="1d"), "plan Ford --leave-within 1d --show",
        post("players/show-plan", to="Ford", leave_within="1d")),
    Row(Call("players.view"), "players view", get("/players/view.json")),
    Row(Call("players.hide_plan"), "players hide plan", post("players/hide-plan")),
    Row(Call("set_journey", "Ford", wait="10m"), "travel Ford --set --wait 10m",
        post("travel/set", to="Ford", wait="10m")),
    Row(Call("travel", "Ford", duration="1h", pace="slow"), "travel Ford --for 1h pace=slow",
        post("travel", to="Ford", duration="1h", facts={"pace": "slow"})),
    Row(Call("set_journey", "9km", heading="NE"), "travel 9km --heading NE --set",
        post("travel/set", to="9km", heading="NE")),
    Row(Call("pin", "fog", reach="20km"), "pin fog --radius 20km", post("pin", name="fog", reach="20km")),
    Row(Call("now"), "now", get("now")),
    Row(Call("stop_journey"), "travel --stop", post("travel/stop")),
    Row(Call("set_routine", STEPS), "routine '06:00 travel' '20:00 long-rest camp'", post("routine/set", steps=STEPS)),

    Row(Call("predict", "Scout", 2), "predict Scout --total 2", post("predict", who="Scout", total=2)),
    Row(Call("predict", "Scout", bonus=20), "predict Scout --bonus 20", post("predict", who="Scout", bonus=20)),
    Row(Call("spells"), "cast", get("spells")),
    Row(Call("reroll", "tomorrow"), "reroll tomorrow", post("reroll", day="tomorrow")),
    Row(Call("reword", "tomorrow", text="Wet."), "reword tomorrow --say Wet.",
        post("reword", day="tomorrow", text="Wet.")),
    Row(Call("pin", "blizzard", start="+2d"), "pin blizzard --from +2d", post("pin", name="blizzard", start="+2d")),
    Row(Call("send_storm", "gale", "90km W", radius="20km"), "send gale '90km W' --radius 20km",
        post("send", name="gale", origin="90km W", radius="20km")),
    Row(Call("unpin"), "unpin", post("unpin")),
    Row(Call("pin", duration="6h", note="the witch", temperature_c=-40),
        "pin temperature_c=-40 --for 6h --note 'the witch'",
        post("pin", duration="6h", note="the witch", facts={"temperature_c": -40})),
    Row(Call("pins"), "pin", get("pins")),
    # The JSON of a forecast is worded in metric, whatever the campaign's units.
    Row(Call("forecast", 2, units="metric"), "forecast --days 2", get("forecast", days=2)),
    Row(Call("outlook", then=days_of), "almanac --days 2 --hourly", get("almanac", days=2, hourly=True)),
    Row(Call("odds", "2h", doing="travel"), "odds 2h doing=travel", post("odds", span="2h", facts={"doing": "travel"})),
    Row(Call("advance", "2h", ask=True), "advance 2h --ask", post("advance", span="2h", ask=True)),
    Row(Call("now"), "now", get("now")),
    Row(Call("chat.now"), "chat now", get("chat/now")),
    Row(Call("chat.view"), "chat view", get("chat/view")),
    Row(Call("chat.story"), "chat story", get("chat/story")),
    Row(Call("chat.day", "yesterday"), "chat day yesterday", get("chat/day", date="yesterday")),
    Row(Call("chat.forecast", 2), "chat forecast --days 2", get("chat/forecast", days=2)),
    Row(Call("chat.check", "perception", "Scout"), "chat check perception --who Scout",
        post("chat/check", name="perception", who="Scout")),
    Row(Call("answer", [14, "auto"]), "answer 14 auto", post("answer", totals=[14, "auto"])),
    Row(Call("undo", 2), "undo 2", post("undo", count=2)),
    Row(Call("redo"), "redo", post("redo")),
    Row(Call("undo"), "undo", post("undo")),

    Row(Call("configure", rules=packs.builtin_rules("dnd5e")), "settings --rules dnd5e",
        post("settings/set", rules="dnd5e")),
    Row(Call("switch_optional_rule", "wet-clothes"), "optional wet-clothes on",
        post("optional/switch", name="wet-clothes")),
    Row(Call("optional_rules"), "optional", get("optional")),
    Row(Call("house.change", "time.short_rest", "2h"), "rules change time.short_rest 2h",
        post("rules/change", key="time.short_rest", to="2h")),
    Row(Call("house.numbers", "rest"), "rules numbers rest", get("rules/numbers", search="rest")),
    Row(Call("house.as_pack"), "rules export", get("rules/export")),
    Row(Call("house.take_back", "time.short_rest"), "rules take-back time.short_rest",
        post("rules/take-back", key="time.short_rest")),
    Row(Call("undo", 2), "undo 2", post("undo", count=2)),
    Row(Call("configure", rules=packs.builtin_rules("spirit-d6")), "settings --rules spirit-d6",
        post("settings/set", rules="spirit-d6")),
    Row(Call("set_counts", rations="+10"), "party supplies rations=+10",
        post("counts/set", amounts={"rations": "+10"})),
    Row(Call("trigger", "forage", ["Scout"], successes=3), "trigger forage --who Scout successes=3",
        post("trigger", event="forage", who=["Scout"], facts={"successes": 3})),
    Row(Call("configure", rules=packs.builtin_rules("gritty-d20")), "settings --rules gritty-d20",
        post("settings/set", rules="gritty-d20")),
    Row(Call("roll", "storm", 3), "roll storm --seed 3", post("roll", table="storm", seed=3)),

    Row(Call("battle.start", "12x8", at="3,3"), "battle start 12x8 --at 3,3",
        post("battle/start", size="12x8", at="3,3")),
    Row(Call("battle.add", "Bandit", {"max_hp": 11}, at="9,4"), "battle add Bandit max_hp=11 --at 9,4",
        post("battle/add", name="Bandit", facts={"max_hp": 11}, at="9,4")),
    Row(Call("battle.put", "Scout", "1,1"), "battle put Scout 1,1", post("battle/put", who="Scout", square="1,1")),
    Row(Call("battle.hide", "Bandit"), "battle hide Bandit", post("battle/hide", who="Bandit")),
    Row(Call("battle.hide", "Bandit", False), "battle reveal Bandit", post("battle/hide", who="Bandit", hidden=False)),
    Row(Call("battle.feature", "6,4", name="well"), "battle feature 6,4 --name well",
        post("battle/feature", at="6,4", name="well")),
    Row(Call("battle.roof", "rect:2x2", at="10,6"), "battle roof --area rect:2x2 --at 10,6",
        post("battle/roof", area="rect:2x2", at="10,6")),
    Row(Call("battle.cover", HAIL, "sphere:3", at="2,2", by="Bandit"),
        "battle cover hail=thick --area sphere:3 --at 2,2 --by Bandit",
        post("battle/cover", weather=HAIL, area="sphere:3", at="2,2", by="Bandit")),
    Row(Call("check", "perception", "Scout", "Bandit"), "check perception --who Scout --target Bandit",
        post("check", name="perception", who="Scout", target="Bandit")),
    Row(Call("battle.round", 2), "battle round 2", post("battle/round", count=2)),
    Row(Call("battle.show"), "battle show", get("battle")),

    Row(Call("players.show_forecast", 2), "players show forecast --days 2", post("players/show-forecast", days=2)),
    Row(Call("players.show_battle"), "players show battle", post("players/show-battle")),
    Row(Call("players.show_map"), "players show map", post("players/show-map")),
    Row(Call("players.reveal_place", "Gap"), "players reveal Gap", post("players/reveal-place", place="Gap")),
    Row(Call("players.keep_back", "Gap"), "players keep-back Gap", post("players/keep-back", place="Gap")),
    Row(Call("players.hold"), "players hold", post("players/hold")),
    Row(Call("players.view"), "players view", get("/players/view.json")),
    Row(Call("players.shown"), None, get("players")),
    Row(Call("players.release"), "players release", post("players/release")),
    Row(Call("discord.connect", HOOK), f"players discord --webhook {HOOK}", post("discord/connect", webhook=HOOK)),
    Row(Call("discord.set_automatic", True), "players discord --auto", post("discord/automatic", on=True)),
    Row(Call("discord.status"), "players discord", get("discord")),
    Row(Call("discord.dismiss_trouble"), None, post("discord/dismiss-trouble")),
    Row(Call("discord.forget"), "players discord --forget", post("discord/forget")),
    Row(Call("players.hide_forecast"), "players hide forecast", post("players/hide-forecast")),
    Row(Call("players.hide_map"), "players hide map", post("players/hide-map")),
    Row(Call("players.hide_battle"), "players hide battle", post("players/hide-battle")),

    Row(Call("battle.clear", by="Bandit"), "battle clear --by Bandit", post("battle/clear", by="Bandit")),
    Row(Call("battle.remove", "Bandit"), "battle remove Bandit", post("battle/remove", who="Bandit")),
    Row(Call("battle.end"), "battle end", post("battle/end")),
    Row(Call("configure", rules=packs.builtin_rules("dbu")), "settings --rules dbu",
        post("settings/set", rules="dbu")),
    Row(Call("battle.start"), "battle start", post("battle/start")),
    Row(Call("battle.cover", "tornado", facts={"tier": 2}), "battle cover tornado tier=2",
        post("battle/cover", weather="tornado", facts={"tier": 2})),
    Row(Call("battle.cover", "tornado", facts={"tier": 3}, epicenter="Field"),
        "battle cover tornado tier=3 --epicenter Field",
        post("battle/cover", weather="tornado", facts={"tier": 3}, epicenter="Field")),
    Row(Call("battle.move_epicenter", "Field"), "battle epicenter Field", post("battle/epicenter", square="Field")),
    Row(Call("log", 100), "log --last 100", get("log", count=100)),
    Row(Call("export"), "export", get("export")),
]
# fmt: on

# Why these have no row.
METHODS_LEFT_OUT = {
    "cast": "needs a game with a spell, so the tests of spells on the screen try it on every front",
    "end_spell": "is left out with `cast`",
    "create": "makes the twins",
    "house": "is where the numbers of the rules are",
    "house.would_change": "is the screen's check of what is being typed",
    "restore": "has a test of its own below",
    "open": "gives the game itself, not an answer",
    "copy_of_game": "is the game itself, for the service's own use",
    "snapshot": "gives the same readings, on a copy",
    "revision": "only a server's clients need it",
    "battle": "its methods have rows",
    "players": "its methods have rows",
    "chat": "its methods have rows",
    "discord": "its methods have rows",
    "discord.post": "needs a stand-in for Discord, so its own tests try it on every front",
    "discord.after_time_passed": "is what each advance calls",
    "uses_discord": "spares a command the loading of `discord`",
    "overview": "for drawing a page or a prompt",
    "log_openings": "for the screen's log; the other fronts read `log`",
    "log_page": "for the screen's log; the other fronts read `log`",
    "steps": "for labelling the screen's undo and redo buttons",
    "news": "is a notice that the screen and the commands show by themselves",
    "dismiss_news": "goes with `news`",
    "roll_behind": "is a note for the GM under a forecast",
    "weather_names": "for menus and help",
    "picture": "only leads to its own methods",
    "picture.scale": "has a test of its own below",
    "picture.paint": "has a test of its own below",
    "picture.set_hexes": "has a test of its own below",
    "picture.remove_hexes": "has a test of its own below",
    "set_world": "has a test of its own below",
    "towns": "has a test of its own below",
    "remove_world": "has a test of its own below",
    "set_characters": "for the screen's asking of a lacking fact; the other fronts use `set_character`",
    "set_vessel": "needs a house rule first, so the tests of voyages on the screen try it on every front",
    "remove_house_rule": "needs a file first, so the tests of the screen try it on every front",
    "revise_rules": "the screen's rules editor; the other fronts use `configure`",
    "battle.put_all": "is what `battle put` calls, in the row of `put`",
    "battle.board": "for drawing the field",
    "battle.last_round": "for the screen's battle page; the other fronts read `log`",
    "battle.outline": "for the screen's preview of an area",
    "battle.form_facts": "for the screen's forms",
    "players.land": "for drawing the players' map",
    "players.known_places": "for the Map page's buttons; the other fronts read `players.view`",
    "players.landscape": "for drawing the players' page, and never sent",
}
COMMANDS_LEFT_OUT = {
    "new": "makes a twin",
    "import": "has a test of its own below",
    "campaigns list": "has a test of its own below",
    "campaigns delete": "has a test of its own below",
    "campaigns bring-back": "has a test of its own below",
    "map import": "has a test of its own below",
    "map scale": "has a test of its own below",
    "map paint": "has a test of its own below",
    "map hexes": "has a test of its own below",
    "map towns": "has a test of its own below",
    "map remove": "has a test of its own below",
    "players post": "is left out with `discord.post`",
    "serve": "is the API",
    "party vessel": "is left out with `set_vessel`",
    "map show": "writes a picture, which the Map page draws",
    "find": "has no address",
    "party import": "reads a file, then adds as `party add` does",
    "rules schema": "for a pack's author, with no address",
    "rules test": "for a pack's author, with no address",
    "climates show": "reads a file, with no address",
    "climates export": "writes a file, with no address",
    "calendars show": "reads a file, with no address",
    "calendars export": "writes a file, with no address",
}
ROUTES_LEFT_OUT = {
    "post /api/cast": "is left out with `cast`",
    "post /api/cast/end": "is left out with `cast`",
    "post /api/vessel/set": "is left out with `set_vessel`",
    "post /api/settings/remove-house-rule": "is left out with `remove_house_rule`",
    "post /api/players/post": "is left out with `discord.post`",
    "post /api/new": "makes a twin",
    "post /api/import": "has a test of its own below",
    "post /api/open": "chooses what the server serves",
    "get /api/campaigns": "has a test of its own below",
    "post /api/campaigns/delete": "has a test of its own below",
    "post /api/campaigns/bring-back": "has a test of its own below",
    "post /api/map/import": "has a test of its own below",
    "get /api/map/towns": "has a test of its own below",
    "post /api/map/scale": "has a test of its own below",
    "post /api/map/paint": "has a test of its own below",
    "post /api/map/hexes": "has a test of its own below",
    "post /api/map/remove-hexes": "has a test of its own below",
    "post /api/map/remove": "has a test of its own below",
    "get /api/events": "is a stream",
    "get /api/sharing": "is the server's, not a campaign's",
    "post /api/sharing/set": "is the server's, not a campaign's",
    "post /api/sharing/new-link": "is the server's, not a campaign's",
}


class Fronts:
    """Three campaigns, each made and played through one front alone."""

    def __init__(self, folder, client):
        self.folder = folder
        self.client = client
        self.document = client.get("/openapi.json").json()
        self.library = new_campaign(folder / "library" / FILE, "dnd5e", "subarctic", seed=7, start=START)
        self.command(f"new {FILE} --rules dnd5e --climate subarctic --seed 7 --start '{START}'")
        self.api(post("new", file=FILE, rules="dnd5e", climate="subarctic", seed=7, start=START))

    def command(self, line, within="command"):
        with chdir(self.folder / within), pytest.MonkeyPatch.context() as patch:
            patch.delenv("WEATHERWRIGHT_CAMPAIGN", raising=False)
            patch.delenv("WEATHERWRIGHT_UNITS", raising=False)
            result = CliRunner().invoke(main, [*shlex.split(line), "--json"], catch_exceptions=False)
        assert result.exit_code == 0, f"{line}: {result.output}"
        return json.loads(result.stdout)

    def api(self, sent):
        fields = {"params" if sent.verb == "get" else "json": sent.fields}
        reply = self.client.request(sent.verb, sent.path, **fields)
        assert reply.status_code == 200, f"{sent}: {reply.text}"
        return reply.json()

    def answers(self, row):
        found = {"library": json.loads(json.dumps(to_data(row.library(self.library)))), "api": self.api(row.request)}
        if row.command:
            # The command would take the rules of a campaign in its folder.
            found["command"] = self.command(row.command, "command" if isinstance(row.library, Call) else ".")
        return found

    def exports(self, file=FILE):
        return [Campaign(self.folder / front / file).export() for front in ("library", "command", "api")]


@pytest.fixture(scope="module")
def fronts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twins")
    for front in ("library", "command", "api"):
        (folder / front).mkdir()
    with serving(Site(folder / "api")) as site:
        headers = {"Authorization": f"Bearer {site.gm_secret}"}
        with httpx.Client(base_url=f"http://127.0.0.1:{site.port}", headers=headers, trust_env=False, timeout=60) as gm:
            yield Fronts(folder, gm)


@pytest.fixture(scope="module")
def played(fronts):
    """Each row's answers, by front."""
    return [fronts.answers(row) for row in ROWS]


each_row = pytest.mark.parametrize("number", range(len(ROWS)), ids=[row.command or row.request.path for row in ROWS])


@each_row
def test_the_three_fronts_give_one_answer(played, number):
    answers = played[number]
    assert answers["library"]
    for front, answer in answers.items():
        assert answer == answers["library"], front


@each_row
def test_an_answer_is_as_the_openapi_document_describes_it(fronts, played, number):
    sent = ROWS[number].request
    schema = fronts.document["paths"][sent.path][sent.verb]["responses"]["200"]["content"]["application/json"]["schema"]
    assert schema
    # A key that the document does not describe is a failure too.
    closed = {
        name: {"additionalProperties": False} | shape
        for name, shape in fronts.document["components"]["schemas"].items()
    }
    jsonschema.Draft202012Validator(schema | {"components": {"schemas": closed}}).validate(played[number]["api"])


def test_the_three_campaigns_end_up_the_same(fronts, played):
    library, command, api = fronts.exports()
    assert command == library
    assert api == library


def test_an_export_is_imported_alike(fronts, played):
    exported = fronts.library.export()
    (fronts.folder / "trek.json").write_text(json.dumps(exported))
    Campaign.restore(exported, fronts.folder / "library" / "copy.campaign")
    fronts.command("import trek.json command/copy.campaign", within=".")
    fronts.api(post("import", file="copy", export=exported))
    assert fronts.exports("copy.campaign") == [exported] * 3


def test_a_map_is_taken_up_searched_and_put_away_alike(fronts, played, small_map):
    fronts.api(post("open", file=FILE))
    for front in ("library", "command", "api"):
        Campaign(fronts.folder / front / FILE).battle.end()
    taken_up = to_data(fronts.library.set_world(ww.load_world(small_map), "Ashford"))
    assert fronts.command(f"map import {shlex.quote(str(small_map))} --place Ashford --campaign {FILE}") == taken_up
    sent = fronts.client.post("/api/map/import", params={"place": "Ashford"}, content=small_map.read_bytes())
    assert sent.json() == taken_up
    for row in (
        Row(Call("towns", "ash"), f"map towns ash --campaign {FILE}", get("map/towns", search="ash")),
        Row(Call("remove_world"), f"map remove --campaign {FILE}", post("map/remove")),
    ):
        answers = fronts.answers(row)
        assert answers["library"] == answers["command"] == answers["api"] != []


def test_a_picture_is_taken_up_scaled_and_painted_alike(fronts, played, tmp_path):
    fronts.api(post("open", file=FILE))
    for front in ("library", "command", "api"):
        campaign = Campaign(fronts.folder / front / FILE)
        if campaign.copy_of_game().battle:
            campaign.battle.end()
    file = tmp_path / "The map.png"
    file.write_bytes(picture_maker.picture())
    taken_up = to_data(fronts.library.set_world(ww.load_world(file), width="90mi", latitude=-34))
    typed = f"map import {shlex.quote(str(file))} --width 90mi --latitude 34S --campaign {FILE}"
    sent = fronts.client.post("/api/map/import", params={"width": "90mi", "latitude": -34}, content=file.read_bytes())
    assert fronts.command(typed) == sent.json() == taken_up
    for call, command, request in (
        (Call("picture.scale", "300km"), "scale --width 300km", post("map/scale", width="300km")),
        (
            Call("picture.set_hexes", 9, "pointed"),
            "hexes 9 --shape pointed",
            post("map/hexes", size=9, shape="pointed"),
        ),
        (
            Call("picture.paint", ["0304"], "sea"),
            "paint terrain=sea 0304",
            post("map/paint", where=["0304"], terrain="sea"),
        ),
        (Call("picture.remove_hexes"), "hexes --remove", post("map/remove-hexes")),
    ):
        answers = fronts.answers(Row(call, f"map {command} --campaign {FILE}", request))
        assert answers["library"] == answers["command"] == answers["api"] != []


def test_a_campaign_is_listed_deleted_and_brought_back_alike(fronts):
    folders = [fronts.folder / front for front in ("library", "command", "api")]
    for folder in folders:
        new_campaign(folder / "old.campaign", "pf2e", seed=1, start=START, name="The Old Road")

    def listings():
        found = [to_data(ww.list_campaigns(folders[0])), fronts.command("campaigns list")]
        found.append(fronts.api(get("campaigns"))["campaigns"])
        return [[(one["name"], one["date"]) for one in each if one["file"] == "old.campaign"] for each in found]

    moved = ww.delete_campaign(folders[0] / "old.campaign")
    fronts.command("campaigns delete old")
    assert fronts.api(post("campaigns/delete", file="old"))["deleted"][0]["name"] == "The Old Road"
    assert listings() == [[]] * 3
    ww.bring_back_campaign(moved)
    fronts.command("campaigns bring-back old")
    fronts.api(post("campaigns/bring-back", file="old"))
    assert listings() == [[("The Old Road", "12 January 4710, 08:00")]] * 3


def test_every_method_has_a_row_or_a_reason():
    parts = {
        "": Campaign,
        "battle.": Battle,
        "picture.": PictureActions,
        "players.": Players,
        "chat.": Chat,
        "discord.": Discord,
        "house.": HouseRules,
    }
    methods = {prefix + name for prefix, part in parts.items() for name in dir(part) if not name.startswith("_")}
    with_rows = {row.library.method for row in ROWS if isinstance(row.library, Call)}
    assert methods - with_rows == set(METHODS_LEFT_OUT)


def commands_of(group):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from (f"{name} {inner}" for inner in commands_of(command))
        else:
            yield name


def test_every_command_has_a_row_or_a_reason():
    typed = [f"{row.command} " for row in ROWS if row.command]
    without_rows = {name for name in commands_of(main) if not any(line.startswith(f"{name} ") for line in typed)}
    assert without_rows == set(COMMANDS_LEFT_OUT)


def test_every_route_has_a_row_or_a_reason(fronts):
    routes = {f"{verb} {path}" for path, verbs in fronts.document["paths"].items() for verb in verbs}
    with_rows = {f"{row.request.verb} {row.request.path}" for row in ROWS}
    assert routes - with_rows == set(ROUTES_LEFT_OUT)
