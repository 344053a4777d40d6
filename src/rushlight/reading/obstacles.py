"""Why a deed that a line plainly asks for is not on offer. No other deed should be put in its place."""

import re

from rushlight.authoring.packs import content
from rushlight.game.views.cards import Card, Thing
from rushlight.reading import belongings
from rushlight.reading.cues import tag_of
from rushlight.reading.improvised import asks_for, wording
from rushlight.reading.line import TypedLine
from rushlight.reading.vocabulary import synonyms
from rushlight.reading.words import stems
from rushlight.rules import RULESETS
from rushlight.world.content import WEAPONS

FIRST_AID = [
    "bandage|staunch|stanch|stabilise|stabilize @ally",
    "bind|dress wound",
    "bind|patch @fallen",
    "bind|dress|stitch|treat|tend|clean|wrap @ally wound|bite|cut|gash|burn",
    "rip|tear|cut|use|make bandage !make|disguise",
    "give|do|apply|use first_aid",
]
SEARCHING = ["search|ransack !@foe|@body", "look|check|feel under|behind|beneath|inside for !@foe|@body|@way"]
DOSING = ["give|pour|tip|feed|drink|gulp|swig|quaff|swallow|down|use|wake|revive|heal potion !@foe"]
POTIONS = ("dose", "use_potion", "give_potion")
MUST_WAIT = "must wait until these creatures are fought, calmed or left behind."


def why_not(line: TypedLine) -> str:
    """Empty if nothing stands in the way."""
    reasons = (
        out_of_action,
        searched,
        worn_already,
        held_already,
        not_to_be_drawn,
        too_dear,
        out_of_reach,
        not_to_be_thrown,
        no_potion,
        no_leisure,
        no_shot,
        guarded,
    )
    return next(filter(None, (reason(line) for reason in reasons)), "")


def on_offer(line: TypedLine, *tags: str) -> bool:
    return any(tag_of(offer) in tags for offer in line.here.view.offers)


def actor_of(line: TypedLine) -> Card | None:
    return line.here.cards.get(line.actor or "")


def may_snatch(line: TypedLine, thing: Thing) -> bool:
    return any(offer.label == f"Snatch {thing.name}" for offer in line.here.view.offers)


def potions(line: TypedLine) -> list[Thing]:
    return [thing for thing in line.here.gear if thing.kind == "potion"]


def out_of_action(line: TypedLine) -> str:
    """One who is down may still be given a potion, or a share of the damage."""
    actor, offers = actor_of(line), line.here.view.offers
    if not actor or actor.hp > 0 or line.here.view.town or any(offer.shares for offer in offers):
        return ""
    if not actor.death and (asks_for(line, *DOSING) or belongings.named(line, potions(line))):
        return ""
    return f"{actor.name} is dead." if actor.death else f"{actor.name} is down, and cannot act until healed."


def searched(line: TypedLine) -> str:
    again = "searched" in line.here.view.room.terrain and asks_for(line, *SEARCHING)
    return "This room has been searched, and has given up all its secrets." * again


def worn_already(line: TypedLine) -> str:
    actor = actor_of(line)
    if not (actor and asks_for(line, "put_on|strap_on|don|wear", "put back on")) or belongings.wanted(line):
        return ""
    armour = belongings.named(line, (thing for thing in actor.gear if thing.kind in ("armour", "shield")))
    if not armour:
        return ""
    if armour[0].id not in actor.stowed:
        return f"{actor.name} is wearing {armour[0].name} already."
    return "" if on_offer(line, "equip") else f"Putting on armour {MUST_WAIT}"


def held_already(line: TypedLine) -> str:
    """As when a thing is handed to the only one who has it."""
    here = line.here
    takers = [here.cards[id] for id in here.companions(line.whole.mentions)]
    if len(takers) != 1 or not asks_for(line, "hand|pass|give @ally !potion") or here.view.room.things:
        return ""
    others = (thing for card in here.view.party if card is not takers[0] for thing in card.gear)
    things = belongings.named(line, takers[0].gear) if not belongings.named(line, others) else []
    return f"{takers[0].name} has {things[0].name} already." if things else ""


def not_to_be_drawn(line: TypedLine) -> str:
    actor, view = actor_of(line), line.here.view
    if not (
        actor and not view.town and asks_for(line, "swap|switch|change|wield|equip|draw @gear !@foe|@ally")
    ):
        return ""
    things = belongings.named(line, (thing for thing in line.here.gear if thing.kind in WEAPONS))
    if not things or belongings.wanted(line):
        return ""
    if things[0] in actor.gear or belongings.named(line, actor.gear) == things:
        swapping = (
            asks_for(line, "swap|switch|change|equip", "wield|draw instead") and things[0].id == actor.hand
        )
        return f"{actor.name} has {things[0].name} in hand already." * swapping
    owner = next(card for card in view.party if things[0] in card.gear)
    return f"{owner.name} has {things[0].name}, and must hand it over first." * (owner is not actor)


def not_to_be_thrown(line: TypedLine) -> str:
    actor = actor_of(line)
    flasks = (thing for thing in line.here.gear if thing.kind == "flask")
    named = [thing for thing in flasks if stems(thing.name) in line.whole.runs]
    if not (actor and named and line.here.view.phase == "fight" and asks_for(line, "@throw")):
        return ""
    owner = next(card for card in line.here.view.party if named[0] in card.gear)
    lacks = all(thing.id != named[0].id for thing in actor.gear)
    return f"It is {owner.name} who has {named[0].name}." * lacks


def out_of_reach(line: TypedLine) -> str:
    view = line.here.view
    things = belongings.wanted(line) if view.phase == "unseen" else []
    if not things or may_snatch(line, things[0]) or any(o.target == things[0].id for o in view.offers):
        return ""
    return f"Nobody could reach {things[0].name} unseen. A distraction might make it possible."


def too_dear(line: TypedLine) -> str:
    town = line.here.view.town
    shops = town.shops if town and asks_for(line, "buy|purchase") else ()
    named = (ware for shop in shops for ware in shop.wares if stems(ware.thing.name) in line.whole.runs)
    if not (ware := max(named, key=lambda ware: len(ware.thing.name), default=None)):
        return ""
    buyers = {o.who for o in line.here.view.offers if o.label == f"Buy {ware.thing.name}"}
    if not (actor := actor_of(line)):
        return f"Nobody can afford {ware.thing.name}, at {ware.price}." * (not buyers)
    return f"{actor.name} cannot afford {ware.thing.name}, at {ware.price}." * (
        actor.id not in buyers and actor.mine
    )


def no_potion(line: TypedLine) -> str:
    view = line.here.view
    if view.town or not asks_for(line, *DOSING) or on_offer(line, *POTIONS):
        return ""
    if not potions(line):
        return "Nobody is carrying a potion."
    return f"A potion {MUST_WAIT}" * (view.phase == "noticed")


def no_leisure(line: TypedLine) -> str:
    watched = line.here.view.phase in ("unseen", "noticed", "fight")
    spells = " ".join(spell.name for card in line.here.view.party for spell in card.book)
    named = not {*stems(f"spell {spells}")}.isdisjoint(line.whole.said)
    return f"Preparing a spell {MUST_WAIT}" * (watched and named and asks_for(line, "memorise|memorize"))


def no_shot(line: TypedLine) -> str:
    """Where shooting is an order of its own, and this character has only blows to choose from."""
    actor = actor_of(line)
    blows = [o.label for o in line.here.view.offers if tag_of(o) == "attack" and o.who == line.actor]
    if not (actor and blows and asks_for(line, "shoot|snipe @direct")):
        return ""
    if any(label.startswith(("Shoot", "Throw")) for label in blows):
        return ""
    engaged = actor.footing and actor.footing.facing
    return f"{actor.name} is too hard pressed to shoot." if engaged else f"{actor.name} has no shot to take."


def guarded(line: TypedLine) -> str:
    view = line.here.view
    taking = view.phase in ("noticed", "fight") and asks_for(line, *belongings.TAKING, "@take|pick_up @throw")
    things = (
        belongings.named(line, (*line.here.gear, *view.room.things)) or belongings.wanted(line)
        if taking
        else []
    )
    if not things or things[0] in line.here.gear or may_snatch(line, things[0]):
        return ""
    return f"They are too close for anyone to get at {things[0].name}. That {MUST_WAIT}"


def why_no_first_aid(line: TypedLine) -> str:
    """Empty unless the line asks for first aid, and none is on offer."""
    view, why = line.here.view, re.match(r"why\b.*\b(?:bandage|first aid)", line.text, re.IGNORECASE)
    if not (why or asks_for(line, *FIRST_AID)) or on_offer(line, "tend", "give_first_aid"):
        return ""
    if "@foe" in wording(line).all:
        return ""
    if not (needs := RULESETS[view.rules].first_aid_needs):
        return "These rules have no first aid. Wounds are mended by a potion, a spell or rest."
    if not any(state.startswith("bleeding") for card in view.party for state in card.states):
        return "First aid only stops bleeding, and nobody is bleeding. Try a potion, a spell or rest."
    if view.phase == "noticed":
        return f"First aid {MUST_WAIT}"
    return f"Nobody can give first aid just now. It needs {needs}."


def fight_spell(line: TypedLine) -> str:
    """Advice, if the line names a spell that must wait for a fight."""
    view = line.here.view
    if view.phase not in ("unseen", "noticed"):
        return ""
    for card in sorted(view.party, key=lambda card: card.id != line.actor):
        ready = {spell.name for spell in card.spells}
        for spell in content(view.rules).spells.values():
            names = {stems(spell.name), *synonyms().get(stems(spell.name)[0], ())}
            meant = not names.isdisjoint(line.whole.runs) and (
                card.id == line.actor or stems(spell.name) in line.whole.runs
            )
            if spell.name in ready and spell.for_fights and meant:
                return f"{spell.name} is cast in a fight. Begin one, and {card.name} can cast it at once."
    return ""
