"""A typed line, taken apart: who acts, what is wanted and what is not, and how much each word counts."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rushlight.engine.text.words import QUOTED, Phrase, plain, stem
from rushlight.reading.surroundings import Mention, Surroundings, number_of
from rushlight.reading.vocabulary import known, verbs
from rushlight.reading.words import gap, grammar, opening, runs, stems, words_in

MOST_WORDS = 40  # that are matched. A longer line is still kept whole for a blank.
STOPS = re.compile(r"[,;:.!?()\n\u2013\u2014]+|\s-+\s")
SECOND_PERSON = re.compile(r"\b(?:you|your|yours|u|ur)\b", re.IGNORECASE)
OWNED = re.compile(r"\b(?:his|her|my) (\w+)", re.IGNORECASE)
OWN_FOE = re.compile(
    r"\w (?<!the )(?<!of )(?<! a )(?:hers|his|mine|theirs)\W*$"
    r"|\b(?:that|who) (?:just )?\w+ (?:her|him|me)\W*$",
    re.IGNORECASE,
)

# How much a word counts, for an offer that explains it and against one that does not.
HEAD, NAME, KNOWN, SCENERY, UNKNOWN, PARTICLE, ASIDE = 1.2, 1.0, 0.7, 0.6, 0.4, 0.3, 0.2


class Word(NamedTuple):
    stem: str
    typed: str
    quoted: bool = False
    slip: bool = False
    aside: bool = False


class Clause:
    """Words that are matched together."""

    def __init__(
        self, words: Sequence[Word], here: Surroundings, actor: str | None, own_foe: bool = False
    ) -> None:
        self.words, self.actor = words, actor
        self.said: Phrase = tuple(word.stem for word in words)
        self.runs = runs(self.said)
        self.mentions = here.mentions(self.said)
        if own_foe and words and (ids := here.facing(actor)):
            foes = [m._replace(ids=m.ids & ids or m.ids) for m in self.mentions if not m.ids & here.ours]
            self.mentions = foes or [Mention((len(words) - 1,), ids)]
        self.weights = [weight(word, here) for word in words]
        for phrase in self.runs.keys() & verbs():
            places = self.runs[phrase]
            if len(places) > 1 and gap(places) < 2:
                for n in places:
                    if (self.said[n],) in grammar("directions") and not words[n].aside:
                        self.weights[n] = KNOWN
        named = {n for mention in self.mentions for n in mention.places}
        for n in named:
            self.weights[n] = ASIDE if words[n].aside else NAME
        self.head = next((n for n, w in enumerate(self.weights) if w > PARTICLE), None)
        if self.head is not None and self.head not in named:
            self.weights[self.head] = HEAD


def means_own_foe(text: str, here: Surroundings) -> bool:
    """As "Odile whacks hers" does, or "his spider", or "the one that bit her"."""
    unquoted = QUOTED.sub("", text)
    owned = (here.names.get(stem(word.lower()), here.ours) for word in OWNED.findall(unquoted))
    return bool(OWN_FOE.search(unquoted)) or any(ids.isdisjoint(here.ours) for ids in owned)


def weight(word: Word, here: Surroundings) -> float:
    alone = (word.stem,)
    if alone in grammar("filler") and alone not in grammar("particles"):
        return 0
    if word.aside or (word.typed.endswith("ly") and word.stem not in here.named and len(word.typed) > 4):
        return ASIDE
    if alone in grammar("particles") or number_of(word.stem):
        return PARTICLE
    if word.stem in here.named or alone in grammar("bearings"):
        return NAME
    return KNOWN if word.stem in known() else SCENERY if word.stem in here.scenery else UNKNOWN


class TypedLine:
    def __init__(self, text: str, here: Surroundings) -> None:
        self.text, self.here = text, here
        parts = parts_of(text, here)
        self.words = [word for part in parts for word in part]
        self.said: Phrase = tuple(word.stem for word in self.words)
        self.actor, parts = take_actor(parts, here)
        parts = with_speech(parts, calls_on(text, here.listeners)) if here.may_talk else parts
        self.addressed = here.may_talk and any(word.quoted for part in parts for word in part)
        self.everyone = not self.actor and any((word,) in grammar("everyone") for word in self.said[:3])
        wanted, unwanted = [], []
        for part in (without_reason(part, here) for part in parts):
            kept, dropped = split_at_negation(part, here)
            wanted += [with_asides(kept)] * any(weight(word, here) for word in kept)
            unwanted += [dropped] * bool(dropped)
        if wanted and wanted[-1][-1].stem == "it":  # "I don't need the torch, sell it"
            wanted[-1] += [w for part in unwanted for w in part if w.stem in here.things]
        self.only_forbids = len(unwanted) >= len(parts) > 0 and not wanted
        allowed = [part for part in parts if not split_at_negation(part, here)[1]] or parts
        wanted = with_preludes(wanted, here) or [[word for part in allowed for word in part]]
        self.own_foe = bool(here.facing(self.actor)) and means_own_foe(text, here)
        self.whole = Clause([word for part in wanted for word in part], here, self.actor, self.own_foe)
        self.clauses = [Clause(part, here, self.actor) for part in wanted[:4]] if len(wanted) > 1 else []
        self.unwanted = [Clause(part, here, self.actor) for part in unwanted[:2]]


def parts_of(text: str, here: Surroundings) -> list[list[Word]]:
    """Its clauses. Speech stays with the words that lead up to it."""

    def words(piece: str, quoted: bool) -> list[Word]:
        typed = words_in(piece)[:MOST_WORDS]
        typed = [part for word in typed for part in here.parted(word)][: MOST_WORDS - sum(map(len, parts))]
        return [Word(stem(meant := here.meant(word)), word, quoted, meant != word) for word in typed]

    parts: list[list[Word]] = [[]]
    for n, piece in enumerate(QUOTED.split(text)):
        if piece and n % 3:
            parts[-1] += words(piece, quoted=True)
        elif piece:
            for count, phrase in enumerate(STOPS.split(plain(piece).rstrip(",: "))):
                parts += [[]] * bool(count and parts[-1])
                for word in words(phrase, quoted=False):
                    if (word.stem,) in grammar("joints"):
                        parts.append([])
                    else:
                        parts[-1] = [*parts[-1], word]
    return [part for part in parts if part]


def take_actor(parts: list[list[Word]], here: Surroundings) -> tuple[str | None, list[list[Word]]]:
    """The character who is named before anything is done, and the line without them."""
    for index, part in enumerate(parts):
        said = [word.stem for word in part]
        mention = next((m for m in here.mentions(said) if len(m.ids) == 1 and m.ids <= doers(here)), None)
        if mention and is_subject(part, mention, here):
            rest = part[mention.places[-1] + 1 :]
            return min(mention.ids), [*parts[:index], *[rest] * bool(rest), *parts[index + 1 :]]
        if any(weight(word, here) > PARTICLE for word in part):
            break
    return None, parts


def doers(here: Surroundings) -> set[str]:
    """A GM acts for the creatures."""
    return here.ours if here.ours.issuperset(here.mine) else set(here.mine)


def is_subject(part: list[Word], mention: Mention, here: Surroundings) -> bool:
    before, after = part[: mention.places[0]], part[mention.places[-1] + 1 :]
    if part[mention.places[0]].quoted:
        return False
    if before and (before[-1].stem,) in grammar("delegating"):
        verb = next((word for word in after if word.stem != "to"), None)
        fallen = here.cards[min(mention.ids)].hp <= 0  # as in "get Brann back up"
        return len(before) < 5 and verb is not None and is_verb(verb) and not fallen
    return not any(weight(word, here) for word in before)


def is_verb(word: Word) -> bool:
    return (word.stem,) in verbs() or (word.stem,) in grammar("particles")


def calls_on(text: str, listeners: Collection[str]) -> bool:
    """Whether the text calls someone "you", or begins or ends by calling on one of these."""
    phrases = plain(text).split(",")
    titles = {*listeners, *(word for title in grammar("titles") for word in title)}
    called = (set(stems(phrase)) for phrase in (phrases[0], phrases[-1]) if phrases[1:])
    return bool(SECOND_PERSON.search(text)) or any(words and words <= titles for words in called)


def with_speech(parts: list[list[Word]], called: bool) -> list[list[Word]]:
    """All that follows "tell them" is said, and so is a line that calls on someone."""
    words = [word for part in parts for word in part]
    said = [word.stem for word in words]
    if any(word.quoted for word in words) or opening(said, grammar("negations")):
        return parts
    if not called and opening(said, grammar("recalling")):
        return parts
    starts = (n + length for n in range(len(said)) if (length := opening(said[n:], grammar("reporting"))))
    start = next(starts, 0 if called else len(said))
    if start == len(said):
        return parts
    return [[*words[:start], *(word._replace(quoted=True) for word in words[start:])]]


def without_reason(part: list[Word], here: Surroundings) -> list[Word]:
    """In "they won't chase so walk back", the denial is only a reason."""
    denied = [word.stem for word in split_at_negation(part, here)[1]]
    return part[denied.index("so") + 1 - len(denied) :] if "so" in denied[:-1] else part


def split_at_negation(part: list[Word], here: Surroundings) -> tuple[list[Word], list[Word]]:
    said = ["" if word.quoted else word.stem for word in part]
    for n in range(len(part)):
        if tuple(said[n : n + 2]) in here.signs:
            continue
        if (length := opening(said[n:], grammar("negations"))) and part[n + length :]:
            return part[:n], part[n + length :]
    return part, []


def with_asides(part: list[Word]) -> list[Word]:
    said = ["" if word.quoted else word.stem for word in part]
    start = next((n for n in range(1, len(part)) if opening(said[n:], grammar("asides"))), len(part))
    if not any((word,) not in grammar("filler") or (word,) in grammar("particles") for word in said[:start]):
        return part  # "I would like to run"
    return [*part[:start], *(word._replace(aside=True) for word in part[start:])]


def with_preludes(parts: list[list[Word]], here: Surroundings) -> list[list[Word]]:
    """In "I walk up to the door and listen", the deed is the listening."""
    if len(parts) < 2:
        return parts
    first, said = parts[0], [word.stem for word in parts[0]]
    for n in range(min(3, len(first))):
        if length := opening(said[n:], grammar("preludes")):
            passed = [word._replace(aside=word.stem not in here.named) for word in first[n + length :]]
            return [[*parts[1], *passed], *parts[2:]]
        if (said[n],) not in grammar("filler"):
            break
    return parts
