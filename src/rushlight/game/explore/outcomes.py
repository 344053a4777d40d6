"""Carrying out an outcome, in any phase: of a feature, a stunt, a parley or a ruling."""

from msgspec.structs import replace

from rushlight.engine.scene import FLED, YIELDED, Result, Scene
from rushlight.engine.situation import Situation
from rushlight.engine.state import Encounter, Figure
from rushlight.game.creatures.alarm import change_alarm
from rushlight.game.creatures.feuds import sends_off_one_band, stand_aside
from rushlight.game.creatures.hunts import begin_hunt, send_to
from rushlight.game.creatures.lairs import (
    change_encounter,
    lair_in,
    make_peace,
    meet,
    notice,
    rouse,
    sign_of,
    size_up,
    start_fight,
    vacate,
)
from rushlight.game.explore.doors import open_way, reveal, way_name
from rushlight.game.explore.light import douse
from rushlight.game.explore.loot import find_everything
from rushlight.game.explore.tasks import affect
from rushlight.game.figures import enlist, enter
from rushlight.rules import rules_of
from rushlight.world.outcomes import Edge, Effect, Outcome


def affected(at: Situation, outcome: Outcome, doer: Figure, target: str | None = None) -> list[Figure]:
    """A target who has fallen, or was never named, is the strongest of the foes."""
    if outcome.on == "doer":
        return [doer]
    if outcome.on == "party":
        return at.living("party")
    foes = at.conscious("foes")
    if outcome.on == "foes":
        return foes
    named = [figure for figure in foes + at.living("party") if figure.id == target]
    return named or sorted(foes, key=lambda foe: -foe.max_hp)[:1]


def befall(scene: Scene, outcome: Outcome, doer: Figure, target: str | None = None, source: str = "") -> None:
    """`source` is what a wound or a boon is put down to."""
    if outcome.text:
        scene.tell("outcome", text=outcome.text, clue=bool(outcome.teaches or outcome.reveals))
    figures = affected(scene, outcome, doer, target)
    if (effect := outcome.effect) and effect.on_place:
        work_on_place(scene, effect)
    elif effect:
        vague = ("luck from " if effect.kind == "boon" else "a mishap in ") + scene.room.name
        affect(scene, effect, source or vague, figures)
    if outcome.edge:
        give_edge(scene, outcome.edge, figures)
    change_the_place(scene, outcome)
    stir(scene, outcome, doer)
    if outcome.teaches:
        scene.learn(lore=outcome.teaches)
    if outcome.joins:
        follower = enter(scene, f"{outcome.joins}-{scene.serial()}", outcome.joins, doer.seat, npc=True)
        enlist(scene, scene.change(follower, name=scene.creature(follower).the_one))
        scene.tell("recruited", who=scene[follower.id].name)
    if sends_off_one_band(scene, outcome):
        stand_aside(scene)
        outcome = replace(outcome, foes=None, mood=None)
    if scene.phase == "fight":
        turn_the_fight(scene, outcome)
    elif scene.conscious("party"):
        scene.take_turn(outcome.turns)
        sway(scene, outcome)


def change_the_place(scene: Scene, outcome: Outcome) -> None:
    if outcome.gives:
        scene.drop(*outcome.gives)
    if outcome.opens:
        open_way(scene, scene.chart.between(*outcome.opens))
    if outcome.reveals:
        reveal(scene, scene.chart.between(*outcome.reveals))
    if outcome.douses and scene.group.lit:
        douse(scene)
    if outcome.noise:
        for room in scene.chart.exits[scene.group.room].values():
            rouse(scene, room)


def stir(scene: Scene, outcome: Outcome, doer: Figure) -> None:
    room = outcome.room or scene.group.room
    if outcome.alarm:
        change_alarm(scene, outcome.alarm)
    if outcome.reinforces:
        send_to(scene, room, outcome.reinforces)
    if outcome.hunt:
        begin_hunt(scene, room, outcome.hunt, doer.id)


def give_edge(scene: Scene, edge: Edge, figures: list[Figure]) -> None:
    """One that is won before a fight keeps until it begins."""
    figures = [scene[figure.id] for figure in figures if scene[figure.id].conscious]
    if not (figures and scene.group.encounter):
        return
    improvising = rules_of(scene).improvising
    scene.tell(
        "edge", who=[f.name for f in figures], edge=edge, means=improvising.explain(edge), rule="edges"
    )
    if scene.phase == "fight":
        improvising.grant(scene, edge, figures)
    else:
        change_encounter(scene, edges=scene.group.encounter.edges | {(edge, f.id) for f in figures})


def barred_ways(at: Situation) -> list[int]:
    return [way for way in at.exits(at.group.room) if at.door(way) in ("stuck", "locked")]


def unheard_ways(at: Situation) -> list[int]:
    return [
        way for way in at.exits(at.group.room) if at.door(way) != "open" and way not in at.site.known.heard
    ]


def work_on_place(scene: Scene, effect: Effect) -> None:
    match effect.kind:
        case "unlock":
            for way in barred_ways(scene):
                open_way(scene, way)
                scene.tell("swung_open", door=way_name(scene, way))
        case "scry":
            for way in unheard_ways(scene):
                scene.learn(heard=way)
                beyond = scene.chart.exits[scene.group.room][way]
                scene.tell("scried", door=way_name(scene, way), sign=sign_of(scene, beyond))
        case "reveal":
            find_everything(scene)
        case "light":
            scene.change_group(lit=True, wick=effect.turns + 1)  # the casting itself takes one


def end_meeting(scene: Scene, result: Result) -> None:
    """As a fight would end, whether or not one has begun."""
    if scene.phase == "fight":
        rules_of(scene).improvising.end_fight(scene, result)
    else:
        scene.end_fight(result)


def part_sides(scene: Scene, outcome: Outcome) -> bool:
    """Whether the outcome has ended the meeting with those whom the party faces."""
    if outcome.foes:
        for foe in scene.conscious("foes"):
            scene.mark(foe, FLED if outcome.foes == "flee" else YIELDED)
        end_meeting(scene, "held")
    elif outcome.party in ("escapes", "hides"):
        end_meeting(scene, "escaped" if outcome.party == "escapes" else "hidden")
    return scene.result is not None


def turn_the_fight(scene: Scene, outcome: Outcome) -> None:
    """The ruleset sees for itself when a side has nobody conscious."""
    if not (scene.conscious("party") and scene.conscious("foes")):
        return
    if outcome.room not in (None, scene.group.room):
        sway(scene, outcome)
    elif part_sides(scene, outcome):
        return
    elif outcome.mood in ("asleep", "distracted"):
        give_edge(scene, "stunned" if outcome.mood == "asleep" else "off_guard", scene.conscious("foes"))
    elif outcome.mood in ("calm", "gone"):
        end_meeting(scene, "held")  # so that thrown weapons are picked up
        scene.result = None
        scene.change_group(fight=None)
        scene.take_turn()
        sway(scene, outcome)


def clear_the_dead(scene: Scene, key: str) -> None:
    dead = [foe for foe in scene.lair.foes if scene[foe].death]
    if dead:
        scene.count("slain", len(dead))
        scene.change_lair(key, foes=tuple(foe for foe in scene.lair.foes if foe not in dead))
    for foe in dead:
        del scene.figures[foe]


def sway(scene: Scene, outcome: Outcome) -> None:
    """What an outcome does to creatures, here or elsewhere, who are not in a fight with this group."""
    room, met = outcome.room or scene.group.room, scene.group.encounter
    facing = met is not None and room == scene.group.room
    key = met.lair if met and facing else room
    if not facing and lair_in(scene, room) is None:
        return
    if facing and not scene.conscious("foes"):
        scene.count("slain", len(scene.lair.foes))
        vacate(scene, key, with_plunder=False)
    elif facing and part_sides(scene, outcome):
        return
    elif outcome.mood == "gone" or (outcome.mood == "calm" and key != room):  # wanderers do not settle
        scene.count("outwitted")
        vacate(scene, key, with_plunder=True)
    elif outcome.mood:
        scene.change_lair(key, mood=outcome.mood, searching_until=0)
        if facing and outcome.mood == "calm":
            scene.count("outwitted")
            clear_the_dead(scene, key)
            make_peace(scene)
        elif facing:
            if scene.group.lit and outcome.mood in ("asleep", "distracted"):  # or it would rouse them at once
                douse(scene)
            size_up(scene)
    if room == scene.group.room:
        provoke(scene, outcome, facing)


def provoke(scene: Scene, outcome: Outcome, facing: bool) -> None:
    room = scene.group.room
    if not facing and (lair := lair_in(scene, room)) and (outcome.fight or lair.mood != "calm"):
        if lair.mood == "calm":  # they were at peace, until now
            scene.change_lair(room, mood="watchful")
        meet(scene, Encounter(room))
    if scene.phase == "unseen" and outcome.party == "noticed":
        scene.tell("caught_sneaking")
        notice(scene)
    if outcome.fight and scene.phase in ("unseen", "noticed"):
        ambush = scene.phase == "unseen" and outcome.on in ("foes", "target")
        if not ambush:
            notice(scene)
        start_fight(scene, "ambush" if ambush else "open")
