"""A line read at a live game, where "anything else" becomes what the referee would make of the words."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace

from rushlight.engine.commands import Command, Offer
from rushlight.engine.situation import Situation
from rushlight.game.improvising.hopes import Flourish, Hope, Improvise, gm_rules, ruling_on
from rushlight.game.improvising.ideas import MEANT
from rushlight.game.improvising.rulings import spoken, wording
from rushlight.game.improvising.tricks import finds_things
from rushlight.game.loop.offers import offers
from rushlight.game.talk.audience import audiences
from rushlight.game.views.view import View
from rushlight.reading import particulars
from rushlight.reading.answering.questions import Question, Recall
from rushlight.reading.examples import STORY
from rushlight.reading.line import TypedLine
from rushlight.reading.meaning import Meaning
from rushlight.reading.plainly import WANTS_A_FACT
from rushlight.reading.reader import LONGEST_LINE, read
from rushlight.reading.refusals import refusal
from rushlight.reading.shortlist import MOST_OFFERS, Reading
from rushlight.reading.surroundings import Surroundings
from rushlight.reading.weighing import Resemblance, hopes_weighed
from rushlight.world.stunts import Stunt

OTHER_TERMS = "Try something else: choose what you hope for"
DRAWING_OUT = "drawing_out"  # the hope of a question that is put to somebody
CLOSE = 2.0  # in log odds, within which another hope is shown beside the first


def read_at(
    at: Situation, seen: View, text: str, recall: Recall = tuple, meaning: Meaning | None = None
) -> Reading:
    line = TypedLine(text[:LONGEST_LINE], Surroundings(seen))
    reading = made_legal(at, line, read(seen, text, recall, partial(offers, at, "every"), meaning))
    reading = ruled_on(at, line, reading, meaning)
    if reading.sure or any(offer.intent == "try" for offer in reading.offers[:1]):
        return reading
    return replace(reading, answer=refusal(at, line) or reading.answer)


def made_legal(at: Situation, line: TypedLine, reading: Reading) -> Reading:
    """The reader cannot know whether what it put in a blank is legal, or what chance it has."""
    meant = [particulars.with_thing_shown(at, line, particulars.done_by(at, line, o)) for o in reading.offers]
    objections, legal = [offer.command.objection(at) for offer in meant], list[Offer]()
    for offer, objection in zip(meant, objections, strict=True):
        if not objection and all(offer.command != other.command for other in legal):
            refilled = offer.blanks or offer.shares
            legal.append(replace(offer.command.offer(at), who=offer.who) if refilled else offer)
    answer = reading.answer or (str(objections[0]) if any(objections[:1]) else None)
    return Reading(tuple(legal), reading.sure and not any(objections), answer)


def ruled_on(at: Situation, line: TypedLine, reading: Reading, meaning: Meaning | None) -> Reading:
    legal = reading.offers
    if legal and (attempt := particulars.own_attempt(at, line, legal[0])):
        return Reading((attempt, legal[0]), answer=reading.answer)
    ideas = (offer for offer in legal if isinstance(offer.command, Improvise) and offer.command.words)
    if gm_rules(at) or not (idea := next(ideas, None)):
        return reading
    odds, question = odds_at(at, line, meaning), Question(line)
    if (question.asked and question.is_put_to_somebody) or (
        line.addressed and WANTS_A_FACT.search(line.text)
    ):
        return with_a_way_to_learn(at, reading, idea, odds, spoken=True)
    if (question.inquires and not question.proposal) or (question.looking and reading.answer):
        heard = question.open and any(audience.thinks for audience in at.once(audiences).values())
        return with_a_way_to_learn(
            at, reading, idea, odds, heard and not (reading.answer or question.calls_for_wits)
        )
    reading = with_terms(at, reading, idea, odds)
    shown = particulars.with_features(at, line, particulars.with_plain_blow(at, line, [*reading.offers]))
    return replace(reading, offers=tuple(shown[:MOST_OFFERS]))


def odds_at(at: Situation, line: TypedLine, meaning: Meaning | None) -> dict[str, float]:
    """Of the game's own hopes, which an author or an earlier release may have made other than today's."""
    return hopes_weighed(wording(at, line.text), Resemblance(line, meaning))


def hoping(at: Situation, idea: Improvise, hope: str) -> Hope | None:
    return Hope.aimed(at, idea.doer(at, at.content.hopes[hope]), hope, idea.said)


def unlike(at: Situation, deeds: Iterable[Hope | Flourish | None]) -> Iterator[Hope | Flourish]:
    """Without any that would gain just what an earlier one would."""
    gains = []
    for deed in filter(None, deeds):
        row = deed.row(at) if isinstance(deed, Hope) else None
        if (gain := row and (replace(row.success, text=""), row.aim, row.feat)) not in gains:
            gains.append(gain)
            yield deed


def outcomes(at: Situation, idea: Improvise, odds: dict[str, float]) -> list[Command]:
    """The likeliest few: hopes, or the deed for its own sake."""
    plain, least = Flourish(idea.doer(at), idea.said), max(odds.values()) - CLOSE
    deeds = (plain if id == STORY else hoping(at, idea, id) for id in odds if odds[id] >= least)
    found: list[Command] = [*islice(unlike(at, deeds), MOST_OFFERS)]
    if not found and at.phase == "fight":  # then whatever is done is meant to matter
        found += islice(filter(None, (hoping(at, idea, id) for id in odds if id != STORY)), 1)
    return found or [plain]


def with_a_way_to_learn(
    at: Situation, reading: Reading, idea: Offer, odds: dict[str, float], spoken: bool
) -> Reading:
    """Whoever asks a question hopes to find out, whatever else its words suggest."""
    command = idea.command
    assert isinstance(command, Improvise)
    ways = [id for id in odds if id != STORY and informs(at.content.hopes[id])]
    asking = [DRAWING_OUT] * (spoken and DRAWING_OUT in odds)
    hopes = islice(filter(None, (hoping(at, command, id) for id in dict.fromkeys(asking + ways))), 2)
    terms = [replace(hope, moment=command.moment).offer(at) for hope in hopes]
    shown = [each for offer in reading.offers for each in (terms[:1] if offer is idea else [offer])]
    found = replace(reading, offers=(*shown, *terms[1:])[:MOST_OFFERS])
    return found if found.offers or found.answer else reading


def informs(hope: Stunt) -> bool:
    return hope.unasked and (hope.feat == "learns" or finds_things(hope.success))


def worn_out(at: Situation, idea: Improvise, hope: str) -> str | None:
    """Why the likeliest hope is not among the terms, if it has been tried too often."""
    stunt = at.content.hopes.get(hope)
    tried = Hope(idea.doer(at), hope, idea.said)
    return (
        str(refusal) if stunt and tried.fit(at) >= MEANT and (refusal := tried.worn_out(at, stunt)) else None
    )


def with_terms(at: Situation, reading: Reading, idea: Offer, odds: dict[str, float]) -> Reading:
    """The likeliest hope takes the idea's place. Those close behind it take any places that are left."""
    command, place = idea.command, reading.offers.index(idea)
    assert isinstance(command, Improvise)
    who, words, leads = command.doer(at), command.said, place == 0 and not reading.answer
    others = [offer for offer in reading.offers if offer is not idea]
    ruling = ruling_on(at, who, words)
    deeds: list[Command] = [Flourish(who, words)] if ruling and ruling.final else outcomes(at, command, odds)
    hoped = any(isinstance(deed, Hope) for deed in deeds[:1])
    if ruling and ruling.result == "told" and not hoped:
        answer = spoken(at, ruling, who, words) if leads else reading.answer
        return Reading(() if leads and ruling.final else tuple(others), answer=answer)
    if ruling and ruling.result == "told":
        deeds = [deed for deed in deeds if isinstance(deed, Hope)]
    terms = [replace(deed, moment=command.moment).offer(at) for deed in deeds]
    first = idea if reading.answer and not hoped else terms[0]
    more = [replace(idea, label=OTHER_TERMS)] * (leads and not ruling)
    shown = [*others[:place], first, *others[place:], *terms[1:] * (not reading.answer), *more]
    answer = worn_out(at, command, next(iter(odds))) if leads else reading.answer
    return Reading(tuple(shown[:MOST_OFFERS]), answer=answer)
