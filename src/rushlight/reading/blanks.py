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


def own_dice(line: TypedLine) -> Offer | None:
    """At a table with real dice, a line of numbers is their faces."""
    view = line.here.view
    roll = next((offer for offer in view.offers if offer.intent == "roll"), None)
    faces = tuple(n for n in map(number_of, line.said) if n is not None)
    if roll is None or len(faces) != sum(wanted.count for wanted in view.company.wanted):
        return None
    label = f"You rolled {', '.join(map(str, faces))}"
    return replace(roll, label=label, command=replace(roll.command, faces=faces))
