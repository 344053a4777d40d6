"""The things that an idea uses, and the worthless ones that it picks up or makes."""

from rushlight.engine.scene import Scene
from rushlight.engine.situation import Situation
from rushlight.engine.state import Figure
from rushlight.engine.text.words import head_noun, stems_of
from rushlight.game.creatures.lairs import essential
from rushlight.game.explore.loot import in_sight
from rushlight.game.improvising.ideas import OWN, Wording
from rushlight.game.improvising.props import (
    GEAR,
    Prop,
    carried_by,
    changes_here,
    in_the_room,
    kind_of,
    mentioned,
)
from rushlight.game.town.market import wares

MOST = 3  # that one character carries; a fourth pushes out the oldest


def prop_in(at: Situation, figure: Figure, words: str) -> Prop | None:
    """The first thing named that is at hand."""
    props = (*at.once(in_the_room), *carried_by(at, figure))
    at_hand = {word: prop for prop in reversed(props) for word, _, _ in mentioned(at.content, prop.name)}
    return next((at_hand[word] for word, _, _ in mentioned(at.content, words) if word in at_hand), None)


def carried_in(at: Situation, doer: Figure, words: str) -> tuple[Figure, Prop] | None:
    """The first thing named that one of the seat's characters could part with, and who has it."""
    held = [(figure, prop) for figure in (doer, *at.mine) for prop in carried_by(at, figure)]
    held += [
        (doer, Prop(GEAR + id, at.item(id).name, frozenset(), id))
        for id in doer.pack
        if not (at.item(id).curse or essential(at.scenario, id))
    ]
    nouns = [stems_of(prop.name)[-1:] for _, prop in held]
    return next((held[n] for word in stems_of(words) for n, noun in enumerate(nouns) if word in noun), None)


def to_be_had(at: Situation, said: Wording, made: bool) -> str:
    """The name of what the words would gain, if it is plausible. Real loot is taken in the usual way."""
    thing = said.product if made else said.thing
    if not thing or ("@beast" if at.phase == "town" else "@fixed") in said.all:
        return ""
    if made:  # what is called "the" or "her" is there already, unless the verb is one of making
        new = thing != said.thing or "@indefinite" in said.all or "@make" in said.all
        return f"the makeshift {thing.removeprefix('makeshift ')}" if new else ""
    noun = thing.split()[-1]
    kinds = said.lists_of(noun) | said.lists_with(set(stems_of(noun)))
    if kinds & {"@fixture", "@foe", "@ally", "@body"} or (said.first_noun[0] in OWN and "@here" not in kinds):
        return ""
    spoken_for = [at.item(item).name for item in at.floor(at.group.room)] + [*changes_here(at)]
    if at.phase == "town":
        spoken_for += [item.name for item in wares(at.scenario, at.town.here).values()]
    lair = at.site.lairs.get(at.group.room)
    real = filter(None, (*in_sight(at), *(lair.hoard if lair else ()), at.adventure.quest.fetch))
    if any({*head_noun(at.item(item).name)} & {*stems_of(thing)} for item in real):
        return ""  # or there would be a worthless copy of it
    # A nest may well have eggs in it, but no sword.
    unlikely = "@absent" in said.all and (
        ("@here" not in said.all and at.phase != "town") or {"@weapon", "@equipment"} & said.lists_of(noun)
    )
    if unlikely or "@valuable" in said.all or any(noun in name.lower().split() for name in spoken_for):
        return ""
    return f"the {thing}"


def keep(scene: Scene, figure: Figure, name: str, made: bool) -> None:
    others = [other for other in figure.oddments if other != name]
    scene.change(figure, oddments=(*others, name)[-MOST:])
    if not made:
        use_up(scene, name, "taken")


def use_up(scene: Scene, name: str, how: str) -> None:
    """The room's thing of that kind, if it has one."""
    kind = kind_of(scene.content, name)[0]
    if prop := next((p for p in in_the_room(scene) if p.id == kind and not p.endless), None):
        changes = {**changes_here(scene), prop.name: how}
        scene.change_site(changed={**scene.site.changed, scene.group.room: changes})
