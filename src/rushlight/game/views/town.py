"""The town and the campaign as a seat sees them."""

from msgspec import Struct

from rushlight.engine.situation import Situation
from rushlight.engine.state import Ending
from rushlight.game.campaign.calendar import upkeep
from rushlight.game.campaign.itineraries import turns_to
from rushlight.game.campaign.news import this_town
from rushlight.game.party.advancing import all_advances
from rushlight.game.town.board import goes, on_the_board, posted
from rushlight.game.town.market import wares
from rushlight.game.views.cards import Card, Thing, card, thing
from rushlight.game.views.region import RegionView, region_view
from rushlight.rules import rules_of
from rushlight.rules.careers import Lesson
from rushlight.world.caching import cached_on_first
from rushlight.world.campaigns.campaign import Lodging, duration
from rushlight.world.content import Large
from rushlight.world.scenario import Scenario


class Notice(Struct, frozen=True):
    id: str
    title: str
    text: str
    quest: str
    reward: str
    chosen: bool
    expeditions: tuple[Ending, ...]
    rumours: tuple[str, ...]
    journey: str = ""  # how long it takes to get there


class Ware(Struct, frozen=True):
    thing: Thing
    price: str


class Stall(Struct, frozen=True):
    name: str
    text: str
    wares: tuple[Ware, ...]


class GoalView(Struct, frozen=True):
    id: str
    text: str
    who: str | None  # None for the referee's
    reached: bool


class TownView(Struct, frozen=True):
    inn: str
    lodging: Lodging
    upkeep: int
    slate: int
    quotes: dict[Large, int]
    going: tuple[str, ...]
    board: tuple[Notice, ...]
    shops: tuple[Stall, ...]
    graves: tuple[Card, ...]
    older_notices: int  # that the board has no room for
    older_graves: int
    to_come: dict[str, tuple[str, ...]]  # by character, the advances that are out of reach for now
    study_hindrances: dict[str, tuple[str, ...]]  # by this seat's character
    study_guide: tuple[Lesson, ...]
    name: str
    region: RegionView
    wild: bool  # it is only a site, with no trade


def goals(at: Situation) -> tuple[GoalView, ...]:
    town = at.town
    return tuple(
        GoalView(p.goal, p.text, at[p.who].name if p.who else None, p.goal in town.paid) for p in town.goals
    )


def notice(at: Situation, name: str) -> Notice:
    adventure, town = at.campaign.adventures[name], at.town
    return Notice(
        name,
        adventure.title,
        adventure.premise,
        adventure.quest.text,
        str(adventure.quest.reward),
        name == town.bound_for,
        tuple(ending for site, ending in town.expeditions if site == name),
        adventure.rumours[: town.rumours.get(name, 0)],
        duration(turns_to(at, name)),
    )


@cached_on_first(8)
def stalls(scenario: Scenario, town: str) -> tuple[Stall, ...]:
    assert scenario.campaign
    stock = {id: Ware(thing(scenario, id, 1), str(item.price)) for id, item in wares(scenario, town).items()}
    return tuple(
        Stall(shop.name, shop.text, tuple(stock[id] for id in shop.sells if id in stock))
        for shop in scenario.campaign.settlements[town].shops
    )


def town_view(at: Situation) -> TownView:
    town, party, board = at.town, at.living("party"), at.once(on_the_board)
    return TownView(
        this_town(at).inn,
        town.lodging,
        upkeep(at, party, town.lodging),
        town.slate,
        town.quotes,
        tuple(figure.id for figure in party if goes(at, figure)),
        tuple(notice(at, name) for name in reversed(board)),
        stalls(at.scenario, town.here),
        tuple(card(at, at[dead]) for dead in town.graves),
        len(at.once(posted)) - len(board),
        len(town.old_graves),
        {
            who: tuple(f"{way.label}, for {way.cost}" for way in ways.values() if way.hindrance)
            for who, ways in at.once(all_advances).items()
        },
        {f.id: rules_of(at).study_hindrances(at, f) for f in at.characters if f.seat == at.seat},
        rules_of(at).careers.study_guide,
        this_town(at).name,
        region_view(at),
        this_town(at).wild,
    )
