"""Where the words leave it open, the evidence for each offer and each hope is weighed on one scale."""

import re
from collections import Counter
from functools import cached_property
from math import exp, log, log1p
from typing import NamedTuple

from rushlight.engine.commands import Offer
from rushlight.engine.text.words import QUOTED, stem
from rushlight.game.improvising.facts import ENQUIRY
from rushlight.game.improvising.ideas import MEANT, NOUN_PHRASE, OWN, Wording
from rushlight.game.improvising.rulings import best_ruling
from rushlight.reading.cues import IMPROVISED, cues_of, tag_of, with_synonyms
from rushlight.reading.examples import STORY, Numbers, all_by_words, kinds_by_key, kinds_of, nearest_by_words
from rushlight.reading.fallbacks import ANYTHING
from rushlight.reading.improvised import PHRASE, is_about_another_thing, wording
from rushlight.reading.line import PARTICLE, TypedLine
from rushlight.reading.matching import Match, Matcher, family, takes_words
from rushlight.reading.meaning import Meaning
from rushlight.reading.vocabulary import kindred
from rushlight.reading.words import data, entries, grammar, stems

FAMILIES = 4  # of stunts and talk, whose variants are fetched because the line is like their examples
SHORTLIST = 16  # labels that the model reads, for one line
# How fair it is to be given a broad hope, or to have the deed just done, in place of the hope that was meant.
BROAD, JUST_DONE = 0.8, 0.3
GOODS = ("buy", "sell", "give", "equip", "wield", "draw", "take", "take_all")
TIE = {"words": 0.5, "model": 0.3}  # in log odds, by which a hope must beat an offer to lead
HEAD_START = 1.0  # likewise, for an offer whose deed is named, and again for an author's: a hope gives less
TWIN = 1.0  # likewise, for a stunt that is one way to get what the likeliest hope would
LONG_PHRASE = 7  # the fit beyond which a phrase says no more
FETCHING = re.compile(
    r"^(?:i |we )?(?:grab|snatch|seize|pick|take|rip|scoop)(?:e?s)? (?:(?!enemy)[^,])+? and "
)
PRIOR = "is/"  # begins the sign of being one kind of offer or hope, which tells how often that is meant
Signs = dict[str, float]  # by their names in `weights.toml`


class Weighed(NamedTuple):
    match: Match
    signs: Signs
    total: float
    hope: str = ""  # if the offer is "anything else"


class Resemblance:
    """How like a line is to the examples of each kind of offer and hope."""

    def __init__(self, line: TypedLine, meaning: Meaning | None) -> None:
        self.line, self.meaning = line, meaning

    @cached_property
    def text(self) -> str:
        """Without the one who acts."""
        name = self.line.here.cards[self.line.actor].name if self.line.actor else ""
        return re.sub(rf"^{re.escape(name)} ", "", " ".join(self.line.text.split()), flags=re.IGNORECASE)

    @cached_property
    def nameless(self) -> str:
        """As the examples are written."""
        here = self.line.here
        roles = {
            word: "friend" if card.id in here.ours else "enemy"
            for card in here.cards.values()
            for word in stems(card.name)
            if word.isalpha() and word in here.names
        }
        text = re.sub(r"\w+", lambda word: roles.get(stem(word[0].casefold()), word[0]), self.text)
        return re.sub(r"\b(friend|enemy)(?: \1| \d+)+\b", r"\1", text)

    @cached_property
    def bare(self) -> str:
        """Without the room's own things, or the fetching of one, which say less than the deed does."""

        def unless_here(found: re.Match[str]) -> str:
            here = found["article"] not in OWN and self.line.here.scenery.intersection(
                stems(found["noun"])[-1:]
            )
            return "it" if here else found[0]

        return NOUN_PHRASE.sub(unless_here, FETCHING.sub("", self.nameless.lower()))

    @property
    def last_clause(self) -> str:
        """Without any speech. Empty if it is the whole line."""
        clauses = [
            each
            for each in re.split(r"[,.;:!?]| and | then ", QUOTED.sub("", self.nameless))
            if stems(each)[1:]
        ]
        return clauses[-1].strip() if clauses[1:] or (clauses and QUOTED.search(self.nameless)) else ""

    @cached_property
    def measures(self) -> dict[str, Numbers]:
        deeds = " ".join(wording(self.line).deeds[bool(FETCHING.match(self.nameless.lower())) :])
        found = {
            "example_words": nearest_by_words(stems(self.nameless)),
            "kind_words": all_by_words(stems(self.nameless)),
            "bare_words": nearest_by_words(stems(self.bare)),
            "verb_words": all_by_words(stems(deeds)),
        }
        parts = {"purpose": wording(self.line).purpose, "clause": self.last_clause}
        found |= {f"{name}_words": nearest_by_words(stems(part)) for name, part in parts.items() if part}
        if self.meaning:
            found["whole_verdict"] = self.meaning.verdict(self.nameless)
            found["example_meaning"] = self.meaning.nearness(self.nameless)
            found["verdict"] = self.meaning.verdict(self.bare)
        return found

    def signs(self, kinds: list[int]) -> Signs:
        return {name: float(max(each[k] for k in kinds)) for name, each in self.measures.items() if kinds}

    def families(self) -> set[object]:
        found: dict[object, float] = {}
        for offer in self.line.here.view.offers:
            if offer.intent in IMPROVISED and tag_of(offer) != ANYTHING:
                key = family(offer.command)
                found[key] = max(found.get(key, 0), sum(self.signs(kinds_of(offer)).values()))
        return set(sorted(filter(found.get, found), key=lambda key: -found[key])[:FAMILIES])


def things_named(matches: list[Match], matcher: Matcher) -> list[float]:
    """For each offer, the words that name what it uses. One that few kinds of offer use tells more."""
    clause = matcher.clause
    people = {n for mention in clause.mentions for n in mention.places}
    named: list[dict[int, float]] = []
    for match in matches:
        hits = sorted(matcher.hits(cues_of(match.offer, matcher.here).nouns), key=lambda hit: hit.fit)
        places = {n: hit.fit for hit in hits for n in hit.places}
        named.append(
            {n: fit for n, fit in places.items() if clause.weights[n] > PARTICLE and n not in people}
        )
    users = Counter(
        n for _, n in {(family(m.offer.command), n) for m, ns in zip(matches, named, strict=True) for n in ns}
    )
    return [sum(fit**2 / users[n] ** 0.5 for n, fit in places.items()) ** 0.5 for places in named]


def names_its_thing(offer: Offer, line: TypedLine) -> bool | None:
    """None if the offer uses no particular thing. A cask is a barrel, unless the room has a cask too."""
    here, label = line.here, stems(offer.label)[1:]
    if offer.intent == "stunt":
        used = stems(str(getattr(offer.command, "thing", None) or "").rpartition(":")[2].replace("_", " "))
    else:
        used = tuple(word for word in label if word in here.things or tag_of(offer) == "steal")
    if not (used := tuple(word for word in used if (word,) not in grammar("filler"))):
        return None
    alike = (name for name in kindred().get(used[-1], {}) if name[-1] not in here.scenery)
    return not line.whole.runs.keys().isdisjoint([*with_synonyms(used[-1:], 1), *alike])


def word_signs(match: Match, matcher: Matcher) -> Signs:
    offer, line = match.offer, matcher.line
    cues, named = cues_of(offer, line.here), names_its_thing(offer, line)
    another = is_about_another_thing(offer, line)
    way = line.here.ways.get(-1 if offer.way is None else offer.way)
    stunt = offer.intent == "stunt" and any(match.deeds)
    which = getattr(offer.command, "verb", None) or getattr(offer.command, "how", None)
    return {
        f"{PRIOR}{tag_of(offer)}" + f"/{which}" * bool(which): 1,
        "score": match.score,
        "score_squared": match.score**2,
        "anchored": match.anchored,
        "label_typed": match.recall,
        "unexplained": log1p(match.left),
        "people": log(matcher.people_fit(offer, cues)),
        "target_named": any(offer.target in mention.ids for mention in matcher.clause.mentions),
        "last_deed": any(match.deeds[-1:]),
        "deeds_left": min(2, match.deeds.count(False)),
        "goods_unnamed": tag_of(offer) in GOODS and not match.verb,
        "other_head": matcher.deed is not None and not match.verb,
        "other_thing": another,
        "thing_unnamed": named is False,
        "stunt_verb": stunt,
        "stunt_verb_and_thing": stunt and bool(named),
        "speech": cues.speech and matcher.speech,
        "unspoken": offer.intent == "talk" and not (match.verb or matcher.speech),
        "way_only": offer.way is not None and not any(match.deeds[:1]) and another,
        "asking": tag_of(offer) == "ask",
        "question_asks": tag_of(offer) in ("ask", "enquire") and bool(ENQUIRY.search(line.text)),
        "way_named": bool(way and way.bearing in line.said),
        "actor_for_all": bool(line.actor) and not offer.who and offer.intent not in ("try", "take", "steal"),
        "talk_addressed": offer.intent == "talk" and line.addressed,
        "authored": not kinds_of(offer),
        "authored_deed": not kinds_of(offer) and bool(match.verb),
        "housekeeping": offer.intent in ("arrange", "give", "prepare", "travel"),
    }


def spelt_out(offer: Offer, line: TypedLine) -> str:
    """Its label, and what the label leaves unsaid."""
    way = line.here.ways.get(-1 if offer.way is None else offer.way)
    more = way.name if way and way.name not in offer.label else offer.detail * (offer.intent == "cast")
    return re.sub(r" \d+\b", "", offer.label) + f": {more[:80]}" * bool(more)


def hope_signs(said: Wording, like: Resemblance) -> dict[str, Signs]:
    """For each hope that this phase has, and for the deed with none."""
    line, phase = like.line, like.line.here.view.phase
    hopes = {
        id: hope
        for id, hope in said.content.hopes.items()
        if phase in hope.when and (hope.words or hope.unasked)
    }
    fits = {id: said.fit(hope.words) for id, hope in hopes.items()} | {STORY: best_ruling(said, phase)[0]}
    shared: Signs = {
        "idea": 1,
        "idea_scenery": said.all >= {"@here", "@object"},
        "idea_ally": "@ally" in said.all,
        "idea_speech": line.addressed,
        "idea_purpose": said.has_purpose,
        "idea_fight": phase == "fight",
        "idea_foe": "@foe" in said.all,
    }
    found = {}
    for id, fit in fits.items():
        hope, kinds = hopes.get(id), kinds_by_key().get(f"hope/{id}", [])
        found[id] = shared | like.signs(kinds)
        found[id] |= {
            f"{PRIOR}hope/{id}": 1,
            "hope_phrase": fit >= PHRASE,
            "hope_fit": min(fit, LONG_PHRASE) / LONG_PHRASE,
            "hope_best": fit == max(fits.values()) >= MEANT,
            "authored": not kinds and fit >= MEANT,
            "hope_at_ally": bool(hope and hope.aim == "ally" and "@ally" in said.all),
            "story": not hope,
            "story_purpose": not hope and said.has_purpose,
            "story_fit": not hope and fit >= MEANT,
            "story_watched": not hope and phase in ("unseen", "noticed", "fight"),
        }
    return found


def total(signs: Signs, like: Resemblance) -> float:
    weights = data("weights")["model" if like.meaning else "words"]
    return round(float(sum(weights.get(name, 0) * value for name, value in signs.items())), 2)


def hopes_weighed(said: Wording, like: Resemblance) -> dict[str, float]:
    """The log odds that each would be a fair ruling, the best first. A broad hope pools its narrow ones."""
    odds = {id: exp(total(signs, like)) for id, signs in hope_signs(said, like).items()}
    hopes, phase, fair = said.content.hopes, like.line.here.view.phase, dict(odds)
    for broad, narrow in data("offers")["broad"].items():
        pooled = odds.get(broad, 0) + BROAD * sum(odds.get(id, 0) for id, _ in entries(narrow))
        if broad in hopes and phase in hopes[broad].when and pooled > max(odds.values()):
            fair[broad] = pooled
    if phase in ("town", "exploring"):
        fair[STORY] += JUST_DONE * (sum(odds.values()) - odds[STORY])
    return {id: log(fair[id]) for id in sorted(fair, key=lambda id: -fair[id]) if fair[id]}


def weighed(
    matches: list[Match], line: TypedLine, like: Resemblance, head_start: float = HEAD_START
) -> list[Weighed]:
    """The likeliest first. Equals stay in their order. "Anything else" is there once for each hope."""
    matcher = Matcher(line.whole, line)
    # An offer that takes any words, as a goal does, must be asked for by its own.
    real = [m for m in matches if tag_of(m.offer) != ANYTHING and (m.verb or not takes_words(m.offer))]
    # One that cannot be undone gains nothing by a shared noun: to whet a sword is not to hang it up.
    real = [m if m.verb or not m.offer.needs_confirming else Match(m.offer, 0, left=m.left + 1) for m in real]
    signs = [
        (match, word_signs(match, matcher) | like.signs(kinds_of(match.offer)) | {"things": things})
        for match, things in zip(real, things_named(real, matcher), strict=True)
    ]
    if like.meaning:
        rough = sorted(signs, key=lambda each: -total(each[1], like))
        labels = [*dict.fromkeys(spelt_out(match.offer, line) for match, _ in rough)][:SHORTLIST]
        labels += [spelt_out(match.offer, line) for match, each in signs if each["authored"]][:SHORTLIST]
        likeness = dict(zip(labels, like.meaning.likeness(like.text, labels), strict=True))
        for match, each in signs:
            each["label_meaning"] = likeness.get(spelt_out(match.offer, line), 0)
            each["authored_meaning"] = each["label_meaning"] * each["authored"]
    found = [
        Weighed(
            match, each, total(each, like) + head_start * (bool(match.verb) + (match.offer.intent == "try"))
        )
        for match, each in signs
    ]
    for match in [match for match in matches if tag_of(match.offer) == ANYTHING][:1]:
        tie = TIE["model" if like.meaning else "words"]
        # With nothing at all in its favour, an offer would lead only by being the commonest kind.
        found = [w for w in found if w.match.score or any(w.signs.get(name) for name in like.measures)]
        found += [
            Weighed(match, each, total(each, like) - tie, id)
            for id, each in hope_signs(wording(line), like).items()
        ]
    twins = data("offers")["twins"].get(max(found, key=lambda each: each.total).hope if found else "", "")
    found = [each._replace(total=each.total + TWIN * is_among(each.match.offer, twins)) for each in found]
    return sorted(found, key=lambda each: -each.total)


def is_among(offer: Offer, keys: str) -> bool:
    return f"stunt/{getattr(offer.command, 'verb', '')}" in keys.split(", ")
