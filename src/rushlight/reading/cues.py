"""The words by which an offer may be asked for."""

import re
from functools import lru_cache
from typing import NamedTuple

from rushlight.engine.commands import Offer
from rushlight.engine.text.words import stem
from rushlight.prose import upper_first
from rushlight.reading.surroundings import Surroundings
from rushlight.reading.vocabulary import kindred, senses_by_name, synonyms
from rushlight.reading.words import LOOSE, Phrases, data, entries, grammar, phrases, stems

SYNONYM, DETAIL = 0.95, 0.7
IMPROVISED = ("stunt", "talk")
OWN_WORDS = re.compile("^“.*”: ")  # the player's, which every hope for an idea repeats


class Cues(NamedTuple):
    senses: dict[str, float]  # names in `verbs.toml`, each with its fit
    verbs: Phrases  # its own
    nouns: Phrases
    label: frozenset[str]
    speech: bool


def tag_of(offer: Offer) -> str:
    return str(offer.command.__struct_config__.tag)


def cues_of(offer: Offer, here: Surroundings) -> Cues:
    names = [name for blank in offer.blanks for name in (blank.options or {}).values()]
    if way := here.ways.get(-1 if offer.way is None else offer.way):
        names += [way.bearing, way.name, "door" if way.door != "open" else "", "way exit"]
        names += ["secret hidden door"] * (way.fitted == "secret")
    elif offer.target:
        names += [thing.name for thing in here.view.room.things if thing.id == offer.target]
    label = OWN_WORDS.sub("", offer.label)
    for id in (offer.who, offer.target):
        if id in here.cards:  # these are matched as people, and not as words
            label = label.replace(here.cards[id].name, "").replace(upper_first(here.cards[id].name), "")
    back = way is not None and way.way == here.view.room.way_back
    detail = (
        "" if offer.intent in IMPROVISED else offer.detail
    )  # theirs is long, and tells of what may follow
    return cues(tag_of(offer), offer.intent, label, offer.words, detail, " ".join(names), back)


@lru_cache(2048)
def cues(tag: str, intent: str, label: str, words: str, detail: str, names: str, back: bool) -> Cues:
    said, table = stems(label), data("offers")
    listed = [table["senses"][key] for key in keys(tag, intent, label) if key in table["senses"]]
    found = {name: fit for each in listed for name, fit in entries(each)}
    own = dict(phrases(words))
    if not listed:
        # A label may begin with a false friend of the offer's own words: "Take cover", "Read the signs".
        leads = not own or said[:1] in own or said[:1] not in grammar("false_friends")
        named = [said[:1]] * leads + ([] if own else [(word,) for word in said[1:]])
        found = {senses_by_name()[phrase]: 1 for phrase in named if phrase in senses_by_name()}
        own |= {said[:1]: 1 if leads else LOOSE, said[:2]: 1}
    elif "cast" in found:  # a spell's name is a verb
        spell = tuple(
            word for word in said if (word,) not in senses_by_name() and (word,) not in grammar("filler")
        )
        own |= with_synonyms(spell, 1)
    if back and "go" in found:
        found["back"] = found["go"]
    own[said] = 1
    if "damage" in detail and "cast" in found:
        found["blast"] = 1
    nouns = with_synonyms(stems(detail), DETAIL) | phrases(table["about"].get(tag, ""))
    for word in said[1:] if intent == "stunt" else ():
        nouns |= kindred().get(word, {})
    nouns |= with_synonyms((*stems(names), *said), 1)
    content = frozenset(word for word in said if (word,) not in grammar("filler"))
    return Cues(found, own, nouns, content, intent == "talk" or said[:1] in grammar("speaking"))


def keys_of(offer: Offer) -> tuple[str, ...]:
    """By which the files of `content/reading/` may refer to it."""
    return keys(tag_of(offer), offer.intent, offer.label)


def keys(tag: str, intent: str, label: str) -> tuple[str, ...]:
    return tag, f"{tag}/{intent}", *(f"{tag}/{word}" for word in first_words(label))


def first_words(label: str) -> list[str]:
    """The first, the first two, and the verb of "Brann takes it all"."""
    words = label.casefold().split()
    return [*words[:1], " ".join(words[:2])] + [word for word in words[1:] if stem(word) == "take"]


def with_synonyms(words: tuple[str, ...], fit: float) -> Phrases:
    others = {
        phrase: fit * (SYNONYM if close == 1 else LOOSE)
        for word in words
        for phrase, close in synonyms().get(word, {}).items()
    }
    return others | {(word,): fit for word in words}
