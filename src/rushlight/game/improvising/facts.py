"""True things that a character might work out, read from the adventure. The most useful come first."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from rushlight.engine.scene import Scene
from rushlight.engine.situation import Situation
from rushlight.engine.text.words import head_noun, stems_of
from rushlight.game.creatures.lairs import at_peace, hoard_in
from rushlight.game.creatures.manners import manner_in
from rushlight.game.explore.doors import armed_trap, way_name
from rushlight.game.explore.features import Try
from rushlight.game.improvising.ideas import lists_by_stem, small_words
from rushlight.game.town.board import posted
from rushlight.prose import listed
from rushlight.world.articles import definite

OF_THE_KIND = 1.5  # what it is worth in shared words
NAMED = "named"  # the kind that is always asked for, if there is any of it
ENQUIRY = re.compile(r"\?|\b(?:asks?|why|what|who|where|how|whether)\b", re.IGNORECASE)


def of_the_foes(at: Situation) -> Iterator[str]:
    for foe in {foe.kind: foe for foe in at.conscious("foes")}.values():
        creature = at.creature(foe)
        nature = creature.nature
        traits = {
            "fights badly by a light": nature.fears_light,
            "will not give chase": not nature.chases,
            "sees in the dark": nature.darksight,
            "goes for the weakest": nature.hunts_weak,
            "is cunning, and goes for mages": nature.cunning,
            f"{nature.when_broken} when badly hurt": nature.breaks_at > 0,
            "fights to the end": nature.breaks_at == 0,
        }
        yield f"Of {creature.any_one}: such a one {'; '.join(said for said, true in traits.items() if true)}."
        yield from of_its_wants(at, at.group.encounter.lair if at.group.encounter else None, foe.kind)


def of_its_wants(at: Situation, lair: str | None, kind: str) -> Iterator[str]:
    manner, name = manner_in(at, lair, kind), at.content.creatures[kind].any_one
    if manner.wants or manner.fears:
        wants, fears = (listed([*each] or ["nothing"]) for each in (manner.wants, manner.fears))
        yield f"What {name} wants: {wants}. What such a one is afraid of: {fears}."


def of_the_room(at: Situation) -> Iterator[str]:
    if at.group.room not in at.site.known.searched and (at.room.hidden or at.room.hidden_text):
        yield f"Something in {at.room.name} is not as it should be. A search would be worth the time."


def of_the_ways(at: Situation) -> Iterator[str]:
    here, known = at.group.room, at.site.known
    for way, beyond in at.chart.exits[here].items():
        bearing = at.chart.bearing(way, here)
        if at.door(way) == "secret":
            yield f"There is a hidden way to the {bearing} of {at.room.name}, which a search could find."
            continue
        name = f"{definite(way_name(at, way))} to the {bearing} of {at.room.name}"
        if armed_trap(at, way) and way not in known.traps:
            yield f"Whoever lives here steps with great care at {name}."
        if beyond not in known.visited and at.occupied(beyond):
            creature = at.content.creatures[next(iter(at.band_in(beyond).foes))]
            yield f"Beyond {name}, expect {creature.any_one}, and perhaps company."


def of_the_prize(at: Situation) -> Iterator[str]:
    prize, rooms, end = at.adventure.quest.fetch, at.adventure.rooms, at.adventure.quest.room
    if not (prize or at.quest_done) and end in rooms and end not in at.site.known.visited:
        yield f"The trail that you are on ends in {rooms[end].name}."
    for key, room in () if at.quest_done else rooms.items():
        if prize in (*room.loot, *room.hidden, *(room.band.carries if room.band else ())):
            if key not in at.site.known.visited:
                yield f"Look for {at.item(prize).name} in {room.name}."
            return


def of_what_is_here(at: Situation, asked: set[str]) -> Iterator[str]:
    """What the author has written of the thing that is asked about, or the deed that would bring it out."""
    for number, feature in enumerate(at.room.features):
        written = f"{feature.label} {feature.text} {feature.success.text}"
        if len(asked.intersection(stems_of(written))) > 1 and not Try(number).objection(at):
            yield f"There is more to that, and this would bring it out: {feature.label}."
    if at.group.room not in at.site.known.searched and not asked.isdisjoint(stems_of(at.room.hidden_text)):
        yield "There is more to that than meets the eye. A search would be worth the time."


def of_what_is_named(at: Situation, asked: set[str]) -> Iterator[str]:
    """Where a creature or a thing is, and what a creature fears. What is hidden, or lurks, is not told."""

    def is_named(name: str) -> bool:
        return not asked.isdisjoint(head_noun(name))

    for key, room in at.adventure.rooms.items():
        if key in at.site.known.visited:
            continue
        joiners = (feature.success.joins for feature in room.features if feature.success.joins)
        for kind in (
            *(at.band_in(key).foes if at.occupied(key) and at.band_in(key).mood != "lurking" else ()),
            *joiners,
        ):
            if is_named((creature := at.content.creatures[kind]).the_one):
                yield f"Expect to find {creature.any_one} in {room.name}."
                yield from of_its_wants(at, key, kind)
        for item in (*at.floor(key), *hoard_in(at, key)):
            if is_named(at.item(item).name):
                yield f"Look for {at.item(item).name} in {room.name}."


def facts(at: Situation, asked: set[str]) -> dict[str, Iterable[str]]:
    """By the list in `idea_words.toml` whose words ask for them."""
    return {
        "@nature": of_the_foes(at),
        "@secrets": of_the_room(at),
        "@traces": of_the_ways(at),
        "@whereabouts": of_the_prize(at),
        "@hearsay": at.adventure.rumours,
        NAMED: chain(of_what_is_named(at, asked), of_what_is_here(at, asked)),
    }


def learn_a_fact(scene: Scene, about: str) -> None:
    """That which shares most words with what the player asked `about` comes first, or is of that kind."""
    if scene.phase == "town":
        hear_gossip(scene)
        return
    asked = set(stems_of(about)) - small_words(scene.content) - set(stems_of(scene.room.name))
    kinds = {kind for word in asked for kind in lists_by_stem(scene.content).get(word, ())}
    present = set(stems_of(" ".join(figure.name for figure in scene.conscious("foes") or at_peace(scene))))
    asked = {word for word in asked if len(word) > 2} - present
    known = facts(scene, asked)
    bearing = {
        fact: len(asked.intersection(stems_of(fact))) + OF_THE_KIND * (kind in (NAMED, *kinds))
        for kind, told in known.items()
        for fact in told
        if f"fact/{fact}" not in scene.site.known.tried
    }
    if not bearing:
        scene.tell("nothing_to_learn")
        return
    fact = max(bearing, key=bearing.__getitem__)
    scene.learn(tried=f"fact/{fact}")
    if (kinds & {*known} or ENQUIRY.search(about)) and not bearing[fact]:
        scene.tell("cannot_tell")
    scene.tell("worked_out", text=fact)


def hear_gossip(scene: Scene) -> None:
    for site in reversed(posted(scene)):
        heard, rumours = scene.town.rumours.get(site, 0), scene.campaign.adventures[site].rumours
        if heard < len(rumours):
            scene.change_town(rumours={**scene.town.rumours, site: heard + 1})
            scene.tell("rumour", text=rumours[heard])
            return
    scene.tell("nothing_to_learn")
