"""From a typed line to the offers that it may mean, or to an answer."""

import re
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from rushlight.authoring.packs import content
from rushlight.engine.commands import Command, Offer
from rushlight.game.views.view import View
from rushlight.reading import (
    belongings,
    blanks,
    fallbacks,
    improvised,
    obstacles,
    plainly,
    routes,
    shopping,
    splits,
)
from rushlight.reading.answering import facts
from rushlight.reading.answering.answers import UNKNOWN, Answerer
from rushlight.reading.answering.questions import Question, Recall
from rushlight.reading.cues import IMPROVISED, tag_of
from rushlight.reading.line import TypedLine
from rushlight.reading.matching import Match, families, family, ranked
from rushlight.reading.meaning import Meaning
from rushlight.reading.replies import answered
from rushlight.reading.shortlist import (
    ANCHORED,
    FAINT,
    FAIR,
    LIKELY,
    MOST_OFFERS,
    SURE,
    Reading,
    likeliest,
    likeness,
    offered,
)
from rushlight.reading.surroundings import Surroundings
from rushlight.reading.vocabulary import harmless
from rushlight.reading.weighing import Resemblance, Weighed, weighed
from rushlight.reading.words import grammar

# A view lists one way to do each stunt. This gives every way, for the commands that are wanted.
Variants = Callable[[Callable[[Command], bool]], Iterable[Offer]]

LONGEST_LINE = 400
PLAIN = 0.97  # a score that no hope can rival
HALF_SAID = 0.4  # of an author's speech, without which it is not what was said
DESPERATE = 0.25  # a chance of getting away that the player should see first
MARGIN = 0.06  # by which a sure reading beats every other
QUIETLY = re.compile(r"\b(?:quiet|silent|soft|gent|stealth|careful)\w*", re.IGNORECASE)
ANOTHER = re.compile(r"\b(?:an)?other\b", re.IGNORECASE)
TWO_QUESTIONS = re.compile(r",? and (?=(?:what|who|where|which|why|how) \w+ \w)", re.IGNORECASE)
REPORTED = re.compile(r"\basks? (?:\w+ ){0,3}?((?:what|how much) .*)", re.IGNORECASE)
NO_BRIBE = "You have no bribe that they would take, so the promise would be a bluff."


def read(
    view: View,
    text: str,
    recall: Recall = tuple,
    variants: Variants | None = None,
    meaning: Meaning | None = None,
) -> Reading:
    line = TypedLine("inventory" if text.strip() == "i" else text[:LONGEST_LINE], Surroundings(view))
    if not line.words:
        return Reading(answer=facts.hints(view, []))
    if asides := fallbacks.asked_outright(line):
        return Reading(asides, sure=len(asides) == 1)
    if offer := blanks.own_dice(line) or splits.own_split(line):
        return Reading((offer,), sure=offer.intent == "roll")
    if answer := shopping.where_sold(line):
        return Reading(answer=answer)
    if (
        view.town
        and (asked := REPORTED.search(text))
        and (known := known_for_certain(view, asked[1], recall))
    ):
        return Reading(answer=known)
    like = Resemblance(line, meaning)
    line = widened(line, variants, like)
    question, every = Question(line, recall), ranked(line, line.here)
    answerer = Answerer(question, meaning)
    matches = [m for m in every if m.score >= FAINT and tag_of(m.offer) != fallbacks.ANYTHING]
    best = matches[0].score if matches else 0
    if speech := answerer.what_was_said():
        return Reading(answer=speech)
    if not question.inquires and (reason := obstacles.why_not(line)):
        return Reading(answer=reason)
    if best < SURE and (about := belongings.studied(line)):
        deeds = belongings.read_aloud(line) or offered(
            [m for m in matches if m.verb and m.score >= FAIR], line
        )
        return Reading(deeds[:MOST_OFFERS], answer=about)
    if question.asked and (route := routes.asked_for(line)):
        return Reading(route.offers, answer=route.told)
    if (question.proposal or question.proposes_for_another) and best >= LIKELY:
        return Reading(offered(matches, line))
    if question.proposal and (best >= FAIR or not (question.is_bare_topic or question.open)):
        return unsure(matches, weighed(every, line, like), line)
    if question.open and (both := TWO_QUESTIONS.split(line.text, 1))[1:]:
        one, other = (read(view, part, recall, None, meaning) for part in both)
        answers = dict.fromkeys(each.answer for each in (one, other) if each.answer not in (None, UNKNOWN))
        return Reading(one.offers, answer=" ".join(map(str, answers)) or UNKNOWN)
    if question.open or question.closed or (question.asked and (best < LIKELY or question.is_bare_topic)):
        return answered(answerer, matches, lambda: weighed(every, line, like))
    deed = len(line.clauses) > 1 or (matches and matches[0].verb == 1 and best >= LIKELY)
    looking = question.looking and best < SURE and not deed
    looking = looking and not improvised.is_more_than_a_look(line)
    if (looking or (question.is_bare_topic and best < SURE)) and (seen := answerer.answer()).text:
        deeds = offered([match for match in matches if match.verb and match.score >= FAIR], line)
        closer = fallbacks.anything_else(line) * (not seen.whole)
        return Reading((*deeds, *closer)[:MOST_OFFERS], answer=seen.text)
    possible = not question.asked and improvised.foreseen(line) < improvised.CERTAIN
    if possible and matches and is_sure(matches, line) and not may_be_an_idea(matches[0], every, line):
        return Reading(offered(matches[:1], line), sure=True)
    return unsure(matches, weighed(every, line, like), line)


def known_for_certain(view: View, text: str, recall: Recall) -> str:
    """What anybody in town would tell you needs no asking around."""
    line = TypedLine(text[:LONGEST_LINE], Surroundings(view))
    return Answerer(Question(line, recall)).certain()


def widened(line: TypedLine, variants: Variants | None, like: Resemblance) -> TypedLine:
    """The same line, in a view with every variant of the stunts and talk that it may mean."""
    view = line.here.view
    if not (variants and (wanted := families(line, line.here) | like.families())):
        return line
    kept = [offer for offer in view.offers if family(offer.command) not in wanted]
    offers = (*kept, *variants(lambda command: family(command) in wanted))
    return TypedLine(line.text, Surroundings(replace(view, offers=offers)))


def is_sure(matches: list[Match], line: TypedLine) -> bool:
    best, offer = matches[0], matches[0].offer
    if offer.needs_confirming or offer.fatal or offer.chosen or blanks.filled(offer, line).guessed:
        return False
    if offer.intent in IMPROVISED and (offer.chance is not None or tag_of(offer) == "stunt"):
        return False  # its terms are shown before the roll
    at_foe = offer.target in line.here.cards.keys() - line.here.ours
    if at_foe and line.own_foe and offer.target not in line.here.facing(offer.who):
        return False
    if (
        line.here.view.phase == "fight"
        and len({m.ids for m in line.whole.mentions if not m.ids & line.here.ours}) > 1
    ):
        return False  # to swing one into another is more than a blow
    if at_foe and ANOTHER.search(line.text):
        return False
    lying_here = line.here.view.phase != "fight" and belongings.named(line, line.here.view.room.things)
    if lying_here and offer.intent not in ("take", "steal", "try"):
        return False  # "the belt as well" is no blow, and the shirt to be given may be the one on the floor
    if is_desperate(offer) or ("loud" in offer.detail and QUIETLY.search(line.text)):
        return False
    rivals = [match for match in matches if likeness(match.offer) != likeness(offer)]
    if tag_of(offer) in harmless():
        enough = best.score >= LIKELY and best.verb > 0
        enough &= best.score >= SURE or not improvised.is_about_another_thing(offer, line)
        rivals = [m for m in rivals if not (tag_of(m.offer) == "take" and m.offer.target == offer.target)]
    else:
        risky = offer.chance is not None or offer.intent not in ("explore", "walk", "travel")
        enough = (
            best.score >= SURE and best.verb > (0.85 if risky else 0) and not is_another_doer(offer, line)
        )
    clear = not rivals or lead(best) - lead(rivals[0]) >= MARGIN
    return enough and best.whole and clear


def is_desperate(offer: Offer) -> bool:
    """Might's running has no one chance to show, but its `worth` is that of all getting away."""
    chance = offer.worth if offer.chance is None and tag_of(offer) == "run" else offer.chance
    return offer.intent == "run" and chance is not None and chance < DESPERATE


def may_be_an_idea(match: Match, every: list[Match], line: TypedLine) -> bool:
    """To toss them a rat is not to throw them the ham, nor is any speech the one that an author wrote."""
    if match.offer.intent == "try":
        other = match.recall < 1 and improvised.is_about_another_thing(match.offer, line)
        return match.recall < HALF_SAID if line.addressed else other
    rivals = [match, *(other for other in every if tag_of(other.offer) == fallbacks.ANYTHING)]
    return match.score < PLAIN and bool(weighed(rivals, line, Resemblance(line, None), head_start=0)[0].hope)


def lead(match: Match) -> float:
    return match.score + 0.06 * match.recall


def is_another_doer(offer: Offer, line: TypedLine) -> bool:
    """The rules may send someone else than the player named, and the player should see that first."""
    if line.actor is None or line.actor in (offer.who, offer.target):
        return False
    return line.here.cards[line.actor].name not in f"{offer.label} {offer.detail}" and (
        offer.who is not None or len(line.here.mine) > 1
    )


def with_idea(offers: tuple[Offer, ...], first: Match, line: TypedLine) -> tuple[Offer, ...]:
    """What cannot be goes to the referee however the evidence weighs, and so does a deed at the scenery."""
    impossible = improvised.foreseen(line) == improvised.CERTAIN
    impossible &= first.score < SURE or tag_of(first.offer) == "buy"
    if not (impossible or improvised.is_aimed_elsewhere(first.offer, line)):
        return offers
    rest = [offer for offer in offers if tag_of(offer) != fallbacks.ANYTHING]
    return (*fallbacks.anything_else(line), *rest)[:MOST_OFFERS]


def not_on_offer(matches: list[Match], offers: tuple[Offer, ...], line: TypedLine) -> Reading | None:
    """Where the line plainly asks for what no offer gives just now."""
    view = line.here.view
    if not (matches and matches[0].anchored) and (goods := shopping.of_the_kind_wanted(line)):
        names = tuple(ware.thing.name for ware in goods)
        buys = [m for m in matches if tag_of(m.offer) == "buy" and m.offer.label.endswith(names)]
        prices = facts.sentences(f"{ware.thing.name} costs {ware.price}" for ware in goods)
        return Reading(offered(buys, line), answer=prices)
    if offers and (bribes := improvised.payment_offered(line)) is not None:
        bluffs = tuple(offer for offer in offers if offer.intent == "talk")
        return Reading(bribes or bluffs, answer=None if bribes else NO_BRIBE)
    flask = any(tag_of(match.offer) == "throw_flask" and match.verb for match in matches)
    if not flask and (advice := obstacles.fight_spell(line)):
        return Reading(tuple(o for o in view.offers if o.intent in ("ambush", "press"))[:1], answer=advice)
    if (
        offers
        and (tag_of(offers[0]) in ("buy", fallbacks.ANYTHING) or not (matches and matches[0].anchored))
        and (thing := shopping.unsold(line, matches))
    ):
        return Reading(answer=content(view.rules).rulings["unsold"].text.format(thing=thing))
    return None


def unsure(matches: list[Match], evidence: list[Weighed], line: TypedLine) -> Reading:
    view = line.here.view
    if line.only_forbids and not matches:
        return Reading(answer="Then nothing is done. Say what you do instead.")
    if line.actor and all(offer.who != line.actor for offer in view.offers) and view.phase == "fight":
        name, offers = line.here.cards[line.actor].name, likeliest(evidence, line)
        theirs = any(offer.shares or offer.label.startswith(name) for offer in offers[:1])
        return Reading(offers, answer=None if theirs else f"{name} has no move of yours to make just now.")
    fits = matches and matches[0].score >= (ANCHORED if matches[0].anchored else FAIR)
    bearings = {word for word in line.whole.said if (word,) in grammar("bearings")}
    ways = {way.bearing for way in line.here.ways.values()}
    if not fits and bearings and not view.town and bearings.isdisjoint(ways) and len(line.words) < 6:
        return Reading(answer=f"You know of no way {min(bearings)}. {facts.ways(view, [])}")
    offers = likeliest(evidence, line)
    found = [each.match for each in evidence]
    if meant := plainly.leading(line, offers, found):
        return Reading(
            (meant, *(offer for offer in offers if likeness(offer) != likeness(meant)))[:MOST_OFFERS]
        )
    if meant := plainly.flask_thrown(line, offers, found) or plainly.retreat(line, found):
        return Reading((meant,))
    if not (matches and matches[0].score >= LIKELY) and (notice := plainly.notice_meant(line)):
        return Reading((notice,), answer="Take the quest first, and then set out.")
    if reason := obstacles.why_no_first_aid(line):
        return Reading(tuple(offer for offer in offers if offer.intent == "heal"), answer=reason)
    if reading := not_on_offer(matches, offers, line):
        return reading
    return Reading(with_idea(offers, found[0], line)) if offers else Reading(answer=facts.hints(view, []))
