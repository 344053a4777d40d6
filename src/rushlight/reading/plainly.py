"""Lines that plainly mean an offer with which they share few words, or one that cannot be had just now."""

import re
from collections.abc import Iterator
from itertools import chain

from rushlight.engine.commands import Offer
from rushlight.engine.text.words import head_noun
from rushlight.game.improvising.stunts import DoStunt
from rushlight.game.talk.asking import ASKING_WORDS
from rushlight.game.talk.swaying import Sway
from rushlight.reading import belongings, blanks, fallbacks, routes
from rushlight.reading.cues import tag_of
from rushlight.reading.improvised import asks_for
from rushlight.reading.line import TypedLine, calls_on
from rushlight.reading.matching import Match
from rushlight.reading.obstacles import DOSING, POTIONS
from rushlight.reading.words import phrases, weighty

GOING = re.compile(
    r"\b(?:walk|go|goe|head|return|travel|march|run)s? (?:back )?to (?P<place>.*)", re.IGNORECASE
)
SETTING_OUT = re.compile(
    r"\b(?:(?:set|head)s? (?:out|off)|off|head|leave|depart|travel|journey) (?:for|to) (?P<place>.*)",
    re.IGNORECASE,
)
HEARING = re.compile(r"\b(?:hear|be heard|voices|noises?|sounds)\b", re.IGNORECASE)
TRACKS = re.compile(r"\b(?:foot|paw)?prints\b|\btracks\b|\bclaw marks\b", re.IGNORECASE)
BYGONE = re.compile(r"\b(?:did|was|were|made)\b|\b(?:they|them|it|he|she) hear\b|\bhear us\b", re.IGNORECASE)
SAYING = re.compile(r"^\W*what does (?P<thing>.+) (?:say|read)\W*$", re.IGNORECASE)
HOMEWARD = re.compile(
    r"\b(?:go|head|get|walk|carry|carries|take|return|make)\w*\b.*\b(?:home|to town)\b", re.IGNORECASE
)
OR_ELSE = re.compile(
    r"\bor (?:else|die|burn|(?:i|we)(?:['\u2019]ll| will| shall))\b"
    r"|\bnobody (?:else )?gets hurt|\band you live",
    re.IGNORECASE,
)
ALONE = re.compile(
    r"\b(?:alone|ahead|solo|on (?:his|her|my) own|by \w+self|for a (?:quiet )?look"
    r"|(?:tiptoes|creeps|sneaks) .* to see)\b",
    re.I,
)
WANTS_A_FACT = re.compile(
    r"\basks?\b.*\b(?:what|who|where|why|when|which|whether|about)\b"
    r"|(?:^|[,:.'\"“] ?)(?:what|who|where|when|which|is|are)\b[^.!]*\?\W*$",
    re.IGNORECASE,
)
HOSTAGE = ["hold|put|press|point|set|rest|threaten hostage|prisoner|captive", "* mate|friend gets|dies"]


def leading(line: TypedLine, offers: tuple[Offer, ...], matches: list[Match]) -> Offer | None:
    """One that goes before whatever the evidence favours."""
    meant = (
        belongings.taking(line) or potion_given(line) or belongings.handed_over(line) or threat(line, matches)
    )
    return meant or homeward(line) or scouting(line, offers, matches) or question_put(line, offers, matches)


def question_put(line: TypedLine, offers: tuple[Offer, ...], matches: list[Match]) -> Offer | None:
    """One that asks a creature for a fact is on one of the usual topics, or else is an idea."""
    asks = [match.offer for match in matches if tag_of(match.offer) in ("ask", "enquire")]
    if not (asks and line.addressed and WANTS_A_FACT.search(line.text)):
        return None
    if any(offer.intent == "try" or tag_of(offer) in ("trade", "greet") for offer in offers[:1]):
        return None
    likeliest = (offer for offer in offers[:1] if offer in asks)
    return next(chain(asks_on_topic(line, matches), likeliest, fallbacks.anything_else(line)), None)


def asks_on_topic(line: TypedLine, matches: list[Match]) -> Iterator[Offer]:
    for offer in (match.offer for match in matches if tag_of(match.offer) in ("ask", "enquire")):
        words = phrases(offer.words).keys() - phrases(ASKING_WORDS).keys()
        subject = head_noun(offer.label.partition(" about ")[2])
        if not line.whole.runs.keys().isdisjoint([*words, subject]):
            yield offer


def scouting(line: TypedLine, offers: tuple[Offer, ...], matches: list[Match]) -> Offer | None:
    """One who goes alone is scouting, whatever the verb."""
    going = offers and (tag_of(offers[0]) == "go" or asks_for(line, "go|creep|sneak|slip|steal|nip|tiptoe"))
    if not (line.actor and going and ALONE.search(line.text)):
        return None
    walks = [match.offer for match in matches if tag_of(match.offer) in ("go", "scout")]
    ways = [getattr(offer.command, "way", None) for offer in walks]
    scouts = (
        offer for offer, way in zip(walks, ways, strict=True) if tag_of(offer) == "scout" and way == ways[0]
    )
    return next((blanks.filled(offer, line).offer for offer in scouts), None)


def potion_given(line: TypedLine) -> Offer | None:
    if not asks_for(line, *DOSING):
        return None
    patients = {id for mention in line.whole.mentions for id in mention.ids} or {line.actor or ""}
    doses = (o for o in line.here.view.offers if o.intent == "heal" and tag_of(o) in POTIONS)
    return next((o for o in doses if o.target in patients and o.who in (None, line.actor or o.who)), None)


def threat(line: TypedLine, matches: list[Match]) -> Offer | None:
    """A hostage is used by threatening, and "drop your pots or else" throws no pot."""
    spoken = line.addressed and OR_ELSE.search(line.text)
    if not (line.here.foes and (spoken or asks_for(line, *HOSTAGE))):
        return None
    sways = (
        m.offer for m in matches if isinstance(m.offer.command, Sway) and m.offer.command.how == "threaten"
    )
    return min(sways, key=lambda offer: offer.who != line.actor, default=None)


def homeward(line: TypedLine) -> Offer | None:
    """From deep in a dungeon, going home begins with the walk to its entrance."""
    view = line.here.view
    if (
        view.phase != "exploring"
        or calls_on(line.text, ())
        or line.addressed
        or line.unwanted
        or not HOMEWARD.search(line.text)
    ):
        return None
    entrance = next((room for room in view.map.rooms if room.entrance), None)
    return next(iter(routes.route_to(view, entrance, home=True).offers), None) if entrance else None


def flask_thrown(line: TypedLine, offers: tuple[Offer, ...], matches: list[Match]) -> Offer | None:
    """A fire pot that is hurled is meant to burst, and not to serve as a brick."""
    stunt = offers[0].command if offers else None
    if not (isinstance(stunt, DoStunt) and stunt.verb == "hurl"):
        return None
    flasks = belongings.named(line, (thing for thing in line.here.gear if thing.kind == "flask"))
    labels = tuple(f"Throw {flask.name}" for flask in flasks[:1])
    throws = (m.offer for m in matches if tag_of(m.offer) != "stunt" and m.offer.label.startswith(labels))
    return next((offer for offer in throws if line.actor in (None, offer.who)), None)


def retreat(line: TypedLine, matches: list[Match]) -> Offer | None:
    """In a fight, the only way to another room is to run."""
    view, going = line.here.view, GOING.search(line.text)
    room = routes.room_named(view.map, going["place"]) if going and view.phase == "fight" else None
    if not room or room.id == view.room.id:
        return None
    runs = [match.offer for match in matches if match.offer.intent == "run"]
    fitting = (offer for who in (line.actor, None) for offer in runs if offer.who == who)
    return next(fitting, None) or next((offer for offer in runs if not line.actor), None)


def notice_meant(line: TypedLine) -> Offer | None:
    """The quest that is still to be taken, if the line sets out for it."""
    view, going = line.here.view, SETTING_OUT.search(line.text)
    if not (view.town and going and (place := weighty(going["place"]))):
        return None
    named = {notice.id for notice in view.town.board if place <= weighty(notice.title)}
    named = named or {each.id for each in view.town.board if place <= weighty(f"{each.text} {each.quest}")}
    return next((offer for offer in view.offers if tag_of(offer) == "choose" and offer.target in named), None)


def listening(line: TypedLine) -> tuple[Offer, ...]:
    """For a question about what can be heard: at the way that it names, or else at any."""
    if not HEARING.search(line.text) or BYGONE.search(line.text):
        return ()
    ways = line.here.ways
    named = [n for n, way in ways.items() if way.bearing in line.said]
    named = named or [n for n, way in ways.items() if weighty(way.name).intersection(line.said)] or [*ways]
    return tuple(offer for offer in line.here.view.offers if tag_of(offer) == "listen" and offer.way in named)


def tracking(line: TypedLine) -> tuple[Offer, ...]:
    """For a question about footprints."""
    tracks = (offer for offer in line.here.view.offers if getattr(offer.command, "verb", "") == "track")
    return (*sorted(tracks, key=lambda offer: offer.who != line.actor)[:1],) * bool(TRACKS.search(line.text))


def reading(line: TypedLine, answer: str) -> tuple[Offer, ...]:
    """For "what does it say?": the feature that reads it, unless it is some other writing in plain sight."""
    if not (asked := SAYING.search(line.text)):
        return ()
    thing, view = weighty(asked["thing"]), line.here.view
    reads = [o for o in view.offers if tag_of(o) == "try" and o.label.startswith(("Read ", "Decipher "))]
    named = [offer for offer in reads if thing & weighty(offer.label)]
    legible = re.search(r"“|\b[A-Z]{3,}\b", answer)
    return tuple(named or ([] if legible or not thing <= line.here.scenery else reads))
