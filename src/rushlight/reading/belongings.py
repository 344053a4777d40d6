"""Lines about one particular thing: one that lies here, or that somebody carries."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rushlight.engine.commands import Offer
from rushlight.game.party.gear import Give
from rushlight.game.views.cards import Thing
from rushlight.reading.answering.facts import sentences
from rushlight.reading.cues import tag_of
from rushlight.reading.improvised import asks_for
from rushlight.reading.line import TypedLine
from rushlight.reading.words import stems, weighty

TAKING = [
    "@take|hook|fish|help|lift|loot|claim|palm|pinch|wrap|tuck|stuff|shoulder|don|wear !@throw|@foe",
    "give|hand|rake|bundle !@foe",
    "put_on|try_on|pick_up",
]
CASTS = ("cast", "cast_at_leisure", "use_power")
STUDYING = [
    "read|study|identify|appraise|examine|inspect|compare|taste|sniff|uncork",
    "see|tell|learn|work what does|holds",
]


def named(line: TypedLine, things: Iterable[Thing]) -> list[Thing]:
    """In the line's order. Of two swords, the one whose name is given more fully."""
    typed, found = set(line.whole.said), dict[str, tuple[int, Thing]]()
    for thing in things:
        shared = len(typed & weighty(thing.name))
        for noun in typed.intersection(
            stems(part)[-1] for part in re.split(" of | for ", thing.name) if stems(part)
        ):
            if shared > found.get(noun, (0,))[0]:
                found[noun] = shared, thing
    return list(dict.fromkeys(found[word][1] for word in line.whole.said if word in found))


def wanted(line: TypedLine) -> list[Thing]:
    """What lies here, and the line would pick up."""
    things = line.here.view.room.things
    if asks_for(line, "loot|plunder room|place|lot|everything", "grab|share|divvy|gather loot|gear|spoils"):
        return [*things]
    return named(line, things) if things and asks_for(line, *TAKING) else []


def taking(line: TypedLine) -> Offer | None:
    """However it is put. Two things are most easily had by taking everything."""
    things, offers = wanted(line), line.here.view.offers
    if things[1:] and (everything := [offer for offer in offers if tag_of(offer) == "take_all"]):
        return everything[0]
    takes = [o for o in offers if tag_of(o) in ("take", "steal") and things and o.target == things[0].id]
    return min(takes, key=lambda offer: offer.who != line.actor, default=None)


def handed_over(line: TypedLine) -> Offer | None:
    """For "Odile takes the bell from Wren", or "let Odile carry it"."""
    view, taker = line.here.view, line.here.cards.get(line.actor or "")
    if not (
        taker
        and asks_for(line, "take|carry|borrow|get|have @gear !@foe|@throw|@way", "let carry|have|hold @gear")
    ):
        return None
    things = named(line, line.here.at_hand)
    if not things or named(line, (*taker.gear, *view.room.things)):
        return None
    gives = (o for o in view.offers if isinstance(o.command, Give))
    owners = {card.id for card in view.party if things[0] in card.gear}
    offer = next((offer for offer in gives if offer.who in owners), None)
    return offer and replace(offer, command=replace(offer.command, item=things[0].id, to=taker.id))


def read_aloud(line: TypedLine) -> tuple[Offer, ...]:
    """The offers that cast the spell of a scroll which the line reads."""
    scrolls = named(line, (thing for thing in line.here.gear if thing.kind == "scroll"))
    spells = [thing.name.partition(" of ")[2] for thing in scrolls if asks_for(line, "read")]
    casts = (o for o in line.here.view.offers if tag_of(o) in CASTS and line.actor in (None, o.who))
    return tuple(offer for offer in casts if any(spell and spell in offer.label for spell in spells))


def studied(line: TypedLine) -> str:
    """What an item does is no secret, so it needs no roll."""
    if line.here.view.phase == "fight" or line.addressed or not asks_for(line, *STUDYING):
        return ""
    things = named(line, line.here.at_hand)
    return sentences(f"{thing.name}: {thing.text}" for thing in things[:1] if thing.text)
