"""Figures and items as the players see them."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from rushlight.engine.figures.portraits import portrait
from rushlight.engine.seats import TableSettings
from rushlight.engine.situation import Situation
from rushlight.engine.state import Death, Figure, Group, State
from rushlight.game.creatures.lairs import essential
from rushlight.game.items import numbers_of
from rushlight.rules import rules_of
from rushlight.rules.protocol import Footing, Stat
from rushlight.world.caching import cached_on_first
from rushlight.world.campaigns.campaign import duration
from rushlight.world.content import Coins, Content, Recipe, Spell
from rushlight.world.outcomes import in_words
from rushlight.world.scenario import Scenario

WRITTEN = {"bonus": "{:+}", "rank": "{}", "trait": ""}  # statistics are on the ruleset's own sheet
TARGETS = {
    "self": "oneself",
    "ally": "one ally",
    "allies": "every ally",
    "enemy": "one enemy",
    "enemies": "every enemy",
    "place": "the place",
}


class Thing(Struct, frozen=True):
    id: str
    name: str
    kind: str
    text: str
    count: int
    essential: bool  # a key, or what the quest is for
    picture: str = ""  # if it has one of its own
    look: str = ""


def oddment(name: str) -> Thing:
    return Thing(f"oddment:{name}", name, "oddment", "worth nothing, but it may serve for a stunt", 1, False)


class Card(Struct, frozen=True):
    id: str
    name: str
    calling: str
    text: str
    seat: str
    mine: bool
    hp: int
    max_hp: int
    behind: bool
    stats: tuple[Stat, ...]
    traits: tuple[Stat, ...]
    states: tuple[str, ...]
    turns_to_live: int | None
    hand: str | None
    gear: tuple[Thing, ...]
    spells: tuple[Stat, ...]
    death: Death | None
    follower: bool
    stowed: tuple[str, ...]
    book: tuple[Stat, ...]
    purse: Coins
    experience: str
    band: int  # foes with different numbers are enemies of each other
    footing: Footing | None = None  # in a fight
    picture: str = ""
    look: str = ""


@cached_on_first(4096)
def things(scenario: Scenario, items: tuple[str, ...], with_curses: bool = False) -> tuple[Thing, ...]:
    """Players learn of a curse only by carrying the thing. A GM knows of them all."""
    return tuple(thing(scenario, item, count, with_curses) for item, count in Counter(items).items())


def thing(scenario: Scenario, id: str, count: int, with_curses: bool = False) -> Thing:
    item = scenario.content.items[id]
    spell = scenario.content.spells.get(item.teaches)
    recipe = scenario.content.recipes.get(item.teaches)
    burst = scenario.content.spells.get(item.releases)
    use = f"{item.charges} charge{'s' * (item.charges != 1)}" if item.charges else "thrown once"
    facts = [
        item.text,
        f"cursed: {in_words(item.curse)}" if item.curse and with_curses else "",
        numbers_of(scenario, id),
        in_words(item.grants),
        item.effect.summary if item.effect else "",
        spell_facts(scenario.content, spell) if spell else "",
        recipe_facts(scenario, recipe) if recipe else "",
        f"{use}, at {TARGETS[burst.target]}: {burst.effect.summary}" if burst else "",
        f"burns for {item.burns} turns" if item.burns else "",
        str(item.coins) if item.coins else "",
        f"worth {item.worth} silver" if item.worth else "",
    ]
    text = "; ".join(filter(None, facts))
    return Thing(id, item.name, item.kind, text, count, essential(scenario, id), item.picture, item.look)


def recipe_facts(scenario: Scenario, recipe: Recipe) -> str:
    def made(id: str) -> str:
        item = scenario.content.items[id]
        if item.teaches in scenario.content.recipes:  # it may be this recipe's own scroll
            return item.name
        return f"{item.name} ({thing(scenario, id, 1).text})"

    return "copied in town, it lets a brewer make " + ", ".join(map(made, dict.fromkeys(recipe.makes)))


def spell_facts(content: Content, spell: Spell) -> str:
    needs = [*spell.needs, *([content.items[spell.component].name] if spell.component else [])]
    facts = [
        f"level {spell.level}" if spell.kind == "spell" else spell.kind,
        f"{TARGETS[spell.target]}: {spell.effect.summary}",
        f"needs {', '.join(needs)}" if needs else "",
        spell.danger.summary if spell.danger else "",
    ]
    return "; ".join(filter(None, facts))


@cached_on_first(1024)
def texts(content: Content, names: tuple[str, ...]) -> tuple[Stat, ...]:
    """Spells and recipes."""

    def text(name: str) -> Stat:
        if spell := content.spells.get(name):
            return Stat(spell.name, "", f"{spell.text} ({spell_facts(content, spell)})")
        recipe = content.recipes[name]
        return Stat(
            recipe.name, "", f"Makes {content.items[recipe.makes[0]].name}, {len(recipe.makes)} at a time."
        )

    return tuple(map(text, names))


@cached_on_first(1024)
def traits(content: Content, numbers: tuple[tuple[str, int], ...]) -> tuple[Stat, ...]:
    scores = [(content.scores[name], value) for name, value in numbers]
    return tuple(
        [Stat(s.name, WRITTEN[s.kind].format(value), s.text) for s, value in scores if s.kind in WRITTEN]
    )


def card(at: Situation, figure: Figure) -> Card:
    if (at.group.fight is None or not at.for_reading) and figure.work is None:
        drawn = card_at_ease(at.scenario, at.options, figure, at.seat)
    else:
        drawn = draw_card(at, figure)
    return replace(drawn, picture=picture) if at.for_reading and (picture := portrait(at, figure)) else drawn


@cached_on_first(1024)
def card_at_ease(scenario: Scenario, options: frozenset[str], figure: Figure, seat: str) -> Card:
    """With no fight and no work in hand, a card shows only what its figure holds, and that seldom changes."""
    group: Group = Group((figure.id,), "", 0, next(iter(scenario.charts)))
    state = State((group,), settings=TableSettings(options=options), figures={figure.id: figure})
    return draw_card(Situation(scenario, state, group, seat), figure)


def draw_card(at: Situation, figure: Figure) -> Card:
    creature, sheet = at.creature(figure), rules_of(at).sheet(at, figure)
    busy = [f"{work.name}, {duration(work.until - at.group.turn)} to go"] if (work := figure.work) else []
    known_spells = figure.spells if figure.side == "party" or figure.seat == at.seat else ()
    return Card(
        id=figure.id,
        name=figure.name,
        calling=creature.calling,
        text=creature.text,
        seat=figure.seat,
        mine=figure.seat == at.seat,
        hp=figure.hp,
        max_hp=figure.max_hp,
        behind=figure.behind,
        band=figure.band,
        look=figure.look or creature.look,
        footing=sheet.footing,
        stats=sheet.stats,
        traits=traits(at.content, tuple(figure.scores.items())),
        states=(*sheet.states, *(boon.name for boon in figure.boons), *busy),
        turns_to_live=sheet.turns_to_live,
        hand=figure.hand,
        gear=things(at.scenario, figure.pack, figure.side == "party") + tuple(map(oddment, figure.oddments)),
        spells=texts(at.content, known_spells),
        death=figure.death,
        follower=figure.npc,
        stowed=tuple(sorted(figure.stowed)),
        book=texts(at.content, figure.record.texts),
        purse=figure.purse.coins,
        experience=rules_of(at).careers.rank(at, figure) if at.scenario.campaign and not figure.npc else "",
    )
