"""Tells a question from a deed, and answers it from what the seat knows."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from rushlight.authoring.packs import content
from rushlight.engine.text.words import QUOTED, Phrase, plain, stem
from rushlight.game.improvising.props import mentioned
from rushlight.game.improvising.rulings import is_peopled
from rushlight.game.notebook.clues import writing_in
from rushlight.reading.answering import facts, lookup
from rushlight.reading.examples import lines_in
from rushlight.reading.improvised import wording
from rushlight.reading.line import TypedLine, calls_on
from rushlight.reading.meaning import Meaning
from rushlight.reading.surroundings import Surroundings
from rushlight.reading.weighing import Resemblance
from rushlight.reading.words import (
    Phrases,
    articles,
    data,
    gap,
    grammar,
    opening,
    phrases,
    runs,
    stems,
    words_in,
)

Recall = Callable[[], Sequence[str]]  # what the seat has seen and been told, oldest first. It may be slow.
NEWS = 3
DIE = re.compile(r"\b(\d*)d(\d+)\b")
PENALTY = re.compile(r"\b(?:why|where|what)\b.* -\d|\bwhy did.*\b(?:work|fail|miss)\b", re.IGNORECASE)
HOW_MANY = re.compile(r"how many (?P<thing>\w+) (?:have|do) (?:we|i)\b", re.IGNORECASE)
IS_IT_HERE = re.compile(
    r"(?:is|are) the (?P<thing>[\w -]+?) (?:in )?(?:here|around|nearby|anywhere|in sight)\b", re.IGNORECASE
)
RETELLING = re.compile(
    r"\bwhat (?:did|was it)\b.*\b(?:say|said|tell|told|ask|asked)\b"
    r"|\bwhat was (?:his|her|their|the) (?:question|riddle)"
    r"|\b(?:remind (?:me|us)|repeat)\b.*\b(?:said|told|asked|question|riddle)\b",
    re.IGNORECASE,
)
OF_ANYTHING = (
    "size",
    "strongest",
    "weakest",
    "wants",
    "progress",
    "distance",
)  # topics that may name whatever they like
CLOSE, NEAR = 0.66, 0.5  # likeness in meaning: enough to go before a partial match of words, or after none
UNKNOWN = "The party knows nothing of that yet. It can try to find out, or you can put a guess to the oracle."
NEAREST = "The party knows only this:"
BEYOND = "beyond"  # the samples of questions that no topic answers


class Answer(NamedTuple):
    text: str = ""
    whole: bool = False  # there is no more to be found out


def asking(name: str) -> Phrases:
    return phrases(data("questions")[name])


class Question:
    """A line, as a question. It may be none."""

    def __init__(self, line: TypedLine, here: Surroundings, recall: Recall, meaning: Meaning | None) -> None:
        self.meaning = meaning
        self.line, self.here, self.view, self.recall = line, here, here.view, recall
        said = first_question(line) or line.said
        said = said[opening(said, asking("preambles")) :] or said
        unquoted = not (line.words and line.words[-1].quoted) and not leads_up_to_a_deed(line)
        unquoted &= not (line.addressed and calls_on(line.text, here.listeners))
        marked = "?" in line.text and unquoted
        self.said: Phrase = said
        self.proposal = opening(said, asking("proposing"))
        self.open = unquoted and bool(opening(said, asking("open")))
        inverted = bool(opening(said, asking("closed"))) and (marked or is_inverted(said))
        self.closed = unquoted and not self.open and inverted and not opening(said, asking("requests"))
        self.closed &= marked or plain(line.text).split()[0] not in articles()  # "this is bad"
        self.inquires = self.open or self.closed
        self.asked = self.inquires or marked
        deed = said[opening(said, phrases(data("questions")["speakers"])) :]
        self.looking = opening(deed[bool(line.actor) :], asking("looking"))
        self.theirs = not {"they", "them"}.isdisjoint(said)
        self.mentions = here.mentions(said)
        if not {"who", "how", stem("anyone")}.isdisjoint(
            said[:2]
        ):  # in "who is worst hurt?", no foe is meant
            self.mentions = [m for m in self.mentions if any(said[n] in here.names for n in m.places)]
        idle = grammar("filler").keys() | asking("idle").keys() | asking("looking").keys()
        named = {n for mention in self.mentions for n in mention.places}
        self.content = {n for n, word in enumerate(said) if (word,) not in idle}
        self.rest = self.content - named
        self.topic, self.explained = self.find_topic()

    def find_topic(self) -> tuple[str, set[int]]:
        found, best = runs(self.said), ("", set[int]())
        most = 0.0
        for topic, listed in data("questions")["topics"].items():
            hits = [found[run] for run in phrases(listed).keys() & found.keys() if gap(found[run]) < 3]
            places = {n for hit in hits for n in hit}
            fit = sum(1 if n in self.rest else 0.3 for n in places) + 0.2 * max(map(len, hits), default=0)
            if fit > most:
                most, best = fit, (topic, places)
        return best

    @property
    def is_bare_topic(self) -> bool:
        """As "inventory" or "help" is."""
        return (
            bool(self.topic)
            and self.said not in grammar("bearings")
            and bool(self.looking or self.said[:1] not in grammar("particles"))  # "take candle" is a deed
            and len(self.said) <= len(self.explained) + 1
            and self.rest <= self.explained
        )

    @property
    def proposes_for_another(self) -> bool:
        """As "could Wren steal it?" does."""
        named = any(mention.places[0] == 1 and mention.ids <= self.here.ours for mention in self.mentions)
        return named and self.said[:1] in phrases("can, could, should")

    @property
    def calls_for_wits(self) -> bool:
        """It is for a character's memory or senses, and not for the oracle or a creature."""
        return not asking("wits").keys().isdisjoint(self.line.whole.runs)

    @property
    def is_put_to_somebody(self) -> bool:
        """Who is only in the room's description."""
        text = self.view.room.text
        names = stems(" ".join(re.findall(r"\b[A-Z][a-z]+", text)))
        peopled = not self.view.town and is_peopled(content(self.view.rules), text)
        return peopled and calls_on(self.line.text, set(names) - self.here.names.keys())

    def word(self, place: int) -> str:
        """The barker of three rooms back is no slip for "barter"."""
        slips = (word.typed for word in self.line.words if word.slip and word.stem == self.said[place])
        known = (typed for typed in slips if any(typed in words_in(text) for text in self.recall()))
        return next(map(stem, known), self.said[place])

    @cached_property
    def subject(self) -> list[str]:
        return list(dict.fromkeys(self.word(n) for n in sorted(self.content)))

    @cached_property
    def beyond(self) -> list[str]:
        """The words that its topic leaves unexplained."""
        return [self.word(n) for n in sorted(self.rest - self.explained)]

    def what_was_said(self) -> str:
        """For "what did the barker say about the mirrors?", or "what was his question?"."""
        if QUOTED.search(self.line.text) or self.is_put_to_somebody or not RETELLING.search(self.line.text):
            return ""
        told = [
            text for text in (*self.recall(), self.view.room.text, self.view.room.creatures) if "“" in text
        ]
        words = [word for word in self.subject if (word,) not in asking("retelling")]
        shared = {text: len(set(words) & set(stems(text))) for text in told}
        best = [text for text, count in shared.items() if count == max(shared.values()) >= bool(words)]
        return facts.sentences(best[-2 if words else -1 :])

    def answer(self) -> Answer:
        """A passage that merely has the question's words is never passed off as its answer."""
        if text := self.certain():
            return Answer(text, whole=True)
        if self.looking and self.line.actor and self.beyond:  # it is not about whoever looks
            return Answer(self.known(self.beyond))
        text = self.known(self.subject, every=self.closed) or self.not_in_sight() or self.of_a_rule()
        if not text and self.closed and self.asks_what_we_have:
            return Answer(self.of_topic("gear"), whole=True)
        if text and (self.closed or self.asks_what_it_is):
            return Answer(text)
        if not text and (
            topic := self.by_meaning(CLOSE) or self.room_named(self.subject) * (not self.closed)
        ):
            return Answer(topic, whole=True)
        if (
            not (text := text or self.known(self.beyond * (not self.closed)) or self.of_any_name())
            and not self.closed
        ):
            topic = self.last_resort() or (self.by_meaning(NEAR) if self.open else "")
            return Answer(topic, whole=bool(topic))
        return Answer(f"{NEAREST} {text}" if text and self.asked else text)

    def certain(self) -> str:
        """From the rulebook, from what is written in the room, or of a topic that is all the question."""
        if rule := lookup.numbered_rule(self.view.rules, self.line.text):
            return rule
        if PENALTY.search(self.line.text):
            return self.of_topic("penalties")
        if self.topic == "rules" and (die := DIE.search(self.line.text)):
            return f"{die[0]} means {f'the sum of {die[1]} dice' if die[1] else 'a die'} with {die[2]} sides."
        if self.topic == "rules" and self.calls_for_wits and self.mentions:
            return ""  # "the rules for dealing with fairies" are not the game's
        if self.topic == "rules" and set(zip(self.said)).isdisjoint(asking("written_on")):
            terms = {stem(word): stems(more) for word, more in data("questions")["rules"].items()}
            asked = [word for word in self.subject if (word,) not in phrases("rule, mechanic, explain")]
            words = [each for word in asked for each in (word, *terms.get(word, ()))]
            return (
                self.seen(asked, " knows ") or lookup.rule_about(self.view.rules, words) or self.known(asked)
            )
        if answer := self.of_qualities() or self.compared() or self.counted() or self.of_the_hurt():
            return answer
        topic = "" if self.nearest_sample[1] == BEYOND and self.nearest_sample[0] >= CLOSE else self.topic
        if topic in OF_ANYTHING and self.asked and (answer := self.of_topic(topic)):
            return facts.sentences([self.known(self.beyond) if topic == "size" else "", answer])
        if answer := self.of_writing(self.subject) or (
            self.of_topic(topic) if topic and not self.beyond else ""
        ):
            return answer
        if not self.rest and (cards := self.named()) and self.here.ours.issuperset(c.id for c in cards):
            return facts.sentences([facts.party(self.view, cards), facts.health(self.view, cards)])
        return ""

    @property
    def asks_what_we_have(self) -> bool:
        ours = any(m.ids <= self.here.ours for m in self.mentions) or self.said[1:2] in phrases(
            "we, i, anyone"
        )
        return ours and not phrases("have anything, have any, get any, get anything").keys().isdisjoint(
            pairwise(self.said)
        )

    @property
    def asks_what_it_is(self) -> bool:
        """Then whatever is known of the thing is an answer."""
        return not self.inquires or bool(opening(self.said, asking("naming")))

    def not_in_sight(self) -> str:
        asked = IS_IT_HERE.match(self.line.text)
        if not asked or self.view.room.blind or wording(self.line).in_sight(asked["thing"]):
            return ""
        return f"You can see no {asked['thing']} here."

    def of_a_rule(self) -> str:
        """As "does armour help?" is: a general question, with a rule's title among its words."""
        spells = {word for spell in content(self.view.rules).spells.values() for word in stems(spell.name)}
        words = [self.said[n] for n in sorted(self.rest) if self.said[n] not in spells]
        general = self.said[:1] in phrases("do, if") and self.here.scenery.isdisjoint(words)
        ours = all(mention.ids <= self.here.ours for mention in self.mentions)
        return lookup.rule_about(self.view.rules, words, titled=True) if general and ours else ""

    def of_qualities(self) -> str:
        """Stunts know what will burn or can be climbed."""
        things = mentioned(content(self.view.rules), self.view.room.text) if self.closed else ()
        for noun, written, qualities in things:
            for quality, (words, told) in data("questions")["qualities"].items():
                asked = not phrases(words).keys().isdisjoint(runs(self.said))
                if asked and quality in qualities and stem(noun) in self.said:
                    return f"Yes, by the look of it: the {written} {told}."
        return ""

    def compared(self) -> str:
        """ "Which sword is better?" is answered with the numbers of each."""
        if not self.inquires or asking("comparing").keys().isdisjoint(runs(self.said)):
            return ""
        alike = (thing for thing in self.here.at_hand if thing.text and stems(thing.name)[-1] in self.said)
        return facts.sentences(dict.fromkeys(f"{thing.name}: {thing.text}" for thing in alike))

    def counted(self) -> str:
        """ "How many tokens have we got?" """
        asked = HOW_MANY.search(self.line.text)
        if not asked or self.topic in ("light", "money", "health", "spells"):
            return ""
        held = ((card, thing) for card in self.view.party for thing in card.gear)
        noun = stem(asked["thing"].lower())
        found = [f"{card.name} has {facts.counted(t)}" for card, t in held if noun in stems(t.name)]
        return facts.sentences(found) or f"Nobody has any {asked['thing']}." * (
            not self.topic or self.topic == "foes"
        )

    def of_the_hurt(self) -> str:
        """A short yes-or-no question about one who is hurt is about how they are."""
        cards = self.named()
        hurt = len(cards) == 1 and cards[0].id in self.here.ours and cards[0].hp < cards[0].max_hp
        short = self.closed and len(self.rest) < 2 and self.said[:1] in phrases("is, can, will")
        return facts.health(self.view, cards) if hurt and short else ""

    def of_writing(self, subject: list[str]) -> str:
        """A player's "poster" may be the description's "bill", so any writing here will do for it."""
        words = set(zip(self.said))
        bearer = not words.isdisjoint(asking("written_on"))
        if self.view.town or self.closed or not (bearer or not words.isdisjoint(asking("wording"))):
            return ""
        here = [self.view.room.text, self.view.room.creatures]
        shown = facts.sentences(text if "“" in text else writing_in(text) for text in here)
        particular = [word for word in subject if (word,) not in asking("written_on")]
        if bearer and shown:
            return (self.known(particular) if stem("about") in self.said else "") or shown
        return self.known(subject) or shown * all(word in self.here.scenery for word in subject)

    @cached_property
    def nearest_sample(self) -> tuple[float, str]:
        """The likeness of the sample question that it is most like, and that one's topic."""
        if not (self.meaning and self.asked):
            return 0, ""
        samples = {q: topic for topic, qs in data("questions")["samples"].items() for q in lines_in(qs)}
        likeness = self.meaning.likeness(Resemblance(self.line, None).nameless, list(samples))
        return max(zip(likeness, samples.values(), strict=True))

    def by_meaning(self, least: float) -> str:
        likeness, topic = self.nearest_sample
        return self.of_topic(topic) if likeness >= least and topic != BEYOND else ""

    def named(self) -> facts.Cards:
        ids = {id for mention in self.mentions for id in mention.ids}
        return [card for id, card in self.here.cards.items() if id in ids] or self.here.foes * self.theirs

    def of_topic(self, topic: str) -> str:
        cards = self.named()
        theirs = any(card.id not in self.here.ours for card in cards)
        if theirs and topic not in ("health", "foes", "party", "gear", *OF_ANYTHING):
            return ""
        if cards and topic in ("light", "foes") and not theirs:  # "how long has Wren left?"
            return facts.health(self.view, cards)
        if topic in ("wants", "strongest") and self.beyond and not (theirs or self.theirs):
            return ""  # it is about someone who is not here
        if topic == "rules":  # the rulebook had nothing on it
            return ""
        if topic == "news":
            return facts.sentences(self.recall()[-NEWS:]) or facts.quest(self.view, [])
        return facts.ANSWERS[topic](self.view, cards or list(self.view.party))

    def seen(self, subject: list[str], having: str) -> str:
        return facts.sentences(
            lookup.about(subject, (t for t in lookup.in_view(self.view, subject) if having in t))
        )

    def known(self, subject: list[str], every: bool = False) -> str:
        """A yes-or-no question is answered only by a passage that has `every` word of it."""
        ours = {word for card in self.view.party for word in stems(card.name)}
        asked = [word for word in subject if word not in ours] if self.rest else subject
        if not asked:
            return ""
        past = () if every and len(subject) == 1 else self.recall()  # or any old mention would be the answer
        of_means = not {"have", "got", "get", "know", "spell", stem("anything")}.isdisjoint(self.said)
        texts = chain(lookup.in_view(self.view, subject, of_means), lookup.passages(reversed(past)))
        found = [text for text in lookup.about(subject, texts) if lookup.about(asked, [text])]
        room = {*lookup.passages([self.view.room.text, self.view.room.creatures])}
        if self.open and not (
            self.mentions or self.topic or self.asks_what_it_is
        ):  # it is about what is at hand
            found = [text for text in found if text in room] or found
        if not found and asked != subject and not every:  # only the character's name was known
            return self.known(asked)
        whole = [text for text in found if not every or all(lookup.about([w], [text]) for w in subject)]
        return facts.sentences(whole)

    def room_named(self, subject: list[str]) -> str:
        ways = [
            w for w in self.view.map.ways if w.to and lookup.about(subject, [self.view.map.room(w.to).name])
        ]
        rooms = self.view.map.room
        return facts.sentences(
            f"{rooms(w.to or '').name} is {w.bearing} of {rooms(w.room).name}" for w in ways[:3]
        )

    def of_any_name(self) -> str:
        """What is known of the first thing in sight that it names."""
        return self.known([w for w in self.subject if w in self.here.names or w in self.here.scenery][:1])

    def last_resort(self) -> str:
        """A topic that is half of the question, or else a rule."""
        if self.topic and len(self.rest & self.explained) * 2 >= len(self.rest):
            return self.of_topic(self.topic) * (self.nearest_sample[1] != BEYOND)
        how = self.said[:1] in phrases("how, what") and not self.looking
        how &= not opening(self.said, phrases("how many, how much"))
        return lookup.rule_about(self.view.rules, self.subject, titled=True) if how else ""


def first_question(line: TypedLine) -> Phrase:
    """Without what leads up to it, as in "Madame, what did you see?". Empty if that is all the line."""
    before, mark, _ = line.text.partition("?")
    pieces = re.split(r"[.!:;,]", before)
    for n in range(len(pieces) * bool(mark)):
        said = tuple(stem(line.here.meant(word)) for word in words_in(" ".join(pieces[n:])))
        if opening(said[opening(said, asking("preambles")) :], asking("open") | asking("closed")):
            return said if len(said) < len(line.said) and said[2:] else ()
    return ()


def leads_up_to_a_deed(line: TypedLine) -> bool:
    """As the question does in "any tracks? Odile checks the floor"."""
    _, mark, after = line.text.rpartition("?")
    said = stems(after)
    return bool(mark and said[2:]) and not opening(said, grammar("negations"))


def is_inverted(said: Phrase) -> bool:
    """With no question mark: "is it locked" asks, but "do nothing" and "have Wren listen" do not."""
    return said[:1] not in asking("imperatives") or said[1:2] in asking("subjects")
