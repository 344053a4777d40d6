"""Tells a question from a deed, and finds what it is about."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

from rushlight.authoring.packs import content
from rushlight.engine.text.words import Phrase, plain, stem
from rushlight.game.improvising.rulings import is_peopled
from rushlight.reading.line import TypedLine, calls_on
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


def asking(name: str) -> Phrases:
    return phrases(data("questions")[name])


class Question:
    """A line, as a question. It may be none."""

    def __init__(self, line: TypedLine, recall: Recall = tuple) -> None:
        here = line.here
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
        how_is_it = bool(here.foes) and said[:1] == ("how",) and said[-1] == "it"
        self.theirs = how_is_it or not {"they", "them"}.isdisjoint(said)
        self.mentions = here.mentions(said)
        # In "who is worst hurt?", no foe is meant.
        if not {"who", "how", stem("anyone")}.isdisjoint(said[:2]):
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
        """Who is only in the room's description, or follows the party."""
        text = self.view.room.text
        names = stems(" ".join(re.findall(r"\b[A-Z][a-z]+", text)))
        peopled = not self.view.town and is_peopled(content(self.view.rules), text)
        followers = stems(" ".join(card.name for card in self.view.party if card.follower))
        if self.line.said[0] in followers and calls_on(self.line.text, followers) and self.inquires:
            return True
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


def first_question(line: TypedLine) -> Phrase:
    """Without what leads up to it, as in "Madame, what did you see?". Empty if that is all the line."""
    before, mark, _ = line.text.partition("?")
    pieces = re.split(r"[.!:;,]", before)
    for n in range(len(pieces) * bool(mark)):
        said = line.here.stems_meant(" ".join(pieces[n:]))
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
