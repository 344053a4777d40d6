"""What else a line could have meant, so that a wrong guess costs only one more press."""

from functools import partial
from itertools import islice

from msgspec.structs import replace

from rushlight.engine.commands import Command, Offer
from rushlight.engine.situation import Situation
from rushlight.game.improvising.hopes import Flourish, Improvise, gm_rules, ruling_on
from rushlight.game.loop.offers import offers
from rushlight.game.views.view import View
from rushlight.reading import fallbacks, particulars
from rushlight.reading.answering.questions import Question
from rushlight.reading.belongings import CASTS
from rushlight.reading.cues import tag_of
from rushlight.reading.examples import STORY
from rushlight.reading.improvised import wording
from rushlight.reading.line import TypedLine
from rushlight.reading.matching import ranked, takes_words
from rushlight.reading.meaning import Meaning
from rushlight.reading.obstacles import out_of_action
from rushlight.reading.particulars import BLOWS
from rushlight.reading.reader import LONGEST_LINE, widened
from rushlight.reading.refereeing import DRAWING_OUT, hoping, informs, odds_at, unlike
from rushlight.reading.shortlist import Reading, likeness
from rushlight.reading.surroundings import Surroundings
from rushlight.reading.weighing import Resemblance, weighed

NEAR_OFFERS, NEAR_HOPES = 5, 6  # to choose among, besides the room's own features and the usual hopes
FINDING_OUT = ("greet", "ask", "enquire", "search", "listen", "hear_rumour", "try")
USUAL = ("take_all", "steal", "pickpocket", "step_out", "lure", "yield")
WALKS = ("go", "slip_past")
OUT_OF_REACH = 9  # in log odds behind the likeliest


def alternatives(
    at: Situation, seen: View, text: str, reading: Reading, meaning: Meaning | None = None
) -> list[Offer]:
    """Other offers, and then other hopes, the nearest first."""
    line = TypedLine(text[:LONGEST_LINE], Surroundings(seen))
    if reading.sure or not line.words or out_of_action(line):
        return []
    question = Question(line)
    asking = question.inquires and not question.proposal
    found = ways_to_find_out(line, question) if asking else other_offers(at, line, reading, meaning)
    found += [] if gm_rules(at) else other_hopes(at, line, meaning, asking)
    shown = [offer.command for offer in reading.offers]
    return [offer for offer in found if offer.command not in shown and not offer.command.objection(at)]


def ways_to_find_out(line: TypedLine, question: Question) -> list[Offer]:
    """Whatever the answer was, it may have been to another question."""
    deeds = [offer for offer in line.here.view.offers if tag_of(offer) in FINDING_OUT]
    oracle = fallbacks.oracle(line.text) if question.closed else [fallbacks.PROMPTING]
    return [*deeds, *oracle]


def other_offers(at: Situation, line: TypedLine, reading: Reading, meaning: Meaning | None) -> list[Offer]:
    """One of each kind, and none that would need its blanks filled or cannot be undone."""
    like = Resemblance(line, meaning)
    line = widened(line, partial(offers, at, "every"), like)
    found = {likeness(offer): offer for offer in reading.offers}
    kinds = {kind_of(offer) for offer in reading.offers}
    features = [offer for offer in line.here.view.offers if tag_of(offer) == "try"]
    evidence = weighed(ranked(line, line.here), line, like)
    for each in evidence:
        offer, possible = each.match.offer, each.match.verb or each.total >= evidence[0].total - OUT_OF_REACH
        fitting = possible and offer.who in (None, line.actor or offer.who)
        if each.hope or not fitting or takes_words(offer) or offer.needs_confirming or offer in features:
            continue
        if kind_of(offer) not in kinds and len(kinds) < len(reading.offers) + NEAR_OFFERS:
            kinds.add(kind_of(offer))
            found[likeness(offer)] = offer
    blows = (each.match.offer for each in evidence if tag_of(each.match.offer) in BLOWS)
    blow = [*islice((o for o in blows if o.who == line.actor and kind_of(o) not in kinds), 1)]
    walking = line.everyone or any(tag_of(offer) in WALKS for offer in reading.offers)
    ways = [offer for offer in line.here.view.offers if walking and tag_of(offer) in WALKS]
    usual = [o for o in line.here.view.offers if tag_of(o) in USUAL]
    spells = {
        o.label.partition(" on ")[0]: o
        for o in line.here.view.offers
        if tag_of(o) in CASTS and o.who == line.actor
    }
    near = (*features, *blow, *found.values(), *ways, *spells.values(), *usual)
    return [*{likeness(o): o for o in (particulars.done_by(at, line, offer) for offer in near)}.values()]


def kind_of(offer: Offer) -> tuple[str, str]:
    return tag_of(offer), "" if tag_of(offer) == "take" else offer.label.partition(" ")[0]


def other_hopes(at: Situation, line: TypedLine, meaning: Meaning | None, asking: bool) -> list[Offer]:
    ideas = [offer.command for offer in fallbacks.anything_else(line)]
    if not (ideas and isinstance(idea := ideas[0], Improvise)) or idea.objection(at) or not idea.words:
        return []
    who, words = idea.doer(at), idea.said
    ruling = ruling_on(at, who, words)
    if ruling and ruling.final:
        return []
    likeliest = [id for id in odds_at(at, line, meaning) if id != STORY]
    hopes = at.content.hopes
    likeliest = [id for id in likeliest if not asking or informs(hopes[id]) or id == DRAWING_OUT]
    near = [*islice(unlike(at, (hoping(at, idea, id) for id in likeliest)), NEAR_HOPES)]
    usual = (
        hoping(at, idea, id)
        for id in likeliest
        if hopes[id].unasked
        or (hopes[id].feat == "keeps" and hopes[id].task != "craft" and "@here" in wording(line).all)
    )
    plain = [] if asking or (ruling and ruling.result == "told") else [Flourish(who, words)]
    deeds: list[Command] = [*dict.fromkeys([*near, *filter(None, usual), *plain])]
    timely = [replace(deed, moment=idea.moment) for deed in deeds]
    return [deed.offer(at) for deed in timely if not deed.objection(at)]
