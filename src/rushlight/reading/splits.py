"""A split of damage (M13), from the words in which a player proposes it."""

import re

from msgspec.structs import replace

from rushlight.engine.commands import Offer
from rushlight.reading.line import TypedLine
from rushlight.reading.surroundings import number_of
from rushlight.reading.words import stems

OTHERS = re.compile(r"\b(?:rest|others|else|each|remainder|spread|split|share[ds]?|evenly)\b", re.IGNORECASE)
BRUNT = re.compile(r"\b(?:brunt|most|worst|bulk)\b", re.IGNORECASE)
ALL_OF_IT = re.compile(
    r"\b(?:takes?|soaks?)\b.*\b(?:all|everything|the (?:lot|whole|hit|blow))\b|\bin front of\b", re.IGNORECASE
)
SPARING = re.compile(
    r"\b(?:keep|leave) [\w ]+? out\b|\b(?:except|spare|but not|(?:none|nothing|not) (?:for|on|to)) [\w ]+",
    re.I,
)
EACH = re.compile(r"(?P<names>[^,;.\d]+?) (?P<points>\w+) (?:each|apiece)\b", re.IGNORECASE)


def own_split(line: TypedLine) -> Offer | None:
    """ "Brann 3, Wren 2". What is left falls evenly on those named with no number, or else on the others."""
    split = next((offer for offer in line.here.view.offers if offer.shares), None)
    if split is None:
        return None
    spared = [who for found in SPARING.finditer(line.text) for who in people_in(found[0], line)]
    takers, due = [s.who for s in split.shares if s.who not in spared], sum(s.points for s in split.shares)
    text = SPARING.sub("", line.text)
    shares, named = numbered(text, line, due), people_in(text, line)
    if not ({*named} <= {*takers} and (shares or spared or (named[1:] and OTHERS.search(text)))):
        return None
    others = takers if OTHERS.search(text) or not named else []
    rest = [who for who in named if who not in shares] or [who for who in others if who not in shares]
    left = due - sum(shares.values())
    if left < 0 or (left and not rest):
        return None
    shares |= {who: (left + len(rest) - 1 - n) // len(rest) for n, who in enumerate(rest)}
    return replace(split, command=replace(split.command, shares={who: n for who, n in shares.items() if n}))


def people_in(text: str, line: TypedLine) -> list[str]:
    here = line.here
    return [*dict.fromkeys(here.companions(here.mentions(here.stems_meant(text))))]


def numbered(text: str, line: TypedLine, due: int) -> dict[str, int]:
    """The shares that are given outright."""
    shares: dict[str, int] = {}
    for found in EACH.finditer(text):
        if (points := number_of(found["points"].lower())) is not None:
            shares |= dict.fromkeys(people_in(found["names"], line), points)
            text = text.replace(found[0], "")
    named, numbers = people_in(text, line), [n for n in map(number_of, stems(text)) if n is not None]
    if named and not numbers and BRUNT.search(text) and OTHERS.search(text):
        numbers = [min(due - due // 3, max(1, line.here.cards[named[0]].hp - 1))]
    elif len(named) == 1 and not numbers and ALL_OF_IT.search(text) and "rest" not in text:
        numbers = [due]
    return shares | dict(zip(named, numbers, strict=False))
