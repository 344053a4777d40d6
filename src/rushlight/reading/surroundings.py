"""Whom and what a seat can see, by the words that name them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from rushlight.engine.text.words import Phrase, stem
from rushlight.game.views.cards import Card
from rushlight.game.views.view import View
from rushlight.reading.vocabulary import everyday, known, nearest, nearest_known, synonyms, verbs
from rushlight.reading.words import Phrases, data, grammar, opening, stems, words_in

EPITHET = 0.6
LONGEST_WORD = 20
SHORT_NAME = 3  # letters, from which the start of a character's name will do


class Mention(NamedTuple):
    """Some words of a line, and those whom they may mean."""

    places: tuple[int, ...]
    ids: frozenset[str]


class Surroundings:
    def __init__(self, view: View) -> None:
        self.view = view
        self.foes = [card for card in view.foes if not card.death]
        self.cards = {card.id: card for card in (*view.party, *self.foes)}
        self.ours = {card.id for card in view.party}
        self.gear = [thing for card in view.party for thing in card.gear]
        self.at_hand = [*view.room.things, *self.gear]
        self.mine = [card.id for card in self.cards.values() if card.mine and card.hp > 0]
        self.may_talk = any(offer.intent == "talk" for offer in view.offers)
        self.ways = {way.way: way for way in view.map.ways_from(view.room.id)}

    @cached_property
    def names(self) -> dict[str, frozenset[str]]:
        """By stem. A word of someone's own name is never taken for a looser word for another."""
        exact, loose = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
        for card in self.cards.values():
            own = [word for word in stems(card.name) if not word.isdigit()]
            kind = () if card.id in self.ours else stems(card.id.partition("-")[0].replace("_", " "))
            for word in own:
                exact[word].add(card.id)
            calling = stems(card.calling.partition(",")[0])[-1:]
            for word in (*own, *kind, *calling):
                for phrase in ((word,), *synonyms().get(word, ())):
                    if len(phrase) == 1:
                        loose[phrase[0]].add(card.id)
        return {
            word: frozenset(ids) for word, ids in (loose | exact).items() if (word,) not in grammar("filler")
        }

    @cached_property
    def listeners(self) -> frozenset[str]:
        """The words by which a player might call on those who can be spoken to."""
        names = [card.name for card in self.foes] + [parley.name for parley in self.view.parleys]
        return frozenset(stems(" ".join(names)))

    @cached_property
    def signs(self) -> frozenset[tuple[str, str]]:
        """Neighbouring words of the ways' names. The door marked NO WAY IN forbids nothing."""
        return frozenset(pair for way in self.ways.values() for pair in pairwise(stems(way.name)))

    @cached_property
    def spellings(self) -> list[str]:
        """The words of names and labels."""
        texts = [card.name for card in self.cards.values()] + [way.name for way in self.ways.values()]
        texts += [thing.name for thing in self.gear]
        texts += [offer.label for offer in self.view.offers]
        return list(dict.fromkeys(words_in(" ".join(dict.fromkeys(texts)))))

    @cached_property
    def named(self) -> frozenset[str]:
        own_words = {word for words in {offer.words for offer in self.view.offers} for word in stems(words)}
        return frozenset(map(stem, self.spellings)).union(own_words, self.names)

    @cached_property
    def things(self) -> frozenset[str]:
        words = {word for thing in self.at_hand for word in stems(thing.name)}
        return frozenset(words).union(other[0] for word in words for other in synonyms().get(word, ()))

    @cached_property
    def scenery(self) -> frozenset[str]:
        return frozenset((*stems(self.view.room.text), *stems(self.view.room.creatures)))

    @cached_property
    def epithets(self) -> Phrases:
        """Words that have been used of the creatures, as "clerk" may be of Mr Multure."""
        texts = {self.view.room.creatures, *(card.text for card in self.foes)}
        used = {(word,): EPITHET for text in texts for word in stems(text)}
        return {word: fit for word, fit in used.items() if word not in verbs()} | grammar("enemies")

    def parted(self, word: str) -> tuple[str, ...]:
        """A name that was run together, as "firepot", in its two words."""
        if len(word) > LONGEST_WORD or stem(word) in known() or stem(word) in self.named:
            return (word,)
        halves = ((word[:n], word[n:]) for n in range(SHORT_NAME, len(word) - SHORT_NAME + 1))
        return next((two for two in halves if all(stem(half) in self.named for half in two)), (word,))

    def meant(self, word: str) -> str:
        """The word itself, unless it is unknown and a slip away from one that is known."""
        root = stem(word)
        if word.isdigit() or root in known() or root in self.named or root in self.scenery:
            return word
        if root in stems(self.view.premise):
            return word
        names = [name for card in self.view.party for name in stems(card.name) if name.startswith(word)]
        if len(names) == 1 and len(word) >= SHORT_NAME:
            return names[0]
        if root in everyday():
            return word
        if stem(calm := re.sub(r"(.)\1{2,}", r"\1", word)) in known():  # "ruuuun"
            return calm
        for typed in dict.fromkeys((word, word.removesuffix("s"))):
            if meant := nearest(typed, self.spellings) or nearest_known(typed):
                return meant
        return word

    def stems_meant(self, text: str) -> Phrase:
        return tuple(stem(self.meant(word)) for word in words_in(text))

    def companions(self, mentions: Iterable[Mention]) -> list[str]:
        """Those of the party who are meant beyond doubt."""
        return [min(m.ids) for m in mentions if len(m.ids) == 1 and m.ids <= self.ours]

    def mentions(self, said: Sequence[str]) -> list[Mention]:
        """Neighbouring words narrow each other: "the second goblin", "the wounded wax monk"."""
        found: list[Mention] = []
        for n, word in enumerate(said):
            last = found[-1] if found and found[-1].places[-1] == n - 1 else None
            ids = self.names.get(word) or (last and self.numbered(last.ids, word))
            if last and ids and (both := last.ids & ids):
                found[-1] = Mention((*last.places, n), both)
            elif ids:
                found.append(self.qualified(said, Mention((n,), ids)))
        return found + ([] if any(m.ids - self.ours for m in found) else self.described(said, found))

    def facing(self, who: str | None) -> frozenset[str]:
        """The foes with whom a character is paired off."""
        footing = self.cards[who].footing if who in self.cards else None
        return frozenset(footing.facing if footing else ()).intersection(self.cards)

    def numbered(self, ids: frozenset[str], word: str) -> frozenset[str]:
        number = str(number_of(word) or number_of(word, "ordinals"))
        return frozenset(id for id in ids if self.cards[id].name.split()[-1] == number)

    def qualified(self, said: Sequence[str], mention: Mention) -> Mention:
        n = mention.places[0] - 1
        if n < 0:
            return mention
        ids = self.numbered(mention.ids, said[n]) if number_of(said[n], "ordinals") else None
        ids = ids or self.picked(said[n:], [self.cards[id] for id in mention.ids])[1]
        return Mention((n, *mention.places), ids) if ids else mention

    def described(self, said: Sequence[str], named: list[Mention]) -> list[Mention]:
        """ "The big one", "the wounded one", "number 2": of the foes, since the party go by their names."""
        taken = {place for mention in named for place in mention.places}
        for n in set(range(1, len(said))) - taken:
            length, ids = self.picked(said[n:], self.foes)
            if not ids and (said[n].isdigit() or said[n - 1] == "number" or number_of(said[n], "ordinals")):
                length, ids = 1, self.numbered(frozenset(card.id for card in self.foes), said[n])
            if ids:
                return [Mention(tuple(range(n, n + length)), ids)]
        return []

    @staticmethod
    def picked(said: Sequence[str], cards: list[Card]) -> tuple[int, frozenset[str]]:
        measures: dict[str, dict[str, float]] = {
            "strongest": {card.id: card.max_hp for card in cards},
            "weakest": {card.id: -card.hp / card.max_hp for card in cards},
        }
        for quality, by_id in measures.items():
            if cards and (length := opening(said, grammar(quality))):
                return length, frozenset(id for id in by_id if by_id[id] == max(by_id.values()))
        return 0, frozenset()


def number_of(word: str, kind: str = "numbers") -> int | None:
    if word.isdecimal() and kind == "numbers":
        return int(word[:9])
    return next((n for n, name in enumerate(data("grammar")[kind], 1) if stem(name) == word), None)
