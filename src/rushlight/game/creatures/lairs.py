"""Bands of creatures: raising them, meeting them, and what becomes of them."""

from collections import Counter

from msgspec.structs import replace

from rushlight.engine.figures.bands import bands, many_sided
from rushlight.engine.scene import Scene
from rushlight.engine.seats import REFEREE
from rushlight.engine.situation import Situation
from rushlight.engine.state import WANDERERS, Encounter, Figure, Lair
from rushlight.game.creatures.feuds import band_for, fight_it_out
from rushlight.game.figures import enter, name_apart
from rushlight.rules import rules_of
from rushlight.rules.protocol import Opening
from rushlight.world.adventure import Band
from rushlight.world.lazy import updated
from rushlight.world.outcomes import Mood
from rushlight.world.scenario import Scenario

FULL_PARTY = 4
SEARCH_TURNS = 6
REGROUP_TURNS = 3


def scaled(count: int, party: int) -> int:
    """One more die swings a fight, so bands grow and shrink with the party. A lone creature stays one."""
    return 1 if count == 1 else max(1, (count * party + FULL_PARTY // 2 - 1) // FULL_PARTY)


def muster(scene: Scene, foes: dict[str, int], origin: int | str, band: int = 0) -> tuple[str, ...]:
    below = [group for group in scene.groups if group.site == scene.group.site]
    party = sum(sum(not scene[m].npc for m in group.members) - len(group.replaced) for group in below)
    return tuple(
        scene.change(enter(scene, f"{kind}-{origin}-{number}", kind, REFEREE, npc=True), band=band).id
        for kind, count in foes.items()
        for number in range(scaled(count, party or FULL_PARTY))  # a GM may prepare before anyone joins
    )


def raise_band(scene: Scene, key: str, strangers: Band | None = None) -> None:
    """Ids come from the room. Serial numbers would tell players how many stir behind a door."""
    band = strangers or scene.band_in(key)
    origin = scene.serial() if strangers else scene.group.site + key
    foes = muster(scene, band.foes, origin)
    for number, rivals in enumerate(band.rivals, 1):
        foes += muster(scene, rivals.foes, f"{origin}-rivals{number}", number)
    name_apart(scene, foes)
    scene.change_site(
        lairs={**scene.site.lairs, key: Lair(foes, band.mood, band.carries, strangers=strangers)}
    )


def lair_in(scene: Scene, room: str) -> Lair | None:
    """The creatures that are still there. They become figures when play first touches them."""
    if room not in scene.site.lairs and scene.adventure.rooms[room].band:
        raise_band(scene, room)
    lair = scene.site.lairs.get(room)
    return lair if lair and lair.foes else None


def lair_of(at: Situation, room: str) -> Lair | None:
    """A room's creatures once play has touched them, whether at home or out hunting."""
    abroad = at.site.lairs.get(WANDERERS)
    return abroad if abroad and abroad.foes and abroad.home == room else at.site.lairs.get(room)


def sign_of(at: Situation, room: str) -> str:
    """What can be heard from next door."""
    if not at.occupied(room):
        return ""
    band, lair = at.band_in(room), at.site.lairs.get(room)
    mood = lair.mood if lair else band.mood
    if mood == "lurking":
        return ""
    return (
        band.sign
        if mood == band.mood and not (lair and lair.strangers)
        else "something awake and moving about"
    )


def audible(at: Situation, way: int) -> bool:
    return at.door(way) == "open" or way in at.site.known.heard


def rouse(scene: Scene, room: str) -> None:
    """Noise wakes sleepers and turns heads. Lurkers just go on waiting."""
    if (lair := lair_in(scene, room)) and lair.mood in ("asleep", "distracted"):
        scene.change_lair(room, mood="watchful")


def meet(scene: Scene, encounter: Encounter) -> None:
    scene.change_group(encounter=encounter)
    if encounter.lair != WANDERERS:
        scene.learn(haunts=encounter.lair)
    as_written = scene.lair.mood == scene.band.mood
    scene.tell("met", text=scene.band.text if as_written else "", who=scene.called(scene.conscious("foes")))
    tell_of_rivals(scene)
    size_up(scene)


def tell_of_rivals(scene: Scene) -> None:
    if many_sided(scene):
        scene.tell("rivals", who=[scene.called(band) for band in bands(scene).values()], rule="rivals")


def face_the_room(scene: Scene) -> None:
    """Meet whoever lives here, if the party is not facing someone already."""
    room = scene.group.room
    if scene.group.encounter:
        return
    if (lair := lair_in(scene, room)) and lair.mood != "calm":
        meet(scene, Encounter(room))
    elif room in scene.site.known.haunts:
        make_peace(scene)


def forewarning(room: str) -> str:
    """The lore of who is in a room, with which its lurkers surprise nobody."""
    return f"who is in {room}"


def size_up(scene: Scene) -> None:
    """Settle who has noticed whom."""
    rules, lit = rules_of(scene), scene.group.lit
    if scene.mood == "lurking":
        spotted = forewarning(scene.group.room) in scene.site.known.lore or rules.spots_lurkers(scene)
        scene.tell("lurkers", spotted=spotted, rule=rules.cites.stealth)
        notice(scene)
        if not spotted:
            start_fight(scene, "surprise")
        return
    undetected = rules.approach(scene)
    noticed = len(undetected) < len(scene.conscious("party"))
    scene.tell("noticed" if noticed else "unseen", mood=scene.mood, lit=lit, rule=rules.cites.stealth)
    if noticed:
        notice(scene, undetected)
    else:
        change_encounter(scene, noticed=False, undetected=undetected)


def change_encounter(scene: Scene, **changes: object) -> None:
    assert scene.group.encounter
    scene.change_group(encounter=replace(scene.group.encounter, **changes))


def notice(scene: Scene, undetected: frozenset[str] = frozenset()) -> None:
    assert scene.group.encounter
    change_encounter(scene, noticed=True, undetected=undetected)
    scene.change_lair(scene.group.encounter.lair, mood="watchful")


def start_fight(scene: Scene, opening: Opening) -> None:
    scene.move_on()
    scene.tell("fight", opening=opening, who=scene.called(scene.conscious("foes")))
    rules_of(scene).begin_fight(scene, opening)
    if (met := scene.group.encounter) and met.edges:
        change_encounter(scene, edges=frozenset())
        here = scene.conscious("party") + scene.conscious("foes")
        for edge, who in sorted(met.edges):
            rules_of(scene).improvising.grant(scene, edge, [figure for figure in here if figure.id == who])


def essential(scenario: Scenario, item: str) -> bool:
    prize = item == scenario.adventure.quest.fetch or item in scenario.content.prizes
    return prize or scenario.content.items[item].kind == "key"


def vacate(scene: Scene, key: str, with_plunder: bool) -> tuple[str, ...]:
    """Empty a lair, and return what its creatures carry off. What the quest needs is always dropped."""
    lair, room = scene.site.lairs[key], scene.group.room if key == WANDERERS else key
    plunder = tuple(item for item in lair.hoard if with_plunder and not essential(scene.scenario, item))
    scene.lay(room, scene.floor(room) + tuple(item for item in lair.hoard if item not in plunder))
    for foe in lair.foes:
        del scene.figures[foe]
    scene.change_lair(key, foes=(), hoard=())
    if room == scene.group.room:
        make_peace(scene)
    return plunder


def make_peace(scene: Scene) -> None:
    scene.forget_haunt(scene.group.room)
    scene.change_group(encounter=None)


def regroup(scene: Scene, home: str, on_the_trail: bool) -> None:
    """Hunters belong to their own room again. They hunt on, unless the party has given them the slip."""
    lair, hunt, there = scene.lair, scene.site.hunt, scene.site.lairs[home]
    back = replace(lair, foes=lair.foes + there.foes, mood="watchful", strangers=there.strangers, home=None)
    scene.change_site(
        lairs={**scene.site.lairs, home: back, WANDERERS: Lair((), "watchful")},
        hunt=replace(hunt, due=scene.group.turn + REGROUP_TURNS) if hunt and on_the_trail else None,
    )


def part_from(scene: Scene) -> None:
    """The party leaves creatures behind. Wanderers wander on, and rivals who are roused fight it out."""
    met = scene.group.encounter
    if met and met.lair == WANDERERS and scene.lair.home and scene.lair.foes:
        regroup(scene, scene.lair.home, on_the_trail=met.noticed)
    elif met and met.lair == WANDERERS:
        scene.change_lair(WANDERERS, hoard=())
        vacate(scene, WANDERERS, with_plunder=True)
    elif (met := scene.group.encounter) and many_sided(scene) and (met.noticed or scene.lair.searching_until):
        fight_it_out(scene)
        if not scene.lair.foes:
            vacate(scene, met.lair, with_plunder=False)
    scene.change_group(encounter=None)


def hoard_in(at: Situation, room: str) -> tuple[str, ...]:
    """What its creatures carry, whether or not they have been met."""
    lair, band = at.site.lairs.get(room), at.adventure.rooms[room].band
    return lair.hoard if lair else band.carries if band else ()


def at_peace(at: Situation) -> list[Figure]:
    """The calm creatures in the party's room."""
    lair = at.site.lairs.get(at.group.room)
    return [at[foe] for foe in lair.foes] if lair and lair.mood == "calm" else []


def lair_key(at: Situation, room: str) -> str:
    """Wanderers count as the creatures of the room in which they are met."""
    met = (
        group.encounter
        for group in (at.group, *at.others)
        if (group.site, group.room) == (at.group.site, room)
    )
    return next((encounter.lair for encounter in met if encounter), room)


def settle_in(scene: Scene, key: str, foes: tuple[str, ...], rival: bool | None) -> None:
    band = band_for(scene, key, foes, rival)
    for foe in foes:
        scene.change(scene[foe], band=band)
    scene.change_lair(key, foes=scene.site.lairs[key].foes + foes)


def lodge(scene: Scene, room: str, foes: tuple[str, ...], mood: Mood, rival: bool | None = False) -> None:
    """They join whoever is there, or set on them, and are in any fight that those are in."""
    key = lair_key(scene, room)
    if key == WANDERERS or lair_in(scene, room):
        settle_in(scene, key, foes, rival)
    else:
        for foe in foes:
            scene.change(scene[foe], band=0)
        band = Band(dict(Counter(scene[foe].kind for foe in foes)), "", mood, "something moving about")
        scene.change_site(lairs={**scene.site.lairs, key: Lair(foes, mood, strangers=band)})
    name_apart(scene, scene.site.lairs[key].foes)
    if scene.group.room == room and scene.phase == "fight":
        scene.move_on()
        rules_of(scene).review(scene)


def has_bystanders(at: Situation) -> bool:
    """Whether those who are at peace with the party could keep out of a fight with newcomers.

    Newcomers are wanderers then, and only one band of those is abroad at a time.
    """
    abroad = at.site.lairs.get(WANDERERS)
    return not (at.group.encounter or (abroad and abroad.foes)) and any(f.conscious for f in at_peace(at))


def lodge_apart(scene: Scene, foes: tuple[str, ...], mood: Mood = "watchful") -> None:
    """They are a band of their own in the party's room, which leaves afterwards."""
    band = Band(dict(Counter(scene[foe].kind for foe in foes)), "", mood)
    scene.change_site(lairs={**scene.site.lairs, WANDERERS: Lair(foes, mood, strangers=band)})


def review_fight(scene: Scene) -> None:
    """After a change to who is in it, or who plays them."""
    if scene.phase == "fight" and not scene.result:
        rules_of(scene).review(scene)


def leave_creatures(scene: Scene, name: str) -> None:
    """Once everyone has left a site, it holds its creatures until `Scene.go_to`."""
    site = scene.state.sites[name]
    creatures = tuple(scene.figures.pop(foe) for lair in site.lairs.values() for foe in lair.foes)
    scene.change_state(sites=updated(scene.state.sites, {name: replace(site, figures=creatures)}))
