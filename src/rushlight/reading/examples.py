"""The example lines of `examples.toml` and `ideas.toml`, and how like them a typed line is by its words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from math import hypot, log

import numpy as np
from numpy.typing import NDArray

from rushlight.engine.commands import Offer
from rushlight.engine.text.words import Phrase
from rushlight.reading.cues import keys, tag_of
from rushlight.reading.words import data, stems

Numbers = NDArray[np.float32]
STORY = "story"  # in place of a hope. Its examples are of several kinds.
STORY_KEY = f"hope/{STORY}"
NEAREST = 3  # examples of a kind, whose likeness is averaged
PAIR = 0.6  # what two neighbouring words count for, against one


@cache
def by_keys() -> dict[str, str]:
    return data("examples") | {f"hope/{key}": lines for key, lines in data("ideas").items()}


@cache
def examples() -> list[list[str]]:
    """By kind."""
    return [*map(lines_in, by_keys().values())]


def lines_in(text: str) -> list[str]:
    return re.split(r"\s*[|\n]\s*", text.strip())


@cache
def kinds_by_key() -> dict[str, list[int]]:
    found = defaultdict[str, list[int]](list)
    for kind, listed in enumerate(by_keys()):
        for key in listed.split(", "):
            found[STORY_KEY if key.startswith(STORY_KEY) else key].append(kind)
    for hope, listed in data("offers")["twins"].items():
        for key in listed.split(", "):
            found[key] += found[f"hope/{hope}"]
    return dict(found)


def kinds_of(offer: Offer) -> list[int]:
    """There are none for what an author has added."""
    which = getattr(offer.command, "verb", None) or getattr(offer.command, "topic", None)
    return kinds(tag_of(offer), offer.intent, str(which or ""), "" if which else offer.label)


@lru_cache(2048)
def kinds(tag: str, intent: str, which: str, label: str) -> list[int]:
    listed = (*keys(tag, intent, label), f"{tag}/{which}")
    return sorted({kind for key in listed for kind in kinds_by_key().get(key, ())})


@cache
def places() -> NDArray[np.intp]:
    """A row for each kind, of its places among all the examples. Short rows are filled with -1."""
    found, start = np.full((len(examples()), max(map(len, examples()))), -1), 0
    for row, lines in zip(found, examples(), strict=True):
        row[: len(lines)] = range(start, start := start + len(lines))
    return found


def by_kind(likeness: Numbers) -> Numbers:
    """From a line's likeness to each example: between that of a kind's nearest, and of its nearest few."""
    nearest = np.sort(np.append(likeness, np.float32(0))[places()])[:, -NEAREST:]
    found: Numbers = (nearest[:, -1] + nearest.mean(axis=1)) / 2
    return found


def terms(said: Phrase) -> Iterable[Phrase]:
    return dict.fromkeys((*zip(said), *pairwise(said)))


@cache
def rarity() -> dict[Phrase, float]:
    counts = Counter(term for lines in examples() for term in {t for e in lines for t in terms(stems(e))})
    return {term: log(len(examples()) / count) * PAIR ** (len(term) - 1) for term, count in counts.items()}


def vector(said: Phrase) -> dict[Phrase, float]:
    """A word that no example has is as rare as any."""
    found = {term: rarity().get(term, log(len(examples())) * (len(term) == 1)) for term in terms(said)}
    length = hypot(*found.values()) or 1
    return {term: weight / length for term, weight in found.items()}


@cache
def postings() -> dict[Phrase, tuple[list[int], list[float]]]:
    """For each term, the examples that have it, and its weight in each."""
    found = defaultdict[Phrase, tuple[list[int], list[float]]](lambda: ([], []))
    for n, example in enumerate(example for lines in examples() for example in lines):
        for term, weight in vector(stems(example)).items():
            found[term][0].append(n)
            found[term][1].append(weight)
    return dict(found)


@lru_cache(4)
def shared_words(said: Phrase) -> Numbers:
    """With each example, by TF-IDF."""
    likeness = np.zeros(places().max() + 1, np.float32)
    for term, weight in vector(said).items():
        if having := postings().get(term):
            likeness[having[0]] += weight * np.array(having[1])
    return likeness


@lru_cache(16)
def nearest_by_words(said: Phrase) -> Numbers:
    return by_kind(shared_words(said))


@lru_cache(16)
def all_by_words(said: Phrase) -> Numbers:
    """Its likeness to each kind's examples taken together."""
    total = np.append(shared_words(said), np.float32(0))[places()].sum(axis=1)
    found: Numbers = total / np.sqrt((places() >= 0).sum(axis=1))
    return found
