"""Fills an offer's blanks from the words that asked for it."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from rushlight.engine.commands import Blank, Offer
from rushlight.reading.cues import with_synonyms
from rushlight.reading.line import TypedLine
from rushlight.reading.surroundings import number_of
from rushlight.reading.words import entries, grammar, phrases, stems

LONGEST_TEXT = 200
OTHERS = re.compile(r"\b(?:rest|others|else|each|remainder|spread|split|share[ds]?)\b", re.IGNORECASE)
ALL_OF_IT = re.compile(r"\b(?:takes?|soaks?)\b.*\b(?:all|everything|the (?:lot|whole|hit|blow))\b", re.I)
BRUNT = re.compile(r"\b(?:brunt|most|worst|bulk)\b", re.IGNORECASE)


class Filled(NamedTuple):
    offer: Offer
    guessed: bool  # some blank keeps its default, though there was a choice


def filled(offer: Offer, line: TypedLine) -> Filled:
    values = {blank.field: value_of(blank, offer, line) for blank in offer.blanks}
    given = {field: value for field, value in values.items() if value is not None}
    command = replace(offer.command, **given)
    return Filled(replace(offer, command=command) if given else offer, len(given) < len(values))


def value_of(blank: Blank, offer: Offer, line: TypedLine) -> str | int | None:
    if blank.options and blank.field == "who":
        return line.actor if line.actor in blank.options else None
    if blank.options:
        return option(blank.options, line)
    if isinstance(getattr(offer.command, blank.field), int):
        return next(filter(None, map(number_of, line.said)), None)
    text = " ".join(line.text.split())
    leads = "|".join(re.escape(lead) for lead, _ in entries(offer.words)) or "$"
    return re.sub(rf"^(?:{leads})\b(?: to\b)?\W*", "", text, flags=re.IGNORECASE)[:LONGEST_TEXT] or None


def option(options: dict[str, str], line: TypedLine) -> str | None:
    """The one that is named best."""
    if len(options) == 1:
        return min(options)
    mentioned = {id for mention in line.whole.mentions for id in mention.ids}

    def fit(id: str) -> float:
        named = tuple(word for word in stems(options[id]) if (word,) not in grammar("filler"))
        words = with_synonyms(named, 1) | phrases(id.replace("_", " "))
        return (
            (id in mentioned) + sum(words[run] for run in words.keys() & line.whole.runs) - len(named) / 100
        )

    best, second = sorted(options, key=fit, reverse=True)[:2]
    return best if fit(best) > max(0, fit(second)) else None


def own_split(line: TypedLine) -> Offer | None:
    """ "Brann 3, Wren 2". What is left falls evenly on those named with no number, or else on the others."""
    split = next((offer for offer in line.here.view.offers if offer.shares), None)
    if split is None:
        return None
    takers = [share.who for share in split.shares]
    named = [min(m.ids) for m in line.here.mentions(line.said) if len(m.ids) == 1 and min(m.ids) in takers]
    points = [n for n in map(number_of, line.said) if n is not None]
    due, others = sum(share.points for share in split.shares), bool(OTHERS.search(line.text))
    if named and others and not points and BRUNT.search(line.text):
        points = [min(due - due // 3, max(1, line.here.cards[named[0]].hp - 1))]
    if len(named) == 1 and not (points or others) and ALL_OF_IT.search(line.text):
        points = [due]
    if not (named and points) or len(set(named)) != len(named) or (len(points) > len(named) and not others):
        return None
    shares = dict(zip(named, points, strict=False))
    rest = [who for who in named if who not in shares] or [
        who for who in takers if others and who not in shares
    ]
    left = due - sum(shares.values())
    if left < 0 or (left and not rest):
        return None
    shares |= {who: (left + len(rest) - 1 - n) // len(rest) for n, who in enumerate(rest)}
    return replace(split, command=replace(split.command, shares={who: n for who, n in shares.items() if n}))


def own_dice(line: TypedLine) -> Offer | None:
    """At a table with real dice, a line of numbers is their faces."""
    view = line.here.view
    roll = next((offer for offer in view.offers if offer.intent == "roll"), None)
    faces = tuple(n for n in map(number_of, line.said) if n is not None)
    if roll is None or len(faces) != sum(wanted.count for wanted in view.company.wanted):
        return None
    label = f"You rolled {', '.join(map(str, faces))}"
    return replace(roll, label=label, command=replace(roll.command, faces=faces))
