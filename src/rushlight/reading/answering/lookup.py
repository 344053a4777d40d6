"""Finds what a seat has seen or been told of something, and the rule that a question is about."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import takewhile

from rushlight.authoring.packs import content
from rushlight.authoring.rulebook import Rule, rules_by_id
from rushlight.engine.text.words import ROOTS, stem
from rushlight.game.views.view import View
from rushlight.reading.answering.facts import condition, counted, sentences, way_out
from rushlight.reading.vocabulary import synonyms
from rushlight.reading.words import stems, words_in

SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z“])")
MARKDOWN = re.compile(r"[*`]|^\|.*$|\]\(.*?\)|\[", re.MULTILINE)
TITLED = 5  # the fit of a whole title, and a mention or two in the text
MOST = 4  # passages in one answer
FOLLOWS_ON = re.compile(r"(?:It|Its|He|His|She|Her|They|Their)\b", re.IGNORECASE)  # from the sentence before


def in_view(view: View, subject: Collection[str], of_means: bool = False) -> Iterator[str]:
    """Each is about one thing. What a thing does is told if it is named, or the question is `of_means`."""

    def is_named(name: str) -> bool:
        return any(stem(word) in subject for word in words_in(name))

    def is_asked(name: str) -> bool:
        return of_means or is_named(name) or any(w in synonyms() and about(subject, [w]) for w in stems(name))

    yield from passages([view.room.text, view.room.creatures, *view.threats])
    yield from (f"{thing.name} is here: {thing.text}".rstrip(": ") for thing in view.room.things)
    yield from (way_out(view, way) for way in view.map.ways_from(view.room.id))
    for card in {card.calling or card.text: card for card in reversed(view.foes)}.values():
        yield sentences([condition(card), card.text])
    for card in view.party:
        named = [trait for trait in card.traits if is_named(trait.name)]
        for thing in card.gear:
            yield f"{card.name} has {counted(thing)}: {thing.text * is_asked(thing.name)}".rstrip(": ")
        yield from (
            f"{card.name} knows {spell.name}: {spell.why}" for spell in card.spells if is_asked(spell.name)
        )
        yield from (f"{card.name} has {trait.name}: {trait.why}" for trait in named)
    diseases = (creature.disease for creature in content(view.rules).creatures.values())
    caught = {state for card in view.party for state in card.states}
    yield from {f"{each.name} brings {each.course}" for each in diseases if each and each.name in caught}
    if view.town:
        for shop in view.town.shops:
            yield from (f"{w.thing.name} costs {w.price}: {w.thing.text}".rstrip(": ") for w in shop.wares)
        for notice in view.town.board:
            yield from (f"{notice.title}: {notice.text}", *notice.rumours)
    yield from passages([view.premise, view.quest])


def passages(texts: Iterable[str]) -> Iterator[str]:
    """Sentences, each with any that follow on from it. Speech and writing are kept whole."""
    for text in texts:
        parts = [text] if "“" in text else SENTENCE_END.split(text)
        for n, part in enumerate(parts):
            yield " ".join([part, *takewhile(FOLLOWS_ON.match, parts[n + 1 :])])


def about(subject: Collection[str], texts: Iterable[str]) -> list[str]:
    """Those that have most of the subject's words, if that is more than half of them."""
    wanted = [
        {word, *(root for root, more in synonyms().items() if more.get((word,)) == 1)} for word in subject
    ]
    starts = {word[: max(3, len(word) - 1)] for words in wanted for word in words}
    starts |= {form for form, root in ROOTS.items() if root in subject}
    found = {}
    for text in texts:
        if any(start in text.casefold() for start in starts):
            held = set(map(stem, words_in(text)))
            found[text] = sum(
                1 if word in held else 0.9 * bool(held & w) for word, w in zip(subject, wanted, strict=True)
            )
    most = max(found.values(), default=0)
    best = [text for text, count in found.items() if count == most > len(wanted) / 2]
    return [text for text in best if not any(text != other and text in other for other in best)][:MOST]


@cache
def rule_index(rules: str) -> list[tuple[Rule, frozenset[str], list[str]]]:
    def roots(text: str) -> list[str]:
        return list(map(stem, words_in(text)))

    return [
        (rule, frozenset(roots(rule.title)), roots(f"{rule.source} {rule.ruling} {rule.ours}"))
        for rule in rules_by_id(rules).values()
    ]


def rule_about(rules: str, subject: Collection[str], titled: bool = False) -> str:
    """If it must be `titled` so, a word in its text is not enough."""

    def fit(entry: tuple[Rule, frozenset[str], list[str]]) -> float:
        _, title, body = entry
        return sum(
            (word in title) * (2 + 2 / len(title)) + min(3, body.count(word)) ** 0.5 for word in subject
        )

    best = rule, title, body = max(rule_index(rules), key=fit)
    covered = not title.isdisjoint(subject) or all(word in body for word in subject)
    return (
        quoted(rule)
        if subject and covered and fit(best) >= (min(2 * len(subject), TITLED) if titled else 1)
        else ""
    )


def numbered_rule(rules: str, text: str) -> str:
    cited = (rules_by_id(rules).get(id.upper()) for id in re.findall(r"\b[A-Za-z]\d+\b", text))
    return next((quoted(rule) for rule in cited if rule), "")


def quoted(rule: Rule) -> str:
    text = " ".join(MARKDOWN.sub("", f"{rule.source} {rule.ruling}".strip() or rule.ours).split())
    return f"{rule.title}: {text}"
