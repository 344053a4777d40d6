"""What a reading is, and which of the offers that fit a line are worth showing in it."""

import re

from msgspec import Struct

from rushlight.engine.commands import Offer
from rushlight.reading import blanks, fallbacks
from rushlight.reading.cues import IMPROVISED, tag_of
from rushlight.reading.line import TypedLine
from rushlight.reading.matching import Match
from rushlight.reading.weighing import Weighed

MOST_OFFERS = 3
# Scores: worth showing; a fair fit, if anchored or not; sure, if harmless or not.
FAINT, ANCHORED, FAIR, LIKELY, SURE = 0.15, 0.22, 0.46, 0.7, 0.78
FAR_BEHIND = 3  # in log odds, from which an offer is not worth showing. An author's has twice the room.


class Reading(Struct, frozen=True):
    offers: tuple[Offer, ...] = ()  # the likeliest first
    sure: bool = False  # the first may be played unasked
    answer: str | None = None


def likeliest(evidence: list[Weighed], line: TypedLine) -> tuple[Offer, ...]:
    """ "Anything else" stands once for all its hopes, and is there unless the words fit an offer closely."""
    other, best = fallbacks.anything_else(line), dict[object, Offer]()
    hopes = [each for each in evidence if each.hope]
    for match, _, total, hope in evidence:
        if len(best) == MOST_OFFERS:
            break
        if total < evidence[0].total - FAR_BEHIND * (2 if match.offer.intent == "try" else 1):
            continue
        if not hope:
            best.setdefault(likeness(match.offer), blanks.filled(match.offer, line).offer)
        elif any(hope == each.hope for each in hopes[:2]):  # the second keeps a place for itself
            best[hope] = other[0]
    found = [offer for n, offer in enumerate(best.values()) if offer not in [*best.values()][:n]]
    if any(tag_of(offer) == fallbacks.ANYTHING for offer in found):
        return tuple(found)
    close = evidence and evidence[0].match.score >= SURE
    return (*found[: MOST_OFFERS - len(other) * (not close)], *other)[:MOST_OFFERS]


def offered(matches: list[Match], line: TypedLine) -> tuple[Offer, ...]:
    """Without those that are far behind the first, or only repeat another."""
    shown: dict[object, Offer] = {}
    for match in matches:
        if match.score >= matches[0].score * 0.6 and len(shown) < MOST_OFFERS:
            shown.setdefault(likeness(match.offer), blanks.filled(match.offer, line).offer)
    return tuple(shown.values())


def likeness(offer: Offer) -> tuple[object, ...]:
    """The same for a blow at one goblin as at the next."""
    who = None if offer.intent in IMPROVISED else offer.who
    return tag_of(offer), who, offer.way, re.sub(r"\d+", "", offer.label)
