"""What the words of an idea say: its verbs, what they are done to, and how well they fit a phrase.

`idea_words.toml` explains phrases. Only what the players can see is used, so a ruling gives nothing away.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from rushlight.engine.situation import Situation
from rushlight.engine.text.words import QUOTED, plain, stem, stems_of, words_of
from rushlight.game.improvising.props import kind_of
from rushlight.world.caching import cached_on_first
from rushlight.world.content import Content

ENDS = (
    "and|to|from|off|out|of|down|up|in|into|on|onto|at|with|for|as|so|over|under|against|across|along|around|"
    "round|that|which|by|behind|while|back|together|again|through|towards?|an?|the|some|open|shut|away|aside|"
    r"apart|free|alight|loose|like|if|until|then|here|there|near|between|about|twice|"
    r"before|after|without|beneath|poked|stuffed|is|are|it|something|\w{3,}[^e]ly"
)
# From an article to the end of its noun phrase, as in "takes the dead eel down".
NOUN_PHRASE = re.compile(
    r"\b(?P<article>an?|the|some|that|this|his|her|their|my|our) "
    r"(?:(?:handful|armful|coil|bit|piece|few|length|lump|pair|strip|stack|couple"
    r"|one|of|the|his|her|\w+est,) )*"
    # "The one on Brann" names no thing.
    r"(?!(?:he|she|it|we|they|way|one|on|in|at|by|with|near|behind|who|that|which)(?![a-z'-]))"
    rf"(?P<noun>[a-z][a-z' -]*?)(?= (?:{ENDS})\b|[^a-z' -]|$)"
)
TOGETHER = re.compile(
    r"^\W*(?:we|let us|the party)\b|\b(?:every(?:one|body)|all of us|us all|so we|our \w+s)\b"
)
FILLING = re.compile(r"\b(?:fill|stuff|load|cram)\w* (?:his|her|their|my|our) \w+ (?:full of|with) ")
OWN = ("his", "her", "their", "my", "our")
FIXED = frozenset({"heavy", "tall", "hazard", "deep", "overhead", "cover", "trodden"})
# Phrases whose task is not the one that their verb suggests.
IDIOMS = {
    "@throw voice": "perform",
    "dive cover|between|under|behind|aside|clear|back|through|at|for !water|pool|river|lake": "dodge",
}

# What a phrase scores for the place of its verb. A later clause, and above all a purpose, is the point.
PURPOSE, LATER, FIRST, ANY, ELSEWHERE = 3.4, 3.1, 3.0, 2.0, 0.0
WORD, NAMED = 2.0, 0.9  # for each further word, or kind of thing that is here
MEANT = 2.5  # a fit that is more than chance

Names = Mapping[str, str]  # of what is in sight, by list: foe, ally, fallen, way, gear and here


@cached_on_first(1)
def lists_by_stem(content: Content) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for name, words in content.idea_words.items():
        for word in stems_of(words):
            found.setdefault(word, set()).add(f"@{name}")
    return found


@lru_cache(4096)
def slots(phrase: str) -> list[frozenset[str]]:
    """Each is a set of alternatives, with "!" among them if they are forbidden."""
    return [
        frozenset(word if word[0] in "@*!" else "".join(stems_of(word)) for word in slot.split("|"))
        for slot in phrase.replace("!", "!|").split()
    ]


def object_in(words: str) -> str:
    """The first thing that is spoken of, with no article. It may be empty."""
    found = NOUN_PHRASE.search(words.lower())
    return found["noun"] if found else ""


class Wording:
    def __init__(self, content: Content, text: str, names: Names) -> None:
        self.content, self.text, self.unquoted = content, text, QUOTED.sub(" ", text)
        self.names = names
        self.named = {f"@{name}": set(stems_of(each)) - small_words(content) for name, each in names.items()}
        self.verbs: dict[int, float] = {}  # what each is worth, by its place
        self.senses: list[set[str]] = []  # of each word from the first verb on: its stem, and its lists
        self.typed: list[str] = []
        self.fits: dict[tuple[str, ...], float] = {}
        for clause in re.split(r"[,;:.!?]", self.unquoted):
            self.take_in(words_of(clause))
        self.all = set[str]().union(*self.senses, self.circumstances())

    def take_in(self, words: list[str]) -> None:
        """Whoever is named before the first verb is the one who acts, and is left out."""
        due = LATER if self.verbs else FIRST  # what the next word would be worth as a verb
        for word, following in zip(words, [*words[1:], ""], strict=False):
            senses = {stem(word), stem(word) + stem(following), *self.lists_of(word)}
            helper = "@auxiliary" in senses and "@article" not in self.lists_of(following)
            adverb = len(word) > 5 and word.endswith("ly")
            named = stem(word) in self.named.get("@ally", ())
            if self.verbs and (named or "@article" in senses):
                due = 0
            elif due and not (helper or adverb or named or {"@lead_in", "@article"} & senses):
                self.verbs[len(self.senses)], due = due, 0
            if self.verbs:
                self.typed.append(word)
                self.senses.append(senses | self.lists_with(senses))
                due = PURPOSE if "@purpose" in senses else due or LATER * ("@joint" in senses)

    def lists_with(self, senses: set[str]) -> set[str]:
        found = {name for name, words in self.named.items() if not words.isdisjoint(senses)}
        return found | {"@foe"} if "@them" in senses and self.named.get("@foe") else found

    @cached_property
    def first_noun(self) -> tuple[str, str]:
        """With its article. One that has none, as in "smears soot on the wall", is taken to have "some"."""
        text = FILLING.sub("take some ", self.unquoted.lower())
        if (
            self.typed[1:]
            and self.senses[1] & {"@here", "@gear", "@everywhere"}
            and not re.fullmatch(ENDS, self.typed[1])
        ):
            text = " ".join(["some", *self.typed[1:]]).removeprefix("some fire to")
        found = NOUN_PHRASE.search(text)
        return (found["article"], found["noun"]) if found else ("", "")

    @property
    def deeds(self) -> list[str]:
        """The words that stand where verbs do."""
        return [self.typed[n] for n in self.verbs]

    @property
    def has_purpose(self) -> bool:
        return PURPOSE in self.verbs.values()

    @property
    def thing(self) -> str:
        return self.first_noun[1]

    @property
    def product(self) -> str:
        """What would be made, as by "tear the sheet into a rope". Never a creature, or mere stuff."""
        made = re.search(r"\b(?:into|to make|and makes?) (an? .*)", self.unquoted.lower())
        thing = object_in(made[1]) if made else self.thing
        words = stems_of(thing)
        people = self.named.get("@foe", set()) | self.named.get("@ally", set())
        someone = "@indefinite" not in self.all and not made and not people.isdisjoint(words)
        return "" if not words or someone or "@stuff" in self.lists_of(thing.split()[-1]) else thing

    def in_sight(self, thing: str) -> bool:
        """Under any name: a player may well call a cask a barrel."""
        words = set(stems_of(thing)) - small_words(self.content)
        kinds = [" ".join(noun.words) for noun in self.content.nouns.values()]
        kinds += self.content.idea_words.get("alike", "").split(",")
        alike = [] if "@equipment" in self.lists_of(thing) else map(stems_of, kinds)
        words = words.union(*(kind for kind in alike if not words.isdisjoint(kind)))
        ends = tuple(word.removesuffix("e") for word in words if len(word) > 3)  # a tightrope is a rope
        return any(name in words or name.endswith(ends) for named in self.named.values() for name in named)

    @cached_property
    def lacking(self) -> str:
        """Equipment that the idea needs, and that nobody has."""
        used = re.sub(r"\b(like|as|about|for)\b.*", "", self.unquoted.lower())
        used = re.sub(r"(?::|\binto|\bto make) an? .*", "", used)  # that is what would be made
        things = (found["noun"].split()[-1] for found in NOUN_PHRASE.finditer(used))
        needed = (thing for thing in things if "@equipment" in self.lists_of(thing))
        return next((thing for thing in needed if not self.in_sight(thing)), "")

    def lists_of(self, thing: str) -> set[str]:
        return {name for word in stems_of(thing) for name in lists_by_stem(self.content).get(word, ())}

    def circumstances(self) -> set[str]:
        article, thing = self.first_noun[0], {*stems_of(self.thing), *self.lists_of(self.thing)}
        other = article and article not in OWN and "@foe" not in self.lists_with(thing)
        holds = {
            "@speech": self.unquoted != self.text,
            "@question": self.text.rstrip().endswith("?"),
            "@direct": any("@foe" in senses for senses in self.senses[1:4]),
            "@indefinite": article in ("a", "an", "some"),
            "@object": other,
            "@absent": other and "@everywhere" not in thing and not self.in_sight(self.thing),
            "@lacking": self.lacking,
            "@fixed": not FIXED.isdisjoint(kind_of(self.content, self.thing)[1]),
            "@together": TOGETHER.search(plain(self.text)),
        }
        return {name for name, true in holds.items() if true}

    def fit(self, phrases: Iterable[str]) -> float:
        if (listed := tuple(phrases)) not in self.fits:
            self.fits[listed] = max(
                (self.fit_one(*slots(each)) for each in listed if each.strip()), default=0
            )
        return self.fits[listed]

    @property
    def purpose(self) -> str:
        """The words from "to" or "so" on."""
        return " ".join(next((self.typed[n:] for n, worth in self.verbs.items() if worth == PURPOSE), ()))

    @cached_property
    def without_purpose(self) -> "Wording":
        """To wrap a thing up, to throw later, is not to throw it."""
        verb = self.purpose.partition(" ")[0]
        deed = self.text.lower().partition(f" to {verb}")[0] if verb else self.text
        return Wording(self.content, deed, self.names) if len(deed) < len(self.text) else self

    def fit_one(self, verb: frozenset[str], *rest: frozenset[str]) -> float:
        if "*" in verb:
            return self.with_rest(ANY, self.all, rest)
        if verb.isdisjoint(self.all):
            return 0
        anywhere = self.all.difference(*self.senses)
        return max(
            self.with_rest(self.verbs.get(n, ELSEWHERE), anywhere.union(*self.senses[n + 1 :]), rest)
            for n, senses in enumerate(self.senses)
            if not verb.isdisjoint(senses)
        )

    def with_rest(self, score: float, senses: set[str], rest: Iterable[frozenset[str]]) -> float:
        for slot in rest:
            if "!" in slot:
                if not slot.isdisjoint(self.all):
                    return 0
            elif not (found := slot & senses):
                return 0
            else:
                score += NAMED if found <= {"@direct", *self.named} else WORD
        return score

    @property
    def task(self) -> str | None:
        """That of the first verb which suggests one."""
        for phrase, name in IDIOMS.items():
            if name in self.content.tasks and self.fit([phrase]):
                return name
        for n in self.verbs:
            for name, task in self.content.tasks.items():
                if not self.senses[n].isdisjoint(stems_of(" ".join((name, *task.words)))):
                    return name
        return None

    def shared_with(self, name: str) -> int:
        return len(self.all.intersection(stems_of(name)) - small_words(self.content))


def task_in(at: Situation, words: str) -> str | None:
    return Wording(at.content, words, {"ally": " ".join(f.name for f in at.living("party"))}).task


def small_words(content: Content) -> frozenset[str]:
    return frozenset(stems_of(content.idea_words.get("small", "")))
