"""What goes with the answer to a question: the offers by which the party could find out more."""

import re
from collections.abc import Callable
from itertools import islice

from rushlight.engine.commands import Offer
from rushlight.reading import fallbacks, obstacles, plainly
from rushlight.reading.answering import facts
from rushlight.reading.answering.answers import UNKNOWN, Answerer
from rushlight.reading.answering.questions import Question
from rushlight.reading.cues import IMPROVISED, tag_of
from rushlight.reading.matching import Match
from rushlight.reading.shortlist import FAIR, MOST_OFFERS, Reading, likeliest, offered
from rushlight.reading.weighing import Weighed
from rushlight.reading.words import weighty

OF_TERMS = re.compile(
    r"\bhow (?:far|long|much|many turns)\b|\bcosts?\b|\b(?:fetch|odds|chances?)\b|\b(?:i|we) get for\b",
    re.IGNORECASE,
)
INFORMING = ("ask", "enquire", "hear_rumour", "try")
SELLING = re.compile(r"\b(?:sell|get for|fetch)\b", re.IGNORECASE)


def answered(answerer: Answerer, matches: list[Match], evidence: Callable[[], list[Weighed]]) -> Reading:
    """What the party does not know for certain, a creature may, or some deed may find out."""
    question, line = answerer.question, answerer.line
    if line.words[0].typed == "why" and (reason := obstacles.why_no_first_aid(line)):
        return Reading(answer=reason)
    if question.is_put_to_somebody:
        features = [match for match in matches if match.offer.intent == "try" and match.score >= FAIR]
        return Reading((*offered(features, line)[:1], *fallbacks.anything_else(line)))
    if offer := terms_asked_for(question, matches):
        return Reading((offer,), answer=facts.sentences([f"{offer.label}: {offer.detail}"]))
    answer, whole = answerer.answer()
    if finding := plainly.listening(line) or plainly.reading(line, answer):
        known = "" if question.topic in ("ways", "untried", "foes") else answer
        return Reading(finding[:MOST_OFFERS], answer=known or "There is a way to find out.")
    fitting = [m for m in matches if m.verb and m.score >= FAIR and m.offer.intent in ("search", "listen")]
    deeds = offered(fitting, line)[:2]
    if tracks := plainly.tracking(line):
        return Reading((*tracks, *fallbacks.anything_else(line)), answer=answer or None)
    if whole:
        return Reading(deeds, answer=answer)
    deeds = deeds or (*islice(plainly.asks_on_topic(line, matches), 1),)
    for offer in () if deeds else likeliest(evidence(), line)[:1]:
        finds = tag_of(offer) in INFORMING or (offer.intent == "talk" and not (question.closed or answer))
        deeds = (offer,) * (tag_of(offer) != fallbacks.ANYTHING and (finds or not question.inquires))
    return left_open(question, answer, deeds)


def left_open(question: Question, answer: str, deeds: tuple[Offer, ...]) -> Reading:
    line, idea = question.line, fallbacks.anything_else(question.line)
    if line.said[:1] == ("where",) or line.said[:2] == ("is", "there"):
        answer = answer or facts.places(line.here.view, [])
    if question.open:
        return Reading((*deeds, *idea), answer=answer or (None if deeds and line.here.may_talk else UNKNOWN))
    oracle = fallbacks.oracle(line.text)
    ways = (*idea, *oracle) if question.calls_for_wits else (*oracle[:1], *idea, *oracle[1:])
    return Reading((*deeds, *ways)[:MOST_OFFERS], answer=answer or None)


def terms_asked_for(question: Question, matches: list[Match]) -> Offer | None:
    """An offer's small print says how far a place is, or what a thing would fetch."""
    text, asked = question.line.text, set(question.beyond)
    if not (asked and question.open and OF_TERMS.search(text)):
        return None
    offers = (m.offer for m in matches if m.offer.detail and m.offer.intent not in IMPROVISED)
    trades = (o for o in offers if tag_of(o) != ("buy" if SELLING.search(text) else "sell"))
    return next((offer for offer in trades if len(asked & weighty(offer.label)) * 2 > len(asked)), None)
