"""Ideas that need no terms: what is simply done, what is looked at, and what cannot be."""

import re

from rushlight.engine.figures.sight import is_blind
from rushlight.engine.scene import Scene
from rushlight.engine.situation import Situation
from rushlight.engine.text.words import stems_of
from rushlight.game.creatures.lairs import at_peace
from rushlight.game.explore.doors import way_name
from rushlight.game.explore.loot import in_sight
from rushlight.game.improvising.ideas import MEANT, Wording
from rushlight.game.improvising.props import in_the_room, room_text, unmarked
from rushlight.game.town.market import wares
from rushlight.prose import upper_first
from rushlight.world.adventure import Trap
from rushlight.world.caching import cached_on_first
from rushlight.world.content import Content
from rushlight.world.stunts import StockAnswer

SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
MOST_MARKS = 3  # in one room; a fourth pushes out the oldest


def description(at: Situation) -> str:
    band = at.band.text if at.group.encounter and at.lair.mood == at.band.mood else ""
    return f"{unmarked(room_text(at))} {band}".strip()


def is_peopled(content: Content, text: str) -> bool:
    """A description may have folk in it who are no creatures of the game, and can still be spoken to."""
    return not set(stems_of(content.idea_words.get("people", ""))).isdisjoint(stems_of(text))


def trap_seen(at: Situation, way: int) -> Trap | None:
    """Armed or not."""
    return at.adventure.passages[way].trap if way in at.site.known.traps else None


def names_in_sight(at: Situation) -> tuple[tuple[str, str], ...]:
    party, here = at.living("party"), at.group.room
    held = [p.name for p in at.site.prisoners if p.keeper in at.group.members or p.room == here]
    things = [at.item(item).name for item in in_sight(at)] + [prop.name for prop in at.once(in_the_room)]
    things += [trap.name for way in at.exits(here) if (trap := trap_seen(at, way))]
    if at.phase == "town":
        things += [f"{item.name} {item.kind}" for item in wares(at.scenario, at.town.here).values()]
    names = {
        "foe": [*(foe.name for foe in at.living("foes") or at_peace(at)), *held],
        "ally": [figure.name for figure in party],
        "fallen": [figure.name for figure in at.fallen("party")],
        "way": [f"{way_name(at, way)} {at.chart.bearing(way, here)}" for way in at.exits(here)],
        "gear": [name for f in party for name in (*(at.item(item).name for item in f.pack), *f.oddments)],
        "here": [at.room.name, description(at), *things],
    }
    return tuple((name, " ".join(listed)) for name, listed in names.items())


def wording(at: Situation, words: str) -> Wording:
    return worded(at.content, words, at.once(names_in_sight))


@cached_on_first(64)
def worded(content: Content, words: str, names: tuple[tuple[str, str], ...]) -> Wording:
    return Wording(content, words, dict(names))


def best_ruling(said: Wording, phase: str) -> tuple[float, StockAnswer | None]:
    """With its fit. A final one goes before any other, and then the earlier."""
    rows = (ruling for ruling in said.content.rulings.values() if phase in ruling.when)
    fits = (
        ((said.without_purpose if ruling.result == "done" else said).fit(ruling.words.split(",")), ruling)
        for ruling in rows
    )
    fitting = [(fit, ruling) for fit, ruling in fits if fit >= MEANT]
    return max(fitting, key=lambda row: (row[1].final, row[0]), default=(0, None))


def stock_ruling(at: Situation) -> StockAnswer | None:
    """For words that fit none."""
    return next(
        (each for each in at.content.rulings.values() if not each.words and at.phase in each.when), None
    )


def fill(text: str, names: dict[str, str]) -> str:
    """Not `format`, since an author's text may have other braces."""
    for key, name in names.items():
        text = text.replace(f"{{{key}}}", name)
    return upper_first(text)


def spoken(at: Situation, ruling: StockAnswer, who: str, words: str) -> str:
    said = wording(at, words)
    noun = set(stems_of(said.thing)[-1:])
    sentences = () if is_blind(at) else SENTENCE_END.split(description(at))
    others = [figure.name for figure in at.living("party")]
    names = {
        "who": at[who].name,
        "thing": said.thing or "thing",
        "it": f"the {said.thing}" if said.thing else "it",
        "lacking": said.lacking,
        "ally": next(filter(said.shared_with, others), "the company"),
        "described": next((sentence for sentence in sentences if noun.intersection(stems_of(sentence))), ""),
    }
    return re.sub(r"(?<=[.!?] )[a-z]", lambda first: first[0].upper(), fill(ruling.text, names).strip())


def leave_mark(scene: Scene, who: str, words: str) -> None:
    """The room's description keeps the player's own words."""
    if scene.phase != "town":
        name, room = scene[who].name, scene.group.room
        mark = (words if name in words else f"{name}: {words}").rstrip(".! ")
        marks = (*(other for other in scene.site.marks.get(room, ()) if other != mark), mark)
        scene.change_site(marks={**scene.site.marks, room: marks[-MOST_MARKS:]})
