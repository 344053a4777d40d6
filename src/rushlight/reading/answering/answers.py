"""Answers a question from what the seat knows."""

import re
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from rushlight.authoring.packs import content
from rushlight.engine.text.words import QUOTED, head_noun, stem
from rushlight.game.improvising.props import mentioned
from rushlight.game.notebook.clues import writing_in
from rushlight.prose import listed
from rushlight.reading.answering import facts, lookup
from rushlight.reading.answering.questions import Question, asking
from rushlight.reading.examples import lines_in
from rushlight.reading.improvised import wording
from rushlight.reading.meaning import Meaning
from rushlight.reading.weighing import Resemblance
from rushlight.reading.words import (
    data,
    opening,
    phrases,
    runs,
    stems,
)

NEWS = 3
DIE = re.compile(r"\b(\d*)d(\d+)\b")
PENALTY = re.compile(r"\b(?:why|where|what)\b.* -\d|\bwhy did.*\b(?:work|fail|miss)\b", re.IGNORECASE)
HAVE_WE = re.compile(r"(?:have we got|do we have) the (?P<thing>[\w -]+?)(?: yet| now)?\W*$", re.IGNORECASE)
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
# Topics that may name whatever they like.
OF_ANYTHING = ("size", "strongest", "weakest", "wants", "progress", "distance")
CLOSE, NEAR = 0.66, 0.5  # likeness in meaning: enough to go before a partial match of words, or after none
UNKNOWN = "The party knows nothing of that yet. It can try to find out, or you can put a guess to the oracle."
NEAREST = "The party knows only this:"
BEYOND = "beyond"  # the samples of questions that no topic answers


class Answer(NamedTuple):
    text: str = ""
    whole: bool = False  # there is no more to be found out


class Answerer:
    def __init__(self, question: Question, meaning: Meaning | None = None) -> None:
        self.question, self.meaning, self.recall = question, meaning, question.recall
        self.line, self.here, self.view = question.line, question.here, question.view

    def what_was_said(self) -> str:
        """For "what did the barker say about the mirrors?", or "what was his question?"."""
        text = self.line.text
        if not RETELLING.search(text) or QUOTED.search(text) or self.question.is_put_to_somebody:
            return ""
        told = [
            text for text in (*self.recall(), self.view.room.text, self.view.room.creatures) if "“" in text
        ]
        words = [word for word in self.question.subject if (word,) not in asking("retelling")]
        shared = {text: len(set(words) & set(stems(text))) for text in told}
        best = [text for text, count in shared.items() if count == max(shared.values()) >= bool(words)]
        return facts.sentences(best[-2 if words else -1 :])

    def answer(self) -> Answer:
        """A passage that merely has the question's words is never passed off as its answer."""
        if text := self.certain():
            return Answer(text, whole=True)
        if (
            self.question.looking and self.line.actor and self.question.beyond
        ):  # it is not about whoever looks
            return Answer(self.known(self.question.beyond))
        text = (
            self.known(self.question.subject, every=self.question.closed)
            or self.not_in_sight()
            or self.of_a_rule()
        )
        if not text and self.question.closed and self.question.asks_what_we_have:
            return Answer(self.of_topic("gear"), whole=True)
        if text and (self.question.closed or self.question.asks_what_it_is):
            return Answer(text)
        if not text and (
            topic := self.by_meaning(CLOSE)
            or self.room_named(self.question.subject) * (not self.question.closed)
        ):
            return Answer(topic, whole=True)
        if (
            not (
                text := text
                or self.known(self.question.beyond * (not self.question.closed))
                or self.of_any_name()
            )
            and not self.question.closed
        ):
            topic = self.last_resort() or (self.by_meaning(NEAR) if self.question.open else "")
            return Answer(topic, whole=bool(topic))
        return Answer(f"{NEAREST} {text}" if text and self.question.asked else text)

    def certain(self) -> str:
        """From the rulebook, from what is written in the room, or of a topic that is all the question."""
        if rule := lookup.numbered_rule(self.view.rules, self.line.text):
            return rule
        if absent := self.of_the_absent():
            return absent
        if PENALTY.search(self.line.text):
            return self.of_topic("penalties")
        if self.question.topic == "rules" and (die := DIE.search(self.line.text)):
            return f"{die[0]} means {f'the sum of {die[1]} dice' if die[1] else 'a die'} with {die[2]} sides."
        if self.question.topic == "rules" and self.question.calls_for_wits and self.question.mentions:
            return ""  # "the rules for dealing with fairies" are not the game's
        if self.question.topic == "rules" and set(zip(self.question.said)).isdisjoint(asking("written_on")):
            terms = {stem(word): stems(more) for word, more in data("questions")["rules"].items()}
            asked = [
                word for word in self.question.subject if (word,) not in phrases("rule, mechanic, explain")
            ]
            words = [each for word in asked for each in (word, *terms.get(word, ()))]
            return (
                self.seen(asked, " knows ") or lookup.rule_about(self.view.rules, words) or self.known(asked)
            )
        if (
            answer := self.of_qualities()
            or self.compared()
            or self.counted()
            or self.holder()
            or self.of_the_hurt()
        ):
            return answer
        topic = (
            ""
            if self.nearest_sample[1] == BEYOND and self.nearest_sample[0] >= CLOSE
            else self.question.topic
        )
        if topic in OF_ANYTHING and self.question.asked and (answer := self.of_topic(topic)):
            return facts.sentences([self.known(self.question.beyond) if topic == "size" else "", answer])
        if answer := self.of_writing(self.question.subject) or (
            self.of_topic(topic) if topic and not self.question.beyond else ""
        ):
            return answer
        if (
            not self.question.rest
            and (cards := self.named())
            and self.here.ours.issuperset(c.id for c in cards)
        ):
            return facts.sentences([facts.party(self.view, cards), facts.health(self.view, cards)])
        return ""

    def of_the_absent(self) -> str:
        """Where the party has split."""
        everyone = (each for person in self.view.company.people for each in person.characters.items())
        names = [name for id, name in everyone if id not in self.here.ours]
        meant = {*stems(" ".join(["other everyone rest", *names]))}
        if not (names and self.question.said[:1] == ("where",) and meant.intersection(self.line.said)):
            return ""
        return f"Not with you: {listed(names)}. All that you know of them is where you parted."

    def not_in_sight(self) -> str:
        asked = IS_IT_HERE.match(self.line.text)
        if not asked or self.view.room.blind or wording(self.line).in_sight(asked["thing"]):
            return ""
        return f"You can see no {asked['thing']} here."

    def of_a_rule(self) -> str:
        """As "does armour help?" is: a general question, with a rule's title among its words."""
        spells = {word for spell in content(self.view.rules).spells.values() for word in stems(spell.name)}
        words = [
            self.question.said[n] for n in sorted(self.question.rest) if self.question.said[n] not in spells
        ]
        general = self.question.said[:1] in phrases("do, if") and self.here.scenery.isdisjoint(words)
        ours = all(mention.ids <= self.here.ours for mention in self.question.mentions)
        return lookup.rule_about(self.view.rules, words, titled=True) if general and ours else ""

    def of_qualities(self) -> str:
        """Stunts know what will burn or can be climbed."""
        things = mentioned(content(self.view.rules), self.view.room.text) if self.question.closed else ()
        for noun, written, qualities in things:
            for quality, (words, told) in data("questions")["qualities"].items():
                asked = not phrases(words).keys().isdisjoint(runs(self.question.said))
                if asked and quality in qualities and stem(noun) in self.question.said:
                    return f"Yes, by the look of it: the {written} {told}."
        return ""

    def compared(self) -> str:
        """ "Which sword is better?" is answered with the numbers of each."""
        if not self.question.inquires or asking("comparing").keys().isdisjoint(runs(self.question.said)):
            return ""
        alike = (
            thing for thing in self.here.at_hand if thing.text and stems(thing.name)[-1] in self.question.said
        )
        return facts.sentences(dict.fromkeys(f"{thing.name}: {thing.text}" for thing in alike))

    def counted(self) -> str:
        """ "How many tokens have we got?" """
        asked = HOW_MANY.search(self.line.text)
        if not asked or self.question.topic in ("light", "money", "health", "spells"):
            return ""
        return self.who_has(stem(asked["thing"].lower())) or f"Nobody has any {asked['thing']}." * (
            not self.question.topic or self.question.topic == "foes"
        )

    def holder(self) -> str:
        """ "Have we got the lease?" """
        if not (asked := HAVE_WE.match(self.line.text)) or not (noun := head_noun(asked["thing"].lower())):
            return ""
        quest = noun[0] in stems(self.view.quest)
        return self.who_has(noun[0]) or f"Nobody has the {asked['thing']} yet." * quest

    def who_has(self, noun: str) -> str:
        held = ((card, thing) for card in self.view.party for thing in card.gear)
        return facts.sentences(
            f"{card.name} has {facts.counted(t)}" for card, t in held if noun in stems(t.name)
        )

    def of_the_hurt(self) -> str:
        """A short yes-or-no question about one who is hurt is about how they are."""
        cards = self.named()
        hurt = len(cards) == 1 and cards[0].id in self.here.ours and cards[0].hp < cards[0].max_hp
        short = (
            self.question.closed
            and len(self.question.rest) < 2
            and self.question.said[:1] in phrases("is, can, will")
        )
        return facts.health(self.view, cards) if hurt and short else ""

    def of_writing(self, subject: list[str]) -> str:
        """A player's "poster" may be the description's "bill", so any writing here will do for it."""
        words = set(zip(self.question.said))
        bearer = not words.isdisjoint(asking("written_on"))
        if self.view.town or self.question.closed or not (bearer or not words.isdisjoint(asking("wording"))):
            return ""
        here = [self.view.room.text, self.view.room.creatures]
        shown = facts.sentences(text if "“" in text else writing_in(text) for text in here)
        particular = [word for word in subject if (word,) not in asking("written_on")]
        if bearer and shown:
            return (self.known(particular) if stem("about") in self.question.said else "") or shown
        return self.known(subject) or shown * all(word in self.here.scenery for word in subject)

    @cached_property
    def nearest_sample(self) -> tuple[float, str]:
        """The likeness of the sample question that it is most like, and that one's topic."""
        if not (self.meaning and self.question.asked):
            return 0, ""
        samples = {q: topic for topic, qs in data("questions")["samples"].items() for q in lines_in(qs)}
        likeness = self.meaning.likeness(Resemblance(self.line, None).nameless, list(samples))
        return max(zip(likeness, samples.values(), strict=True))

    def by_meaning(self, least: float) -> str:
        likeness, topic = self.nearest_sample
        return self.of_topic(topic) if likeness >= least and topic != BEYOND else ""

    def named(self) -> facts.Cards:
        ids = {id for mention in self.question.mentions for id in mention.ids}
        return [
            card for id, card in self.here.cards.items() if id in ids
        ] or self.here.foes * self.question.theirs

    def of_topic(self, topic: str) -> str:
        cards = self.named()
        theirs = any(card.id not in self.here.ours for card in cards)
        if theirs and topic not in ("health", "foes", "party", "gear", *OF_ANYTHING):
            return ""
        if cards and topic in ("light", "foes") and not theirs:  # "how long has Wren left?"
            return facts.health(self.view, cards)
        if topic in ("wants", "strongest") and self.question.beyond and not (theirs or self.question.theirs):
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
        asked = [word for word in subject if word not in ours] if self.question.rest else subject
        if not asked:
            return ""
        past = () if every and len(subject) == 1 else self.recall()  # or any old mention would be the answer
        of_means = not {"have", "got", "get", "know", "spell", stem("anything")}.isdisjoint(
            self.question.said
        )
        texts = chain(lookup.in_view(self.view, subject, of_means), lookup.passages(reversed(past)))
        found = [text for text in lookup.about(subject, texts) if lookup.about(asked, [text])]
        room = {*lookup.passages([self.view.room.text, self.view.room.creatures])}
        if self.question.open and not (
            self.question.mentions or self.question.topic or self.question.asks_what_it_is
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
        return self.known(
            [w for w in self.question.subject if w in self.here.names or w in self.here.scenery][:1]
        )

    def last_resort(self) -> str:
        """A topic that is half of the question, or else a rule."""
        if self.question.topic and len(self.question.rest & self.question.explained) * 2 >= len(
            self.question.rest
        ):
            return self.of_topic(self.question.topic) * (self.nearest_sample[1] != BEYOND)
        how = self.question.said[:1] in phrases("how, what") and not self.question.looking
        how &= not opening(self.question.said, phrases("how many, how much"))
        return lookup.rule_about(self.view.rules, self.question.subject, titled=True) if how else ""
