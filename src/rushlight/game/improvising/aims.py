"""What a stunt is aimed at, and what it can do to a way or a room."""

from rushlight.engine.figures.sight import is_blind
from rushlight.engine.scene import Scene, without
from rushlight.engine.situation import Situation
from rushlight.engine.state import Figure
from rushlight.game.creatures.feuds import fight_it_out
from rushlight.game.creatures.lairs import essential, lair_in, sign_of
from rushlight.game.explore.doors import known_trap, open_way, passable, way_name
from rushlight.game.explore.loot import pocket
from rushlight.game.explore.outcomes import barred_ways, befall, unheard_ways
from rushlight.game.improvising.facts import learn_a_fact
from rushlight.world.articles import definite
from rushlight.world.outcomes import Outcome
from rushlight.world.stunts import Aim, Feat

BARRICADE_TURNS = 54  # a night's sleep, and an hour over
PROMISES: dict[Feat, str] = {
    "opens": "it opens",
    "hears": "you learn what is beyond",
    "springs": "the trap is spent",
    "lures": "any who watch beyond it are distracted",
    "barricades": "no wanderers come in here for nine hours",
    "learns": "you learn something true",
    "snatches": "it is yours",
    "feuds": "they fight each other until one band is left",
    "captures": "whoever fells them takes them alive, as a prisoner if they can talk",
    "keeps": "it is worth nothing, but will serve for a stunt",
}


def targets(at: Situation, aim: Aim | None, doer: Figure) -> list[str | None]:
    """The likeliest first."""
    if aim == "foe":
        return [foe.id for foe in sorted(at.conscious("foes"), key=lambda foe: -foe.hp)]
    if aim == "held":
        hoard = at.lair.hoard if at.group.encounter and not is_blind(at) else ()
        return [item for item in dict.fromkeys(hoard) if essential(at.scenario, item)]
    if aim == "ally":
        return [f.id for f in sorted(at.conscious("party"), key=lambda ally: ally.hp) if f.id != doer.id]
    return [None]


def ways(at: Situation, aim: Aim | None) -> list[int | None]:
    match aim:
        case "way":
            return [way for way in at.exits(at.group.room) if way != at.group.way_back and passable(at, way)]
        case "barred":
            return [way for way in barred_ways(at) if not passable(at, way)]
        case "closed":
            return [*unheard_ways(at)]
        case "unknown":
            known, exits = at.site.known, at.exits(at.group.room)
            return [way for way, room in exits.items() if not (way in known.heard or room in known.visited)]
        case "trapped":
            return [way for way in at.exits(at.group.room) if known_trap(at, way)]
    return [None]


def name_of(at: Situation, aim: Aim | None, target: str | None, way: int | None) -> str:
    if way is not None:
        return f"{definite(way_name(at, way))} ({at.chart.bearing(way, at.group.room)})"
    if target is None:
        return ""
    return at.item(target).name if aim == "held" else at[target].name


def achieve(scene: Scene, feat: Feat, way: int | None, about: str) -> None:
    here = scene.group.room
    if feat == "learns":
        learn_a_fact(scene, about)
    elif feat == "feuds":
        watch_the_feud(scene)
    elif feat == "barricades":
        scene.change_site(barricades={**scene.site.barricades, here: scene.group.turn + BARRICADE_TURNS})
    elif way is not None:
        work_on_way(scene, feat, way, scene.chart.exits[here][way])


def watch_the_feud(scene: Scene) -> None:
    fight_it_out(scene)
    left = scene.conscious("foes")
    text = f"When it is over, that leaves {scene.called(left)}." if left else "None is left standing."
    befall(scene, Outcome(text), scene.conscious("party")[0])


def snatch(scene: Scene, doer: Figure, item: str) -> None:
    if (met := scene.group.encounter) and item in scene.lair.hoard:
        scene.change_lair(met.lair, hoard=without(scene.lair.hoard, item))
        scene.tell("took", who=doer.name, item=scene.item(item).name)
        pocket(scene, doer, item)


def work_on_way(scene: Scene, feat: Feat, way: int, beyond: str) -> None:
    match feat:
        case "opens":
            open_way(scene, way)
        case "springs":
            scene.change_site(disarmed=scene.site.disarmed | {way})
        case "hears":
            scene.learn(heard=way)
            scene.tell("heard", sign=sign_of(scene, beyond))
        case "lures" if not any(g.room == beyond and g.site == scene.group.site for g in scene.others):
            if (lair := lair_in(scene, beyond)) and lair.mood in ("watchful", "searching", "lurking"):
                scene.change_lair(beyond, mood="distracted", searching_until=0)
